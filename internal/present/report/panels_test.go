package report

import (
	"html"
	"strings"
	"testing"
	"testing/fstest"
)

func TestSearchesAndActivitiesHavePanels(t *testing.T) {
	r := reportOf(t, fstest.MapFS{"gasctl.yaml": {Data: []byte(`gasctl: 1
slots: {ring: 1}
attributes: {MaxHealth: {default: 100}, Health: {pool: MaxHealth}, Attack: {}}
effects: {Hit: {damage: source.Attack}}
abilities: {Attack: {cooldown: 1, effects: [Hit]}}
units:
  Hunter: {abilities: [Attack], stats: {Attack: 30}}
  Mage: {abilities: [Attack], stats: {Attack: 20}}
  Dummy: {immortal: true}
items: {Eye: {slot: ring, add: {Attack: 3}}, Fang: {slot: ring, add: {Attack: 4}}}
counters: {Gold: {}, Plus: {max: 5}, Stamina: {max: 100}}
loot: {Banner: {nothing: 99, entries: [{item: Fang, pity: {hard: 10}}]}}
activities:
  Pull: {cost: {Gold: 10}, loot: Banner}
  Enhance: {each: [Sword, Bow], cost: {Gold: 10}, gain: {Plus: "if(chance(50%), 1, 0)"}}
  Rest: {limit: 1, gain: {Stamina: 10}}
targets:
  Gear: {gear: Hunter, vs: [Dummy], duration: 9, error: 1%, where: {rank: 1}, expect: {value: {min: 1}}}
  Teams: {teams: 2, from: [Hunter, Mage, Dummy], vs: ["Dummy,Mage"], by: damage, top: 1, table: usage, expect: {share: {max: 1}}}
`)}})
	for path, wanted := range map[string][]string{
		"targets.Gear":       {"test Gear", "simulate gear Hunter --vs Dummy --duration 9 --error 0.01 --runs 200", "Hunter+Fang"},
		"targets.Teams":      {"simulate teams --pick 2 --vs Dummy,Mage --from Hunter,Mage,Dummy --by damage --top 1 --runs 200", "<svg"},
		"activities.Pull":    {`simulate until Pull "owned(Fang) >= 1"`, "Gold"},
		"activities.Enhance": {`simulate until Enhance.Sword "Plus >= 5"`},
	} {
		page, err := r.Study(t.Context(), Slot{Path: path}, nil, Quick)
		for _, want := range wanted {
			if err != nil || !strings.Contains(html.UnescapeString(string(page)), want) {
				t.Errorf("%s lacks %q: %v", path, want, err)
			}
		}
	}
	if r.Catalog.byPath["activities.Rest"].Studied {
		t.Error("an activity that is free has a panel")
	}
}
