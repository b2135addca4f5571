package inventory

import (
	"maps"
	"slices"
	"strings"

	"gasctl/model/formula"
)

// restoreFromRollsAlone restores a save of the first release, which has neither the formulas nor
// their values. The only evidence is a roll's name, and whether a roll of the game can have its result.
func (r *rollRestorer) restoreFromRollsAlone() ([]float64, error) {
	names, byName := slices.Sorted(maps.Keys(r.saved.rolls)), r.saved.resultsOf(r.rolls)
	if r.canHave(byName) && len(byName) == len(names) {
		return r.dropVariables(byName)
	}
	possible := map[*roll]map[string]bool{}
	for _, roll := range r.rolls {
		possible[roll] = map[string]bool{}
		for _, name := range names {
			possible[roll][name] = r.setResult(roll, r.saved.rolls[name])
		}
		if roll.reset(middle); possible[roll][roll.name] {
			r.setResult(roll, byName[roll]) // the range of a later roll may depend on it
		}
	}

	savedCount, count := map[string]int{}, map[string]int{}
	for _, name := range names {
		savedCount[formulaOf(name)]++
	}
	for _, roll := range r.rolls {
		count[formulaOf(roll.name)]++
	}
	// A position such as #2 means nothing once the formula has gained or lost a roll.
	samePosition := func(name string, roll *roll) bool {
		return name[len(formulaOf(name)):] == roll.name[len(formulaOf(roll.name)):] && savedCount[formulaOf(name)] == count[formulaOf(roll.name)]
	}
	mayHaveMoved := func(name string, roll *roll) bool {
		return possible[roll][name] && (!isModifier(name) || !isModifier(roll.name) || !r.attributeExists(formulaOf(name)))
	}
	m := newMatcher(names, r.rolls)
	m.matchUnique(func(name string, roll *roll) bool {
		return name == roll.name && samePosition(name, roll) && possible[roll][name]
	})
	m.matchUnique(func(name string, roll *roll) bool {
		return formulaOf(name) == formulaOf(roll.name) && possible[roll][name]
	})
	m.matchUnique(func(name string, roll *roll) bool { // its range has changed
		isChance := r.d.game.Formulas[r.bonus.Variables[roll.variable].Formula].Root().Type == formula.Boolean
		return name == roll.name && samePosition(name, roll) && !isChance
	})
	m.matchUnique(func(name string, roll *roll) bool { return mayHaveMoved(name, roll) && samePosition(name, roll) })
	m.matchUnique(mayHaveMoved)

	results := rollResults{}
	for roll, name := range m.matches {
		results[roll] = r.saved.rolls[name]
	}
	r.setResults(results)
	variables, err := r.dropVariables(nil)
	if err == nil {
		r.reportRolls(m, variables)
	}
	return variables, err
}

// canHave reports whether every roll has a result, and a possible one.
func (r *rollRestorer) canHave(results rollResults) bool {
	return len(results) == len(r.rolls) && !slices.ContainsFunc(r.rolls, func(roll *roll) bool { return !r.setResult(roll, results[roll]) })
}

// formulaOf returns the name of a roll without its position: "add.Attack" for "add.Attack#2".
func formulaOf(rollName string) string {
	name, _, _ := strings.Cut(rollName, "#")
	return name
}

func (r *rollRestorer) reportRolls(m *matcher[string, *roll], variables []float64) {
	for _, name := range m.saved {
		r.report(Adjustment{Kind: StatRemoved, Stat: name, Saved: r.saved.rolls[name]}, "is gone")
	}
	for _, roll := range r.rolls {
		a := Adjustment{Kind: StatAdded, Stat: roll.name, Restored: variables[roll.variable]}
		name, found := m.matches[roll]
		if !found {
			r.report(a, "is a new roll")
			continue
		}
		if a.Kind, a.Saved = StatRenamed, r.saved.rolls[name]; name != roll.name {
			r.report(a, "takes the place of %s", name)
		}
		if a.Kind = StatChanged; !nearlyEqual(a.Saved, a.Restored) {
			r.reportChange(a)
		}
	}
}
