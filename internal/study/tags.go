package study

import (
	"strings"

	"gasctl/model"
)

// CutTag reads a loadout or an item that has a tag in place of its name: tags.Role@6 gives Role and @6.
// A bare name that is both a tag and one of the assets is the asset.
func CutTag[A model.Named](game *model.Game, text string, assets []A) (name, rest string, isTag bool) {
	end := strings.IndexAny(text+"+", "@+＠＋")
	name, isPath := strings.CutPrefix(strings.TrimSpace(text[:end]), "tags.")
	return name, text[end:], isPath || model.Find[int32](game.Tags, name) != model.None && model.Find[int32](assets, name) == model.None
}
