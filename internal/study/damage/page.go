package damage

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/internal/study/eval"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/validate"
)

const maxRanks = 20

func isActive(call *study.Call) bool {
	return !call.Game.Abilities[model.Find[model.AbilityID](call.Game.Abilities, call.Args[0])].Passive
}

// usualUse returns the use that pages show, without its ranks, and how many ranks there are. It is nil if no unit
// has the ability. So that only the rank varies, its first owner uses it at that unit's top level. The
// target is an immortal unit if there is one, and else a copy of the owner.
func usualUse(call *study.Call) (d *damage, ranks int) {
	game := call.Game
	id := model.Find[model.AbilityID](game.Abilities, call.Args[0])
	owner := ownerOf(game, id)
	if owner < 0 {
		return nil, 0
	}
	atTop := func(unit int) model.Loadout {
		level := max(1, game.MaxLevel(model.UnitID(unit)))
		return model.Loadout{Text: fmt.Sprintf("%s@%d", game.Units[unit].Name, level), Unit: model.UnitID(unit), Level: level}
	}
	d = &damage{game: game, source: atTop(owner), target: atTop(owner), ability: id, effect: model.None, duration: model.DefaultDuration}
	if dummy := slices.IndexFunc(game.Units, func(u model.Unit) bool { return u.Immortal }); dummy >= 0 {
		d.target = atTop(dummy)
	}
	learned := slices.DeleteFunc(slices.Clone(game.Units[owner].Learn), func(other model.AbilityID) bool { return other != id })
	return d, cmp.Or(int(game.Abilities[id].MaxRank), len(learned), 1)
}

// panel shows one use of an ability at each rank.
func panel(ctx context.Context, call *study.Call) (study.Panel, error) {
	d, ranks := usualUse(call)
	if d == nil {
		r := new(results.Result)
		r.Answer.Add(locale.Msg("No unit has this ability"))
		return study.Panel{About: locale.Msg("By rank##panel"), Result: r}, nil
	}
	game, ability := call.Game, &call.Game.Abilities[d.ability]
	for rank := range min(ranks, maxRanks) {
		d.ranks = append(d.ranks, float64(rank+1))
	}
	dealt, err := call.Run(ctx, func(context.Context, *study.Call) (*study.Plan, error) {
		return d.plan([]study.Level{{First: d.source.Level}})
	})
	if err != nil {
		return study.Panel{}, err
	}

	summary := dealt.Table("summary")
	byRank := &results.Table{Name: "ranks", Columns: []*results.Column{summary.Column("rank")}}
	byRank.Label = locale.Msg("each rank")
	r := &results.Result{Tables: []*results.Table{byRank}, Charts: []results.Chart{{Table: "ranks", X: "rank", Y: []string{"damage"}}}, Notes: dealt.Notes}
	name, harms := results.Name(&ability.Asset), slices.Max(summary.Column("max").Data.Floats) > 0
	if harms {
		byRank.Columns = append(byRank.Columns, renamed(summary, "mean", "damage"), renamed(summary, "min", "least"), renamed(summary, "max", "most"))
		answer(dealt)
		r.Answer = dealt.Answer
		r.Tables, r.Charts = append(r.Tables, dealt.Table("distribution")), append(r.Charts, dealt.Charts...)
	}
	for _, each := range slices.Concat(healsAndShields(game, ability), timesAndCosts(game, ability)) {
		columns, err := each.columns(ctx, call, d)
		if err != nil {
			return study.Panel{}, err
		}
		if columns != nil {
			byRank.Columns, r.Charts[0].Y = append(byRank.Columns, columns...), append(r.Charts[0].Y, columns[0].Name)
			r.Note(each.notes...)
			if each.sort != "" {
				r.Answer.Add(locale.Msg("the {1} of {0} is {2}##an ability", name, each.label, byRank.Rows().Span(columns[0].Name)))
			}
		}
	}
	if !harms {
		r.Answer.Add(locale.Msg("one {0} from {1} deals no damage", name, study.LoadoutName(game, d.source)))
	}
	if ranks > maxRanks {
		r.Note(locale.Msg("These are the first {0} of {1} ranks.", maxRanks, ranks))
	}
	return study.Panel{
		About:   locale.Msg("By rank, used by {0} on {1}", study.LoadoutName(game, d.source), study.LoadoutName(game, d.target)),
		Command: fmt.Sprintf("simulate damage %s %s %s --rank 1..%d", d.source.Text, ability.Name, d.target.Text, len(d.ranks)),
		Result:  r,
	}, nil
}

// ownerOf returns the first unit that has an ability itself, or else the first unit of the first profile that has it, or -1.
func ownerOf(game *model.Game, id model.AbilityID) int {
	owner := slices.IndexFunc(game.Units, func(u model.Unit) bool { return slices.Contains(u.Learn, id) || slices.Contains(u.Abilities, id) })
	for i := 0; owner < 0 && i < len(game.Profiles); i++ {
		if slices.Contains(game.Profiles[i].Abilities, id) {
			owner = slices.IndexFunc(game.Units, func(u model.Unit) bool { return int(u.Profile) == i })
		}
	}
	return owner
}

