package validate

import (
	"cmp"
	"slices"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/schema"
)

// warnIdleTangents finds a curve that has tangents, and is linear only because it does not say how it runs.
func (c *compiler) warnIdleTangents() {
	for _, a := range c.assets[schema.Curves] {
		keys := a.get("keys").Entries()
		if a.get("interp") != nil || slices.ContainsFunc(keys, func(key value.Field) bool { return key.Value.Get("interp") != nil }) {
			continue
		}
		for _, key := range keys {
			if tangent := cmp.Or(key.Value.Get("in"), key.Value.Get("out")); tangent != nil {
				a.warn(diag.New(tangent.Pos, diag.Implausible, "the curve %q is linear, so its tangents do nothing", a.Name).WithHelp("write interp: cubic"))
				break
			}
		}
	}
}
