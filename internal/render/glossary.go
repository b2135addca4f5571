package render

import (
	"slices"
	"strings"
	"unicode"

	"gasctl/schema"
	"gasctl/table"
)

// A Glossary is what the formats for people know of the assets that a result names. The zero
// Glossary leaves a result as it is.
type Glossary struct {
	Titles  map[string]string // by path, of each asset whose name is a number; "" if it has none
	Instant map[string]bool   // the names of the effects that do not last
}

// IsNumber reports whether a name has no letter, as 1002 and 1-3 have not.
func IsNumber(name string) bool { return !strings.ContainsFunc(name, unicode.IsLetter) }

// namedKinds says what each column names. Where the table matters, or in a trace the event, it
// stands in front. Of several kinds, the first that has the name is meant.
var namedKinds = map[string][]schema.Kind{
	"unit": {schema.Units}, "attacker": {schema.Units}, "defender": {schema.Units}, "source": {schema.Units}, "target": {schema.Units},
	"item": {schema.Items}, "displaced": {schema.Items}, "affix": {schema.Affixes}, "affixes": {schema.Affixes},
	"effect": {schema.Effects}, "rarity": {schema.Rarities}, "container": {schema.Containers},
	"targets.target": {schema.Targets}, "name": {schema.Targets, schema.Scenarios},

	"events.name": {schema.Effects}, "use.name": {schema.Abilities}, "skip.name": {schema.Abilities}, "interrupt.name": {schema.Abilities},
	"equip.name": {schema.Items}, "unequip.name": {schema.Items}, "cost.reason": {schema.Abilities}, "change.reason": {schema.Effects},
	"cost.name": nil, "change.name": nil, "mute.name": nil, "unmute.name": nil, // an attribute; an item or an effect
}

// Titled returns a result in which a name that is a number is followed by its title: "1002 青龙".
// The designer's own tables stay as they were written.
func (g Glossary) Titled(result *Result) *Result {
	if len(g.Titles) == 0 || result == nil || result.Exact {
		return result
	}
	titled := *result
	titled.Tables, titled.Charts = nil, nil
	for _, t := range result.Tables {
		titled.Tables = append(titled.Tables, g.TitledTable(t))
	}
	for _, c := range result.Charts {
		c.Lasting, c.Level = titledKeys(g, c.Lasting, schema.Effects), titledKeys(g, c.Level, schema.Curves)
		c.Bases = titledKeys(g, c.Bases, schema.Targets)
		titled.Charts = append(titled.Charts, c)
	}
	return &titled
}

func titledKeys[V any](g Glossary, byName map[string]V, kind schema.Kind) map[string]V {
	titled := make(map[string]V, len(byName))
	for name, value := range byName {
		titled[g.name(name, kind)] = value
	}
	return titled
}

// TitledTable is Titled for one table of a study.
func (g Glossary) TitledTable(t *table.Table) *table.Table {
	titled := table.New(t.Name)
	for _, column := range t.Columns {
		shown := *column
		if ability, is := strings.CutPrefix(column.Name, "rank."); is {
			shown.Name = "rank." + g.name(ability, schema.Abilities)
		} else if t.Name == "curve" {
			shown.Name = g.name(column.Name, schema.Curves)
		}
		if column.Type == table.Text {
			shown.Strings, shown.Codes = new(table.Strings), slices.Clone(column.Codes)
			for row := range column.Len() {
				for i, end := column.Span(row); i < end; i++ {
					shown.Codes[i] = shown.Strings.Add(g.cell(column.Name, column.Element(i).Text, kindsAt(t, column.Name, row)))
				}
			}
		}
		titled.Columns = append(titled.Columns, &shown)
	}
	return titled
}

func kindsAt(t *table.Table, column string, row int) []schema.Kind {
	keys := []string{t.Name + "." + column}
	if events := t.Column("event"); events != nil {
		keys = []string{events.Value(row).Text + "." + column, keys[0]}
	}
	for _, key := range keys {
		if kinds, known := namedKinds[key]; known {
			return kinds
		}
	}
	return namedKinds[column]
}

func (g Glossary) cell(column, text string, kinds []schema.Kind) string {
	if column == "row" { // "item 31002, rarity 3"
		labels := strings.Split(text, ", ")
		for i, label := range labels {
			if of, name, is := strings.Cut(label, " "); is {
				labels[i] = of + " " + g.name(name, namedKinds[of]...)
			}
		}
		return strings.Join(labels, ", ")
	}
	if title := g.Titles[text]; title != "" && (column == "origin" || column == "name") { // a path
		return text + " " + title
	}
	return g.name(text, kinds...)
}

// name adds the title to a name, or to a text that starts with that of a unit: "1002#2", "1002@60+Staff".
func (g Glossary) name(text string, kinds ...schema.Kind) string {
	name := strings.TrimSpace(text[:strings.IndexAny(text+"+", "#@+")])
	for _, kind := range kinds {
		if title, exists := g.Titles[string(kind)+"."+name]; title != "" && title != name {
			return text + " " + title
		} else if exists {
			break
		}
	}
	return text
}

// isInstant takes an effect's name with or without its title.
func (g Glossary) isInstant(effect string) bool {
	name, _, _ := strings.Cut(effect, " ")
	return g.Instant[name]
}
