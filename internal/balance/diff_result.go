package balance

import (
	"math"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/present/render"
	"gasctl/internal/results"
	"gasctl/table"
)

// Result has the tables `changes`, `outcomes` and `compatibility`.
func (c *Comparison) Result() *results.Result {
	r := &results.Result{Answer: c.answer(), Notes: slices.Clone(c.notes)}
	if c.refusals > 0 {
		r.Note(locale.Plural(c.refusals, "A game that was built with the generated code of {1} would refuse the new bundle, for {0} reason.",
			"A game that was built with the generated code of {1} would refuse the new bundle, for {0} reasons.", c.since))
	}
	path := locale.Msg("path")
	r.Tables = []*results.Table{
		labelled(c.Changes, locale.Msg("changes"), path, locale.Msg("before"), locale.Msg("after"), locale.Msg("written at")),
		outcomeTable("outcomes", c.Outcomes),
		labelled(c.compatibility, locale.Msg("compatibility"), path, locale.Msg("group"), locale.Msg("change")),
	}
	return r
}

// labelled gives a plain table a label, and one for each column.
func labelled(plain *table.Table, label locale.Message, columns ...locale.Message) *results.Table {
	t := results.Wrap(plain).WithLabel(label)
	for i, c := range t.Columns {
		c.Label = columns[i]
	}
	return t
}

// Brief is a Result with only the outcomes that have moved or flipped.
func (c *Comparison) Brief() *results.Result {
	result, notable := c.Result(), c.notable()
	if result.Tables[1] = outcomeTable("outcomes", notable); len(notable) > 0 && len(notable) < len(c.Outcomes) {
		result.Note(locale.Msg("To see the outcomes that did not move too, add --table outcomes."))
	}
	return c.withoutEmptyCompatibility(result)
}

func (c *Comparison) notable() []Outcome {
	return slices.DeleteFunc(slices.Clone(c.Outcomes), func(o Outcome) bool { return !o.hasMoved() && !o.verdictChanged() })
}

// Comment is a Result that fits in a comment on a pull request, led by the outcomes whose verdicts have
// flipped. If the whole would not fit, it leaves out the outcomes that have not moved and then the last rows, and says so.
func (c *Comparison) Comment() *results.Result {
	// GitHub takes 65,536 characters. A pull request's reader wants both tables.
	const bytesOfTable, bytesOfVerdicts, bytesOfCompatibility = 26_000, 6_000, 3_000
	result := c.withoutEmptyCompatibility(c.Result())
	if rowsWithin(result.Tables[1], bytesOfTable) < len(c.Outcomes) {
		result.Tables[1] = outcomeTable("outcomes", c.notable())
	}
	for i, whole := range result.Tables {
		rows := []int{c.Changes.Len(), len(c.Outcomes), c.compatibility.Len()}[i]
		if fit := rowsWithin(whole, []int{bytesOfTable, bytesOfTable, bytesOfCompatibility}[i]); fit < rows {
			result.Tables[i] = whole.Head(fit)
			result.Note(locale.Msg("This shows {0} of the {1} rows of {2}; the other formats list them all.", fit, rows, whole.Label))
		}
	}
	if flipped := outcomeTable("verdicts", slices.DeleteFunc(slices.Clone(c.Outcomes), func(o Outcome) bool { return !o.verdictChanged() })); flipped.Len() > 0 {
		lead := flipped.Head(rowsWithin(flipped, bytesOfVerdicts)).WithLabel(locale.Msg("verdicts that changed"))
		if lead.Len() < flipped.Len() {
			result.Note(locale.Msg("This shows {0} of the {1} verdicts that have changed.", lead.Len(), flipped.Len()))
		}
		result.Tables = slices.Insert(result.Tables, 0, lead)
	}
	return result
}

// rowsWithin returns how many rows of a table fit in so many bytes of Markdown.
func rowsWithin(t *results.Table, room int) int {
	for row := range t.Len() {
		for _, column := range t.Visible() {
			text := column.Cell(row).Message().String()
			if q := column.Quantity(row); column.Type == table.Float && !math.IsNaN(q.Value) {
				text = q.String()
			}
			if room -= len(render.MarkdownText(text)) + len("|  "); room < 0 {
				return row
			}
		}
	}
	return t.Len()
}

func (o *Outcome) verdictCell() results.Cell {
	if o.unplayed {
		return results.Term("unchanged", locale.Msg("unchanged"))
	}
	return o.Verdicts[afterSide].cell()
}

// status puts the outcomes that a change breaks before those that it only moves.
func (o *Outcome) status() results.Status {
	switch {
	case o.Verdicts[afterSide] == Fail || o.Verdicts[afterSide] == Unclear && o.verdictChanged():
		return o.Verdicts[afterSide].status()
	case o.hasMoved() || o.verdictChanged():
		return results.Changed
	}
	return results.Neutral
}

func outcomeTable(name string, all []Outcome) *results.Table {
	was := verdictColumn.WithLabel(locale.Msg("was##a verdict"))
	was.Name = "was"
	t := results.NewTable(name, labelColumns("name", locale.Msg("name"),
		results.Column{Name: "before", Label: locale.Msg("before")}, results.Column{Name: "after", Label: locale.Msg("after")},
		results.Column{Name: "change", Label: locale.Msg("change"), Unit: results.Change, Error: "error"},
		minColumn.AsDetail(), maxColumn.AsDetail(), was.AsDetail(), verdictColumn, results.MarkColumn)...).WithLabel(locale.Msg("outcomes"))
	for i := range all {
		o := &all[i]
		change := results.Cell{Value: table.FloatOf(o.Change), Error: table.FloatOf(o.Error), Unit: o.unit()}
		t.Add(o.cells(o.number(o.Before), o.number(o.After), change, o.number(o.Min), o.number(o.Max),
			o.Verdicts[beforeSide].cell(), o.verdictCell(), results.Marked(o.status()))...)
	}
	hideBlankRows(t)
	return t
}
