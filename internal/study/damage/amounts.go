package damage

import (
	"context"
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

// An amount is a time, a cost, a heal or a shield of an ability.
type amount struct {
	name, formula string
	label         locale.Message
	unit          results.Unit
	onSelf        bool // whether its target is the user
	notes         []locale.Message

	// Of a heal or a shield: its name and its label without the effect.
	category      string
	categoryLabel locale.Message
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

// comparedAs names a heal or a shield without its effect, so that those of different abilities are one
// figure. An ability that has two of a category keeps them apart.
func (a amount) comparedAs(all []amount) (name string, label locale.Message) {
	if a.category == "" || slices.ContainsFunc(all, func(other amount) bool { return other.category == a.category && other.name != a.name }) {
		name, label = a.name, a.label
	} else {
		name, label = a.category, a.categoryLabel
	}
	return name, (&results.Column{Label: label, Unit: a.unit}).Header()
}
