package search

import (
	"cmp"
	"slices"

	"gasctl/diag"
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/internal/study/fight"
	"gasctl/model"
	"gasctl/sim/search"
	"gasctl/validate"
)

// The figures that candidates can be ranked by.
const (
	winRate, timeToKill = fight.WinRate, fight.TimeToKill
	dps, damage         = fight.DPSName, "damage"
)

var figures = []string{winRate, dps, damage, timeToKill}

// A contest is a request with its names resolved.
type contest struct {
	game *model.Game
	attackerBuilder
	space     search.Space
	options   []option         // those of the space
	opponents []model.Scenario // with the attackers as they were written, if any

	by        string
	top       int
	tolerance float64
	notes     []locale.Message
}

// An option is a member of a team, or the wearer's unit with one item.
type option struct {
	name    results.Cell
	loadout model.Loadout
}

// An attackerBuilder turns the options of a choice into attackers.
type attackerBuilder interface {
	// enter returns the fight of a candidate against one opponent.
	enter(opponent model.Scenario, chosen []option) model.Scenario
	// name returns the text that `simulate fight` takes for a candidate.
	name(chosen []option) results.Cell
}

func (r *request) resolve(game *model.Game) (*contest, error) {
	c := &contest{game: game, by: r.by, top: cmp.Or(r.top, defaultTop), tolerance: r.tolerance}
	if r.scenario != nil {
		c.opponents = []model.Scenario{*r.scenario}
	}
	for _, side := range r.versus {
		opponent := model.Scenario{Duration: game.FightDuration()}
		for _, w := range side {
			defender, err := readLoadout(game, "", w)
			if err != nil {
				return nil, err
			}
			opponent.Defenders = append(opponent.Defenders, defender)
		}
		c.opponents = append(c.opponents, opponent)
	}
	canDie := false
	for i, opponent := range c.opponents {
		canDie = canDie || slices.ContainsFunc(opponent.Defenders, func(l model.Loadout) bool { return !game.Units[l.Unit].Immortal })
		if r.duration >= 0 {
			c.opponents[i].Duration = r.duration
		}
	}
	if c.by == "" {
		if c.by = winRate; !canDie {
			c.by = dps
		}
	}
	if c.tolerance == 0 {
		if c.tolerance = 0.001; c.by == winRate {
			c.tolerance = 0.005
		}
	}
	if r.wearer != nil {
		return c, c.chooseGear(r)
	}
	return c, c.chooseTeam(r)
}

// readLoadout reads an argument as a loadout, after a prefix that has no fault.
func readLoadout(game *model.Game, prefix string, w argument) (model.Loadout, error) {
	if w.text == "" {
		return model.Loadout{}, w.fault(diag.UnknownName, "a name is missing").WithHelp("write a list with no spaces: Tank,Hunter@40+Bow")
	}
	loadout, err := validate.Loadout(game, prefix+w.text, diag.Pos{})
	if found, _ := diag.Of(err); found != nil {
		fault := w.fault(found[0].Code, "%s", found[0].Message)
		fault.Help = found[0].Help
		return loadout, fault
	}
	return loadout, nil
}

// A candidateName is an argument of `from`, or an asset that it stands for.
type candidateName struct {
	argument
	named bool // whether it was written itself, and not as a tag or by default
}

// expand replaces each tag by the assets that have it, by name. No arguments at all stand for every
// asset. tagsOf also says whether an asset can be chosen.
func expand[A model.Named](game *model.Game, args []argument, noun string, assets []A, tagsOf func(*A) ([]model.TagID, bool)) (all []candidateName, _ error) {
	matching := func(matches func([]model.TagID) bool, w argument) (found []candidateName) {
		for i := range assets {
			if tags, usable := tagsOf(&assets[i]); usable && matches(tags) {
				found = append(found, candidateName{argument: argument{assets[i].AssetName() + w.text, w.pos}})
			}
		}
		slices.SortFunc(found, func(a, b candidateName) int {
			return cmp.Compare(a.text[:len(a.text)-len(w.text)], b.text[:len(b.text)-len(w.text)])
		})
		return found
	}
	if args == nil {
		return matching(func([]model.TagID) bool { return true }, argument{}), nil
	}
	for _, w := range args {
		name, rest, isTag := study.CutTag(game, w.text, assets)
		if !isTag {
			all = append(all, candidateName{w, true})
			continue
		}
		tag := model.Find[model.TagID](game.Tags, name)
		if tag == model.None {
			return nil, w.fault(diag.UnknownName, "no tag is named %q", name).Suggesting(name, model.Names(game.Tags))
		}
		found := matching(func(tags []model.TagID) bool { return game.AnyTagMatches(tags, []model.TagID{tag}) }, argument{rest, w.pos})
		if found == nil {
			return nil, w.fault(diag.UnknownName, "no %s has the tag %q in its `tags`", noun, name)
		}
		all = append(all, found...)
	}
	return all, nil
}

func (c *contest) addOption(o option, in search.Option) {
	c.options, c.space.Options = append(c.options, o), append(c.space.Options, in)
}

// A trait is something that several options may share, such as a tag.
type trait struct {
	kind string
	id   int32
}

// findFamilies groups the options by their traits.
func (c *contest) findFamilies(traitsOf func(model.Loadout) []trait) {
	families := map[trait]int{}
	for i, o := range c.options {
		for _, t := range traitsOf(o.loadout) {
			if _, seen := families[t]; !seen {
				families[t], c.space.Families = len(families), append(c.space.Families, nil)
			}
			c.space.Families[families[t]] = append(c.space.Families[families[t]], i)
		}
	}
	c.space.Families = slices.DeleteFunc(c.space.Families, func(family []int) bool { return len(family) < 2 })
}

func tagTraits(tags []model.TagID) (traits []trait) {
	for _, tag := range tags {
		traits = append(traits, trait{"tag", int32(tag)})
	}
	return traits
}

func (c *contest) chosen(choice search.Choice) []option {
	chosen := make([]option, len(choice))
	for i, index := range choice {
		chosen[i] = c.options[index]
	}
	return chosen
}

// lineUp lists every loadout that takes part in some fight, those that are searched for first.
func (c *contest) lineUp() (all []model.Loadout) {
	for _, o := range c.options {
		all = append(all, o.loadout)
	}
	for _, opponent := range c.opponents {
		all = append(all, new(c.enter(opponent, nil)).LineUp()...)
	}
	return all
}

// unwinnable reports whether every opponent has an immortal defender.
func (c *contest) unwinnable() bool {
	return !slices.ContainsFunc(c.opponents, func(s model.Scenario) bool { return !fight.Experiment{Game: c.game, Scenario: &s}.Unwinnable() })
}
