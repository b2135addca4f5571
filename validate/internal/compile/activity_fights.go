package compile

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
)

// fight compiles the `fight` of an activity. It returns nil if there is none.
func (s playerScope) fight(n *value.Node) *model.Template[*model.Scenario] {
	if !n.Is(value.Map) {
		return nil
	}
	a, script := s.owner, n.Field("script")
	if n.Get("of") != nil {
		others := slices.DeleteFunc(n.Keys(), func(key string) bool { return key == "of" || key == "duration" })
		a.refuse(n, "cannot be used with a scenario's name or two loadouts", "write the whole scenario here, with attackers and defenders", others...)
	}
	n = joinPlaceholders(n.With(value.Field{Key: "script"})) // a script has formulas of its own, and no placeholders
	standIn := func(p pattern) *value.Node { return loadoutStandIn(a, p) }
	if len(n.Get("of").Elements()) == 1 {
		standIn = func(p pattern) *value.Node {
			p.requireMatches(a, p.expand(a.c), schema.Scenarios)
			return &value.Node{Pos: p.node.Pos}
		}
	}
	return compileTemplate(s.in("fight", formula.InPlace), n, a.Path()+".fight", standIn, func(a *asset, n *value.Node) *model.Scenario {
		if script != nil {
			n = n.With(*script)
		}
		return activityScenario(a, n)
	})
}

// activityScenario compiles a fight that has no placeholders.
func activityScenario(a *asset, n *value.Node) *model.Scenario {
	var scenario model.Scenario
	switch of := n.Get("of").Elements(); {
	case n.Get("of").Is(value.Invalid):
	case len(of) == 1 && refuseUnitAsScenario(a, of[0].Text, of[0].Pos):
	case len(of) == 1:
		if id := ref[int32](a, schema.Scenarios, of[0]); id != model.None {
			scenario = a.c.Scenarios[id]
			scenario.Duration = n.Get("duration").NumberOr(scenario.Duration)
		}
	case len(of) == 2:
		side := func(name string, loadout *value.Node) value.Field {
			return value.Field{Key: name, Pos: loadout.Pos, Value: &value.Node{Kind: value.List, Pos: loadout.Pos, Items: []*value.Node{loadout}}}
		}
		scenario = scenarioInPlace(a, n.With(side("attackers", of[0])).With(side("defenders", of[1])))
	case n.Get("of") != nil:
		a.fail(diag.New(n.Pos, diag.WrongType, "`fight` takes two loadouts or one scenario").
			WithHelp("for more units, write fight: {attackers: [Knight, Cleric], defenders: [Boss]}"))
	case len(n.Get("attackers").Elements()) > 0:
		scenario = scenarioInPlace(a, n)
	case !a.Faulty:
		a.fail(diag.New(n.Pos, diag.MissingField, "the fight of %q needs `attackers`", a.Name))
	}
	return &scenario
}

// scenarioInPlace compiles the `fight` of an activity as a scenario. Its references and errors stay the activity's.
func scenarioInPlace(a *asset, n *value.Node) model.Scenario {
	activity := a.Asset
	defer func() { a.Asset = activity }()
	a.Asset = &loader.Asset{Kind: a.Kind, Name: a.Name + ".fight", Pos: n.Pos, Value: n, Faulty: a.Faulty, Partial: a.Partial}
	return compileScenario(a)
}

// loadoutStandIn gives a loadout the level 1 if only its levels are placeholders. Otherwise it
// checks each name alone, and returns an Invalid node.
func loadoutStandIn(a *asset, p pattern) *value.Node {
	parts := p.split("+")
	if !slices.ContainsFunc(parts, func(part pattern) bool { return part.split("@")[0].placeholders != nil }) {
		return p.fill(slices.Repeat([]string{"1"}, len(p.placeholders)))
	}
	extraKinds := []schema.Kind{schema.Items, schema.Affixes, schema.Effects, schema.Abilities}
	for i, part := range parts {
		var first, others []string // a placeholder may give a whole loadout, such as Goblin@5+Club
		for _, text := range part.split("@")[0].expand(a.c) {
			names := loadoutNames(text)
			if first, others = append(first, names[0]), append(others, names[1:]...); text == anyText {
				others = append(others, anyText)
			}
		}
		if i == 0 {
			p.requireMatches(a, first, schema.Units)
		} else {
			p.requireMatches(a, first, extraKinds...)
		}
		p.referToMatches(a, others, extraKinds...)
	}
	return &value.Node{Pos: p.node.Pos}
}

// loadoutNames lists the names in a loadout, without their kinds, levels and rolls.
func loadoutNames(text string) []string {
	names := strings.Split(formula.NarrowSigns(text), "+")
	for i, name := range names {
		name = name[:strings.IndexAny(name+"@", "@:")]
		names[i] = name[strings.IndexByte(name, '.')+1:]
	}
	return names
}
