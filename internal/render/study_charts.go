package render

import (
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/curve"
	"gasctl/sim"
	"gasctl/sim/inventory"
)

// The charts of the studies that need to know nothing of the game.
var (
	FightCharts = []Chart{
		{Kind: Lines, Table: "summary", X: "level", Y: []string{"win_rate", "time_to_kill", "dps"}},
		{Kind: Bars, Table: "breakdown", X: "effect", Y: []string{"damage"}, Series: []string{"level", "unit"}},
		{
			Kind: Bars, Table: "histogram", Title: "the attackers' time to kill, over their wins",
			X: "time_to_kill", Y: []string{"probability"}, Series: []string{"level"}, ReplacesRows: true,
		},
	}

	MatrixChart = Chart{
		Kind: Heat, Table: "matrix", X: "defender", Y: []string{"win_rate", "time_to_kill"}, Series: []string{"level", "attacker"}, ReplacesRows: true,
	}

	// The metrics are in different units, so each has a picture of its own.
	WeightCharts = []Chart{
		{Kind: Lines, Table: "weights", X: "level", Y: []string{"change"}, Series: []string{"metric", "attribute", "step"}, Each: "metric", Step: "step"},
		{Kind: Bars, Table: "weights", X: "attribute", Y: []string{"change"}, Series: []string{"level", "step"}, Each: "metric", Step: "step"},
	}
)

// TraceCharts are a timeline, and a line for each of some attributes, or of all, that changes.
func TraceCharts(fight sim.Fight, attributes ...string) []Chart {
	game, lasting, series := fight.Game, map[string]model.StackBy{}, []string{"unit"}
	if len(fight.Levels) > 1 { // otherwise a unit that gains a level keeps its line
		series = []string{"level", "unit"}
	}
	for i := range game.Effects {
		if e := &game.Effects[i]; e.Lasts != model.Instant {
			lasting[e.Name] = e.Stacking.By
		}
	}
	return []Chart{
		{Kind: Timeline, Table: "events", Lasting: lasting},
		{Kind: Lines, Table: "state", X: "time", Y: attributes, Series: series, Moving: true},
	}
}

// EvalChart is the mean by level if there are several, and else by rank.
func EvalChart(levels []int32) Chart {
	if len(levels) > 1 {
		return Chart{Kind: Lines, Table: "summary", X: "level", Y: []string{"mean"}, Series: []string{"rank"}}
	}
	return Chart{Kind: Lines, Table: "summary", X: "rank", Y: []string{"mean"}}
}

// OddsChart is a bar for each name in a table of probabilities, or with several levels, a line.
func OddsChart(levels []int32, table, name string, series ...string) Chart {
	c := Chart{Kind: Bars, Table: table, X: name, Y: []string{"probability"}, Series: series, Sparse: true}
	if len(levels) > 1 {
		c.Kind, c.X, c.Series = Lines, "level", append([]string{name}, series...)
		for _, level := range levels {
			c.At = append(c.At, float64(level))
		}
	}
	return c
}

// TargetCharts are told, by a target's name, the target that its figures are divided by.
func TargetCharts(bases map[string]string) []Chart {
	return []Chart{{Kind: Bands, Table: "targets", X: "level", Y: []string{"value"}, Series: []string{"target", "metric", "row"}, Bases: bases}}
}

// CurveCharts draw some curves together, each with the steps that it has.
func CurveCharts(game *model.Game, curves ...model.CurveID) []Chart {
	level := map[string][]Stretch{}
	for _, id := range curves {
		c := &game.Curves[id]
		var stretches []Stretch
		for i, key := range c.Keys[:len(c.Keys)-1] {
			if key.Interp == curve.Step {
				stretches = append(stretches, Stretch{key.X, c.Keys[i+1].X})
			}
		}
		if len(stretches) == len(c.Keys)-1 && !slices.Contains([]curve.Extrap{c.Before, c.After}, curve.Extend) {
			stretches = []Stretch{{math.Inf(-1), math.Inf(1)}} // beyond its keys too
		}
		level[c.Name] = stretches
	}
	return []Chart{{Kind: Lines, Table: "curve", X: "x", Together: true, Level: level}}
}

// LevelCharts are a line for each attribute of a game, and for experience. A pool that starts full
// has none, since it would be that of its maximum.
func LevelCharts(game *model.Game) []Chart {
	names := []string{"xp"}
	for i := range game.Attributes {
		if a := &game.Attributes[i]; !a.IsPool() || a.Default != model.None {
			names = append(names, a.Name)
		}
	}
	return []Chart{{Kind: Lines, Table: "levels", X: "level", Y: names, Series: []string{"unit"}}}
}

// DamageCharts suit a study of so many ranks. Unless it has several, the rank goes with the level.
func DamageCharts(ranks int) []Chart {
	mean := Chart{Kind: Lines, Table: "summary", Title: "mean damage by level", X: "level", Y: []string{"mean"}}
	if ranks > 1 {
		mean.Title, mean.X, mean.Series = "mean damage by rank", "rank", []string{"level"}
	}
	each := []string{"level", "rank"}
	return []Chart{
		mean,
		{Kind: Bars, Table: "distribution", Title: "damage of one use", X: "damage", Y: []string{"probability"}, Series: each, ReplacesRows: true},
		{Kind: Lines, Table: "kill", Title: "chance to kill", X: "uses", Y: []string{"probability"}, Series: each, ReplacesRows: true},
	}
}

// GridChart draws a container with what is in it.
func GridChart(game *model.Game, container *model.Container, contents []inventory.Placed) Chart {
	shape := &container.Shape
	layout := &Layout{Width: int(shape.Width), Height: int(shape.Height), Cells: make([]int, shape.Width*shape.Height)}
	for i := range layout.Cells {
		if layout.Cells[i] = EmptyCell; !shape.Has(int32(i)%shape.Width, int32(i)/shape.Width) {
			layout.Cells[i] = NoCell
		}
	}
	for row, p := range contents {
		item := &game.Items[p.ID].Shape
		for i := range item.Width * item.Height {
			if x, y := i%item.Width, i/item.Width; item.Has(x, y) {
				layout.Cells[(p.Y+y)*shape.Width+p.X+x] = row
			}
		}
	}
	return Chart{Kind: Grid, Table: "contents", X: "item", Y: []string{"count"}, Series: []string{"rarity"}, Layout: layout}
}
