package recalc

import (
	"math"
	"regexp"
	"strings"

	"gasctl/diag"
	"gasctl/loader/sheet"
)

// The functions here find cells: by their place, or by their value.

func single(e *evaluator, args []*node) operand {
	if len(args) != 1 {
		return e.wrongCount()
	}
	return operand{value: e.intersect(e.evaluate(args[0]))}
}

// position returns ROW or COLUMN.
func position(ofRows bool) func(*evaluator, []*node) operand {
	return func(e *evaluator, args []*node) operand {
		of := operand{area: area{e.formula.sheet, e.formula.At, e.formula.At}}
		if len(args) > 0 {
			of = e.evaluate(args[0])
		}
		if !of.isArea() {
			return e.fail("asks for the row or column of something that is not a range")
		}
		first := of.area.first.Column
		height, width := of.size()
		if ofRows {
			first, width = of.area.first.Row, 1
		} else {
			height = 1
		}
		if !e.inArray {
			return operand{value: numberOf(float64(first))}
		}
		return e.newArray(height, width, func(row, column int) value { return numberOf(float64(int(first) + row + column)) })
	}
}

// fullSize is the size of an operand, with the blank cells of a whole column or row.
func (o operand) fullSize() (height, width int) {
	if o.isArea() {
		return o.area.height(), o.area.width()
	}
	return o.size()
}

// extent returns ROWS or COLUMNS.
func extent(ofRows bool) func(*evaluator, []operand) operand {
	return func(_ *evaluator, args []operand) operand {
		count, width := args[0].fullSize()
		if !ofRows {
			count = width
		}
		return operand{value: numberOf(float64(count))}
	}
}

// slice returns a block of an area or an array. It is #REF! if the block does not lie inside.
func (e *evaluator) slice(o operand, row, column, height, width int) operand {
	switch h, w := o.fullSize(); {
	case o.kind == errorKind:
		return o
	case row < 0 || column < 0 || row+height > h || column+width > w:
		return operand{value: errReference}
	case o.isArea():
		return operand{area: o.area.part(row, column, height, width)}
	}
	return e.newArray(height, width, func(r, c int) value { return e.element(o, row+r, column+c) })
}

// wholeNumber cuts off a fraction, and keeps the number within what a sheet can need.
func wholeNumber(v value) int {
	return int(max(-2*maxRows, min(math.Trunc(significant(v.number)), 2*maxRows)))
}

func index(e *evaluator, args []operand) operand {
	height, width := args[0].fullSize()
	row, column := wholeNumber(args[1].value), 0
	if len(args) > 2 {
		column = wholeNumber(args[2].value)
	} else if height == 1 {
		row, column = 0, row
	}
	if row < 0 || column < 0 {
		return operand{value: errValue}
	}
	// 0 stands for every row, or every column.
	if row > 0 {
		row, height = row-1, 1
	}
	if column > 0 {
		column, width = column-1, 1
	}
	return e.slice(args[0], row, column, height, width)
}

func offset(e *evaluator, args []*node) operand {
	if len(args) < 3 || len(args) > 5 {
		return e.wrongCount()
	}
	from := e.evaluate(args[0])
	if !from.isArea() {
		return e.fail("gives OFFSET something that is not a range")
	}
	given := [4]int{0, 0, from.area.height(), from.area.width()} // rows down, columns right, height, width
	for i, arg := range args[1:] {
		if arg.name != missingArg {
			v := e.scalar(arg).toNumber()
			if given[i] = wholeNumber(v); v.kind == errorKind {
				return operand{value: v}
			}
		}
	}
	if given[2] < 1 || given[3] < 1 {
		return e.fail("gives OFFSET a height or a width below 1")
	}
	all := operand{area: area{from.area.sheet, diag.Cell{Row: 1, Column: 1}, diag.Cell{Row: maxRows, Column: sheet.MaxColumns}}}
	return e.slice(all, int(from.area.first.Row)-1+given[0], int(from.area.first.Column)-1+given[1], given[2], given[3])
}

func indirect(e *evaluator, args []operand) operand {
	f := e.formula
	target := parse(args[0].text, scope{e.books, f.sheet.book, f.sheet, f.anchor()}, new(int))
	if target.reference == nil || target.reference.sheet.book != f.sheet.book || len(args) > 1 && args[1].number == 0 {
		return e.fail("gives INDIRECT the address %q, which gasctl does not support", args[0].text)
	}
	return e.evaluate(target)
}

// span is the operator ":" between two references that are calculated, as in A1:INDEX(A:A,5).
func span(e *evaluator, args []operand) operand {
	a, b := args[0].area, args[1].area
	if a.sheet == nil || a.sheet != b.sheet {
		return e.fail("has a range whose ends gasctl cannot find")
	}
	first := diag.Cell{Row: min(a.first.Row, b.first.Row), Column: min(a.first.Column, b.first.Column)}
	return operand{area: area{a.sheet, first, diag.Cell{Row: max(a.last.Row, b.last.Row), Column: max(a.last.Column, b.last.Column)}}}
}

