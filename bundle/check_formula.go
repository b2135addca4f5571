package bundle

import (
	"errors"
	"fmt"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/table"
)

// maxNodes bounds how deep a runtime recurses. Each argument of a magnitude adds a step that the
// limit on formulas does not count.
const maxNodes = 2 * formula.MaxNodes

// checkFormula makes sure that a formula is a well-typed tree whose ids are all in range.
// Its variables are checked with the asset that has them.
func checkFormula(game *model.Game, f *formula.Formula) error {
	if len(f.Nodes) == 0 || len(f.Nodes) > maxNodes || f.Locals < 0 || int(f.Locals) > len(f.Nodes) {
		return errors.New("it is empty or too large")
	}
	t := formulaChecker{game: game, f: f, next: int32(len(f.Nodes) - 1), slots: make([]slot, f.Locals)}
	if !t.walk(t.next) || t.next != formula.None || f.Root().Op == formula.OpKey {
		return fmt.Errorf("it is invalid near node %d", t.next+1)
	}
	return nil
}

// A formulaChecker walks a formula from its root. A node's operands lie just before it, in their order, so
// the walk must meet each node once, from the last to the first.
type formulaChecker struct {
	game  *model.Game
	f     *formula.Formula
	next  int32
	slots []slot
}

type slot struct {
	taken, readable bool
	holds           formula.Type
}

func (t *formulaChecker) walk(index int32) bool {
	if index == formula.None {
		return true
	}
	if index != t.next {
		return false
	}
	t.next--
	node := &t.f.Nodes[index]
	if min(node.A, node.B, node.C) < formula.None || max(node.A, node.B, node.C) >= index || !t.f.WellTyped(node) {
		return false
	}
	switch node.Op {
	case formula.OpLocal:
		return t.hasValidID(node) && t.slots[node.ID].readable && t.slots[node.ID].holds == node.Type
	case formula.OpStep:
		return t.hasValidID(node) && t.within(node, node.B) && t.walk(node.A)
	case formula.OpSum:
		return t.hasValidID(node) && t.within(node, node.C) && t.walk(node.B) && t.walk(node.A)
	default:
		return t.walk(node.C) && t.walk(node.B) && t.walk(node.A) && t.hasValidID(node)
	}
}

// within walks the body of a step or a sum, which alone may read its slot.
func (t *formulaChecker) within(node *formula.Node, body int32) bool {
	own := &t.slots[node.ID]
	if own.taken {
		return false
	}
	*own = slot{taken: true, readable: true, holds: t.f.Nodes[node.A].Type}
	ok := t.walk(body)
	own.readable = false
	return ok
}

// hasValidID reports whether a node's ID is in range for its operation.
func (t *formulaChecker) hasValidID(node *formula.Node) bool {
	game, f := t.game, t.f
	within := func(count int) bool { return node.ID >= 0 && int(node.ID) < count }
	switch node.Op {
	case formula.OpNumber:
		return node.Type == formula.Number || node.Type == formula.Boolean && (node.Number == 0 || node.Number == 1)
	case formula.OpInput:
		return within(int(formula.InputCount))
	case formula.OpCountUnits:
		return within(formula.CountAllies + 1)
	case formula.OpVariable:
		return node.ID >= 0
	case formula.OpColumn:
		return false // only in a table's checks, which do not ship
	case formula.OpLocal, formula.OpStep, formula.OpSum:
		return within(int(f.Locals))
	case formula.OpLookup:
		return within(len(game.Tables)) && canLookUp(game.Tables[node.ID], f, node)
	default:
	}
	switch node.Op.Asset() {
	case formula.Attributes:
		return within(len(game.Attributes))
	case formula.Tags:
		return within(len(game.Tags))
	case formula.Effects:
		return within(len(game.Effects))
	case formula.Abilities:
		return within(len(game.Abilities))
	case formula.Curves:
		return within(len(game.Curves))
	default:
		return true
	}
}

// canLookUp reports whether a look-up has the keys of its table, and evaluates to what its column holds.
func canLookUp(t *table.Table, f *formula.Formula, node *formula.Node) bool {
	holds := func(column *table.Column, n *formula.Node) bool {
		of, readable := formula.CellType(column)
		return readable && of == n.Type
	}
	link := node.A
	for _, index := range t.Key {
		if link == formula.None || !holds(t.Columns[index], &f.Nodes[f.Nodes[link].A]) {
			return false
		}
		link = f.Nodes[link].B
	}
	if column := t.Column(node.Text); column != nil {
		return link == formula.None && len(t.Key) > 0 && holds(column, node)
	}
	// A longer path is checked as it is followed, because the fields of a union differ from row to row.
	path := node.Path()
	for range path.Entries() {
		if link == formula.None {
			return false
		}
		link = f.Nodes[link].B
	}
	return link == formula.None && (len(t.Key) == 0) == (path[0] == "") && (len(path) > 1 || len(t.Columns) > 0 && t.Columns[0].Type == table.Union)
}
