package player

import (
	"math"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
	"gasctl/table"
)

// An amount is a number for one of the player's quantities.
type amount struct {
	model.Quantity
	value  float64
	held   *float64 // what the player has
	least  float64  // that the player can have
	change int      // its index in the activity's Changes
}

// affordable ignores rounding errors, so that three gains of 1/3 pay for a cost of 1.
func (a *amount) affordable() bool { return *a.held-a.least >= a.value*(1-formula.Epsilon) }

// amounts are linked model.Amounts.
type amounts struct {
	named    []amount
	formulas []Formula // of named; or else the key of cell

	cell *model.AmountsCell
	key  []table.Value
	rows [][]amount
}

func (p *Player) linkAmounts(from *model.Amounts, activity *Activity) (linked amounts) {
	link := func(q model.Quantity, value float64) amount {
		a := amount{Quantity: q, value: value, held: p.Address(q)}
		if q.Kind == model.CounterQuantity {
			a.least = p.game.Counters[q.ID].Min
		}
		if activity != nil {
			a.change = activity.indexOf(q)
		}
		return a
	}
	for _, named := range from.Named {
		linked.named, linked.formulas = append(linked.named, link(named.Quantity, 0)), append(linked.formulas, p.link(named.Value, 0))
	}
	if cell := from.Cell; cell != nil {
		linked = amounts{cell: cell, formulas: p.linkAll(cell.Key), key: make([]table.Value, len(cell.Key)), rows: make([][]amount, len(cell.Rows))}
		for i, row := range cell.Rows {
			for _, fixed := range row {
				linked.rows[i] = append(linked.rows[i], link(fixed.Quantity, fixed.Value))
			}
		}
	}
	return linked
}

// eval returns the amounts for the player as it is now. They are valid until the next call.
func (a *amounts) eval() ([]amount, error) {
	if a.cell != nil {
		return a.lookUp()
	}
	for i := range a.named {
		x, err := a.formulas[i].Eval()
		switch named := &a.named[i]; {
		case err != nil:
			return nil, err
		case x == named.value: // it has been checked
		case named.Kind == model.ItemQuantity && x != math.Trunc(x):
			return nil, a.formulas[i].refuse("a whole number, because it counts items; use floor or round")
		default:
			named.value = x
		}
	}
	return a.named, nil
}

func (a *amounts) lookUp() ([]amount, error) {
	for i := range a.key {
		if _, err := a.formulas[i].Eval(); err != nil {
			return nil, err
		}
		a.key[i] = a.formulas[i].last()
	}
	row, found := a.cell.Table.Find(a.key...)
	if found || len(a.key) == 0 {
		return a.rows[row], nil
	}
	name, key := a.cell.Table.Name, append([]table.Value(nil), a.key...)
	return nil, &gas.Error{Code: gas.UnknownName, Path: a.cell.Path, Message: name + " has no row with the key " + table.ListOf(key).String(), Table: name, Key: key}
}
