package yaml

import (
	"fmt"
	"slices"
	"testing"

	"gasctl/diag"
)

var outlines = map[string]string{
	"effects:\n  Burn: {damage: 1}\n  # note\n\n  火球:\n    damage: 2\ncurves: # none\nunits:\n   Mage:": "[effects.Burn@2:3 effects.火球@5:3 units.Mage@9:4]",
	"\ufeffeffects:\r\n  A:\r\n    text: |\r\n      B: 1\r\n":                                           "[effects.A@2:3]",

	"effects: {Burn: {}}":                "",
	"effects:\n  {Burn: {}}":             "",
	"effects:\n  \"Burn\": {}":           "",
	"effects:\n  <<: *others":            "",
	"effects:\n  Burn:{}":                "",
	"effects:\n    A: {}\n  B: {}":       "",
	"effects:\n\tA: {}":                  "",
	"effects:\n  A: {}\n---\nunits:":     "",
	"  effects:\n    A: {}":              "",
	"effects:\n  A: {}\u2028  Other: {}": "",
}

func TestOutline(t *testing.T) {
	for text, want := range outlines {
		entries, ok := Outline("a.yaml", []byte(text))
		var names []string
		for _, e := range entries {
			names = append(names, fmt.Sprintf("%s.%s@%d:%d", e.Parent, e.Key, e.Pos.Line, e.Pos.Column))
		}
		if ok != (want != "") || ok && fmt.Sprint(names) != want {
			t.Errorf("%q gives %v, %v; want %q", text, names, ok, want)
		}
	}
}

// FuzzOutline checks that an outline has every key that parsing finds.
func FuzzOutline(f *testing.F) {
	for text := range outlines {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var report diag.List
		entries, ok := Outline("a.yaml", []byte(text))
		file := Read("a.yaml", []byte(text), &report)
		if !ok || report.HasErrors() {
			return
		}
		for _, document := range file.Documents {
			for _, parent := range document.Fields {
				for _, key := range parent.Value.Keys() {
					if !slices.ContainsFunc(entries, func(e Entry) bool { return e.Parent == parent.Key && e.Key == key }) {
						t.Errorf("the outline lacks %s.%s", parent.Key, key)
					}
				}
			}
		}
	})
}
