package recalc

import (
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/loader/sheet"
	"gasctl/loader/xlsx"
)

// A scope is where a formula is written.
type scope struct {
	books  *workbooks
	book   *workbook
	sheet  *worksheet // nil for a name that another workbook uses
	origin diag.Cell
}

// reference reads an address, a defined name or a part of a table, with its workbook and sheet if it has them.
func (p *parser) reference() *node {
	book, sheets := p.book, []*worksheet{p.sheet}
	if prefix, found := p.sheetPrefix(); found {
		if book, sheets = p.sheetsOf(prefix); book == nil {
			return p.fail()
		}
		if strings.HasPrefix(p.rest, "#") {
			return p.errorValue()
		}
	}
	if r, ok := p.cellRange(); ok {
		// Sheet1:Sheet3!A1 is the same cell on several sheets.
		union := &node{name: unionCall}
		for _, r.sheet = range sheets {
			if r.sheet == nil {
				return p.fail()
			}
			union.args = append(union.args, &node{reference: new(r)})
		}
		if len(union.args) == 1 {
			return union.args[0]
		}
		return union
	}
	name := wordAt(p.rest)
	if p.rest = p.rest[len(name):]; strings.HasPrefix(p.rest, "[") {
		return p.tablePart(book, name, p.bracketed())
	}
	if name == "" {
		return p.fail()
	}
	return p.named(book, sheets[0], name)
}

// sheetPrefix reads what comes before "!", as in '[1]Hero stats'!A1.
func (p *parser) sheetPrefix() (prefix string, found bool) {
	if strings.HasPrefix(p.rest, "'") {
		prefix = p.quoted()
		if !p.take("!") {
			p.fail()
		}
		return prefix, true
	}
	rest := p.rest
	if strings.HasPrefix(rest, "[") {
		_, rest, _ = strings.Cut(rest, "]")
	}
	first := wordAt(rest)
	if _, _, isAddress := p.corner(first); !isAddress || !strings.ContainsAny(first, "0123456789") {
		if last, several := strings.CutPrefix(rest[len(first):], ":"); several {
			rest, first = last, wordAt(last)
		}
	}
	if rest, found = strings.CutPrefix(rest[len(first):], "!"); found {
		prefix, p.rest = p.rest[:len(p.rest)-len(rest)-1], rest
	}
	return prefix, found
}

// sheetsOf gives a nil workbook for one that cannot be read, and a nil sheet for one that is not there.
func (s scope) sheetsOf(prefix string) (*workbook, []*worksheet) {
	book := s.book
	if file, names, isLink := strings.Cut(prefix, "]"); isLink {
		if book, prefix = s.books.linked(book, strings.Replace(file, "[", "", 1)), names; book == nil {
			return nil, nil
		}
	}
	from, to, several := strings.Cut(prefix, ":")
	first := book.sheetIndex(from)
	last := first
	if several {
		last = book.sheetIndex(to)
	}
	if first < 0 || last < first {
		return book, []*worksheet{nil}
	}
	return book, book.sheets[first : last+1]
}

// cellRange reads C3, $C$3:E9, C:E or 3:9.
func (p *parser) cellRange() (r reference, ok bool) {
	first := wordAt(p.rest)
	rest := p.rest[len(first):]
	if r.rows[0], r.columns[0], ok = p.corner(first); !ok || strings.HasPrefix(rest, "[") {
		return r, false
	}
	r.rows[1], r.columns[1] = r.rows[0], r.columns[0]
	wholeColumns, wholeRows, isRange := r.rows[0] == bound{}, r.columns[0] == bound{}, false
	if after, found := strings.CutPrefix(rest, ":"); found {
		last := wordAt(after)
		row, column, isCorner := p.corner(last)
		after = after[len(last):]
		if isRange = isCorner && (row == bound{}) == wholeColumns && (column == bound{}) == wholeRows && strings.IndexAny(after, "(!") != 0; isRange {
			r.rows[1], r.columns[1], rest = row, column, after
		}
	}
	switch {
	case (wholeColumns || wholeRows) && !isRange:
		return r, false
	case wholeColumns:
		r.rows = [2]bound{{n: 1}, {n: maxRows}}
	case wholeRows:
		r.columns = [2]bound{{n: 1}, {n: sheet.MaxColumns}}
	}
	p.rest = rest
	return r, true
}

// corner reads $C$3, C or 3. The part that it lacks is the zero bound.
func (s scope) corner(word string) (row, column bound, ok bool) {
	boundOf := func(n, own int32, fixed bool) bound {
		if fixed {
			return bound{n: n}
		}
		return bound{n - own, true}
	}
	letters, fixed := strings.CutPrefix(word, "$")
	if number, rest := sheet.ColumnNumber(letters); number > 0 {
		if column, word = boundOf(number, s.origin.Column, fixed), rest; word == "" {
			return row, column, true
		}
	}
	digits, fixed := strings.CutPrefix(word, "$")
	number, err := strconv.ParseUint(digits, 10, 31)
	return boundOf(int32(number), s.origin.Row, fixed), column, err == nil && number >= 1 && number <= maxRows
}

