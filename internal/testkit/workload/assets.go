// Package workload makes large projects in memory, for benchmarks. The same arguments give the same files.
package workload

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing/fstest"
)

const assetSettings = `gasctl: 1
attributes:
  MaxHealth: {}
  Health: {pool: MaxHealth}
  Attack: {}
  Armor: {}
damage_types:
  physical:
    formula: amount * 100 / (100 + target.Armor)
profiles:
  Hero: {max_level: 20}
`

const skillEffects = `  %[1]sHit:
    damage: %[1]s(rank) + %[2]d%% * source.Attack
    damage_type: physical
    then:
      - {effect: %[1]sBuff, to: self, chance: %[3]d%%}
  %[1]sBuff:
    duration: %[4]d
    stacking: {by: target, limit: %[5]d}
    modifiers:
      - {attribute: Attack, op: percent, magnitude: %[6]d%%}
`

const heroUnit = `units:
  Hero%d:
    profile: Hero
    stats: {MaxHealth: %d, Attack: %d, Armor: %d}
    growth: {MaxHealth: 90, Attack: 3, Armor: 4}
    abilities: [%s]
`

// Assets returns a project of so many effects in YAML. Each file is a hero with ten abilities, and
// each of those has a curve and two effects.
func Assets(effects int) fstest.MapFS {
	random := rand.New(rand.NewPCG(1, 1))
	between := func(low, high int) int { return low + random.IntN(high-low+1) }
	files := fstest.MapFS{"gasctl.yaml": {Data: []byte(assetSettings)}}
	for hero := range effects / 20 {
		kit := make([]string, 10)
		for skill := range kit {
			kit[skill] = fmt.Sprintf("H%dS%d", hero, skill)
		}
		text := bytes.NewBufferString("curves:\n")
		for _, skill := range kit {
			fmt.Fprintf(text, "  %s: {keys: {1: %d, 5: %d}}\n", skill, between(10, 90), between(100, 400))
		}
		text.WriteString("effects:\n")
		for _, skill := range kit {
			fmt.Fprintf(text, skillEffects, skill, between(20, 150), between(5, 50), between(2, 12), between(1, 5), between(2, 20))
		}
		text.WriteString("abilities:\n")
		for _, skill := range kit {
			fmt.Fprintf(text, "  %s: {cooldown: %d, effects: [%[1]sHit]}\n", skill, between(1, 20))
		}
		fmt.Fprintf(text, heroUnit, hero, between(4000, 7000), between(40, 70), between(20, 40), strings.Join(kit, ", "))
		files[fmt.Sprintf("data/hero%d.yaml", hero)] = &fstest.MapFile{Data: text.Bytes()}
	}
	return files
}
