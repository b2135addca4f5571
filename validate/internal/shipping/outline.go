package shipping

import (
	"slices"

	"gasctl/diag"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/validate/internal/compile"
)

// Outline is Compile for only the settings, tags, attributes, magnitudes and tables. Those are what generated code
// declares. It is quick, but its game cannot be played or encoded.
func Outline(p *compile.Program, group compile.Group) Shipment {
	var report diag.List
	assets := slices.Concat(p.Definitions[schema.Tags], p.Definitions[schema.Magnitudes], p.Definitions[schema.Tables])
	g := p.PartOfSubset(group, newSelection(p, group).leaveOut(), assets, &report)
	return Shipment{Errors: errorsIn(&report), Game: &model.Game{
		Settings: g.Settings, Group: g.Group, Tags: g.Tags, Attributes: g.Attributes, Magnitudes: g.Magnitudes, Tables: g.Tables,
	}}
}
