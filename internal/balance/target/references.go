package target

import (
	"strings"

	"gasctl/loader"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
)

// loadoutKinds are the kinds that a part of a loadout can name, in the order in which they are tried.
var loadoutKinds = []schema.Kind{schema.Units, schema.Items, schema.Affixes, schema.Effects, schema.Abilities, schema.Tags}

// Named lists the assets that the target names in the fields that only its study can read: the rows
// that it picks, the columns that it bounds, and its options. The compiler knows the others.
func (p *Plan) Named(values *loader.Project) (named []*loader.Asset) {
	// add takes the first kind that has the name, unless the name starts with its kind, as items.Sword does.
	add := func(name string, kinds ...schema.Kind) {
		for _, kind := range kinds {
			if asset := values.Asset(kind, strings.TrimPrefix(strings.TrimSpace(name), string(kind)+".")); asset != nil {
				named = append(named, asset)
				return
			}
		}
	}
	addLoadouts := func(text string, kinds ...schema.Kind) {
		for part := range strings.FieldsFuncSeq(formula.NarrowSigns(text), func(r rune) bool { return r == ',' || r == '+' }) {
			if end := strings.IndexAny(part, "@:#"); end >= 0 { // a level, a roll, or which of several such units
				part = part[:end]
			}
			add(part, kinds...)
		}
	}
	for column, picked := range p.Picks {
		switch kind := p.shape.Column(column).Asset; {
		case picked.Text == "" || column == "milestone" || column == "each": // the player or the activity makes these names up
		case kind == schema.Units:
			addLoadouts(picked.Text, loadoutKinds...)
		case kind != "":
			add(picked.Text, kind)
		case p.ReadsAll(): // a search, whose rows are builds or teams
			addLoadouts(picked.Text, loadoutKinds...)
		default:
			add(picked.Text, schema.Counters, schema.Items)
		}
	}
	for _, metric := range p.Metrics {
		if ability, isRank := strings.CutPrefix(metric, "rank."); isRank {
			add(ability, schema.Abilities)
		} else {
			add(metric, schema.Attributes)
		}
	}
	for _, field := range []string{"vs", "from", "always"} {
		kinds := loadoutKinds
		if field == "from" && p.Study == "gear" {
			kinds = kinds[1:]
		}
		for _, text := range p.Written.Get(field).Texts() {
			addLoadouts(text, kinds...)
		}
	}
	for _, entry := range p.Written.Get("start").Entries() {
		add(entry.Key, schema.Counters, schema.Items)
	}
	if p.ReadsAll() { // a search also plays the units and items that it finds by their tags, or all
		for _, loadout := range p.LineUp() {
			add(p.Game.Units[loadout.Unit].Name, schema.Units)
			for _, extra := range loadout.Extras {
				if extra.Item != model.None {
					add(p.Game.Items[extra.Item].Name, schema.Items)
				}
			}
		}
	}
	return named
}
