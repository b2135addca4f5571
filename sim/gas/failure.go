package gas

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gasctl/model/formula"
	"gasctl/table"
)

// A failure is a node that has no answer. It is put into words only if it becomes an error, so that a
// capture in a branch that is not taken costs no allocation.
type failure struct {
	linker  *linker
	node    int32
	problem problem
	a, b    float64 // its operands
}

type problem uint8

const (
	notFinite problem = iota
	badRoll
	tooManyDice
	tooManyTerms
	noRow
	blankCell
	hugeCell
	badIndex
	noCell
)

// failUnset reports a variable that is read, but has no value.
func (l *linker) failUnset(node int32, f *frame) float64 {
	if id := int(l.formula.Nodes[node].ID); id < len(l.variables) && l.variables[id].failure.linker != nil {
		return l.variables[id].raise(f)
	}
	return failure{linker: l, node: node}.raise(f)
}

// raise makes a failure the world's error, unless failures are being deferred, and returns a harmless 0.
// The frame is nil if it no longer holds what the formula read.
func (ft failure) raise(f *frame) float64 {
	switch l, w := ft.linker, ft.linker.w; {
	case w.eval.deferring:
		w.eval.deferred = cmp.Or(w.eval.deferred, ft)
	case w.err == nil:
		code, message := ft.describe()
		w.fail(code, l.formula.Path, "%s", message)
		if w.err.Blank = ft.problem == blankCell; ft.problem == noRow {
			rows := w.game.Tables[l.formula.Nodes[ft.node].ID]
			w.err.Table, w.err.Key = rows.Name, slices.Clone(l.keys[ft.node][:min(len(rows.Key), len(l.keys[ft.node]))])
		}
		if f != nil {
			w.err.Inputs = l.readings(f)
		}
	}
	return 0
}

// fail refuses the value that a formula gave.
func (e *expr) fail(f *frame, code, format string, args ...any) {
	if w := e.linker.w; w.err == nil {
		w.fail(code, e.linker.formula.Path, format, args...)
		w.err.Inputs = e.linker.readings(f)
	}
}

var spellings = map[formula.Op]string{
	formula.OpAdd: "%s + %s", formula.OpSubtract: "%s - %s", formula.OpMultiply: "%s * %s", formula.OpDivide: "%s / %s",
	formula.OpPow: "pow(%s, %s)", formula.OpMod: "mod(%s, %s)", formula.OpLerp: "lerp(%s, %s, ...)",
	formula.OpSqrt: "sqrt(%[1]s)", formula.OpExp: "exp(%[1]s)", formula.OpLn: "ln(%[1]s)", formula.OpLog10: "log10(%[1]s)",
	formula.OpCurve: "the curve at %[1]s", formula.OpSum: "the sum from %s to %s",
	formula.OpRoll: "roll(%s, %s)", formula.OpRandInt: "randint(%s, %s)", formula.OpRandom: "random(%s, %s)",
}

func (ft failure) describe() (code, message string) {
	n := &ft.linker.formula.Nodes[ft.node]
	what := "the result"
	if spelling, ok := spellings[n.Op]; ok {
		what = fmt.Sprintf(spelling, show(ft.a), show(ft.b))
	}
	switch ft.problem {
	case notFinite:
		return NotFinite, what + " is not a finite number"
	case badRoll:
		if n.Op == formula.OpRoll {
			return OutOfRange, what + " needs a whole number of dice, 0 or more, and a whole number of sides, 1 or more"
		}
		return OutOfRange, what + " has an empty range, or a range that is too large"
	case tooManyDice:
		return Limit, fmt.Sprintf("%s has more than the limit of %d dice", what, formula.MaxDice)
	case tooManyTerms:
		return Limit, fmt.Sprintf("%s takes this formula past the limit of %d terms", what, formula.MaxSumTerms)
	}
	return ft.describeCell(n)
}

func (ft failure) describeCell(n *formula.Node) (code, message string) {
	l := ft.linker
	cell, path, keys := "this row's "+l.nameOf(n), n.Path(), l.keys[ft.node]
	switch {
	case n.Op == formula.OpLookup && path[0] == "":
		cell = path[1:].Spell(l.w.game.Tables[n.ID].Name, keys[1:])
	case n.Op == formula.OpLookup:
		ofRow := len(keys) - path.Entries()
		name, key := l.w.game.Tables[n.ID].Name, table.ListOf(keys[:ofRow]).String()
		if ft.problem == noRow {
			return UnknownName, fmt.Sprintf("%s has no row with the key %s", name, key)
		}
		cell = path.Spell(fmt.Sprintf("%s(%s)", name, key), keys[ofRow:])
	case n.Text != "":
		cell = "this row's " + path.Spell("", keys)
	}
	switch ft.problem {
	case blankCell:
		return UnknownName, cell + " is blank"
	case badIndex:
		return OutOfRange, cell + " is not there, since the entries of a list are numbered 1, 2, 3 and so on"
	case hugeCell:
		return OutOfRange, cell + " has too many digits to calculate with exactly"
	}
	return UnknownName, cell + " cannot be read by a formula"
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
		if column := l.w.eval.column(n.ID); column != nil {
			return column.Value(l.w.eval.row)
		}
		return table.Null
	case formula.OpVariable:
		x = f.vars[n.ID]
	case formula.OpAttribute, formula.OpBase:
		// Nothing is calculated once there is an error, and what is not cached was not read.
		s := &f.unit(n.Side).attributes.all[n.ID]
		if x = unset; n.Op == formula.OpBase && s.cached&basePart != 0 {
			x = s.base
		} else if s.cached&valuePart != 0 {
			x = s.value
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

// nameOf spells a node that is an input, and gives "" for any other.
func (l *linker) nameOf(n *formula.Node) string {
	switch {
	case n.Op == formula.OpVariable && int(n.ID) < len(l.variables):
		return l.variables[n.ID].Name
	case n.Op == formula.OpColumn && l.w.eval.column(n.ID) != nil:
		return l.w.eval.column(n.ID).Name
	case n.Op != formula.OpInput && !n.Op.ReadsUnit(), n.Op == formula.OpCountUnits, n.Side == formula.Candidate:
		return ""
	}
	game := *l.w.game
	game.Formulas = []formula.Formula{{Nodes: []formula.Node{*n}}}
	name := game.Describe(0, nil)
	if l.ownUnit {
		name = strings.Replace(name, "source.", "", 1)
	}
	return name
}
