package loadout

import (
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
)

// An AffixTester asks whether an item can have an affix at any level, since a drop may have any.
type AffixTester struct {
	game       *model.Game
	world      *gas.World
	conditions map[model.FormulaID]*gas.Formula
}

// NewAffixTester returns a tester for the affixes of a game.
func NewAffixTester(game *model.Game) *AffixTester {
	return &AffixTester{game: game, world: gas.NewWorld(game), conditions: map[model.FormulaID]*gas.Formula{}}
}

// CanRoll reports whether an item can have an affix. A condition that cannot be evaluated counts as true.
func (t *AffixTester) CanRoll(affix *model.Affix, item *model.Item) bool {
	if allowed := t.game.TagsAllow(affix, item); !allowed || affix.If == model.None {
		return allowed
	}
	f := &t.game.Formulas[affix.If]
	if slices.ContainsFunc(f.Nodes, func(n formula.Node) bool { return n.Op == formula.OpCurve || n.Op == formula.OpLookup }) {
		return true // it may hold at any level at all
	}
	if t.conditions[affix.If] == nil {
		t.conditions[affix.If] = t.world.Link(f)
	}
	return slices.ContainsFunc(levelsToTry(affix, f), func(level float64) bool {
		holds, err := t.conditions[affix.If].Eval(&gas.Inputs{ItemLevel: gas.Given(level), ItemTags: gas.Given(item.Tags)})
		return err != nil || holds != 0
	})
}

// levelsToTry are an affix's first levels, its last, and those around each number in its condition.
func levelsToTry(affix *model.Affix, condition *formula.Formula) []float64 {
	const firstLevels = 200
	low, high := float64(affix.Level), float64(math.MaxInt32)
	if affix.MaxLevel > 0 {
		high = float64(affix.MaxLevel)
	}
	if !slices.ContainsFunc(condition.Nodes, func(n formula.Node) bool { return n.Op == formula.OpInput }) {
		return []float64{low}
	}
	levels := []float64{high}
	for i := range firstLevels {
		levels = append(levels, low+float64(i))
	}
	for _, n := range condition.Nodes {
		if near := math.Floor(n.Number); n.Op == formula.OpNumber {
			levels = append(levels, near-1, near, near+1)
		}
	}
	return slices.DeleteFunc(levels, func(level float64) bool { return level < low || level > high })
}
