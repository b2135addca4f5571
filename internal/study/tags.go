package study

import (
	"cmp"
	"slices"
	"strings"

	"gasctl/internal/results"
	"gasctl/model"
)

// CutTag reads a loadout or an item that has a tag in place of its name: tags.Role@6 gives Role and @6.
// A bare name that is both a tag and one of the assets is the asset.
func CutTag[A model.Named](game *model.Game, text string, assets []A) (name, rest string, isTag bool) {
	end := strings.IndexAny(text+"+", "@+＠＋")
	name, isPath := strings.CutPrefix(strings.TrimSpace(text[:end]), "tags.")
	return name, text[end:], isPath || model.Find[int32](game.Tags, name) != model.None && model.Find[int32](assets, name) == model.None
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
