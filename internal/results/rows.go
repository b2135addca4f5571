package results

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"gasctl/internal/locale"
	"gasctl/table"
)

// Rows are some rows of a table, and the key columns that tell them apart.
//
// Answers are written with them. One row may differ from the next in its level, in a swept value or
// in both, and the methods find the words for that, so that a study need not know what was swept.
type Rows struct {
	Table *Table
	Index []int

	keys []*Column
}

// Rows returns all rows of a table. There are none if the table is nil or lacks one of the named
// columns, as one from a damaged shard file may.
func (t *Table) Rows(needed ...string) Rows {
	if t == nil || slices.ContainsFunc(needed, func(name string) bool { return t.Column(name) == nil }) {
		return Rows{Table: new(Table)}
	}
	r := Rows{Table: t, Index: make([]int, t.Len())}
	for i := range r.Index {
		r.Index[i] = i
	}
	r.keys = slices.DeleteFunc(slices.Clone(t.Columns), func(c *Column) bool { return c.Role != Key })
	return r
}

// Len is the number of rows.
func (r Rows) Len() int { return len(r.Index) }

// First returns the first of the rows. There must be one.
func (r Rows) First() int { return r.Index[0] }

// Last returns the last of the rows. There must be one.
func (r Rows) Last() int { return r.Index[len(r.Index)-1] }

// Quantity returns the number in a row of a column. Its Value is NaN if there is none.
func (r Rows) Quantity(column string, row int) Quantity { return r.Table.Column(column).Quantity(row) }

// Text returns a row of a column as people see it.
func (r Rows) Text(column string, row int) locale.Message {
	return r.Table.Column(column).Cell(row).Message()
}

// Texts returns a column as people see it.
func (r Rows) Texts(column string) (texts []locale.Message) {
	for _, row := range r.Index {
		texts = append(texts, r.Text(column, row))
	}
	return texts
}

// KeyNames lists the key columns.
func (r Rows) KeyNames() (names []string) {
	for _, key := range r.keys {
		names = append(names, key.Name)
	}
	return names
}

// Where returns the rows that meet a condition.
func (r Rows) Where(keep func(row int) bool) Rows {
	r.Index = slices.DeleteFunc(slices.Clone(r.Index), func(row int) bool { return !keep(row) })
	return r
}

// Having returns the rows that have a number in a column.
func (r Rows) Having(column string) Rows {
	c := r.Table.Column(column)
	return r.Where(func(row int) bool { return !math.IsNaN(c.Quantity(row).Value) })
}

// By groups the rows by one column, in the order in which its values first appear.
func (r Rows) By(column string) []Rows { return r.groups(r.Table.Column(column)) }

// Cases groups together the rows that differ only in the named columns. It also returns the first
// row of each group, which stands for it.
func (r Rows) Cases(within ...string) (firsts Rows, groups []Rows) {
	firsts = Rows{Table: r.Table, keys: slices.DeleteFunc(slices.Clone(r.keys), func(c *Column) bool { return slices.Contains(within, c.Name) })}
	groups = r.groups(firsts.keys...)
	for _, group := range groups {
		firsts.Index = append(firsts.Index, group.First())
	}
	return firsts, groups
}

func (r Rows) groups(columns ...*Column) (groups []Rows) {
	places := map[string]int{}
	for _, row := range r.Index {
		var key strings.Builder
		for _, c := range columns {
			key.WriteString(c.Shown(row).String() + "\x00")
		}
		place, seen := places[key.String()]
		if !seen {
			place, groups = len(groups), append(groups, Rows{Table: r.Table, keys: r.keys})
			places[key.String()] = place
		}
		groups[place].Index = append(groups[place].Index, row)
	}
	return groups
}

// varying returns the keys that are needed to tell the rows apart. It leaves out one that follows
// from those before it, as an ability's rank may follow from the level.
func (r Rows) varying() (keys []*Column) {
	count := 1
	for _, key := range r.keys {
		if count == r.Len() {
			break
		}
		if n := len(r.groups(append(slices.Clip(keys), key)...)); n > count {
			count, keys = n, append(keys, key)
		}
	}
	return keys
}

// Name says which of the rows one is: "level 6", or "Sword, Rare". It is empty if there is only one.
func (r Rows) Name(row int) locale.Message {
	var parts []locale.Message
	for _, key := range r.varying() {
		if !key.Data.IsNull(row) {
			parts = append(parts, key.Naming(key.Cell(row).Message(), 1))
		}
	}
	return locale.List(parts)
}

// Quote gives the number in a row, and says which row that is: "about 78% (level 6)".
func (r Rows) Quote(column string, row int) locale.Message {
	return Remarked(r.Quantity(column, row).Quote(), r.Name(row))
}

// Remarked puts a remark in brackets after a text, unless the remark is empty.
func Remarked(text, remark locale.Message) locale.Message {
	if remark.IsZero() {
		return text
	}
	return locale.Msg("{0} ({1})", text, remark)
}

// Extremes returns the rows with the least and the greatest number of a column, if any has a number.
func (r Rows) Extremes(column string) (least, most int, found bool) {
	known, c := r.Having(column), r.Table.Column(column)
	if known.Len() == 0 {
		return 0, 0, false
	}
	byValue := func(a, b int) int { return cmp.Compare(c.Quantity(a).Value, c.Quantity(b).Value) }
	return slices.MinFunc(known.Index, byValue), slices.MaxFunc(known.Index, byValue), true
}