// named gives what a bare word means. A sheet's own name hides that of the workbook.
func (p *parser) named(book *workbook, on *worksheet, name string) *node {
	if v := textOf(name).toBool(); v.kind == boolKind {
		return &node{constant: operand{value: v}}
	}
	meaning := ""
	for _, each := range book.Names {
		if strings.EqualFold(each.Name, name) && (on != nil && each.Sheet == on.Name || each.Sheet == "" && meaning == "") {
			meaning = each.Formula
		}
	}
	switch t, _ := book.table(func(t *xlsx.Table, _ *worksheet) bool { return strings.EqualFold(t.Name, name) }); {
	case meaning != "":
		// A relative address in a name is saved as it is seen from A1.
		return parse(meaning, scope{p.books, book, on, diag.Cell{Row: 1, Column: 1}}, p.nodes)
	case t != nil:
		return p.tablePart(book, name, "")
	case strings.HasPrefix(name, "_xlpm."): // a variable of LET or LAMBDA, which reads no cell itself
		return &node{name: "LET"}
	}
	return p.fail()
}

func (b *workbook) table(matches func(*xlsx.Table, *worksheet) bool) (*xlsx.Table, *worksheet) {
	for _, s := range b.sheets {
		for i := range s.Tables {
			if matches(&s.Tables[i], s) {
				return &s.Tables[i], s
			}
		}
	}
	return nil, nil
}

// bracketed reads what is between the next bracket and its partner. An apostrophe escapes the next character.
func (p *parser) bracketed() string {
	for i, depth := 0, 0; i < len(p.rest); i++ {
		switch p.rest[i] {
		case '\'':
			i++
		case '[':
			depth++
		case ']':
			if depth--; depth == 0 {
				inside := p.rest[1:i]
				p.rest = p.rest[i+1:]
				return inside
			}
		}
	}
	p.fail()
	return ""
}

// tableItems splits "[#This Row],[Attack]:[Armor]" into its three items. "@Attack" has two.
func tableItems(inside string) (items []string) {
	inside, thisRow := strings.CutPrefix(strings.TrimSpace(inside), "@")
	if thisRow {
		items = []string{"#this row"}
	}
	if inside != "" && inside[0] != '[' {
		return append(items, inside)
	}
	for p := (parser{rest: inside}); p.rest != ""; p.rest = strings.TrimLeft(p.rest, " ,:") {
		items = append(items, p.bracketed())
	}
	return items
}

var unescapeHeader = strings.NewReplacer("''", "'", "'", "").Replace

// tablePart resolves a structured reference. With no name, the table is the one that the formula is in.
func (p *parser) tablePart(book *workbook, name, inside string) *node {
	t, on := book.table(func(t *xlsx.Table, s *worksheet) bool {
		return strings.EqualFold(t.Name, name) || name == "" && s == p.sheet && area{s, t.First, t.Last}.holds(p.origin)
	})
	if t == nil {
		return p.fail()
	}
	top, bottom := t.First.Row+t.HeaderRows, t.Last.Row-t.TotalRows
	var rows, columns []bound
	for _, item := range tableItems(inside) {
		switch strings.ToLower(item) {
		case "#all":
			rows = append(rows, bound{n: t.First.Row}, bound{n: t.Last.Row})
		case "#headers":
			rows = append(rows, bound{n: t.First.Row})
		case "#data":
			rows = append(rows, bound{n: top}, bound{n: bottom})
		case "#totals":
			rows = append(rows, bound{n: t.Last.Row})
		case "#this row":
			rows = append(rows, bound{relative: true})
		default:
			i := slices.IndexFunc(t.Columns, func(header string) bool { return strings.EqualFold(header, unescapeHeader(item)) })
			if i < 0 {
				return p.fail()
			}
			columns = append(columns, bound{n: t.First.Column + int32(i)})
		}
	}
	ends := func(given []bound, first, last int32) [2]bound {
		if given == nil {
			return [2]bound{{n: first}, {n: last}}
		}
		return [2]bound{given[0], given[len(given)-1]}
	}
	if min(top, bottom, t.First.Row, t.First.Column, t.Last.Column) < 1 || max(top, bottom, t.First.Row, t.Last.Row) > maxRows {
		return p.fail()
	}
	return &node{reference: &reference{on, ends(rows, top, bottom), ends(columns, t.First.Column, t.Last.Column)}}
}