// An amount is a time, a cost, a heal or a shield of an ability.
type amount struct {
	name, formula string
	label         locale.Message
	unit          results.Unit
	onSelf        bool // whether its target is the user
	notes         []locale.Message

	// Of a heal or a shield: its name and its label without the effect.
	sort      string
	sortLabel locale.Message
}

func timesAndCosts(game *model.Game, a *model.Ability) (all []amount) {
	add := func(name string, label locale.Message, id model.FormulaID, unit results.Unit) {
		if id != model.None {
			text := game.Describe(id, a.Variables)
			if result := strings.LastIndex(text, ";") + 1; unit == results.Turns { // Steps come before the result.
				text = text[:result] + "ceil(" + text[result:] + ")"
			}
			all = append(all, amount{name: name, label: label, formula: text, unit: unit})
		}
	}
	add("cooldown", locale.Msg("cooldown"), a.Cooldown, study.DurationUnit(game))
	add("cast_time", locale.Msg("cast time"), a.CastTime, results.Seconds)
	add("channel", locale.Msg("channel time"), a.Channel, results.Seconds)
	for _, cost := range a.Cost {
		pool := game.Attributes[cost.Attribute].Name
		add("cost."+pool, locale.Msg("{0} cost", pool), cost.Amount, results.Plain)
	}
	return all
}

// healsAndShields lists those of the effects that an ability itself applies, at its own rank.
func healsAndShields(game *model.Game, a *model.Ability) (all []amount) {
	for _, applied := range a.Effects {
		effect, steps := &game.Effects[applied.Effect], ""
		for i, v := range effect.Variables {
			text := game.Describe(v.Formula, effect.Variables[:i])
			if at := slices.IndexFunc(applied.With, func(given model.Argument) bool { return int(given.Param) == i }); at >= 0 {
				text = game.Describe(applied.With[at].Value, a.Variables)
			}
			if v.Name != "" {
				steps += formula.Quote(v.Name) + " = " + text + "\n"
			}
		}
		add := func(kind string, what locale.Message, id model.FormulaID, notes ...locale.Message) {
			label := results.Remarked(what, results.Name(&effect.Asset).Message())
			name := kind + " (" + effect.Name + ")"
			if id == model.None || applied.Rank != model.None || slices.ContainsFunc(all, func(other amount) bool { return other.name == name }) {
				return
			}
			friendly := applied.GoesToAllies() || applied.FollowsTarget() && a.AimsAtAllies()
			all = append(all, amount{name, steps + game.Describe(id, effect.Variables), label, results.Plain, friendly, notes, kind, what})
		}
		heal, label := "heal", locale.Msg("healing")
		if effect.Period != model.None {
			heal, label = "heal a tick", locale.Msg("healing per tick")
		}
		add(heal, label, effect.Heal, locale.Msg("Healing is the value of its formula for a unit at full life, before any heal type. The user is used in place of an ally."))
		add("shield", locale.Msg("shield"), effect.Absorb)
	}
	return all
}

// eval returns the study of the amount in a use. Its Formula is nil if the amount can be known only in the middle of a use.
func (a amount) eval(d *damage) eval.Eval {
	e := eval.Eval{Source: &d.source, Target: &d.target, Ranks: d.ranks}
	if a.onSelf {
		e.Target = &d.source
	}
	e.Formula, _, _ = validate.Formula(d.game, a.formula, diag.Pos{})
	return e
}

// columns calculates the amount at each rank, if that is possible.
func (a amount) columns(ctx context.Context, call *study.Call, d *damage) ([]*results.Column, error) {
	e := a.eval(d)
	if e.Formula == nil {
		return nil, nil
	}
	r, err := call.Run(ctx, e.Plan)
	if err != nil {
		return nil, err
	}
	summary := r.Table("summary")
	column := func(of, name string, label locale.Message) *results.Column {
		c := renamed(summary, of, name)
		c.Label, c.Unit = label, a.unit
		return c
	}
	if slices.Equal(summary.Column("min").Data.Floats, summary.Column("max").Data.Floats) {
		return []*results.Column{column("mean", a.name, a.label)}, nil
	}
	return []*results.Column{
		column("mean", "mean "+a.name, locale.Msg("mean {0}", a.label)), column("min", "least "+a.name, locale.Msg("min {0}", a.label)), column("max", "most "+a.name, locale.Msg("max {0}", a.label)),
	}, nil
}

// renamed returns a column of a summary under another name.
func renamed(summary *results.Table, of, name string) *results.Column {
	column := *summary.Column(of)
	column.Name = name
	return &column
}
