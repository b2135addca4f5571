package bundle

import (
	"gasctl/model"
	"gasctl/model/curve"
	"gasctl/model/formula"
	"gasctl/table"
)

const none = model.None

// An expr is a formula as a tree.
type expr struct {
	formula.Node
	operands []expr
}

func op(op formula.Op, of formula.Type, id int32, operands ...expr) expr {
	return expr{formula.Node{Op: op, Type: of, ID: id}, operands}
}

func number(x float64) expr { return expr{Node: formula.Node{Number: x}} }

func (e expr) emit(f *formula.Formula) int32 {
	operands := [3]int32{formula.None, formula.None, formula.None}
	for i, operand := range e.operands {
		operands[i] = operand.emit(f)
	}
	e.A, e.B, e.C = operands[0], operands[1], operands[2]
	if e.Op == formula.OpStep || e.Op == formula.OpSum {
		f.Locals++
	}
	f.Nodes = append(f.Nodes, e.Node)
	return int32(len(f.Nodes) - 1)
}

// sample returns a small game that has something of every kind, and of every type of column.
func sample() *model.Game {
	game := &model.Game{Settings: model.Settings{Name: "arena", Life: 1, BlocksAbilities: []model.TagID{1}, Turns: model.Turns{Speed: none}}}
	add := func(e expr) model.FormulaID {
		f := formula.Formula{Path: "effects.Burn.damage"}
		e.emit(&f)
		game.Formulas = append(game.Formulas, f)
		return model.FormulaID(len(game.Formulas) - 1)
	}
	const num, truth = formula.Number, formula.Boolean
	dice := op(formula.OpRoll, num, 0, number(2), number(6))
	dice.Stream = 0xfedcba9876543210
	lookup := op(formula.OpLookup, num, 0, op(formula.OpKey, num, 0, number(10)), number(1))
	lookup.Text = "odds"
	// raw = 2d6; sum(i, 1, 3, i * raw) + Ease(amount) + Quests(10).odds ?? 1
	damage := add(op(formula.OpStep, num, 0, dice, op(formula.OpAdd, num, 0,
		op(formula.OpSum, num, 1, number(1), number(3),
			op(formula.OpMultiply, num, 0, op(formula.OpLocal, num, 1), op(formula.OpLocal, num, 0))),
		op(formula.OpAdd, num, 0, op(formula.OpCurve, num, 0, op(formula.OpVariable, num, 0)), lookup))))
	stunned := add(op(formula.OpHas, truth, 1))
	five := add(number(5))

	named := func(name string) model.Asset { return model.Asset{Name: name} }
	attribute := func(name string, value model.FormulaID, pool model.AttributeID) model.Attribute {
		return model.Attribute{Asset: named(name), Default: value, Min: none, Max: none, Pool: pool, FullTag: none, EmptyTag: none}
	}
	burn := model.Application{Stacks: none, If: stunned, Chance: none, Rank: none, With: []model.Argument{{Value: five}}}
	game.Layers = []model.Layer{{Name: "equipment"}, {Name: "buff"}}
	game.Slots = []model.Slot{{Name: "weapon", Count: 1}}
	game.Tags = []model.Tag{{Asset: named("State"), Parent: none}, {Asset: named("State.Stunned")}}
	game.Attributes = []model.Attribute{attribute("Attack", five, none), attribute("Health", none, 2), attribute("MaxHealth", five, none)}
	game.Curves = []model.Curve{{Asset: named("Ease"), Curve: curve.Curve{After: curve.PingPong, Keys: []curve.Key{
		{Out: 2, OutWeight: 0.5, Interp: curve.Cubic}, {X: 1, Value: 1, InWeight: curve.DefaultWeight},
	}}}}
	game.Magnitudes = []model.Magnitude{{Asset: named("Same"), Params: []string{"x"}, Text: "x", Formula: add(op(formula.OpVariable, num, 0))}}
	game.DamageTypes = []model.DamageType{{Asset: named("pure"), Formula: none, IgnoresAbsorb: true}}
	game.HealTypes = []model.HealType{{Asset: named("normal"), Formula: five}}
	game.Effects = []model.Effect{{
		Asset:     model.Asset{Name: "Burn", Title: "灼烧", Extra: []model.Extra{{Key: "icon", Text: "fire.png"}}},
		Variables: []model.Variable{{Name: "amount", Formula: none}, {Name: "stunned", When: model.Let, Formula: stunned}},
		Lasts:     model.Timed, Duration: five, Period: five, Damage: damage, Heal: none, HealType: none, XP: none, Absorb: none,
		Revive: none, Strongest: none, Advance: none, ExtraTurns: none, If: none, Chance: none, Grants: []model.TagID{1},
		Modifiers: []model.Modifier{{Op: model.Percent, Layer: 1, Magnitude: five, Held: true}},
		Stacking:  model.Stacking{By: model.BySource, Limit: 3, OnFull: []model.Application{burn}, Scale: true, CarryOver: none},
		Triggers:  []model.Trigger{{Application: burn, When: model.Kill, Cooldown: none}},
	}}
	game.Abilities = []model.Ability{{Asset: named("火球"), Cost: []model.Cost{{Attribute: 1, Amount: five}},
		Cooldown: five, CastTime: none, Delay: none, Channel: none, Priority: none, Effects: []model.Application{burn}}}
	game.Profiles = []model.Profile{{Asset: named("Hero"), TotalXP: []float64{0, 240}, MaxLevel: 2, PointsPerLevel: 1, PointsAtLevel: none,
		Growth: none, FullStatsEffect: none, DeathEffect: none}}
	game.Units = []model.Unit{{Asset: named("Mage"), Stats: []model.Stat{{Value: five}}, Learn: []model.AbilityID{0},
		Rotation: []model.RotationStep{{If: none}}}}
	game.Items = []model.Item{{Asset: named("Scythe"), Stack: 1, Shape: model.Shape{Width: 2, Height: 1, Cells: []bool{true, false}}}}
	game.Tables = table.Set{quests()}
	return game
}

func quests() *table.Table {
	id := table.NewColumn("id", table.Int)
	itemNames := table.NewColumn("name", table.Text)
	itemNames.Append(table.TextOf("Scythe"))
	cost := &table.Column{Name: "cost", Type: table.Record, List: true, Fields: []*table.Column{
		{Name: "item", Type: table.Ref, To: "items", Keys: itemNames}, table.NewColumn("count", table.Int),
	}}
	t := table.New("Quests", id, table.NewColumn("odds", table.Float), table.NewColumn("text", table.Text),
		&table.Column{Name: "kind", Description: "Where it is listed.", Type: table.Enum, Words: []string{"side", "main"}},
		&table.Column{Name: "next", Type: table.Ref, To: "Quests", Keys: id, Optional: true},
		table.NewList("steps", table.Int), table.NewColumn("opens", table.Date), table.NewColumn("on", table.Bool), cost)
	t.Description, t.Key = "Things to do.", []int{0}
	n := table.IntOf[int]
	list := func(items ...table.Value) table.Value { return table.ListOf(items) }
	t.Append(n(1), table.FloatOf(0.25), table.TextOf("Mage"), n(1), n(1), list(n(3), n(4)), table.DateOf(20881), table.BoolOf(true),
		list(table.Value{Kind: table.RecordKind, Items: []table.Value{n(0), n(2)}}))
	t.Append(table.IntOf(int64(9007199254740993)), table.FloatOf(1), table.TextOf(""), n(0), table.Null, list(), table.DateOf(0), table.BoolOf(false), list())
	return t
}
