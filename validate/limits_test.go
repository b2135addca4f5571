package validate_test

import (
	"fmt"
	"strings"
	"testing"

	"gasctl/bundle"
	"gasctl/diag"
)

// lines repeats a format for each number from 1 to n, which it is given with the number before.
func lines(n int, format string) string {
	var text strings.Builder
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&text, format+"\n", i, i-1)
	}
	return text.String()
}

func TestAProjectBuildsAtALimitAndIsRefusedPastIt(t *testing.T) {
	damage := func(formula string) string {
		return "attributes: {Health: {pool: Max}, Max: {default: 1}}\neffects: {E: {damage: \"" + formula + "\"}}\n"
	}
	for name, limit := range map[string]struct {
		most    int
		project func(n int) string
	}{
		"YAML nesting": {100, func(n int) string {
			return "effects: {E: {disabled: true, x: " + strings.Repeat("[", n-3) + strings.Repeat("]", n-3) + "}}"
		}},
		"formula nesting":     {200, func(n int) string { return damage(strings.Repeat("(", n) + "rank" + strings.Repeat(")", n)) }},
		"formula size":        {50_000, func(n int) string { return damage("rank" + strings.Repeat("+rank", n-1)) }},
		"chain of magnitudes": {1000, func(n int) string { return "magnitudes:\n  M0: rank\n" + lines(n-1, "  M%d: M%d") }},
		"terms":               {1_000_000, func(n int) string { return damage(fmt.Sprintf("sum(i, 1, %d, i)", n)) }},
		"dice":                {10_000, func(n int) string { return damage(fmt.Sprint(n, "d6")) }},
		"grid":                {256, func(n int) string { return fmt.Sprintf("containers: {C: {size: 256x%d}}", n) }},
		"levels":              {1_000_000, func(n int) string { return fmt.Sprintf("profiles: {P: {max_level: %d}}", n) }},
		"loot": {1_000_000, func(n int) string {
			return fmt.Sprintf("items: {I: {}}\nloot: {L: {entries: [I], picks: %d}}", n)
		}},
		"conditional tags": {64, func(n int) string {
			return "tags:\n" + lines(n, "  - T%[1]d") + "effects:\n  E:\n    tags_if:\n" + lines(n, "      T%[1]d: true")
		}},
		"keys that refer on": {100, func(n int) string {
			return "tables:\n  T0: {key: id, columns: {id: int}}\n" + lines(n, "  T%d: {key: id, columns: {id: {type: ref, to: T%d}}}")
		}},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := bundle.Encode(game(t, limit.project(limit.most))); err != nil {
				t.Error(err)
			}
			wantOneLimit(t, limit.project(limit.most+1))
		})
	}
}

// These take a second or so just below their limits.
func TestLargeInputIsRefused(t *testing.T) {
	for name, project := range map[string]string{
		"keys of a range":      "curves: {C: {formula: x, range: 1..1000001}}",
		"terms of a curve":     `curves: {C: {formula: "sum(i, 1, 1000000, x)", range: 1..1000000}}`,
		"chain of magnitudes":  "magnitudes:\n  M0: rank\n" + lines(1500, "  M%d: M%d"),
		"aliases that explode": "effects:\n  E:\n    disabled: true\n    a0: &a0 [x]\n" + lines(40, "    a%d: &a%[1]d [*a%[2]d, *a%[2]d]"),
	} {
		t.Run(name, func(t *testing.T) { wantOneLimit(t, project) })
	}
}

func wantOneLimit(t *testing.T, project string) {
	t.Helper()
	if _, found := check("gasctl: 1\n" + project); len(found) != 1 || found[0].Code != diag.Limit {
		t.Errorf("got %.300v, want one limit", found)
	}
}
