package loader

import (
	"cmp"
	"slices"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/schema"
)

// An editor puts the value of one override into a typed tree, copying only the way down to it.
type editor struct {
	typer
	raw *value.Node
}

// edit returns what stands in place of own once the value is at the end of the steps, or nil if
// nothing does. Inherited is what the asset's parent has there. Either may be nil.
func (e *editor) edit(own, inherited *value.Node, shape *schema.Type, steps []pathStep, s subject) *value.Node {
	if len(steps) == 0 {
		return e.replace(own, shape, s)
	}
	if !merges(shape) {
		// This is inherited whole or not at all, so to change a part the asset needs its own copy.
		own, inherited = cmp.Or(own, inherited), nil
	}
	switch {
	case own.Is(value.Invalid):
		return own
	case shape.Form == schema.List:
		return e.editList(own, shape, steps, s)
	}
	key, inner, rest := e.entryAt(shape, steps, s)
	if inner == nil || e.isSlip(key, steps[0].pos, shape, s, own, inherited) {
		return own
	}
	edited := e.edit(own.Get(key), inherited.Get(key), inner, rest, subjectAt(shape, key))
	if edited == own.Get(key) {
		return own
	}
	if !own.Is(value.Map) {
		written := own
		if own = (&value.Node{Kind: value.Map, Pos: steps[0].pos}); written != nil && written.Kind != value.Null {
			own.Fields = []value.Field{{Key: "formula", Pos: written.Pos, Value: written}} // a magnitude in its short form
		}
	}
	return withEntry(own, value.Field{Key: key, Pos: steps[0].pos, Value: edited})
}

// replace types the value. A bare number for a curve's key leaves its tangents, and one for a
// named magnitude leaves what is not part of the magnitude's form.
func (e *editor) replace(own *value.Node, shape *schema.Type, s subject) *value.Node {
	typed := e.optional(e.raw, shape, s)
	field := numberField(shape)
	if field == nil || e.raw.Kind != value.Raw || !own.Is(value.Map) || !typed.Is(value.Map) {
		return typed
	}
	kept := own
	if field.Type.Form == schema.Formula {
		coefficient := shape.Field("coefficient")
		if coefficient == nil { // no magnitude, so all its fields say what the bare value does
			return typed
		}
		for _, part := range coefficient.Type.Fields {
			if part.Name != "params" {
				kept = withEntry(kept, value.Field{Key: part.Name})
			}
		}
	}
	return withEntry(kept, typed.Fields[0])
}

// isSlip reports a new key that is a near miss of one that is there. Nothing else would notice a
// misspelt `let` or param, and the what-if would seem to change nothing.
func (e *editor) isSlip(key string, pos diag.Pos, shape *schema.Type, s subject, own, inherited *value.Node) bool {
	if shape.Form != schema.Map || shape.Key.Form != schema.Name || shape.Key.Refers != "" {
		return false
	}
	keys := append(entryKeys(own), entryKeys(inherited)...)
	if _, near := diag.Nearest(key, keys); !near || slices.Contains(keys, key) {
		return false
	}
	e.fail(diag.New(pos, diag.UnknownName, "%s has no %q", e.describe(s), key).Suggesting(key, keys))
	return true
}

// editList changes an entry, takes it out, or adds one after the last.
func (e *editor) editList(list *value.Node, shape *schema.Type, steps []pathStep, s subject) *value.Node {
	items := append(slices.Clone(list.Elements()), nil)
	i, ok := steps[0].index(len(items))
	if !ok {
		e.noSuchEntry(steps[0], len(items)-1, s)
		return list
	}
	s.entry = i + 1
	edited := e.edit(items[i], nil, shape.Element, steps[1:], s)
	if edited == items[i] {
		return list
	}
	items[i] = edited
	result := &value.Node{Kind: value.List, Pos: steps[0].pos, Items: slices.DeleteFunc(items, func(n *value.Node) bool { return n == nil })}
	if list != nil {
		result.Pos = list.Pos
	}
	return result
}
