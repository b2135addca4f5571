package unreal

import (
	"bytes"
	"fmt"

	"gasctl/model"
)

// tags writes a file for Config/Tags. A parent is implied, so it is listed only for its comment.
func (e *exporter) tags() []byte {
	isParent := map[model.TagID]bool{}
	for _, tag := range e.game.Tags {
		isParent[tag.Parent] = true
	}
	out := bytes.NewBufferString("[/Script/GameplayTags.GameplayTagsList]\n")
	for id, tag := range e.game.Tags {
		if !isParent[model.TagID(id)] || tag.Description != "" {
			fmt.Fprintf(out, "GameplayTagList=(Tag=%s,DevComment=%s)\n", quote(original(tag.Asset)), quote(tag.Description))
		}
	}
	return out.Bytes()
}
