package sheet

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/schema"
)

// A mapping's `fields` says which fields the parts of a packed cell fill: 3001_5000 is an effect and its chance.

// fieldScale returns the entry of `scale` for one of the `fields` of a column, such as buffs.chance, or nil.
func (m *Mapping) fieldScale(column, field string) *value.Field {
	if i := slices.IndexFunc(m.Scale, func(scale value.Field) bool { return scale.Key == column+"."+field }); i >= 0 {
		return &m.Scale[i]
	}
	return nil
}

// columnScales returns the entries of `scale` that are for a whole column.
func (m *Mapping) columnScales() []value.Field {
	return slices.DeleteFunc(slices.Clone(m.Scale), func(scale value.Field) bool {
		return slices.ContainsFunc(m.Fields, func(f value.Field) bool { return scale.Key == f.Key+"."+f.Value.Text })
	})
}

// bindPackedFields gives each column of the mapping's `fields` a type whose records have only those fields, in that order.
func (b binder) bindPackedFields() {
	for rest := b.mapping.Fields; len(rest) > 0; {
		end := 1
		for end < len(rest) && rest[end].Key == rest[0].Key {
			end++
		}
		if slots := b.slotsNamed(rest[0].Key, rest[0].Pos); slots != nil {
			b.chooseFields(slots[0], rest[:end])
		}
		rest = rest[end:]
	}
}

func (b binder) chooseFields(slot int, names []value.Field) {
	column, fed := names[0], b.fieldsFed()[slot]
	if len(fed) == 0 {
		fed = []*Field{{}}
	}
	for _, field := range fed {
		whole := field.Type
		record := whole
		if whole != nil && whole.Form == schema.List {
			record = whole.Element
		}
		switch {
		case record != nil && record.InTable:
			b.fault(diag.New(column.Pos, diag.Conflict, "`fields` is only for the built-in kinds").
				WithHelp("in a table, declare the record's columns in the order of the parts"))
		case record == nil || record.Form != schema.Record || record.Separator == nil:
			b.fault(diag.New(column.Pos, diag.Conflict, "`fields` names the column %q, but that column is not split into fields", column.Key).
				WithHelp(`read it into a field such as effects, and give its separators in sep: ["|", "_"]`))
		case record == whole:
			field.Type, field.hasPaths = b.withOnly(record, names, slot), true
		default:
			list := *whole
			list.Element, field.Type, field.hasPaths = b.withOnly(record, names, slot), &list, true
		}
	}
}

// withOnly returns a copy of a record's type that has only some fields. The name of each is its path.
func (b binder) withOnly(record *schema.Type, names []value.Field, slot int) *schema.Type {
	chosen, amounts := *record, 0
	chosen.Fields, chosen.Index = nil, nil
	for _, name := range names {
		field, found := singleField(record, name.Value.Text)
		switch {
		case !found:
			b.fault(diag.New(name.Value.Pos, diag.UnknownField, "%q is not a field that one part of a cell can fill", name.Value.Text).
				WithHelp("the fields are %s; for a field inside another, write both, as in with.seconds", strings.Join(record.FieldNames(), ", ")))
			continue
		case chosen.HasField(field.Name):
			b.fault(diag.New(name.Value.Pos, diag.Duplicate, "%q appears twice in these `fields`", field.Name))
		}
		if scale := b.mapping.fieldScale(name.Key, name.Value.Text); scale != nil {
			scaled := *field.Type
			scaled.Scale, field.Type = max(0, scale.Value.NumberOr(0)), &scaled
		} else if isAmount(field.Type) {
			amounts++
		}
		chosen.Fields = append(chosen.Fields, field)
	}
	if amounts > 1 && b.Columns[slot].Scale() > 0 {
		b.fault(diag.New(names[0].Pos, diag.Ambiguous, "the column %q has a scale and several amounts, so it is not clear which are divided", names[0].Key).
			WithHelp("give each field its own scale, as in scale: {%s.%s: 100}", names[0].Key, names[len(names)-1].Value.Text))
	}
	return &chosen
}

// singleField follows a path such as with.seconds to a field that holds one value.
func singleField(t *schema.Type, path string) (found schema.Field, ok bool) {
	steps := strings.Split(path, ".")
	for i := 0; i < len(steps); i++ {
		switch field := t.Field(steps[i]); {
		case t.Form == schema.Map && steps[i] != "":
			t = t.Element
		case t.Form == schema.Record && field != nil:
			t, steps[i] = field.Type, field.Name
		default:
			return found, false
		}
	}
	return schema.Field{Name: strings.Join(steps, "."), Type: t}, !t.HasParts() || t.Form == schema.Record && t.Short != ""
}

// nestPaths turns the key with.seconds of an unpacked record, or of each in a list, into a key inside another.
func nestPaths(n *value.Node) {
	for _, item := range n.Items {
		nestPaths(item)
	}
	flat := n.Fields
	n.Fields = nil
	for _, field := range flat {
		into, steps := n, strings.Split(field.Key, ".")
		for _, step := range steps[:len(steps)-1] {
			if !into.Get(step).Is(value.Map) {
				into.Fields = append(into.Fields, value.Field{Key: step, Pos: field.Pos, Value: &value.Node{Kind: value.Map, Pos: field.Pos}})
			}
			into = into.Fields[slices.IndexFunc(into.Fields, func(f value.Field) bool { return f.Key == step && f.Value.Is(value.Map) })].Value
		}
		field.Key = steps[len(steps)-1]
		into.Fields = append(into.Fields, field)
	}
}