// Span gives the numbers of a column: "120", or "from 120 (level 1) to 340 (level 12)". It is empty if there are none.
func (r Rows) Span(column string) locale.Message {
	least, most, found := r.Extremes(column)
	switch {
	case !found:
		return locale.Message{}
	case !r.Quantity(column, least).Quote().Equal(r.Quantity(column, most).Quote()):
		return locale.Msg("from {0} to {1}", r.Quote(column, least), r.Quote(column, most))
	case r.Having(column).Len() < r.Len():
		return r.Quote(column, least)
	}
	return r.Quantity(column, least).Quote()
}

// Leaders returns the rows whose number no other's exceeds by more than their errors, the greatest first.
func (r Rows) Leaders(column string) Rows {
	known, c := r.Having(column), r.Table.Column(column)
	floor := Quantity{Value: math.Inf(-1)}
	for _, row := range known.Index {
		low, _ := c.Quantity(row).Interval()
		floor.Value = max(floor.Value, low)
	}
	leaders := known.Where(func(row int) bool { return !floor.Exceeds(c.Quantity(row)) })
	slices.SortStableFunc(leaders.Index, func(a, b int) int { return cmp.Compare(c.Quantity(b).Value, c.Quantity(a).Value) })
	return leaders
}

// Summarize makes one sentence for each statement that holds in some of the rows, and says in which:
// "Sable beats Pyra at levels 6 and 8". The function gets an index into Index, and may return an empty
// statement. The commonest come first, and there are at most four.
func (r Rows) Summarize(statement func(i int) locale.Message) (sentences []locale.Message) {
	const most = 4
	type finding struct {
		statement locale.Message
		rows      Rows
	}
	var findings []*finding
	byText := map[string]*finding{}
	for i, row := range r.Index {
		if s := statement(i); !s.IsZero() {
			f := byText[s.String()]
			if f == nil {
				f = &finding{s, Rows{Table: r.Table}}
				findings, byText[s.String()] = append(findings, f), f
			}
			f.rows.Index = append(f.rows.Index, row)
		}
	}
	slices.SortStableFunc(findings, func(a, b *finding) int { return b.rows.Len() - a.rows.Len() })
	for _, f := range findings[:min(most, len(findings))] {
		sentences = append(sentences, r.Qualify(f.statement, f.rows))
	}
	if len(findings) > most {
		sentences = append(sentences, locale.Msg("the other cases are in the table"))
	}
	return sentences
}

// Qualify adds to a statement in which of the rows it holds. It names them if that takes few words,
// and otherwise counts them.
func (r Rows) Qualify(statement locale.Message, some Rows) locale.Message {
	const mostParts = 6
	keys := r.varying()
	if len(keys) == 0 {
		return statement
	}
	var names []locale.Message
	combinations, parts := 1, 0
	for _, key := range keys {
		values, count := r.valuesOf(key, some)
		names, combinations, parts = append(names, key.Naming(locale.And(values), count)), combinations*count, parts+len(values)
	}
	switch {
	case some.Len() == r.Len() && (len(keys) > 1 || parts > mostParts):
		return locale.Msg("{0} in all {1} cases", statement, r.Len())
	case combinations != some.Len() || parts > mostParts:
		return locale.Msg("{0} in {1} of the {2} cases", statement, some.Len(), r.Len())
	case keys[0].Unit == Level:
		return locale.Msg("{0} at {1}", statement, locale.List(names))
	}
	return locale.Msg("{0} with {1}", statement, locale.List(names))
}

// valuesOf lists and counts the values that a key has in some of the rows. Consecutive levels become
// "1 to 5". A long run of other values becomes "10, 20, …, 90", which claims nothing about those between.
func (r Rows) valuesOf(key *Column, some Rows) (values []locale.Message, count int) {
	chosen := map[string]bool{}
	for _, row := range some.Index {
		chosen[key.Shown(row).String()] = true
	}
	var run []int
	text := func(i int) locale.Message { return key.Cell(run[i]).Message() }
	endRun := func() {
		consecutive := key.Type == table.Int
		for i := 1; i < len(run); i++ {
			consecutive = consecutive && key.Quantity(run[i]).Value == key.Quantity(run[i-1]).Value+1
		}
		switch {
		case len(run) >= 3 && consecutive:
			values = append(values, locale.Msg("{0} to {1}", text(0), text(len(run)-1)))
		case len(run) >= 5 && key.Type != table.Text:
			values = append(values, locale.List([]locale.Message{text(0), text(1), locale.Verbatim("…"), text(len(run) - 1)}))
		default:
			for i := range run {
				values = append(values, text(i))
			}
		}
		run = nil
	}
	for _, group := range r.groups(key) {
		if chosen[key.Shown(group.First()).String()] {
			run = append(run, group.First())
		} else {
			endRun()
		}
	}
	endRun()
	return values, len(chosen)
}

// Few joins the first few of some names, and counts the rest: "A, B, C and 5 more".
func Few(names []locale.Message, most int) locale.Message {
	if len(names) > most+1 {
		names = append(slices.Clone(names[:most]), locale.Msg("{0} more##after a list of names", len(names)-most))
	}
	return locale.And(names)
}