// A matchMode says which item of a list a search finds.
type matchMode int

const (
	exactMatch    matchMode = iota
	wildcardMatch           // in a text, * and ? stand for any characters
	ascending               // the last that is not above the key, in a sorted list
	descending              // the last that is not below it
)

// find returns the place of a key in one row or one column, or -1.
func (e *evaluator) find(key value, list operand, mode matchMode) int {
	height, width := list.size()
	if height > 1 && width > 1 || key.kind == blankKind && mode <= wildcardMatch {
		return -1
	}
	if key.kind == blankKind {
		key = numberOf(0)
	}
	var pattern *regexp.Regexp
	if mode == wildcardMatch && strings.ContainsAny(key.text, "*?~") {
		pattern, _ = regexp.Compile("(?is)^" + wildcards.Replace(regexp.QuoteMeta(key.text)) + "$")
	}
	found, direction := -1, 1
	if mode == descending {
		direction = -1
	}
	var previous value
	for i := 0; i < height*width && e.failure == nil; i++ {
		switch v := e.element(list, i/width, i%width); {
		case v.kind != key.kind:
		case mode <= wildcardMatch:
			if pattern == nil && equals(v, key) || pattern != nil && pattern.MatchString(v.text) {
				return i
			}
		case previous.kind != blankKind && direction*e.compare(previous, v) > 0:
			// What Excel finds then depends on the steps of its binary search.
			e.fail("looks for the nearest value in a list that is not sorted")
		default:
			if previous = v; direction*e.compare(v, key) <= 0 {
				found = i
			}
		}
	}
	return found
}

// wildcards turns a quoted pattern of Excel's into a regular expression. There, ~ escapes the next character.
var wildcards = strings.NewReplacer(`\\`, `\\`, `~\*`, `\*`, `~\?`, `\?`, "~~", "~", `\*`, ".*", `\?`, ".")

func match(e *evaluator, args []operand) operand {
	mode := ascending
	if len(args) > 2 && args[2].number == 0 {
		mode = wildcardMatch
	} else if len(args) > 2 && args[2].number < 0 {
		mode = descending
	}
	if i := e.find(args[0].value, args[1], mode); i >= 0 {
		return operand{value: numberOf(float64(i + 1))}
	}
	return operand{value: errNotAvailable}
}

// line returns one column of a range, or one row.
func (e *evaluator) line(o operand, isColumn bool, i int) operand {
	height, width := o.fullSize()
	if isColumn {
		return e.slice(o, 0, i, height, 1)
	}
	return e.slice(o, i, 0, 1, width)
}

// item returns the value at a place that find has given, in one row or one column.
func (e *evaluator) item(list operand, i int) operand {
	height, width := list.fullSize()
	switch {
	case i < 0:
		return operand{value: errNotAvailable}
	case list.kind == errorKind:
		return list
	case i >= height*width:
		return e.fail("looks a value up in two ranges of different lengths")
	}
	return operand{value: e.element(list, i/width, i%width)}
}

// tableLookup returns VLOOKUP or HLOOKUP.
func tableLookup(vertical bool) func(*evaluator, []operand) operand {
	return func(e *evaluator, args []operand) operand {
		mode, wanted := ascending, wholeNumber(args[2].value)
		if len(args) > 3 && args[3].number == 0 {
			mode = wildcardMatch
		}
		if wanted < 1 {
			return operand{value: errValue}
		}
		return e.item(e.line(args[1], vertical, wanted-1), e.find(args[0].value, e.line(args[1], vertical, 0), mode))
	}
}

func lookup(e *evaluator, args []operand) operand {
	height, width := args[1].fullSize()
	results := e.line(args[1], height >= width, min(height, width)-1)
	if len(args) > 2 {
		results = args[2]
	}
	return e.item(results, e.find(args[0].value, e.line(args[1], height >= width, 0), ascending))
}

// xlookup has the exact match and the wildcard match, from the first item on.
func xlookup(e *evaluator, args []*node) operand {
	if len(args) < 3 || len(args) > 5 {
		return e.fail("uses XLOOKUP in a way that gasctl cannot calculate")
	}
	key, keys, mode := e.scalar(args[0]), e.evaluateArray(args[1]), exactMatch
	if key.kind == errorKind {
		return operand{value: key}
	}
	if len(args) == 5 {
		var known bool
		if mode, known = map[value]matchMode{numberOf(0): exactMatch, numberOf(2): wildcardMatch}[e.scalar(args[4]).toNumber()]; !known {
			return e.fail("uses XLOOKUP in a way that gasctl cannot calculate")
		}
	}
	i := e.find(key, keys, mode)
	switch height, _ := keys.fullSize(); {
	case i >= 0:
		return e.line(e.evaluateArray(args[2]), height == 1, i)
	case len(args) > 3 && args[3].name != missingArg:
		return e.evaluate(args[3])
	}
	return operand{value: errNotAvailable}
}
