package argument

import (
	"strings"

	"gasctl/diag"
	"gasctl/model"
	"gasctl/sim"
)

// Entrants resolves loadouts, each once. None at all stand for every unit, and one that starts with
// a tag for every unit that has the tag.
func (r *Resolver) Entrants(texts []string) (entrants []sim.Entrant) {
	if len(texts) == 0 {
		texts = model.Names(r.Game.Units)
	}
	seen := map[string]bool{}
	for _, given := range texts {
		for _, text := range r.eachTagged(given) {
			if seen[text] {
				continue
			}
			faults := len(r.faults)
			seen[text], entrants = true, append(entrants, sim.Entrant{Name: text, Loadout: r.Loadout(text)})
			if len(r.faults) > faults {
				break // the tag's other units would mostly repeat it
			}
		}
	}
	return entrants
}

// eachTagged puts each unit that has a tag in its place: Hero@6 gives Pyra@6 and Sable@6. A bare
// name that is both is the unit.
func (r *Resolver) eachTagged(text string) (loadouts []string) {
	end := strings.IndexAny(text+"+", "@+＠＋")
	name, isPath := strings.CutPrefix(strings.TrimSpace(text[:end]), "tags.")
	tag := model.Find[model.TagID](r.Game.Tags, name)
	if !isPath && (tag == model.None || model.Find[model.UnitID](r.Game.Units, name) != model.None) {
		return []string{text}
	}
	if tag == model.None {
		r.Find("tag", name, model.Names(r.Game.Tags))
		return nil
	}
	for i := range r.Game.Units {
		if unit := &r.Game.Units[i]; r.Game.AnyTagMatches(unit.Tags, []model.TagID{tag}) {
			loadouts = append(loadouts, unit.Name+text[end:])
		}
	}
	if loadouts == nil {
		r.faults = append(r.faults, diag.New(diag.InText("argument", text), diag.UnknownName, "no unit has the tag %q in its `tags`", name).Inside(text, 0, end))
	}
	return loadouts
}
