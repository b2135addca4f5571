package compile

import (
	"math"
	"slices"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/table"
)

// amounts compiles the `cost`, `gain`, `set` or `start` of an asset.
func (s playerScope) amounts(record *value.Node, field string) (amounts model.Amounts) {
	a, n, path := s.owner, record.Get(field), s.owner.Path()+"."+field
	if s = s.in(field, formula.InPlace); field == "cost" {
		s.Rolls = formula.Never
	}
	if n.Is(value.Text) || n.Is(value.Number) {
		return model.Amounts{Cell: s.amountsCell(n, path, field)}
	}
	for _, entry := range n.Entries() {
		name := fillEach(entry.Key, s.each)
		q, known := a.quantity(name, entry.Pos)
		f := s.formula(entry.Value, countExpr(a, entry.Value, field, model.MaxLootCount), loader.Below(path, entry.Key), formula.Number)
		switch x, constant := constantOf(f); {
		case !known || f == nil:
		case slices.Contains(amounts.Quantities(), q):
			a.fail(diag.New(fieldPos(&entry), diag.Duplicate, "%s has %s twice", field, name))
		case !constant || checkAmount(a, entry.Value.Pos, field, model.FixedAmount{Quantity: q, Value: x}, ""):
			amounts.Named = append(amounts.Named, model.Amount{Quantity: q, Value: f})
		}
	}
	if field != "cost" {
		sortChanges(a.c.Game, amounts.Named, func(a model.Amount) model.Quantity { return a.Quantity })
	}
	return amounts
}

// checkAmount reports a number that a field cannot have for a quantity. place ends the message.
func checkAmount(a *asset, pos diag.Pos, field string, amount model.FixedAmount, place string) bool {
	x, least, most := formula.Snap(amount.Value), math.Inf(-1), math.Inf(1)
	switch {
	case field == "start" && amount.Kind == model.CounterQuantity:
		counter := &a.c.Game.Counters[amount.ID]
		if highest, constant := a.c.Constant(counter.Max); constant {
			most = highest
		}
		least = counter.Min
	case field == "cost", field != "gain" && amount.Kind != model.CounterQuantity:
		least = 0
	}
	var wanted string
	switch {
	case x < least:
		wanted = "at least " + table.FormatFloat(least)
	case x > most:
		wanted = "at most " + table.FormatFloat(most)
	case amount.Kind == model.ItemQuantity && x != math.Trunc(x):
		wanted = "a whole number, because it is an item"
	default:
		return true
	}
	a.fail(diag.New(pos, diag.OutOfRange, "%s has %s of %s%s, but it must be %s", field, table.FormatFloat(x), a.c.Game.QuantityName(amount.Quantity), place, wanted))
	return false
}
