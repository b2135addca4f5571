package measure

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim"
	"gasctl/table"
)

func unknown(pos diag.Pos, name string, choices []string, format string, args ...any) diag.Diagnostic {
	d := diag.New(pos, diag.UnknownName, format, args...)
	if len(choices) > 0 && len(choices) <= 30 {
		d.Help = "the choices are " + strings.Join(choices, ", ")
	}
	return d.Suggesting(name, choices)
}

func (d *draft) resolveTable(tables table.Set) {
	names := tables.Names()
	d.table = names[0]
	if given := d.Target.Table; given != "" {
		var found bool
		if d.table, found = schema.Match(given, names); !found {
			d.fail(unknown(d.written.Get("table").Pos, given, names, "this study has no table %q", given))
			return
		}
	}
	d.shape = tables.Table(d.table)
}

// isSampling is true of the columns that tell how a figure was found, and nothing about the game.
func isSampling(t *table.Table, column *table.Column) bool {
	figure, isError := strings.CutSuffix(column.Name, table.ErrorSuffix)
	return isError && t.Column(figure) != nil || t.Name == "summary" && (column.Name == "runs" || column.Name == "method")
}

// isLabel is true of the columns that say what a row is about.
func isLabel(t *table.Table, column *table.Column) bool {
	switch {
	case isSampling(t, column):
		return false
	case column.Type == table.Text || column.Name == "level":
		return true
	}
	hasErrors := slices.ContainsFunc(t.Columns, func(other *table.Column) bool { return isSampling(t, other) })
	return hasErrors && t.Name != "levels" && t.Column(column.Name+table.ErrorSuffix) == nil
}

func isMetric(t *table.Table, column *table.Column) bool {
	return (column.Type == table.Int || column.Type == table.Float) && !isSampling(t, column)
}

func columnNames(t *table.Table, keep func(*table.Table, *table.Column) bool) []string {
	var names []string
	for _, column := range t.Columns {
		if keep(t, column) {
			names = append(names, column.Name)
		}
	}
	return names
}

// match spells a column's name as the study does. That of an asset must be exact already.
func (d *draft) match(name string, columns []string) (string, bool) {
	if slices.Contains(columns, name) {
		return name, true
	}
	column, found := schema.Match(name, columns)
	return column, found && !strings.Contains(column, ".") && model.Find[int32](d.game.Attributes, column) == model.None
}

func (d *draft) resolveMetrics(tables table.Set) {
	columns := columnNames(d.shape, isMetric)
	for _, entry := range d.written.Get("expect").Entries() {
		metric, found := d.match(entry.Key, columns)
		if d.Metrics = append(d.Metrics, metric); found {
			d.expectsTimeouts = d.expectsTimeouts || metric == "timeout_rate" || metric == "death_rate"
			continue
		}
		fault := unknown(entry.Pos, entry.Key, columns, "the table %s of this study has no figure %q", d.table, entry.Key)
		if i := slices.IndexFunc(tables, func(t *table.Table) bool { return slices.Contains(columnNames(t, isMetric), entry.Key) }); i >= 0 {
			fault.Help = "it is in another: add `table: " + tables[i].Name + "`"
		}
		d.fail(fault)
	}
}

func (d *draft) resolveBase(base *draft) {
	q := base.Question
	q.Metrics, d.Base = d.Metrics, &q
	q.expectsTimeouts = q.expectsTimeouts || d.expectsTimeouts
	for i, metric := range d.Metrics {
		if !slices.Contains(columnNames(base.shape, isMetric), metric) {
			d.fail(diag.New(d.written.Get("expect").Fields[i].Pos, diag.UnknownName, "the target %q has no figure %q to divide by", base.Target.Name, metric).
				WithHelp("give both the same sort of study and the same table"))
		}
	}
}

func (d *draft) resolvePicks() {
	labels := columnNames(d.shape, isLabel)
	d.picks = map[string]table.Value{}
	for _, entry := range d.written.Get("where").Entries() {
		column, found := d.match(entry.Key, labels)
		text := entry.Value.Text
		switch {
		case !found:
			d.fail(unknown(entry.Pos, entry.Key, labels, "the rows of the table %s cannot be picked by %q", d.table, entry.Key))
		case d.shape.Column(column).Type != table.Text:
			d.pickNumber(column, entry.Value)
		case slices.Contains(d.choices(column), text):
			d.picks[column] = table.TextOf(text)
		case column == "item" && model.Find[int32](d.game.Loot, text) != model.None:
			d.fail(diag.New(entry.Value.Pos, diag.UnknownName, "this study has no item %q", text).WithHelp("it is a loot table; pick one of its items"))
		default:
			d.fail(unknown(entry.Value.Pos, text, d.choices(column), "this study has no %s %q", column, text))
		}
	}
}

// pickNumber also sets the study up so that it has the row.
func (d *draft) pickNumber(column string, n *value.Node) {
	x, fault := n.Float()
	if fault != nil {
		d.fail(fault.At(n.Pos, column))
		return
	}
	switch {
	case column == "level" && d.Target.Levels != "", column == "rank" && d.Target.Rank != 0:
		d.fail(diag.New(n.Pos, diag.Conflict, "the target names its %s already", column).WithHelp("take it out of `where`"))
	case column == "level":
		var err error
		if d.listed, err = sim.ParseLevels(table.FormatFloat(x)); err != nil {
			d.failAt(n, err)
		}
	case column == "rank" && x <= 0:
		d.fail(diag.New(n.Pos, diag.OutOfRange, "a rank must be above 0"))
	case column == "rank":
		d.Target.Rank = x
		if _, err := d.outline(nil); err != nil {
			d.failAt(n, err)
		}
	case column == "uses" && (x < 1 || x > sim.MaxUses || x != float64(int(x))):
		d.fail(diag.New(n.Pos, diag.OutOfRange, "uses must be a whole number from 1 to %d", sim.MaxUses))
	default:
		d.picks[column] = table.FloatOf(x)
	}
}

// choices are the names that a column of text can hold.
func (d *draft) choices(column string) []string {
	switch column {
	case "unit":
		return d.game.UnitNames(d.lineUp())
	case "effect":
		return model.Names(d.game.Effects)
	case "tag":
		return model.Names(d.game.Tags)
	case "item":
		return model.Names(d.game.Items)
	default:
		return model.Names(d.game.Rarities)
	}
}
