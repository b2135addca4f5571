package bundle

import (
	"testing"

	"gasctl/model"
	"gasctl/model/formula"
)

func TestAPathInAFormulaNeedsFormat2(t *testing.T) {
	for path, want := range map[string]bool{"gold": false, "cost.len()": true} {
		text := formula.Node{Op: formula.OpText, Type: formula.Text, Text: "a.b"}
		game := &model.Game{Formulas: []formula.Formula{{Nodes: []formula.Node{text, {Op: formula.OpLookup, Text: path}}}}}
		if got := hasPaths(tablesOf(game)); got != want {
			t.Errorf("%s: got %v, want %v", path, got, want)
		}
	}
}
