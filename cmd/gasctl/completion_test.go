package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

const completedGame = `gasctl: 1
slots: {weapon: 1}
attributes: {Attack: {}, Armor: {}}
curves: {Ease: {keys: {0.5: 1}}}
magnitudes: {Swing: 1d6}
effects: {Burn: {duration: 1, modifiers: [{attribute: Armor, magnitude: 1}]}}
abilities: {Bolt: {effects: [Burn]}}
units: {Base: {template: true, stats: {Attack: 1}}, Mage: {extends: Base}, 法师: {}, Old: {disabled: true}}
items: {Staff: {}}
rarities: {Rare: {}}
containers: {Bag: {size: 2x2}}
loot: {Chest: {always: [Staff]}}
scenarios: {Duel: {attackers: [Mage], defenders: [Mage]}}
targets: {Fair: {unit: Mage, expect: {Attack: 1..2}}}
tables: {Quests: {key: id, columns: {id: int, gold: int}, rows: [{id: 7, gold: 1}]}}
`

func TestCompletionKnowsTheProjectsNames(t *testing.T) {
	root := t.TempDir()
	writeSource(t, filepath.Join(root, "game", "gasctl.yaml"), completedGame)
	if done := call(t, root, "build", "game"); done.status != exitFine {
		t.Fatal(done)
	}
	writeSource(t, filepath.Join(root, "game", "data", "faults.yaml"), `units: {"a $(b)": {stats: {Atack: 1}}}`)
	writeSource(t, filepath.Join(root, "game", "data", "broken.yaml"), "effects: [")
	const files, folders, more = 0, cobra.ShellCompDirectiveFilterDirs, noFiles | cobra.ShellCompDirectiveNoSpace
	for _, test := range []struct {
		line, want string
		shell      cobra.ShellCompDirective
	}{
		{"simulate fight ''", "Duel Mage 法师", noFiles},
		{"simulate fight Mage m", "Mage", noFiles},
		{"simulate fight Mage 法", "法师", noFiles},
		{"simulate fight Mage Mage ''", "", noFiles},
		{"simulate levels Mage Mage Mage@6+", "Mage@6+Bolt Mage@6+Burn Mage@6+Staff", noFiles},
		{"simulate damage Mage ''", "Bolt Burn", noFiles},
		{"simulate curve ''", "Ease", noFiles},
		{"simulate loot ''", "Chest", noFiles},
		{"simulate loot Chest --into ''", "Bag", noFiles},
		{"simulate affixes Staff --rarity ''", "Rare", noFiles},
		{"simulate affixes Staff ''", "", noFiles},
		{"simulate inventory Bag S", "Staff", noFiles},
		{"simulate inventory Bag Staff Staff/", "Staff/Rare", noFiles},
		{"simulate inventory Bag unequip=", "unequip=weapon", noFiles},
		{"simulate weights Duel --step Attack=1,Ar", "Attack=1,Armor=", more},
		{"explain Mage ''", "Armor Attack", noFiles},
		{"eval ''", "Swing", noFiles},
		{"eval 1 --target M", "Mage", noFiles},
		{"eval 1 --runs ''", "", noFiles},
		{"show Q", "Quests", noFiles},
		{"show un", "units", noFiles},
		{"show --set u", "units.", more},
		{"show --set units.M", "units.Mage.", more},
		{"show --set units.Mage.stats.", "units.Mage.stats.Attack=", more},
		{"show --set effects.Burn.modifiers.1.m", "effects.Burn.modifiers.1.magnitude=", more},
		{"show --set curves.Ease.keys.", `curves.Ease.keys."0.5".`, more},
		{"show --set Quests.7.", "Quests.7.gold=", more},
		{"show --set units.Nobody.x.", "", noFiles},
		{"show --set ..", "", noFiles},
		{"validate --format s", "sarif", noFiles},
		{"show --format s", "", noFiles},
		{"init --template ''", "arpg moba squad", noFiles},
		{"gen --lang g", "go", noFiles},
		{"test ''", "Fair", noFiles},
		{"completion p", "powershell", noFiles},
		{"build ''", "", folders},
		{"show -o ''", "", files},
		{"explain -C . ''", "", noFiles},
		{"explain -C missing ''", "", noFiles},
		{"explain -C . --bundle game/build/game.gasb ''", "Mage 法师", noFiles},
		{"show -C . --bundle game/build/game.gasb Q", "Quests", noFiles},
	} {
		done := call(t, root, split(t, "__completeNoDesc -C game "+test.line)...)
		want := strings.TrimSpace(fmt.Sprintf("%s :%d", test.want, test.shell))
		if got := strings.Join(strings.Fields(done.stdout), " "); got != want {
			t.Errorf("%s offers %q, not %q", test.line, got, want)
		}
	}
}

func TestEveryPlaceholderOfAnArgumentIsCompleted(t *testing.T) {
	for _, cmd := range allCommands(newRoot(new(app))) {
		for given := range 4 {
			for _, placeholder := range placeholdersAt(cmd.Use, given) {
				if _, known := candidatesFor(cmd, cmd.Name(), placeholder); !known && cmd.Name() != "help" && placeholder != strings.ToLower(placeholder) {
					t.Errorf("candidatesFor does not know the %s of %s", placeholder, cmd.CommandPath())
				}
			}
		}
	}
}

func TestEachShellHasAScript(t *testing.T) {
	for _, shell := range shells {
		if done := call(t, ".", "completion", shell); !strings.Contains(done.stdout, shell+" completion") {
			t.Errorf("%s: %v", shell, done)
		}
	}
	if done := call(t, ".", "completion", "bsah"); done.status != exitCall || !slices.Contains(strings.Fields(done.stderr), `"bash"?`) {
		t.Error(done)
	}
}
