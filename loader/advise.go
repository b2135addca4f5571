package loader

import (
	"fmt"
	"slices"

	"gasctl/diag"
	"gasctl/loader/internal/decode"
	"gasctl/loader/internal/keypath"
	"gasctl/loader/writeback"
	"gasctl/loader/yaml"
	"gasctl/schema"
)

// Advise says how to write the value of an override into the files. The advice is empty for the value
// null, and for a path that leads nowhere. It does not check that the project accepts the value.
func (p *Project) Advise(o Override) (advice writeback.Advice) {
	var faults diag.List
	steps, root, fault := parseRooted(o.Path, diag.Pos{}, p.Tables)
	e := keypath.Editor{Decoder: decode.New(&faults), Raw: yaml.ReadValue(o.Value, diag.InText(o.Flag, o.Value), &faults)}
	switch {
	case fault != nil || len(faults.Sorted()) > 0 || e.Raw.IsNullOrBlank():
	case root.isTable:
		if edit, ok := p.Tables.Edit(keypath.Texts(steps), e.Raw); ok {
			return writeback.ForRow(edit, p.sources.sheets.Conversions)
		}
	case root.kind != "":
		return p.adviseAsset(root.kind, steps[1:], &e)
	default:
		if edited := e.Edit(p.Settings, nil, schema.Settings(), steps, decode.Subject{}); !e.Faulty {
			return writeback.ForSettings(p.Settings, edited)
		}
	}
	return advice
}

func (p *Project) adviseAsset(kind schema.Kind, steps []keypath.Step, e *keypath.Editor) writeback.Advice {
	set, t := p.sources.kinds[kind], schema.Of(kind)
	i, rest, found := assetAt(set.declared, steps)
	if !found {
		return writeback.Advice{}
	}
	asset := set.declared[i]
	edited := e.Edit(asset.Value, set.inherited(asset), t, rest, decode.Subject{})
	if e.Faulty {
		return writeback.Advice{}
	}
	advice, adds := writeback.ForAsset(asset.Pos, asset.Value, edited, t, p.sources.sheets.Conversions)
	for _, parent := range slices.Backward(set.extended[asset].parents) {
		if parent == nil || !adds {
			break
		}
		if inherited, _, _ := keypath.Follow(parent.Value, parent.Pos, t, rest, ""); inherited != nil {
			advice.Notes = append(advice.Notes, fmt.Sprintf("The value is inherited through %s, and this changes %s alone. "+
				"To change every asset that inherits it, edit %s instead.", parent.Name, asset.Name, inherited.Pos))
			break
		}
	}
	return advice
}
