package codegen

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"gasctl/model"
)

// typedAnswers is what internal/testkit/testgame/typed.yaml says, in the order in which the probes read it.
var typedAnswers = map[string]string{
	// For each skill: its element and whether that is known, its moves, whether they are known, and whether they have Land.
	"words": "4 1 5 1 1 1 1 2 1 0",
	// For each action: whether its case is known, its delay, and its own fields; -1 for Wait.
	"actions": "1 0 7 2 1 0.5 30 1 3 -1 1 1 9",
	// Each element with its value twice, and then whether an absent key is found.
	"resist": "-3 2 2 1 0.25 0.25 4 -0.5 -0.5 0",
	// The ids in depth-first order, and after a leaf's, 100 times its element.
	"trees": "1 -300 2 3 4 100 5 6 7 400",
	// The last number is the first 31 bits of the xxHash64 of Attack. Games save it, so it must never change.
	"rest": "2 500 1 1 -2 1 2 0 -1 3 1804154949 -1 8 0 3 12 60 1 2 3 23 31 42 51 233671180",
}

// clashingAttributes have the same first 31 bits of their xxHash64.
var clashingAttributes = []string{"\nattributes:\n", "\nattributes:\n  Stat28354: {}\n  Stat78613: {}\n"}

// askAboutHotFixes gives the code bundles with additions. It lists the answers that differ.
func (s *script) askAboutHotFixes() {
	s.inGo = true
	for _, fix := range []struct {
		edit    []string
		answers map[string]string
	}{
		{},
		{edit: []string{"      grid: {", "      icon: {type: string, optional: true}\n      grid: {"}},
		{edit: []string{"{skill: {type: ref", "{bound: {type: Step, optional: true}, skill: {type: ref"}},
		{edit: []string{"{amount: int}", "{pierce: {type: int, list: 2}, amount: int}", "Wait: {}", "Wait: {columns: {why: {type: string, optional: true}}}"}},
		{edit: []string{"{element: Element}}", "{weight: {type: int, optional: true}, element: Element}}"}},
		// A new word keeps its number.
		{
			[]string{"Void: -3}", "Void: -3, Ice: 9}", "{id: 2, element: Fire", "{id: 2, element: Ice", "Water: -0.5}", "Water: -0.5, Ice: 8}"},
			map[string]string{"words": "4 1 5 1 1 9 0 2 1 0", "resist": "-3 2 2 1 0.25 0.25 4 -0.5 -0.5 9 8 8 0"},
		},
		// Ice takes the number of Fire, which keeps its old constant. Ice, the third word, gets the lowest number plus 2.
		{
			[]string{"Fire: 1,", "Ice: 1, Fire: 5,", "{id: 2, element: Fire", "{id: 2, element: Ice", "Fire: 0.25, Water: -0.5}", "Water: -0.5, Fire: 0.25}"},
			map[string]string{"words": "4 1 5 1 1 -2147483646 0 2 1 0", "resist": "-3 2 2 4 -0.5 -0.5 1 0.25 0.25 0"},
		},
		{
			[]string{"Anywhere: 7}", "Space: 8, Anywhere: 15}", "moves: [Sea]", "moves: [Sea, Space]"},
			map[string]string{"words": "4 1 5 1 1 1 1 10 0 0"},
		},
		// Space takes the bit of Land, and must not be read as it.
		{
			[]string{"Land: 1, Sea: 2, Air: 4, Anywhere: 7}", "Space: 1, Land: 2, Sea: 4, Air: 8}", "moves: [Sea]", "moves: [Space, Sea]"},
			map[string]string{"words": "4 1 5 1 1 1 1 2 0 0"},
		},
		// A new case takes the place of Damage. What all cases share can still be read.
		{
			[]string{"      Damage:", "      Heal: {columns: {amount: int}}\n      Damage:", "{type: Damage, delay: 1,", "{type: Heal, delay: 1,"},
			map[string]string{"actions": "1 0 7 2 1 0.5 30 1 3 -1 0 1"},
		},
		{[]string{"      Wait: {}\n", "", ", {type: Wait, delay: 3}", ""}, map[string]string{"actions": "1 0 7 2 1 0.5 30 1 1 9"}},
		// A type may be renamed, and a tree may be deeper than it was.
		{
			[]string{"Node", "Behaviour", "{type: Leaf, id: 7, element: Water}", "{type: Each, id: 7, children: [{type: Each, id: 8, otherwise: {type: Leaf, id: 9, element: None}}]}"},
			map[string]string{"trees": "1 -300 2 3 4 100 5 6 7 8 9 0"},
		},
	} {
		s.openLater(edited(s, fix.edit...))
		answers := maps.Clone(typedAnswers)
		maps.Copy(answers, fix.answers)
		for _, part := range slices.Sorted(maps.Keys(answers)) {
			s.wantText(answers[part], "typed", part)
		}
	}

	s.refuseLater("Skills.resist.key", "map: Element}", "map: string}", "{Void: 2, Fire: 0.25, Water: -0.5}", "{a: 1}")
	s.refuseLater("Skills.grid", "{type: int, list: 2}", "{type: int, list: true}", "[[1, 2], [], [3]]", "[1]")
	s.refuseLater("Skills.grid.item", "{type: int, list: 2}", "{type: float, list: 2}")
	s.refuseLater("Skills.prizes.times", "times: int", "times: float")
	s.refuseLater("Skills.actions.Buff.turns", "turns", "rounds")
	s.refuseLater("Skills.moves", "moves: Terrain", "moves: {type: Terrain, optional: true}")
	s.refuseLater("Rules.steps.n", "{n: int, next", "{n: float, next")
	s.refuseLater("Rules", "single: true", "key: max_level")
	s.refuseLater("Trees.Leaf.element Trees.Each.children.Leaf.element", "{element: Element}}", "{element: string}}")
	s.refuseLater("attributes.Stat78613", clashingAttributes...)
}

// openLater opens a bundle that the awkward game's code must take, as BreakingChanges must say too.
func (s *script) openLater(game *model.Game) {
	s.Helper()
	s.wantBreaking("", game)
	s.open(game)
}

// refuseLater wants an edit to be refused by the awkward game's code, and listed by BreakingChanges under some paths.
func (s *script) refuseLater(paths string, edit ...string) {
	s.Helper()
	game := edited(s, edit...)
	s.wantBreaking(paths, game)
	s.wantText("Mismatch", "open", s.code, s.save(s.encode(game)))
}

func (s *script) wantBreaking(paths string, game *model.Game) {
	s.Helper()
	changes := BreakingChanges(edited(s), game)
	var got []string
	for _, change := range changes {
		got = append(got, change.Path)
	}
	if strings.Join(got, " ") != paths {
		s.Errorf("the breaking changes are %v, want %q", changes, paths)
	}
}

func TestConstantsThatClashAreAnError(t *testing.T) {
	_, err := languageOf("csharp").Files(edited(t, clashingAttributes...), "X")
	if err == nil || !strings.Contains(err.Error(), "Stat28354") || !strings.Contains(err.Error(), "Stat78613") {
		t.Errorf("got %v", err)
	}
}
