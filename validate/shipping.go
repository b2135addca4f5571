package validate

import (
	"cmp"
	"slices"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/graph"
	"gasctl/schema"
)

// A Shipment is the part of a game that goes into one bundle.
type Shipment struct {
	Game    *model.Game
	LeftOut []LeftOut // by kind and name
}

// LeftOut is an asset that does not ship, because nothing that uses it does.
type LeftOut struct{ Asset, UsedBy *loader.Asset }

// Shipments returns one for each group, by name, or a single one if the project has no groups.
func (r *Result) Shipments() []Shipment {
	if r.original == nil {
		return []Shipment{{Game: r.Game}}
	}
	return r.original.shipments()
}

func (c *compiler) ship(group string, report *diag.List) Shipment {
	part := c.forGroup(group, report)
	leftOut := part.findLeftOut()
	if group == "" && leftOut == nil {
		return Shipment{Game: c.game}
	}
	for _, each := range leftOut {
		part.leftOut[each.Asset.Path()] = true
	}
	part.compile()
	for kind, assets := range c.assets {
		for _, a := range assets {
			if group != "" && part.byName[kind][a.Name] == nil {
				c.restricted[a.Path()] = true
			}
		}
	}
	return Shipment{part.game, leftOut}
}

// optionalKinds are those whose assets are left out with their users.
var optionalKinds = []schema.Kind{schema.Tags, schema.Curves, schema.Magnitudes, schema.Effects, schema.Abilities}

// findLeftOut lists the assets that something which does not ship uses, directly or through others,
// and that nothing which ships uses.
func (c *compiler) findLeftOut() (leftOut []LeftOut) {
	whole := c.whole
	tags := map[string]bool{}
	for _, tag := range withParents(c.withoutOrphans(slices.Clone(c.project.Assets[schema.Tags]))) {
		tags[tag.Name] = true
	}
	inGroup := func(a *asset) bool { return c.includes(a.get("only")) && (a.Kind != schema.Tags || tags[a.Name]) }
	usedBy := map[*asset]*loader.Asset{}
	var suspects []*asset
	suspect := func(user *loader.Asset, used ...*asset) (fresh []*asset) {
		for _, a := range used {
			if a != nil && usedBy[a] == nil && slices.Contains(optionalKinds, a.Kind) && inGroup(a) {
				usedBy[a], fresh = user, append(fresh, a)
			}
		}
		return fresh
	}
	uses := func(a *asset, shipped bool) []*asset {
		if a.Kind == schema.Tags {
			if parent := whole.byName[schema.Tags][parentName(a.Name)]; parent != nil {
				return []*asset{parent}
			}
		}
		return slices.Concat(a.uses, a.pointedTo(func(only *value.Node) bool { return !shipped || c.includes(only) }))
	}
	roots := []*asset{whole.settings}
	for _, kind := range schema.Kinds {
		if kind == schema.Scenarios || kind == schema.Targets {
			continue
		}
		for _, shelved := range c.project.Shelved[kind] {
			if shelved.Disabled || !c.includes(shelved.Value.Get("only")) {
				mentions(c.project, shelved, func(kind schema.Kind, name string) {
					suspects = append(suspects, suspect(shelved, whole.byName[kind][name])...)
				})
			}
		}
		for _, a := range whole.assets[kind] {
			if inGroup(a) {
				roots = append(roots, a)
			}
			if kind == schema.Tables || kind != schema.Tags && !inGroup(a) {
				suspects = append(suspects, suspect(a.Asset, uses(a, false)...)...)
			}
		}
	}
	if suspects = graph.Reachable(suspects, func(a *asset) []*asset { return suspect(a.Asset, uses(a, false)...) }); suspects == nil {
		return nil
	}
	roots = slices.DeleteFunc(roots, func(a *asset) bool { return usedBy[a] != nil && !a.get("always_ship").BoolOr(false) })
	for _, a := range graph.Reachable(roots, func(a *asset) []*asset { return uses(a, true) }) {
		delete(usedBy, a)
	}
	for a, user := range usedBy {
		leftOut = append(leftOut, LeftOut{a.Asset, user})
	}
	slices.SortFunc(leftOut, func(a, b LeftOut) int { return cmp.Compare(a.Asset.Path(), b.Asset.Path()) })
	return leftOut
}
