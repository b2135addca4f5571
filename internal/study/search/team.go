package search

import (
	"slices"

	"gasctl/diag"
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/sim/search"
)

// The slots of a search for teams.
const chosenSlot, alwaysSlot = 0, 1

// team is the attackerBuilder of a search for teams.
type team struct{}

func (team) name(chosen []option) results.Cell { return study.JoinNames(namesOf(chosen), ",") }

func (team) enter(written model.Scenario, chosen []option) model.Scenario {
	s := written
	s.Attackers, s.Script = nil, nil
	for _, o := range chosen {
		s.Attackers = append(s.Attackers, o.loadout)
	}
	// move gives the new place of a unit of the script. A member stands in for an attacker that is gone.
	move := func(place int) (moved int, same, found bool) {
		if place == model.None {
			return place, true, true
		} else if place >= len(written.Attackers) {
			return place - len(written.Attackers) + len(s.Attackers), true, true
		}
		isIt := func(l model.Loadout) bool { return l.Unit == written.Attackers[place].Unit }
		if i := slices.IndexFunc(s.Attackers, isIt); i >= 0 {
			return i, true, true
		}
		return place, false, place < len(s.Attackers)
	}
	for _, step := range written.Script {
		by, same, hasBy := move(step.By)
		if to, _, hasTo := move(step.To); hasBy && hasTo && (same || step.Action != model.Use) {
			step.By, step.To = by, to
			s.Script = append(s.Script, step)
		}
	}
	return s
}

// A member is a loadout that a team may have.
type member struct {
	model.Loadout
	named  int // how often
	always bool
}

// chooseTeam makes the space of the teams.
func (c *contest) chooseTeam(r *request) error {
	c.attackerBuilder = team{}
	from, err := readMembers(c.game, r.from)
	if err != nil {
		return err
	}
	var always []member
	if r.always != nil {
		if always, err = readMembers(c.game, r.always); err != nil {
			return err
		}
	}
	for _, m := range withAlways(from, always) {
		in := search.Option{Slot: chosenSlot, Copies: max(m.named, 1), Kind: int(m.Unit)}
		if m.always {
			in.Slot, in.Kind = alwaysSlot, -1-len(c.options)
		}
		c.addOption(option{results.Mention(m.Text, &c.game.Units[m.Unit].Asset), m.Loadout}, in)
	}
	fixed, others := c.space.Capacity(alwaysSlot), c.space.Capacity(chosenSlot)
	switch {
	case fixed > r.pick:
		return diag.New(diag.Pos{}, diag.Conflict, "a team of %d is too small for the %d units that must always be in it", r.pick, fixed)
	case fixed+others < r.pick:
		return diag.New(diag.Pos{}, diag.Conflict, "there are too few units for a team of %d: only %d can be chosen", r.pick, fixed+others).
			WithHelp("name more units, or name one twice to let a team have two of it")
	}
	c.space.Picks = []int{chosenSlot: r.pick - fixed, alwaysSlot: fixed}
	c.findFamilies(func(l model.Loadout) []trait { return tagTraits(c.game.Units[l.Unit].Tags) })
	if r.scenario != nil && len(r.scenario.Script) > 0 {
		c.notes = append(c.notes, locale.Msg("If a team lacks a unit that the script names, the member in that position does its steps, except those that use an ability."))
	}
	return nil
}

// readMembers lists the loadouts of some arguments, each once, in the order that they are first mentioned.
func readMembers(game *model.Game, args []argument) (members []member, _ error) {
	mentions, err := expand(game, args, "unit", game.Units, func(u *model.Unit) ([]model.TagID, bool) { return u.Tags, true })
	indexes := map[string]int{}
	for _, m := range mentions {
		loadout, err := readLoadout(game, "", m.argument)
		if err != nil {
			return nil, err
		}
		if _, seen := indexes[m.text]; !seen {
			indexes[m.text], members = len(members), append(members, member{Loadout: loadout})
		}
		if m.named {
			members[indexes[m.text]].named++
		}
	}
	return members, err
}

// withAlways puts the members that every team has in the places of their units, or else at the front.
func withAlways(from, always []member) []member {
	var front []member
	for _, m := range always {
		isIt := func(other member) bool { return other.Unit == m.Unit && !other.always }
		m.always = true
		if i := slices.IndexFunc(from, isIt); i >= 0 {
			from[i] = m
			from = slices.DeleteFunc(from, isIt)
		} else {
			front = append(front, m)
		}
	}
	return append(front, from...)
}
