package gas_test

import (
	"fmt"
	"regexp"
	"strings"
)

// withMechanics gives every third game charges, shared cooldowns, typed shields, strongest copies,
// carry-over, several stacks at once, and abilities in its loadouts.
func (g generator) withMechanics(text string, seed uint64) string {
	if seed%3 != 2 {
		return text
	}
	edit := func(pattern string, change func(found string) string) {
		text = regexp.MustCompile(pattern).ReplaceAllStringFunc(text, change)
	}
	edit(`(?m)^  A\d: \{`, func(start string) string {
		return start + g.some(2, "charges: "+g.one("1", "2", "3"), "shared_cooldowns: {"+g.one("G: 0.4", "G: 1, H: 2", "H: 9 / source.Power", "G: 0")+"}")
	})
	edit(`source\.Mana > 50|rank > 1|source\.level > 1`, func(plain string) string { return g.one(plain, "charges(A0) > 1", "charges(A1) == 0") })
	var stacking []string
	edit(`(?m)^  E\d: \{.*$`, func(line string) string {
		name, fields, _ := strings.Cut(line, ": {")
		has := func(part string) bool { return strings.Contains(fields, part) }
		more := ""
		if has("stacking") {
			if stacking = append(stacking, strings.TrimSpace(name)); !has("infinite") && !has("duration: keep") && !has("duration: extend") {
				fields = strings.Replace(fields, "stacking: {", "stacking: {"+g.some(2, "carry_over: 30%"), 1)
			}
		}
		for _, field := range []struct {
			fits bool
			text string
		}{
			{has("duration") && !has("by: target}"), "strongest: " + g.one("1", "1d3", "source.Power", "stacks")},
			{!has("duration"), "set: {Power: 12}"},
			{has("removes"), "removes_own: true"},
			{has("absorb"), "absorb_types: [magic]"},
			{has("damage:"), "damage_type: magic"},
		} {
			if field.fits {
				more += g.some(2, field.text)
			}
		}
		return name + ": {" + more + fields
	})
	for _, name := range stacking {
		edit(`effect: `+name+`\b`, func(plain string) string { return g.some(2, "stacks: "+g.one("2", "-1", "1d4 - 2")) + plain })
	}
	text = strings.Replace(text, "[U+Staff,", fmt.Sprintf("[U+Staff+A5@%d,", 1+g.IntN(3)), 1)
	return strings.Replace(text, "total_xp: XP", "total_xp: XP, points_per_level: level - 1", 1) + "damage_types: {magic: {}}\n"
}
