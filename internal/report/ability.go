package report

import (
	"context"
	"fmt"
	"slices"

	"gasctl/diag"
	"gasctl/internal/render"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/sim"
	"gasctl/table"
	"gasctl/validate"
)

const maxRanks = 20

// ability shows one use at each rank. So that only the rank varies, its first owner uses it at
// that unit's top level, on a unit that cannot die if there is one, and else on its own double.
func (b *bench) ability(ctx context.Context, name string) ([]panel, error) {
	id := model.Find[model.AbilityID](b.Game.Abilities, name)
	ability, owner := &b.Game.Abilities[id], b.owner(name)
	if owner == "" {
		return []panel{{about: "No unit has it, so there is nobody to use it", result: &render.Result{}}}, nil
	}
	study := sim.Damage{
		Game: b.Game, Source: b.loadout(owner), Target: b.loadout(owner), Ability: id, Effect: model.None,
		Uses: 1, Duration: model.DefaultDuration,
	}
	if dummy := slices.IndexFunc(b.Game.Units, func(u model.Unit) bool { return u.Immortal }); dummy >= 0 {
		study.Target = b.loadout(b.Game.Units[dummy].Name)
	}
	for _, loadout := range []*model.Loadout{&study.Source, &study.Target} {
		loadout.Level = max(1, b.Game.MaxLevel(loadout.Unit))
		loadout.Text += fmt.Sprintf("@%d", loadout.Level)
	}
	ranks := int(ability.MaxRank)
	if ranks == 0 {
		learn := b.Game.Units[study.Source.Unit].Learn
		ranks = max(1, len(learn)-len(slices.DeleteFunc(slices.Clone(learn), func(other model.AbilityID) bool { return other == id })))
	}
	for rank := range min(ranks, maxRanks) {
		study.Ranks = append(study.Ranks, float64(rank+1))
	}
	damage, err := sim.Run(ctx, study, b.sampling())
	if err != nil {
		return nil, err
	}

	summary, byRank := damage.Tables.Table("summary"), table.New("ranks")
	byRank.Columns = []*table.Column{summary.Column("rank")}
	result := &render.Result{Tables: table.Set{byRank}, Charts: []render.Chart{{Kind: render.Lines, Table: "ranks", X: "rank", Y: []string{"damage"}}}}
	if slices.Max(summary.Column("max").Floats) > 0 {
		byRank.Columns = slices.Concat(byRank.Columns, renamed(summary, "mean", "damage"), renamed(summary, "min", "least"), renamed(summary, "max", "most"))
		result.Tables = append(result.Tables, damage.Tables.Table("distribution"))
		result.Charts = append(result.Charts, render.DamageCharts(ranks)...)
	}
	for _, each := range slices.Concat(boonsOf(b.Game, ability), pricesOf(b.Game, ability)) {
		columns, err := b.amount(ctx, &study, each)
		if err != nil {
			return nil, err
		}
		if columns != nil {
			byRank.Columns, result.Charts[0].Y = append(byRank.Columns, columns...), append(result.Charts[0].Y, columns[0].Name)
			if each.note != "" && !slices.Contains(result.Notes, each.note) {
				result.Notes = append(result.Notes, each.note)
			}
		}
	}
	if ranks > maxRanks {
		result.Notes = append(result.Notes, fmt.Sprintf("These are the first %d of %d ranks.", maxRanks, ranks))
	}
	about := fmt.Sprintf("By rank, from %s on %s", study.Source.Text, study.Target.Text)
	command := fmt.Sprintf("simulate damage %s %s %s --rank 1..%d", study.Source.Text, name, study.Target.Text, len(study.Ranks))
	return []panel{{about, command, result}}, nil
}

// owner names the first unit that has an ability, itself or by its profile.
func (b *bench) owner(ability string) string {
	users := b.catalog.byPath[string(schema.Abilities)+"."+ability].users
	for _, user := range users {
		if user.Kind == schema.Profiles {
			users = slices.Concat(users, user.users)
		}
	}
	for _, user := range users {
		if user.Kind == schema.Units && b.Values.Asset(schema.Units, user.Name) != nil {
			return user.Name
		}
	}
	return ""
}

// An amount is some time, cost, heal or shield of an ability.
type amount struct {
	name, formula string
	onSelf        bool   // whether its target is the user
	note          string // for the reader
}

func pricesOf(game *model.Game, a *model.Ability) (prices []amount) {
	add := func(name string, id model.FormulaID) {
		if id != model.None {
			prices = append(prices, amount{name: name, formula: game.Describe(id, a.Variables)})
		}
	}
	add("cooldown", a.Cooldown)
	add("cast_time", a.CastTime)
	add("channel", a.Channel)
	for _, cost := range a.Cost {
		add("cost."+game.Attributes[cost.Attribute].Name, cost.Amount)
	}
	return prices
}

// boonsOf lists the heals and shields of the effects that an ability itself applies, at its own rank.
func boonsOf(game *model.Game, a *model.Ability) (boons []amount) {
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
		add := func(what string, id model.FormulaID, note string) {
			name := what + " (" + effect.Name + ")"
			if id == model.None || applied.Rank != model.None || slices.ContainsFunc(boons, func(other amount) bool { return other.name == name }) {
				return
			}
			friendly := applied.To == model.ToSelf || applied.To == model.ToAllies ||
				applied.To == model.ToTarget && (a.Target == model.Self || a.Target == model.WeakestAlly)
			boons = append(boons, amount{name, steps + game.Describe(id, effect.Variables), friendly, note})
		}
		heal := "heal"
		if effect.Period != model.None {
			heal = "heal a tick"
		}
		add(heal, effect.Heal, "A heal is what its formula gives on an unhurt unit, before any heal type. The user stands in for an ally.")
		add("shield", effect.Absorb, "")
	}
	return boons
}

// amount works one out at each rank. One that makes sense only in the middle of a use has no columns.
func (b *bench) amount(ctx context.Context, of *sim.Damage, a amount) ([]*table.Column, error) {
	eval := sim.Eval{Game: b.Game, Source: &of.Source, Target: &of.Target, Ranks: of.Ranks}
	if a.onSelf {
		eval.Target = &of.Source
	}
	if eval.Formula, _, _ = validate.Formula(b.Game, a.formula, diag.Pos{}); eval.Formula == nil {
		return nil, nil
	}
	result, err := sim.Run(ctx, eval, b.sampling())
	if err != nil {
		return nil, err
	}
	summary := result.Tables.Table("summary")
	if slices.Equal(summary.Column("min").Floats, summary.Column("max").Floats) {
		return renamed(summary, "mean", a.name), nil
	}
	return slices.Concat(renamed(summary, "mean", "mean "+a.name), renamed(summary, "min", "least "+a.name), renamed(summary, "max", "most "+a.name)), nil
}

// renamed returns a figure's column and that of its error, under another name.
func renamed(t *table.Table, from, to string) []*table.Column {
	figure, margin := *t.Column(from), *t.Column(from + table.ErrorSuffix)
	figure.Name, margin.Name = to, to+table.ErrorSuffix
	return []*table.Column{&figure, &margin}
}
