package target

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/internal/cli/flags"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/table"
)

func unknown(pos diag.Pos, name string, choices []string, format string, args ...any) diag.Diagnostic {
	d := diag.New(pos, diag.UnknownName, format, args...)
	if len(choices) > 0 && len(choices) <= 30 {
		d.Help = "the choices are " + strings.Join(choices, ", ")
	}
	return d.Suggesting(name, choices)
}

func (d *draft) resolveTable(outline *results.Result) {
	var found bool
	names := outline.TableNames()
	if given := d.Written.Get("table"); given.TextOr("") == "" {
		d.Table = names[0]
	} else if d.Table, found = schema.Match(given.Text, names); !found {
		d.fail(unknown(given.Pos, given.Text, names, "this study has no table %q", given.Text))
		return
	}
	d.shape, d.IsMain = outline.Table(d.Table), d.Table == names[0]
}

func isKey(c *results.Column) bool { return c.Role == results.Key }

func isMetric(c *results.Column) bool {
	return (c.Type == table.Int || c.Type == table.Float) && (c.Role == results.Figure || isKey(c))
}

func columnNames(t *results.Table, keep func(*results.Column) bool) (names []string) {
	for _, column := range t.Columns {
		if keep(column) {
			names = append(names, column.Name)
		}
	}
	return names
}

// match finds a column however loosely it is spelt, unless it is named after an asset.
func (d *draft) match(name string, columns []string) (string, bool) {
	if slices.Contains(columns, name) {
		return name, true
	}
	column, found := schema.Match(name, columns)
	return column, found && !strings.Contains(column, ".") && model.Find[int32](d.Game.Attributes, column) == model.None
}

func (d *draft) resolveMetrics(outline *results.Result) {
	columns := columnNames(d.shape, isMetric)
	for _, entry := range d.Written.Get("expect").Entries() {
		metric, found := d.match(entry.Key, columns)
		if d.Metrics = append(d.Metrics, metric); found {
			d.bounded = append(d.bounded, metric)
			continue
		}
		fault := unknown(entry.Pos, entry.Key, columns, "the table %s of this study has no figure %q", d.Table, entry.Key)
		if i := slices.IndexFunc(outline.Tables, func(t *results.Table) bool { return slices.Contains(columnNames(t, isMetric), entry.Key) }); i >= 0 {
			fault.Help = "it is in another table; add `table: " + outline.Tables[i].Name + "`"
		}
		d.fail(fault)
	}
}

func (d *draft) resolveBase(base *draft) {
	q := base.Query
	q.Metrics, d.Base = d.Metrics, &q
	q.bounded = slices.Concat(q.bounded, d.bounded)
	for i, metric := range d.Metrics {
		if !slices.Contains(columnNames(base.shape, isMetric), metric) {
			d.fail(diag.New(d.Written.Get("expect").Fields[i].Pos, diag.UnknownName, "the target %q has no figure %q, so this target cannot be relative to it", base.Name, metric).
				WithHelp("give both targets the same kind of study and the same table"))
		}
	}
}

func (d *draft) resolvePicks() {
	keys := columnNames(d.shape, isKey)
	for _, entry := range d.Written.Get("where").Entries() {
		name, found := d.match(entry.Key, keys)
		column, text := d.shape.Column(name), entry.Value.Text
		switch {
		case !found:
			d.fail(unknown(entry.Pos, entry.Key, keys, "`where` cannot choose rows of the table %s by %q", d.Table, entry.Key))
		case column.Type != table.Text:
			d.pickNumber(name, entry.Value)
		case d.study.Choices != nil && d.study.Choices(&d.Question, name) != nil:
			d.pickText(name, entry.Value, d.study.Choices(&d.Question, name))
		case column.Asset == "" || slices.Contains(d.choices(column.Asset), text):
			d.Picks[name] = table.TextOf(text)
		case column.Asset == schema.Items && model.Find[int32](d.Game.Loot, text) != model.None:
			d.fail(diag.New(entry.Value.Pos, diag.UnknownName, "this study has no item %q", text).WithHelp("it is a loot table; pick one of its items"))
		default:
			d.fail(unknown(entry.Value.Pos, text, d.choices(column.Asset), "this study has no %s %q", name, text))
		}
	}
}

func (d *draft) pickText(column string, n *value.Node, choices []string) {
	if d.Picks[column] = table.TextOf(n.Text); !slices.Contains(choices, n.Text) {
		d.fail(unknown(n.Pos, n.Text, choices, "this study has no %s %q", column, n.Text))
	}
}

// pickNumber also asks the study whether it can have such a row.
func (d *draft) pickNumber(column string, n *value.Node) {
	x, fault := n.Float()
	var err error
	switch {
	case fault != nil:
		d.fail(fault.At(n.Pos, column))
	case column != study.LevelColumn.Name:
		d.Picks[column] = table.FloatOf(x)
		if _, err = d.outline(0); err != nil {
			delete(d.Picks, column)
		}
	case len(d.Written.Get("levels").Texts()) > 0:
		d.fail(diag.New(n.Pos, diag.Conflict, "the target already says which levels to use").WithHelp("remove it from `where`"))
	default:
		d.listed, err = flags.ParseLevels(table.FormatFloat(x))
	}
	if err != nil {
		d.failAt(n, err)
	}
}

// choices lists the names that a column of assets can hold.
func (d *draft) choices(kind schema.Kind) (names []string) {
	switch lineUp := d.LineUp(); {
	case kind == schema.Units && lineUp != nil:
		names = d.Game.UnitNames(lineUp)
		return append(names, d.Game.SummonNames(names)...)
	case kind == schema.Tags: // a parent need not be declared
		return model.Names(d.Game.Tags)
	}
	for _, asset := range d.values.Assets[kind] {
		names = append(names, asset.Name)
	}
	return names
}
