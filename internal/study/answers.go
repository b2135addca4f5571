package study

import (
	"cmp"
	"fmt"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/model"
)

// This file has what the answers of several studies share.

// MostNamed is how many units, curves or players get a sentence of their own.
const MostNamed = 3

// LoadoutName returns a loadout as it was written, with its unit's title.
func LoadoutName(game *model.Game, l model.Loadout) results.Cell {
	unit := &game.Units[l.Unit].Asset
	return results.Mention(cmp.Or(l.Text, unit.Name), unit)
}

// IsExact reports whether the MethodColumn of a row says "exact".
func IsExact(rows results.Rows, row int) bool {
	return rows.Table.Column(MethodColumn.Name).Shown(row).Text == exactMethod.Value.Text
}

// IsConstant reports whether every row of a summary is exact, and has a min that equals its max.
func IsConstant(summary results.Rows) bool {
	return !slices.ContainsFunc(summary.Index, func(row int) bool {
		return !IsExact(summary, row) || summary.Quantity("min", row).Value != summary.Quantity("max", row).Value
	})
}

// Extent gives the columns min and max of a summary that has one row, and is empty for any other.
func Extent(summary results.Rows) locale.Message {
	if summary.Len() != 1 {
		return locale.Message{}
	}
	least, most := results.Rounded(summary.Quantity("min", summary.First()).Value), results.Rounded(summary.Quantity("max", summary.First()).Value)
	if IsExact(summary, summary.First()) {
		return locale.Msg("it can be as low as {0} and as high as {1}", least, most)
	}
	return locale.Msg("the lowest that came up is {0}, and the highest is {1}", least, most)
}

// Absences says which names of a table of probabilities have no row in some of its cases, such as the
// items that drop only from a level on. The function makes the statement about some names.
func Absences(rows results.Rows, statement func(names locale.Message) locale.Message, name string, within ...string) (sentences []locale.Message) {
	cases, groups := rows.Cases(append(within, name)...)
	caseOf := map[int]int{} // the first row of its case, by row
	for _, group := range groups {
		for _, row := range group.Index {
			caseOf[row] = group.First()
		}
	}
	var parts []results.Rows
	names := map[string][]locale.Message{} // by the cases that lack them
	key := func(part results.Rows) string { return fmt.Sprint(part.Index) }
	for _, own := range rows.By(name) {
		present := map[int]bool{}
		for _, row := range own.Index {
			present[caseOf[row]] = true
		}
		if len(present) < cases.Len() {
			part := cases.Where(func(row int) bool { return !present[row] })
			if names[key(part)] == nil {
				parts = append(parts, part)
			}
			names[key(part)] = append(names[key(part)], rows.Text(name, own.First()))
		}
	}
	for _, part := range parts[:min(len(parts), MostNamed)] {
		sentences = append(sentences, cases.Qualify(statement(results.Few(names[key(part)], MostNamed)), part))
	}
	if len(parts) > MostNamed {
		sentences = append(sentences, locale.Msg("others are missing in some cases too"))
	}
	return sentences
}
