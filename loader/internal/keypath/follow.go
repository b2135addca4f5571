package keypath

import (
	"strconv"

	"gasctl/diag"
	"gasctl/loader/internal/decode"
	"gasctl/loader/value"
	"gasctl/schema"
)

// Follow returns the value at some steps below n, which is written at pos in the asset named owner.
// If there is none, it returns the last position that it reached, and the fault.
func Follow(n *value.Node, pos diag.Pos, t *schema.Type, steps []Step, owner string) (*value.Node, diag.Pos, *diag.Diagnostic) {
	var report diag.List
	d := decode.New(&report)
	d.Owner = owner
	var s decode.Subject
	for len(steps) > 0 {
		step, next := steps[0], (*value.Node)(nil)
		if t.Form == schema.List {
			if i, ok := step.index(len(n.Items)); ok {
				next, s.Entry = n.Items[i], i+1
			} else {
				noSuchEntry(d, step, len(n.Items), s)
			}
			t, steps = t.Element, steps[1:]
		} else {
			var key string
			if key, t, steps = entryAt(d, t, steps, s); t != nil && n.Get(key) == nil {
				d.Fail(diag.New(diag.Pos{}, diag.UnknownName, "there is no %q in %s", key, d.Describe(s)).Suggesting(key, n.Keys()))
			}
			next, s = n.Get(key), decode.Subject{Name: key}
		}
		if d.Faulty {
			return nil, pos, &report.Sorted()[0]
		}
		n, pos = next, next.Pos
	}
	if field := numberField(t); field != nil && n.Get(field.Name) != nil {
		n = n.Get(field.Name)
		pos = n.Pos
	}
	return n, pos, nil
}

// entryAt resolves the first steps as a key of a record or a map. It returns the key in its standard spelling, the
// type of its value, and the remaining steps. If the key is not valid, it reports that and returns a nil type.
func entryAt(d *decode.Decoder, t *schema.Type, steps []Step, s decode.Subject) (key string, inner *schema.Type, rest []Step) {
	switch {
	case t.Form == schema.Map:
		if takesDots(t, steps) {
			steps = Join(steps, dottedSteps(t, steps))
		}
		if key, ok := d.Key(steps[0].Text, steps[0].Pos, t.Key, s); ok {
			return key, t.Element, steps[1:]
		}
	case t.Fields == nil:
		d.Fail(diag.New(steps[0].Pos, diag.UnknownField, "%s is a single value, and has no %q in it", d.Describe(s), steps[0].Text))
	case t.Field(steps[0].Text) == nil:
		d.UnknownField(steps[0].Text, steps[0].Pos, t, s)
	default:
		field := t.Field(steps[0].Text)
		return field.Name, field.Type, steps[1:]
	}
	return "", nil, nil
}

// takesDots reports whether several steps make up one key of a Map: a tag such as State.Stunned, or a number such
// as 0.5 whose quotes the shell has removed.
func takesDots(t *schema.Type, steps []Step) bool {
	if len(steps) < 2 {
		return false
	}
	_, err := strconv.ParseUint(steps[1].Text, 10, 64)
	return t.Key.Form == schema.Number && err == nil || t.Key.Form == schema.Text && t.Element.Form == schema.Text ||
		t.Key.Refers == schema.Tags
}

func dottedSteps(t *schema.Type, steps []Step) int {
	if t.Key.Form == schema.Number {
		return 2
	}
	return len(steps)
}

// numberField returns the field of a Record that a path to the record means, if its short form is a number. A path
// to a curve's key means the key's `value`.
func numberField(t *schema.Type) *schema.Field {
	if t.Form != schema.Record || t.Short == "" {
		return nil
	}
	if field := t.Field(t.Short); field.Type.Form == schema.Number || field.Type.Form == schema.Formula {
		return field
	}
	return nil
}

func noSuchEntry(d *decode.Decoder, step Step, length int, s decode.Subject) {
	d.Fail(diag.New(step.Pos, diag.OutOfRange, "%s is a list of length %d, so it has no entry %q", d.Describe(s), length, step.Text).
		WithHelp("the entries of a list are numbered from 1"))
}
