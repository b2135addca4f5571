package damage

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
)

const maxRanks = 20

func isActive(call *study.Call) bool {
	return !call.Game.Abilities[model.Find[model.AbilityID](call.Game.Abilities, call.Args[0])].Passive
}

// defaultUse returns the use that pages show, without its ranks, and how many ranks there are. It is nil if no unit
// has the ability. So that only the rank varies, its first owner uses it at that unit's top level. The
// target is an immortal unit if there is one, and else a copy of the owner.
func defaultUse(call *study.Call) (d *damage, ranks int) {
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
	d, ranks := defaultUse(call)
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
			if each.category != "" {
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

// renamed returns a column of a summary under another name.
func renamed(summary *results.Table, of, name string) *results.Column {
	column := *summary.Column(of)
	column.Name = name
	return &column
}
