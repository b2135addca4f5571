package codegen

import (
	"slices"
	"strings"

	"gasctl/model"
	"gasctl/model/formula"
)

// askAboutMistakes leaves things out of calls, and wants a failure that names each, and no number.
func (s *script) askAboutMistakes() {
	s.inGo = true
	s.open(edited(s))
	s.spawn(0, model.Loadout{})
	s.spawn(1, model.Loadout{})
	want := func(code, named string, words ...any) {
		s.ask(code+" with "+named, func(answer string) bool {
			return strings.HasPrefix(answer, code) && strings.Contains(strings.ToLower(answer), named)
		}, words...)
	}
	want("missing-field", "armor", "magnitude", "Mitigate", 1, 0, 200)
	want("out-of-range", "params", "magnitude", "Mitigate", 1, 0, 200, 100, 5)
	want("missing-field", "power", "magnitude", "Lent", 1, 0)
	s.wantText("50", "curve", "Experience", 1.5)
	for _, x := range []string{"NaN", "Infinity"} {
		want("", "nan", "curve", "Experience", x)
	}

	s.inGo = false
	row := func(path string) int {
		return slices.IndexFunc(s.game.Formulas, func(f formula.Formula) bool { return f.Path == path })
	}
	want("missing-field", "effecttags", "bare", row("damage_types.Numb.formula"))
	want("missing-field", "itemtags", "bare", row("affixes.Fine.if"))
	want("missing-field", "power", "bare", row("effects.Hit.damage"))
	want("missing-field", "armor", "formula", row("magnitudes.Mitigate"), 1, 0, 200)
	want("missing-field", "xp is not", "plain", row("effects.Hit.heal"))
	want("missing-field", "nothing", "unset")
	want("conflict", "pool", "value", "Health", 100, "Health", int(model.Add), "buff", 5, 1)

	// Only Go knows the other units of a fight.
	s.open(edited(s, "\neffects:\n", `
effects:
  Crowd:
    duration: 1 + position(target)
    damage: 2 * count(allies)
    triggers: [{when: death, of: allies, effect: Hit, cooldown: subject.Health}]
`))
	s.spawn(0, model.Loadout{})
	s.spawn(1, model.Loadout{})
	for _, field := range []string{"duration", "damage", "triggers.1.cooldown"} {
		want("missing-field", "fight", "formula", row("effects.Crowd."+field), 1, 0)
	}
}
