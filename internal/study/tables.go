package study

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"gasctl/internal/locale"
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
	rankColumn   = results.Column{Name: "rank", Label: locale.Msg("rank##of an ability"), Plural: locale.Msg("ranks##of an ability"), Role: results.Key, Unit: results.Level}
	RunsColumn   = results.Column{Name: "runs", Label: locale.Msg("runs"), Type: table.Int, Role: results.Method, Detail: true}
	MethodColumn = results.Column{Name: "method", Label: locale.Msg("method"), Type: table.Text, Role: results.Method}

	UnitColumn      = results.Names("unit", schema.Units).WithLabel(locale.Msg("unit"))
	ItemColumn      = results.Names("item", schema.Items).WithLabel(locale.Msg("item"))
	RarityColumn    = results.Names("rarity", schema.Rarities).WithLabel(locale.Msg("rarity"))
	AffixColumn     = results.Names("affix", schema.Affixes).WithLabel(locale.Msg("affix"))
	AttributeColumn = results.Names("attribute", schema.Attributes).WithLabel(locale.Msg("attribute"))
	ChanceColumn    = results.Sampled("probability", results.Probability).WithLabel(locale.Msg("chance"))
	MetricColumn    = results.Names("metric", "").WithLabel(locale.Msg("metric"))
	OpColumn        = results.Texts("op").WithLabel(locale.Msg("operation"))
	MagnitudeColumn = results.Column{Name: "magnitude", Label: locale.Msg("magnitude")}
	XPColumn        = results.Column{Name: "xp", Label: locale.Msg("XP")}
	PointsColumn    = results.Ints("points").WithLabel(locale.Msg("skill points"))

	// OwnLevelColumn is a level that is a figure, and does not say what a row is about.
	OwnLevelColumn = results.Ints("level").WithLabel(LevelColumn.Label)
)

// SummaryLabel is the label of a study's table `summary`.
var SummaryLabel = locale.Msg("summary")

// SampledRange is the note on a summary whose min and max come from a sample.
var SampledRange = locale.Msg("For sampled rows, the minimum and the maximum are only the lowest and highest values that came up.")

var exactMethod, sampledMethod = results.Term("exact", locale.Msg("exact")), results.Term("sampled", locale.Msg("sampled"))

// Method returns the cell of a MethodColumn.
func Method(isExact bool) results.Cell {
	if isExact {
		return exactMethod
	}
	return sampledMethod
}

// Percentile makes a figure's declaration that of one of its percentiles.
func Percentile(figure results.Column, percent float64) results.Column {
	if figure.Percentile = true; percent == 50 {
		return figure.WithLabel(locale.Msg("median {0}", figure.Label))
	}
	return figure.WithLabel(locale.Msg("P{1} {0}##a percentile", figure.Label, percent))
}

// MaxBins is the most values of a sampled distribution that each get a row.
const MaxBins = 1000

// AddDistribution adds the table `distribution`, whose column of values has the given name and label.
func AddDistribution(r *results.Result, name string, label locale.Message, bins []stats.Bin) {
	t := r.AddTable("distribution", results.Column{Name: name, Label: label, Role: results.Key, Low: "from", High: "to"},
		results.Column{Name: "from", Role: results.Hidden}, results.Column{Name: "to", Role: results.Hidden}, ChanceColumn)
	t.Label, t.Detail, t.Missing = locale.Msg("distribution"), true, results.ZeroIfExact
	for _, bin := range bins {
		t.Add(results.Float(bin.Value), results.Float(bin.Min), results.Float(bin.Max), results.Estimated(bin.P))
	}
}

// OddsChart draws a bar for each name in a table of probabilities, or with several levels, a line.
func OddsChart(levels []int32, table, name string, series ...string) results.Chart {
	c := results.Chart{Kind: results.Bars, Table: table, X: name, Y: []string{"probability"}, Series: series}
	if len(levels) > 1 {
		c.Kind, c.X, c.Series, c.ReplacesRows = results.Lines, LevelColumn.Name, append([]string{name}, series...), true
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
var AffixesColumn = results.Column{Name: "affixes", Label: locale.Msg("affixes"), Type: table.Text, List: true, Asset: schema.Affixes}

// Affixes returns the names of an item's affixes.
func Affixes(game *model.Game, affixes []inventory.Affix) results.Cell {
	names := make([]results.Cell, len(affixes))
	for i, affix := range affixes {
		names[i] = results.Name(&game.Affixes[affix.ID].Asset)
	}
	return results.List(names)
}

// Mention is results.Mention for a text that stands for the ability, affix, effect, item or unit of a name.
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
	case schema.Units:
		return mention(text, game.Units, name, func(a *model.Unit) *model.Asset { return &a.Asset })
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

// JoinNames makes one cell of several names, and keeps their titles.
func JoinNames(names []results.Cell, separator string) results.Cell {
	var texts, titles []string
	for _, name := range names {
		texts, titles = append(texts, name.Value.Text), append(titles, cmp.Or(name.Title, name.Value.Text))
	}
	joined := results.Text(strings.Join(texts, separator))
	if !slices.Equal(texts, titles) {
		joined.Title = strings.Join(titles, separator)
	}
	return joined
}
