package gas

import (
	"gasctl/model/formula"
	"gasctl/table"
)

// maxWhole is the greatest whole number up to which a float64 holds them all.
const maxWhole = 1 << 53

// A textTable interns the texts of a world's formulas, so that a formula can hold one as a number.
type textTable struct {
	all     []string
	numbers map[string]float64
}

func (t *textTable) number(text string) float64 {
	number, known := t.numbers[text]
	if !known {
		number, t.all = float64(len(t.all)), append(t.all, text)
		put(&t.numbers, text, number)
	}
	return number
}

// Text returns the text that a formula or a step of type formula.Text came to.
func (w *World) Text(number float64) string {
	if all := w.eval.texts.all; number >= 0 && number < float64(len(all)) {
		return all[int(number)]
	}
	return ""
}

// access links an OpLookup or an OpColumn.
func (l *linker) access(i int32, n *formula.Node) func(*frame) float64 {
	w, path, fallback, hasFallback := l.w, n.Path(), l.node(n.B), n.B != formula.None
	rows, column := new(table.Table), (*table.Column)(nil) // the column is set if the path has no other step
	if n.Op == formula.OpLookup {
		rows = w.game.Tables[n.ID]
		column = rows.Column(n.Text)
	}
	var parts []term
	var kinds []table.Type
	for link := n.A; link != formula.None; link = l.formula.Nodes[link].B {
		part := l.formula.Nodes[link].A
		kinds = append(kinds, keyType(rows, len(parts), l.formula.Nodes[part].Type))
		parts = append(parts, l.node(part))
	}
	key := make([]table.Value, len(parts))
	ofRow, ofPath := key[:min(len(key), len(rows.Key))], key[min(len(key), len(rows.Key)):]
	put(&l.keys, i, key)
	read := func() (x float64, why problem, ok bool) {
		ev := &w.eval
		if n.Op == formula.OpColumn {
			if c := ev.column(n.ID); c == nil || n.Text == "" || n.Text == c.Name {
				return ev.cell(c, ev.row)
			}
			return ev.follow(path, ev.table, ev.row, ofPath, n.Type)
		}
		row, found := rows.Find(ofRow...)
		switch {
		case !found && !rows.Single:
			return 0, noRow, false
		case column != nil:
			return ev.cell(column, row)
		}
		return ev.follow(path, rows, row, ofPath, n.Type)
	}
	return func(f *frame) float64 {
		mark := len(w.eval.numbers)
		for k := range parts {
			w.eval.pushNumber(parts[k].eval(f))
		}
		for k, x := range w.eval.numbers[mark:] {
			key[k] = keyValue(w, kinds[k], x)
		}
		w.eval.numbers = w.eval.numbers[:mark]
		x, why, ok := read()
		switch {
		case ok:
			return x
		case hasFallback && (why == noRow || why == blankCell):
			return fallback.eval(f)
		}
		return failure{linker: l, node: i, problem: why}.raise(f)
	}
}

// follow reads the value at a path in a row, which must be of a type.
func (ev *evaluator) follow(path formula.Path, t *table.Table, row int, keys []table.Value, of formula.Type) (x float64, why problem, ok bool) {
	switch reached, outcome := path.Follow(t, row, keys); {
	case outcome == formula.Absent:
		return 0, blankCell, false
	case outcome == formula.BadIndex:
		return 0, badIndex, false
	case outcome != formula.Found || reached.Type != of:
		return 0, noCell, false
	case reached.Column != nil:
		return ev.element(reached.Column, reached.Element)
	default:
		return wholeCell(reached.Whole)
	}
}

func wholeCell(n int64) (x float64, why problem, ok bool) {
	return float64(n), hugeCell, -maxWhole <= n && n <= maxWhole
}

// keyType says how a part of a key is to be read.
func keyType(rows *table.Table, part int, given formula.Type) table.Type {
	switch {
	case given == formula.Text:
		return table.Text
	case given == formula.Boolean:
		return table.Bool
	case part >= len(rows.Key):
		return table.Float
	}
	column := rows.Columns[rows.Key[part]]
	for column.Type == table.Ref && column.Keys != nil {
		column = column.Keys
	}
	if column.Type == table.Date {
		return table.Date
	}
	return table.Float
}

func keyValue(w *World, kind table.Type, x float64) table.Value {
	switch kind {
	case table.Text:
		return table.TextOf(w.Text(x))
	case table.Bool:
		return table.BoolOf(x != 0)
	case table.Date:
		if days := int32(x); float64(days) == x {
			return table.DateOf(days)
		}
	}
	return table.FloatOf(formula.Snap(x))
}

// column is a column of the table in Inputs, or nil if it or the row is not there.
func (ev *evaluator) column(id int32) *table.Column {
	if t := ev.table; t != nil && int(id) < len(t.Columns) && ev.row >= 0 && ev.row < t.Columns[id].Len() {
		return t.Columns[id]
	}
	return nil
}

// cell reads a cell as a formula holds it.
func (ev *evaluator) cell(c *table.Column, row int) (x float64, why problem, ok bool) {
	switch {
	case c == nil || c.List:
		return 0, noCell, false
	case c.IsNull(row):
		return 0, blankCell, false
	}
	return ev.element(c, row)
}

func (ev *evaluator) element(c *table.Column, row int) (x float64, why problem, ok bool) {
	switch c.Type {
	case table.Int:
		return wholeCell(c.Ints[row])
	case table.Float:
		return c.Floats[row], noCell, formula.Finite(c.Floats[row])
	case table.Text:
		return ev.texts.number(c.Strings.At(c.Codes[row])), 0, true
	case table.Enum, table.Union:
		return ev.texts.number(c.Words[c.Codes[row]]), 0, true
	case table.Ref:
		if c.Keys != nil {
			return ev.cell(c.Keys, int(c.Codes[row]))
		}
		return float64(c.Codes[row]), 0, true
	case table.Bool, table.Date:
		return float64(c.Codes[row]), 0, true
	}
	return 0, noCell, false
}
