package gas

import (
	"fmt"
	"slices"

	"gasctl/model/formula"
	"gasctl/table"
)

// A fault is a node that has no answer. It is put into words only if it comes to matter, so that a
// capture in a branch that is not taken costs no allocation.
type fault struct {
	linker  *linker
	node    int32
	problem problem
	a, b    float64 // its operands
}

type problem uint8

const (
	noNumber problem = iota
	badRoll
	tooManyDice
	tooManyTerms
	noRow
	blankCell
	hugeCell
	noCell
)

// fail reports a node whose result is not finite. It returns a harmless stand-in.
func (l *linker) fail(f *frame, node int32, a, b float64) float64 {
	return l.w.raise(fault{l, node, noNumber, a, b}, f)
}

// raise makes a fault the run's error. The frame is nil if it no longer holds what the formula read.
func (w *World) raise(ft fault, f *frame) float64 {
	switch {
	case w.lenient:
		if w.missed.linker == nil {
			w.missed = ft
		}
	case w.err == nil:
		code, message := ft.describe()
		w.fail(code, ft.linker.formula.Path, "%s", message)
		if w.err.Blank = ft.problem == blankCell; ft.problem == noRow {
			w.err.Table, w.err.Key = w.game.Tables[ft.linker.formula.Nodes[ft.node].ID].Name, slices.Clone(ft.linker.keys[ft.node])
		}
		if f != nil {
			w.err.Inputs = ft.linker.readings(f)
		}
	}
	return 0
}

var spellings = map[formula.Op]string{
	formula.OpAdd: "%s + %s", formula.OpSubtract: "%s - %s", formula.OpMultiply: "%s * %s", formula.OpDivide: "%s / %s",
	formula.OpPow: "pow(%s, %s)", formula.OpMod: "mod(%s, %s)", formula.OpLerp: "lerp(%s, %s, ...)",
	formula.OpSqrt: "sqrt(%[1]s)", formula.OpExp: "exp(%[1]s)", formula.OpLn: "ln(%[1]s)", formula.OpLog10: "log10(%[1]s)",
	formula.OpCurve: "the curve at %[1]s", formula.OpSum: "the sum from %s to %s",
	formula.OpRoll: "roll(%s, %s)", formula.OpRandInt: "randint(%s, %s)", formula.OpRandom: "random(%s, %s)",
}

func (ft fault) describe() (code, message string) {
	n := &ft.linker.formula.Nodes[ft.node]
	what := "the result"
	if spelling, ok := spellings[n.Op]; ok {
		what = fmt.Sprintf(spelling, show(ft.a), show(ft.b))
	}
	switch ft.problem {
	case noNumber:
		return NotFinite, what + " is not a finite number"
	case badRoll:
		if n.Op == formula.OpRoll {
			return OutOfRange, what + " needs a whole number of dice from 0 and a whole number of sides from 1"
		}
		return OutOfRange, what + " has no number to pick, or too many"
	case tooManyDice:
		return Limit, fmt.Sprintf("%s has more than the limit of %d dice", what, formula.MaxDice)
	case tooManyTerms:
		return Limit, fmt.Sprintf("%s takes this formula past the limit of %d terms", what, formula.MaxSumTerms)
	}
	return ft.describeCell(n)
}

func (ft fault) describeCell(n *formula.Node) (code, message string) {
	l := ft.linker
	cell := "this row's " + l.nameOf(n)
	if n.Op == formula.OpLookup {
		name, key := l.w.game.Tables[n.ID].Name, table.ListOf(l.keys[ft.node]).String()
		if ft.problem == noRow {
			return UnknownName, fmt.Sprintf("%s has no row with the key %s", name, key)
		}
		cell = fmt.Sprintf("%s(%s).%s", name, key, n.Text)
	}
	switch ft.problem {
	case blankCell:
		return UnknownName, cell + " is blank"
	case hugeCell:
		return OutOfRange, cell + " has too many digits to calculate with exactly"
	}
	return UnknownName, cell + " is nothing that a formula can read"
}

// readings lists the inputs of a formula whose run has failed.
func (l *linker) readings(f *frame) []Reading {
	const most = 20
	var list []Reading
	for i := range l.formula.Nodes {
		n := &l.formula.Nodes[i]
		name := l.nameOf(n)
		if name == "" || len(list) == most || slices.ContainsFunc(list, func(r Reading) bool { return r.Name == name }) {
			continue
		}
		if value := l.reading(n, f); value.Kind != table.NullKind {
			list = append(list, Reading{name, value})
		}
	}
	return list
}

func (l *linker) reading(n *formula.Node, f *frame) table.Value {
	var x float64
	switch n.Op {
	case formula.OpColumn:
		if column := l.w.askedColumn(n.ID); column != nil {
			return column.Value(l.w.asked.Row)
		}
		return table.Null
	case formula.OpVariable:
		x = f.vars[n.ID]
	case formula.OpAttribute, formula.OpBase:
		// With an error on record, no value is worked out; one that is not known was not read.
		var known bool
		if x, known = f.unit(n.Side).peek(n.Op, n.ID); !known {
			return table.Null
		}
	default:
		x = l.leaf(n)(f)
	}
	switch {
	case !formula.Finite(x):
		return table.Null
	case n.Type == formula.Boolean:
		return table.BoolOf(x != 0)
	case n.Type == formula.Text:
		return table.TextOf(l.w.Text(x))
	}
	return table.FloatOf(x)
}

var inputNames = [formula.InputCount]string{
	"rank", "stacks", "time", "amount", "dealt", "absorbed", "overkill", "x", "rate", "item_level", "level",
}

// nameOf spells a node that is an input, and gives "" for any other.
func (l *linker) nameOf(n *formula.Node) string {
	game, side := l.w.game, [...]string{"source", "target", "item"}[n.Side]
	owner := side + "."
	if l.scope.ownUnit {
		owner = ""
	}
	switch n.Op {
	case formula.OpInput:
		return inputNames[n.ID]
	case formula.OpVariable:
		if int(n.ID) < len(l.scope.variables) {
			return l.scope.variables[n.ID].Name
		}
	case formula.OpColumn:
		if column := l.w.askedColumn(n.ID); column != nil {
			return column.Name
		}
	case formula.OpAttribute:
		return owner + game.Attributes[n.ID].Name
	case formula.OpBase:
		return "base(" + owner + game.Attributes[n.ID].Name + ")"
	case formula.OpLevel:
		return owner + "level"
	case formula.OpXP:
		return owner + "xp"
	case formula.OpPoints:
		return owner + "points"
	case formula.OpHas:
		return "has(" + side + ", " + game.Tags[n.ID].Name + ")"
	case formula.OpStackCount:
		return "stack_count(" + side + ", " + game.Effects[n.ID].Name + ")"
	case formula.OpRemaining:
		return "remaining(" + side + ", " + game.Effects[n.ID].Name + ")"
	case formula.OpCooldown:
		return "cooldown(" + game.Abilities[n.ID].Name + ")"
	}
	return ""
}
