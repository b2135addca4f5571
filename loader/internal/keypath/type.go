package keypath

import (
	"gasctl/diag"
	"gasctl/loader/internal/decode"
	"gasctl/schema"
)

// TypeAt returns the type of the value that Follow would find at some steps, whether or not one is written
// there. It is nil if the type has no such place.
func TypeAt(t *schema.Type, steps []Step) *schema.Type {
	d := decode.New(new(diag.List))
	for len(steps) > 0 && t != nil {
		if t.Form == schema.List {
			t, steps = t.Element, steps[1:]
		} else {
			_, t, steps = entryAt(d, t, steps, decode.Subject{})
		}
	}
	if t != nil && numberField(t) != nil {
		return numberField(t).Type
	}
	return t
}
