package keypath

import (
	"cmp"
	"slices"

	"gasctl/diag"
	"gasctl/loader/internal/decode"
	"gasctl/loader/value"
	"gasctl/schema"
)

// An Editor puts the value of one override into a typed tree. It copies only the nodes on the path.
type Editor struct {
	*decode.Decoder
	Raw *value.Node // the override's value
}

// Edit returns a copy of own with the override at the end of the steps, or nil if nothing is left. inherited is
// the parent asset's value at the same place. Either may be nil.
func (e *Editor) Edit(own, inherited *value.Node, t *schema.Type, steps []Step, s decode.Subject) *value.Node {
	if len(steps) == 0 {
		return e.replace(own, t, s)
	}
	if !t.Form.HasKeys() {
		// This is inherited whole or not at all, so to change a part the asset needs its own copy.
		own, inherited = cmp.Or(own, inherited), nil
	}
	switch {
	case own.Is(value.Invalid):
		return own
	case t.Form == schema.List:
		return e.editList(own, t, steps, s)
	}
	key, inner, rest := entryAt(e.Decoder, t, steps, s)
	if inner == nil || e.reportTypo(key, steps[0].Pos, t, s, own, inherited) {
		return own
	}
	edited := e.Edit(own.Get(key), inherited.Get(key), inner, rest, decode.SubjectAt(t, key))
	if edited == own.Get(key) {
		return own
	}
	if !own.Is(value.Map) {
		written := own
		if own = (&value.Node{Kind: value.Map, Pos: steps[0].Pos}); written != nil && written.Kind != value.Null {
			own.Fields = []value.Field{{Key: "formula", Pos: written.Pos, Value: written}} // a magnitude in its short form
		}
	}
	return own.With(value.Field{Key: key, Pos: steps[0].Pos, Value: edited})
}

// replace decodes the override. A bare number for a curve's key keeps the key's tangents. One for a named
// magnitude keeps the fields that every asset has, such as its title.
func (e *Editor) replace(own *value.Node, t *schema.Type, s decode.Subject) *value.Node {
	typed := e.Optional(e.Raw, t, s)
	field := numberField(t)
	if field == nil || e.Raw.Kind != value.Raw || !own.Is(value.Map) || !typed.Is(value.Map) {
		return typed
	}
	kept := own
	if field.Type.Form == schema.Formula {
		coefficient := t.Field("coefficient")
		if coefficient == nil { // no magnitude, so all its fields say what the bare value does
			return typed
		}
		for _, part := range coefficient.Type.Fields {
			if part.Name != "params" {
				kept = kept.With(value.Field{Key: part.Name})
			}
		}
	}
	return kept.With(typed.Fields[0])
}

// reportTypo reports a new key that is nearly the same as an existing one. Nothing else would notice a misspelt
// `let` or param, and the what-if would seem to change nothing.
func (e *Editor) reportTypo(key string, pos diag.Pos, t *schema.Type, s decode.Subject, own, inherited *value.Node) bool {
	if t.Form != schema.Map || t.Key.Form != schema.Name || t.Key.Refers != "" {
		return false
	}
	keys := append(own.Keys(), inherited.Keys()...)
	if _, near := diag.Nearest(key, keys); !near || slices.Contains(keys, key) {
		return false
	}
	e.Fail(diag.New(pos, diag.UnknownName, "%s has no %q", e.Describe(s), key).Suggesting(key, keys))
	return true
}

// editList changes an entry, takes it out, or adds one after the last.
func (e *Editor) editList(list *value.Node, t *schema.Type, steps []Step, s decode.Subject) *value.Node {
	items := append(slices.Clone(list.Elements()), nil)
	i, ok := steps[0].index(len(items))
	if !ok {
		noSuchEntry(e.Decoder, steps[0], len(items)-1, s)
		return list
	}
	s.Entry = i + 1
	edited := e.Edit(items[i], nil, t.Element, steps[1:], s)
	if edited == items[i] {
		return list
	}
	items[i] = edited
	result := &value.Node{Kind: value.List, Pos: steps[0].Pos, Items: slices.DeleteFunc(items, func(n *value.Node) bool { return n == nil })}
	if list != nil {
		result.Pos = list.Pos
	}
	return result
}
