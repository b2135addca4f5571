package study

import (
	"strings"
	"unicode"

	"gasctl/internal/results"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/gas"
	"gasctl/sim/inventory"
	"gasctl/sim/stats"
	"gasctl/table"
)

// Columns that several studies have.
var (
	RankColumn   = results.Column{Name: "rank", Role: results.Key, Unit: results.Level}
	RunsColumn   = results.Column{Name: "runs", Type: table.Int, Role: results.Method}
	MethodColumn = results.Column{Name: "method", Type: table.Text, Role: results.Method}
)

// SampledRange is the note on a summary whose min and max come from a sample.
const SampledRange = "Where the method is sampled, min and max are only the least and the most that came up."

// Method returns the cell of a MethodColumn.
func Method(isExact bool) results.Cell {
	if isExact {
		return results.Text("exact")
	}
	return results.Text("sampled")
}

// MaxBins is the most values of a sampled distribution that each get a row.
const MaxBins = 1000

// AddDistribution adds the table `distribution`, whose column of values has the given name.
func AddDistribution(r *results.Result, name string, bins []stats.Bin) {
	t := r.AddTable("distribution", results.Column{Name: name, Role: results.Key, Low: "from", High: "to"},
		results.Column{Name: "from", Role: results.Hidden}, results.Column{Name: "to", Role: results.Hidden}, results.Sampled("probability", results.Probability))
	t.Missing = results.ZeroIfExact
	for _, bin := range bins {
		t.Add(results.Float(bin.Value), results.Float(bin.Min), results.Float(bin.Max), results.Estimated(bin.P))
	}
}

// OddsChart draws a bar for each name in a table of probabilities, or with several levels, a line.
func OddsChart(levels []int32, table, name string, series ...string) results.Chart {
	c := results.Chart{Kind: results.Bars, Table: table, X: name, Y: []string{"probability"}, Series: series}
	if len(levels) > 1 {
		c.Kind, c.X, c.Series = results.Lines, LevelColumn.Name, append([]string{name}, series...)
		for _, level := range levels {
			c.At = append(c.At, float64(level))
		}
	}
	return c
}

// WithAssets adds a column for each asset to some columns. If its name is taken, it is called by its path.
func WithAssets(columns []results.Column, kind schema.Kind, names []string) []results.Column {
	taken := map[string]bool{}
	for _, column := range columns {
		taken[column.Name] = true
	}
	for _, name := range names {
		if taken[name] {
			name = string(kind) + "." + name
		}
		taken[name], columns = true, append(columns, results.Column{Name: name})
	}
	return columns
}

// WithAttributes adds the value of each attribute of a unit to a row.
func WithAttributes(row []results.Cell, game *model.Game, u *gas.Unit) ([]results.Cell, error) {
	for id := range game.Attributes {
		value, err := u.Value(model.AttributeID(id))
		if err != nil {
			return nil, err
		}
		row = append(row, results.Float(value))
	}
	return row, nil
}

// Rarity returns the name of a rarity, or a blank for model.None.
func Rarity(game *model.Game, id model.RarityID) results.Cell {
	if id == model.None {
		return results.Cell{}
	}
	return results.Name(&game.Rarities[id].Asset)
}

// AffixesColumn is the column that Affixes fills.
var AffixesColumn = results.Column{Name: "affixes", Type: table.Text, List: true, Asset: schema.Affixes}

// Affixes returns the names of an item's affixes.
func Affixes(game *model.Game, affixes []inventory.Affix) results.Cell {
	names := make([]results.Cell, len(affixes))
	for i, affix := range affixes {
		names[i] = results.Name(&game.Affixes[affix.ID].Asset)
	}
	return results.List(names)
}

// Mention is results.Mention for a text that stands for the ability, affix, effect or item of a name.
func Mention(text string, game *model.Game, kind schema.Kind, name string) results.Cell {
	switch kind {
	case schema.Abilities:
		return mention(text, game.Abilities, name, func(a *model.Ability) *model.Asset { return &a.Asset })
	case schema.Affixes:
		return mention(text, game.Affixes, name, func(a *model.Affix) *model.Asset { return &a.Asset })
	case schema.Effects:
		return mention(text, game.Effects, name, func(a *model.Effect) *model.Asset { return &a.Asset })
	case schema.Items:
		return mention(text, game.Items, name, func(a *model.Item) *model.Asset { return &a.Asset })
	default:
		return results.Text(text)
	}
}

func mention[A model.Named](text string, all []A, name string, asset func(*A) *model.Asset) results.Cell {
	if !strings.ContainsFunc(name, unicode.IsLetter) { // only such a name gets a title, and a long trace asks for millions
		if id := model.Find[int32](all, name); id != model.None {
			return results.Mention(text, asset(&all[id]))
		}
	}
	return results.Text(text)
}
