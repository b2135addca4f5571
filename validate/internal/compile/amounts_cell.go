package compile

import (
	"math"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/table"
)

// amountsCell compiles a look-up such as BattlePass(week).rewards, and reads the whole column.
func (s playerScope) amountsCell(n *value.Node, path, field string) *model.AmountsCell {
	a, e := s.owner, s.owner.expr(n)
	if e == nil {
		return nil
	}
	if !e.IsLookup() {
		a.fail(diag.New(n.Pos, diag.WrongType, "%s must be a map of amounts, or a table's cell that lists items and counts", field).
			WithHelp("write %s: {Gold: 100}, or %[1]s: Quests(day).rewards", field))
		return nil
	}
	s, r := s.reading()
	s.Path = path
	found, ok := formula.CompileCell(e, &s.Scope)
	if !ok {
		a.Broken = true
		return nil
	}
	cell := &model.AmountsCell{Path: path, Table: found.Table, Rows: make([][]model.FixedAmount, found.Table.Len())}
	for _, key := range found.Key {
		cell.Key = append(cell.Key, r.bind(key))
	}
	reader := amountsReader{asset: a, pos: n.Pos, field: field, Cell: found, quantities: map[string]model.Quantity{}}
	if !reader.findFields() {
		return nil
	}
	for row := range cell.Rows {
		if cell.Rows[row], ok = reader.row(row); !ok {
			return nil
		}
	}
	return cell
}

// An amountsReader reads a column of items and counts. A cell is a record or a list of records, a
// map from items to counts, or only items, which then count once.
type amountsReader struct {
	*asset
	formula.Cell
	pos   diag.Pos
	field string

	names, counts *table.Column // with a row for each element; counts may be nil
	quantities    map[string]model.Quantity
}

func (r *amountsReader) findFields() bool {
	fields := r.Column.Fields
	if len(fields) == 0 {
		r.names = r.Column
	}
	isNumber := func(c *table.Column) bool { return c.Type == table.Int || c.Type == table.Float }
	for _, isName := range []func(*table.Column) bool{
		func(c *table.Column) bool { return c.To == string(schema.Items) || c.To == string(schema.Counters) },
		func(c *table.Column) bool {
			return slices.Contains([]string{"item", "itemid", "id", "key"}, schema.Fold(c.Name))
		},
		func(c *table.Column) bool { return c.Type == table.Ref || c.Type == table.Text || c.Type == table.Enum },
	} {
		if i := slices.IndexFunc(fields, isName); r.names == nil && i >= 0 {
			r.names = fields[i]
		}
	}
	numbers := slices.DeleteFunc(slices.Clone(fields), func(c *table.Column) bool { return c == r.names || !isNumber(c) })
	nested := slices.ContainsFunc(fields, func(c *table.Column) bool { return c.List || len(c.Fields) > 0 })
	const help = "make it a list of records that have an item and a count, as in {item: {type: ref, to: items}, count: int}"
	switch subject := r.Table.Name + "." + r.Column.Name; {
	case r.names == nil || nested || r.names == r.Column && r.Column.Type == table.Float:
		r.fail(diag.New(r.pos, diag.WrongType, "%s does not list items and counts", subject).WithHelp(help))
	case r.names == r.Column && r.Column.Type == table.Int:
		r.fail(diag.New(r.pos, diag.Ambiguous, "%s holds numbers, which could be counts or the names of items", subject).
			WithHelp("for a count, name its item: %s: {Gold: ...}; for names, make the column a ref to items", r.field))
	case len(numbers) > 1:
		r.fail(diag.New(r.pos, diag.Ambiguous, "the count in %s could be %s or %s", subject, numbers[0].Name, numbers[1].Name).WithHelp(help))
	default:
		if len(numbers) == 1 {
			r.counts = numbers[0]
		}
		return true
	}
	return false
}

// row adds up the elements that name the same quantity.
func (r *amountsReader) row(row int) (amounts []model.FixedAmount, ok bool) {
	if r.Column.IsNull(row) {
		return nil, true
	}
	for i, end := r.Column.Span(row); i < end; i++ {
		var name table.Value
		count := table.IntOf(1)
		if r.names == r.Column {
			name = r.names.Element(i)
		} else {
			name = r.names.Value(i)
		}
		if r.counts != nil {
			count = r.counts.Value(i)
		}
		if name.Kind == table.NullKind || name.String() == "" {
			continue
		}
		x, hasCount := count.Number()
		q, known := r.quantityNamed(name.String())
		if known && !hasCount {
			r.fail(diag.New(r.pos, diag.MissingField, "%s has no count%s", name, r.place(row)).WithHelp("fill it in, or give the field a default"))
		}
		amount := model.FixedAmount{Quantity: q, Value: formula.Snap(x)}
		if !known || !hasCount || (x < 0 || x != math.Trunc(x)) && !checkAmount(r.asset, r.pos, r.field, amount, r.place(row)) {
			return nil, false
		}
		if earlier := slices.IndexFunc(amounts, func(a model.FixedAmount) bool { return a.Quantity == q }); earlier >= 0 {
			amounts[earlier].Value += amount.Value
		} else {
			amounts = append(amounts, amount)
		}
	}
	if r.field != "cost" {
		sortChanges(r.c.Game, amounts, func(a model.FixedAmount) model.Quantity { return a.Quantity })
	}
	return amounts, true
}

func (r *amountsReader) quantityNamed(name string) (q model.Quantity, ok bool) {
	if q, ok = r.quantities[name]; !ok {
		qualified := name
		if r.names.To == string(schema.Items) || r.names.To == string(schema.Counters) {
			qualified = r.names.To + "." + name
		}
		q, ok = r.quantity(qualified, r.pos)
		r.quantities[name] = q
	}
	return q, ok
}

// place names a cell at the end of a message.
func (r *amountsReader) place(row int) string {
	var key []string
	for _, column := range r.Table.Key {
		key = append(key, r.Table.Columns[column].Value(row).String())
	}
	return " in " + r.Table.Name + "(" + strings.Join(key, ", ") + ")." + r.Column.Name
}
