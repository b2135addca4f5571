package validate

import (
	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/schema"
)

// A weighed is a record that may have a weight, and the asset that it is part of.
type weighed struct {
	owner  *asset
	record *value.Node
	pos    diag.Pos
}

// warnBlankWeights finds a weight that is blank in a sheet, and so 1, where most of its draw have
// one, and all those are far above that.
func (c *compiler) warnBlankWeights() {
	for kind, field := range map[schema.Kind]string{schema.Loot: "entries", schema.Rarities: "counts"} {
		for _, a := range c.assets[kind] {
			var draw []weighed
			for _, record := range a.get(field).Elements() {
				draw = append(draw, weighed{a, record, record.Pos})
			}
			warnBlankAmong(draw)
		}
	}
	affixes := map[model.AffixKind][]weighed{}
	for _, a := range c.assets[schema.Affixes] {
		kind := c.game.Affixes[a.id].Kind
		affixes[kind] = append(affixes[kind], weighed{a, a.Value, a.Pos})
	}
	for _, draw := range affixes {
		warnBlankAmong(draw)
	}
}

func warnBlankAmong(draw []weighed) {
	const farAbove = 10
	var least *value.Node
	var blank []weighed
	for _, w := range draw {
		switch weight := w.record.Get("weight"); {
		case weight == nil:
			blank = append(blank, w)
		case !weight.Is(value.Number) || weight.Number == 0:
		case weight.Number < farAbove:
			return
		case least == nil || weight.Number < least.Number:
			least = weight
		}
	}
	for _, w := range blank {
		if least != nil && 2*len(blank) < len(draw) && w.pos.Cell != (diag.Cell{}) {
			w.owner.warn(diag.New(w.pos, diag.Implausible, "this row's weight is blank, which counts as 1, and the others are %s or more", rounded(least.Number)).
				WithHelp("write its weight, even if that is 1; a weight of 0 is never drawn"))
		}
	}
}
