package loader

import (
	"strings"
	"testing"
)

// instructions gives the advice for PATH=VALUE as text, with its code in brackets.
func instructions(p *Project, set string) string {
	path, text, _ := strings.Cut(set, "=")
	advice := p.Advise(Override{"--set", path, text})
	var lines []string
	for _, edit := range advice.Edits {
		parts := edit.Instruction()
		for i := 1; i < len(parts); i += 2 {
			parts[i] = "‹" + parts[i] + "›"
		}
		lines = append(lines, strings.Join(parts, ""))
	}
	return strings.Join(append(lines, advice.Notes...), " | ")
}

func TestAdviceNamesThePlaceAndTheWholeText(t *testing.T) {
	const settings = `items: {Axe: {size: 2x3}}
loot: {L: {entries: [{item: Axe, rarity: Rare}]}}
effects:
  Base:
    damage: |
      a = 2
      a * 3
  Heir:
    extends: Base
  Flow: {extends: Base}
tables:
  T: {key: id, columns: {id: int, blank: {type: int, default: 1}, absent: {type: int, default: 2}, fixed: int, odds: {type: float, scale: 10000}}}
sheets:
  - {file: data/T.csv, set: {fixed: 7}}
  - {file: data/units.xlsx, set: {Attack: "{a} * 10 + {b}"}, words: {Armor: {"9": 1}}}
attributes: {Attack: {}, Armor: {}}
`
	p, faults, _ := loadSheets(sheetProject(t, settings, "T.csv", "id,blank,odds\n5,,2500",
		"units.xlsx", "[units]\nname | a | b | Armor\nU | 1 | 2 | 3", "curves.csv", "level,C\n1,5\n2,"))
	if faults != "" {
		t.Fatal(faults)
	}
	for set, want := range map[string]string{
		"items.Axe.size.width=4":           "at ‹gasctl.yaml:2:21›, replace ‹2x3› with ‹4x3›",
		"loot.L.entries.1.rarity.Rare=2":   "at ‹gasctl.yaml:3:42›, replace ‹Rare› with ‹{Rare: 2}›",
		`effects.Base.damage="a = 5\na*3"`: "at ‹gasctl.yaml:6:13›, replace ‹|\n      a = 2\n      a * 3› with ‹|\n      a = 5\n      a*3›",
		"effects.Heir.damage=4":            "below line 10 of ‹gasctl.yaml›, add the line ‹    damage: 4› | The value is inherited through Base",
		"effects.Flow.heal=min(1, 2)":      `at ‹gasctl.yaml:11:10›, after ‹Flow: {›, insert ‹heal: "min(1, 2)", ›`,
		"T.5.blank=4":                      "write ‹4› in the cell ‹data/T.csv:2:B2›",
		"T.5.odds=30%":                     "write ‹3000› in the cell ‹data/T.csv:2:C2›",
		"T.5.absent=4":                     "add a column with the header ‹absent› to ‹data/T.csv›, and in its row 2 write ‹4›",
		"T.5.fixed=4":                      "The value comes from `set` at gasctl.yaml:15:37",
		"units.U.stats.Attack=1 * 10 + 5":  "write ‹5› in the cell ‹data/units.xlsx[units]C2›",
		"units.U.stats.Attack=1 * 11 + 2":  `The value is made by "{a} * 10 + {b}" in ` + "`set`",
		"units.U.stats.Armor=9":            "The value cannot be written in data/units.xlsx[units]D2: its column's `words`",
		"units.U.stats.Armor=-1 * level":   "write ‹-1 * level› in the cell ‹data/units.xlsx[units]D2› | Type '",
		"curves.C.keys.1=6":                "write ‹6› in the cell ‹data/curves.csv:2:B2›",
		"curves.C.keys.2=6":                "No cell of data/curves.csv holds this value yet",
	} {
		if got := instructions(p, set); !strings.HasPrefix(got, want) {
			t.Errorf("%s:\n got %s\nwant %s", set, got, want)
		}
	}
}
