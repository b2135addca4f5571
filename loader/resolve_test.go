package loader

import (
	"slices"
	"strings"
	"testing"

	"gasctl/diag"
	"gasctl/schema"
)

const whatIfGame = `gasctl: 1
curves:
  Ease: {keys: {0.5: {value: 1, out: 2}}}
magnitudes:
  Regen: {attribute: A, title: t}
effects:
  Base:
    template: true
    let: {crit: 1}
    modifiers: [{attribute: A, magnitude: 1}]
  Rage: {extends: Base}
  Other: {extends: Base, damage: 1}
  Old: {disabled: true, damage: 5}
units:
  Mage: {stats: {Attack: 52}}
  Knight: {}
  Squire: {extends: Knight}
items:
  Sword: {size: 1x3}
tables:
  Quests: {key: id, columns: {id: int, level: int}, rows: [{id: 1001, level: 3}]}
`

func TestOverrides(t *testing.T) {
	for _, c := range []struct{ set, path, want string }{
		{"units.Mage.stats.Attack=60", "units.Mage.stats", "{Attack:60}"},
		{"Units.Mage.Stats.Armor=max(1, level)", "units.Mage.stats", "{Attack:52 Armor:max(1, level)}"},
		{"units.Mage.stats.Attack=null", "units.Mage.stats", "{}"},
		{"units.Knight.growth.Attack=10%", "units.Squire.growth", "{Attack:0.1}"},
		{"units.Mage.tags=[A, B]", "units.Mage.tags.2", "B"},
		{"units.Mage.learn.1=Nova", "units.Mage.learn", "[Nova]"},
		{"effects.Rage.modifiers.1.magnitude=2", "effects.Rage.modifiers", "[{attribute:A magnitude:2}]"},
		{"effects.Rage.modifiers.1.magnitude=2", "effects.Other.modifiers", "[{attribute:A magnitude:1}]"},
		{"effects.Base.modifiers.1.magnitude=2", "effects.Other.modifiers.1.magnitude", "2"},
		{"effects.Rage.tags_if.Hit.Crit=crit", "effects.Rage.tags_if", "{Hit.Crit:crit}"},
		{"effects.Old.disabled=false", "effects.Old.damage", "5"},
		{`curves.Ease.keys."0.50"=3`, "curves.Ease.keys", "{0.5:{value:3 out:2}}"},
		{"curves.Ease.keys.0.5.value=3", `curves.Ease.keys."0.5"`, "3"},
		{"magnitudes.Regen=5", "magnitudes.Regen.title", "t"},
		{"magnitudes.Regen.coefficient=2", "magnitudes.Regen", "{attribute:A title:t coefficient:2}"},
		{"items.Sword.size.width=2", "items.Sword.size", "{width:2 height:3}"},
		{"slots.ring=2", "slots", "{ring:2}"},
		{"Quests.1001.level=4", "Quests.1001.level", "4"},
	} {
		project, faults := resolved(folderOf(whatIfGame), c.set)
		if got := outlineAt(project, c.path); got != c.want || len(faults) > 0 {
			t.Errorf("%s: %s is %s, want %s\n%v", c.set, c.path, got, c.want, faults)
		}
	}
}

func TestFaultyOverrides(t *testing.T) {
	for _, c := range []struct{ set, want, says string }{
		{"unit.Mage.stats.Attack=1", "1 unknown-name", `"units"`},
		{"units.Mgae.stats.Attack=1", "7 unknown-name", `"Mage"`},
		{"units.Mage.stat.Attack=1", "12 unknown-field", `"stats"`},
		{"units.Mage.immortal=maybe", "21 wrong-type", "true or false"},
		{"units.Mage.immortal.x=1", "21 unknown-field", "single value"},
		{"units.Mage.stats.Attack=1,5", "25 ambiguous", "point"},
		{"units.Mage.stats.Attack=", "25 missing-field", "null"},
		{"units.Mage=5", "12 wrong-type", "map"},
		{"units=5", "1 missing-field", "name"},
		{"units..x=5", "7 syntax", "blank"},
		{"effects.Rage.modifiers.0.magnitude=1", "24 out-of-range", "from 1"},
		{"effects.Rage.let.crti=1", "18 unknown-name", `"crit"`},
		{"effects.Old.damage=1", "9 unknown-name", "disabled"},
		{"sources=x", "1 conflict", "read"},
		{"tables.Quests.key=level", "1 conflict", "declared"},
	} {
		_, faults := resolved(folderOf(whatIfGame), c.set)
		if got := placesAndCodes(faults); got != "--set:1:"+c.want || !strings.Contains(faults[0].Message+faults[0].Help, c.says) {
			t.Errorf("%s gave %s, want %s and %q\n%v", c.set, got, c.want, c.says, faults)
		}
	}
}

func TestResolveKeepsWhatNoOverrideReaches(t *testing.T) {
	var report diag.List
	sources := Read(folderOf(whatIfGame), &report)
	before := sources.Resolve(nil, &report)
	after := sources.Resolve(overridesOf("effects.Rage.damage=1", "units.Knight.stats.A=1"), &report)
	var changed []string
	for _, kind := range schema.Kinds {
		for i, asset := range after.Assets[kind] {
			if asset != before.Assets[kind][i] {
				changed = append(changed, asset.Path())
			}
		}
	}
	if want := []string{"effects.Rage", "units.Knight", "units.Squire"}; !slices.Equal(changed, want) {
		t.Errorf("changed: %v", changed)
	}
	if got := outlineAt(sources.Resolve(nil, &report), "units.Squire"); got != "{extends:[Knight]}" {
		t.Errorf("the sources have changed: %s", got)
	}
}

func TestPlaceGoesAsFarAsItCan(t *testing.T) {
	project, _ := resolved(folderOf(whatIfGame))
	for path, want := range map[string]string{
		"units.Mage.stats.Attack":            "gasctl.yaml:15:26",
		"units.Mage.stats.Armor":             "gasctl.yaml:15:17",
		"units.Mage.growth.Armor":            "gasctl.yaml:15:3",
		"effects.Rage.modifiers.1.magnitude": "gasctl.yaml:10:43",
		"effects.Rage.modifiers.2":           "gasctl.yaml:10:16",
		"Quests.7.level":                     "gasctl.yaml:21:3",
		"units.Nobody":                       "",
	} {
		if got := project.Place(path).String(); got != want {
			t.Errorf("%s is at %q, want %q", path, got, want)
		}
	}
}

func FuzzParsePath(f *testing.F) {
	for _, seed := range []string{`curves.Ease.keys."0.5"`, `a."b""c".'d'`, `a..b`, `"`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, path string) {
		parts, err := ParsePath(path)
		if err != nil {
			return
		}
		if again, err := ParsePath(FormatPath(parts...)); err != nil || !slices.Equal(parts, again) {
			t.Fatalf("%q came back as %q, %v", parts, again, err)
		}
	})
}

func FuzzResolve(f *testing.F) {
	f.Add(whatIfGame, "effects.Rage.modifiers.1.magnitude.curve=A")
	f.Add("tags: [A.B, a]\nitems: {A: {extends: A, size: 1x2, let: {a: b = 1}}}", "tags.A.B={title: x}")
	f.Fuzz(func(t *testing.T, settings, set string) {
		project, faults := resolved(folderOf(settings), set)
		path, _, _ := strings.Cut(set, "=")
		project.Place(path)
		for _, assets := range project.Assets {
			for _, asset := range assets {
				if asset.Faulty && len(faults) == 0 {
					t.Fatalf("%s is faulty, and nothing was reported", asset.Path())
				}
			}
		}
	})
}
