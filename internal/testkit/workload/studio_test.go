package workload

import (
	"testing"

	"gasctl/internal/project"
)

func TestStudioIsValid(t *testing.T) {
	p, found := project.ReadFS(must(Studio(0.01))).Check(nil)
	if len(found) > 0 {
		t.Fatal(found)
	}
	if g := p.Game; len(g.Units) != 4 || len(g.Tables) != 5 || g.Tables[4].Len() != 600 || g.MaxLevel(0) != 100 {
		t.Errorf("it has %d units of %d levels, and %d tables", len(g.Units), g.MaxLevel(0), len(g.Tables))
	}
}
