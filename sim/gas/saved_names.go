package gas

import (
	"fmt"
	"slices"
	"strings"

	"gasctl/model"
	"gasctl/model/formula"
)

// This file names the things that a game knows only by their index, so that a save finds them
// again in a later bundle, and never takes one for another.

var (
	stageNames = []string{casting: "casting", channelling: "channelling", flying: "flying"}
	grantNames = map[int64]string{initialGrant: "initial", deathGrant: "death", fullStatsGrant: "full_stats"}
	readNames  = map[formula.Op]string{
		formula.OpInput: "time", formula.OpAttribute: "value", formula.OpBase: "base", formula.OpLevel: "level", formula.OpXP: "xp",
		formula.OpPoints: "points", formula.OpHas: "has", formula.OpStackCount: "stack_count", formula.OpRemaining: "remaining",
		formula.OpCooldown: "cooldown", formula.OpCharges: "charges", formula.OpCountUnits: "count",
	}
)

// keyFor finds the key of a map that has a value.
func keyFor[K, V comparable](m map[K]V, value V) (key K, found bool) {
	for k, v := range m {
		if v == value {
			return k, true
		}
	}
	return key, false
}

// readAssets lists the names of the assets that an operation's id refers to, if it has one.
func readAssets(game *model.Game, op formula.Op) []string {
	switch op {
	case formula.OpAttribute, formula.OpBase:
		return model.Names(game.Attributes)
	case formula.OpHas:
		return model.Names(game.Tags)
	case formula.OpStackCount, formula.OpRemaining:
		return model.Names(game.Effects)
	case formula.OpCooldown, formula.OpCharges:
		return model.Names(game.Abilities)
	}
	return nil
}

// numberRepeats tells equal names apart: "a (1 of 2)". The count is part of the name, so that
// none of them is matched once one has been added or removed.
func numberRepeats(names []string) []string {
	count, seen := map[string]int{}, map[string]int{}
	for _, name := range names {
		count[name]++
	}
	for i, name := range names {
		if seen[name]++; count[name] > 1 {
			names[i] = fmt.Sprintf("%s (%d of %d)", name, seen[name], count[name])
		}
	}
	return names
}

func modifierName(game *model.Game, m model.Modifier) string {
	return m.Op.Words()[m.Op] + "." + game.Attributes[m.Attribute].Name
}

func modifierNames(game *model.Game, held []modifier) (names []string) {
	for _, m := range held {
		names = append(names, modifierName(game, m.Modifier))
	}
	return numberRepeats(names)
}

func triggerNames(game *model.Game, e *effect) (names []string) {
	for _, t := range e.Triggers {
		names = append(names, t.When.Words()[t.When]+" "+game.Effects[t.Effect].Name)
	}
	return numberRepeats(names)
}

// variableNames names a parameter by its own name, and any other variable by its whole formula.
// Two rolls may be written alike, so a roll's name also has the field that it stands in.
func variableNames(game *model.Game, variables []model.Variable, modifiers []model.Modifier) []string {
	names := make([]string, len(variables))
	for i, v := range variables {
		if v.When == model.Param {
			names[i] = v.Name
			continue
		}
		f, field := &game.Formulas[v.Formula], v.Name
		if field == "" && f.HasRoll() {
			parts := strings.SplitN(f.Path, ".", 3) // the kind, the asset and the field
			field = parts[len(parts)-1]
			if m := slices.IndexFunc(modifiers, func(m model.Modifier) bool { return game.Formulas[m.Magnitude].Path == f.Path }); m >= 0 {
				field = modifierName(game, modifiers[m])
			}
		}
		if names[i] = v.When.Words()[v.When] + "(" + game.Describe(v.Formula, variables) + ")"; field != "" {
			names[i] = field + " = " + names[i]
		}
	}
	return numberRepeats(names)
}

// describeTiming spells what is fixed when a lasting effect is applied.
func describeTiming(game *model.Game, e *model.Effect) string {
	var parts []string
	for i, id := range []model.FormulaID{e.Duration, e.Period, e.Absorb, e.Strongest} {
		if id != model.None {
			parts = append(parts, [...]string{"duration", "period", "absorb", "strongest"}[i]+": "+game.Describe(id, e.Variables))
		}
	}
	return strings.Join(parts, ", ")
}

// describeApplications spells a list of applications, to notice that a later bundle has changed it.
func describeApplications(game *model.Game, list []model.Application, variables []model.Variable) string {
	var parts []string
	for _, a := range list {
		e := &game.Effects[a.Effect]
		text := e.Name + " to " + a.To.Words()[a.To]
		add := func(field string, id model.FormulaID) {
			if id != model.None {
				text += ", " + field + ": " + game.Describe(id, variables)
			}
		}
		add("if", a.If)
		add("chance", a.Chance)
		add("rank", a.Rank)
		add("stacks", a.Stacks)
		for _, argument := range a.With {
			add(e.Variables[argument.Param].Name, argument.Value)
		}
		parts = append(parts, text+" ("+e.Lasts.Words()[e.Lasts]+")")
	}
	return strings.Join(parts, "; ")
}
