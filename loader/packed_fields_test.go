package loader_test

import (
	"testing"
	"testing/fstest"

	"gasctl/diag"
	"gasctl/loader"
)

func TestAdviceForPackedFields(t *testing.T) {
	for scale, want := range map[string]string{"": "0.25_Burn", ", scale: {effects.chance: 100}": ""} {
		var faults diag.List
		values := loader.Read(fstest.MapFS{
			"gasctl.yaml": {Data: []byte("gasctl: 1\neffects: {Burn: {}}\n" +
				"sheets: [{file: data/abilities.csv, sep: {effects: ['|', _]}, fields: {effects: [chance, effect]}" + scale + "}]\n")},
			"data/abilities.csv": {Data: []byte("name,effects\nBolt,1_Burn\n")},
		}, &faults).Resolve(nil, &faults)
		got := ""
		for _, edit := range values.Advise(loader.Override{Flag: "--set", Path: "abilities.Bolt.effects.1.chance", Value: "0.25"}).Edits {
			got += edit.New
		}
		if got != want || len(faults.Sorted()) > 0 {
			t.Errorf("with %q, the cell should get %q, not %q: %v", scale, want, got, faults.Sorted())
		}
	}
}
