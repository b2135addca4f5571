package inventory

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/table"
)

// A rollRestorer finds the rolls of one saved item or affix, whose formulas may have changed.
//
// It pairs each saved stat with a stat of the game. If the stat has the same rolls as before and
// another range, the designer has rebalanced it: the rolls are kept, and the new formula applies.
// In any other case the rolls are chosen to give the saved value, or the nearest possible one.
type rollRestorer struct {
	*rolledBonus
	saved       savedBonus
	item, affix string
	adjustments []Adjustment
}

// A statPair is a stat of the game, and what the save has for it.
type statPair struct {
	*stat
	saved *SavedStat // nil if the stat is new

	results   rollResults // of those of its rolls that are in the save
	sameRolls bool        // whether it has exactly the rolls that it had
}

// restore returns the values for Item.Rolls.
func (r *rollRestorer) restore() ([]float64, error) {
	if len(r.saved.formulas) == 0 && len(r.saved.rolls) > 0 {
		return r.restoreFromRollsAlone()
	}
	ranges := r.currentRanges()
	if r.isUnchanged(ranges) {
		return r.dropVariables(r.saved.resultsOf(r.rolls))
	}
	pairs := r.pairStats(ranges)
	results := rollResults{}
	for _, roll := range r.rolls {
		if x, found := r.saved.rolls[roll.name]; found && strings.HasPrefix(roll.name, "let.") && r.saved.formulas[roll.name] == roll.text {
			results[roll] = x
		}
	}
	for _, p := range pairs {
		maps.Copy(results, p.results)
	}
	r.setResults(results)
	var targets []target
	for _, p := range pairs {
		targets = append(targets, p.targets(ranges)...)
	}
	fitRolls(targets)
	for _, p := range pairs {
		r.reportStat(p)
	}
	return r.dropVariables(nil)
}

// setResults goes in the order of the variables, because the range of a roll may depend on earlier ones.
func (r *rollRestorer) setResults(results rollResults) {
	for _, roll := range r.rolls {
		roll.reset(middle)
		if x, found := results[roll]; found {
			r.setResult(roll, x)
		}
	}
}

// valueRanges has the result of expression.bounds for each expression of the stats.
type valueRanges map[*expression][2]float64

func (r *rollRestorer) currentRanges() valueRanges {
	ranges := valueRanges{}
	for _, s := range r.stats {
		for _, e := range s.expressions {
			low, high := e.bounds()
			ranges[e] = [2]float64{low, high}
		}
	}
	return ranges
}

// same reports whether a stat has the range that it had when it was saved.
func (ranges valueRanges) same(saved *SavedStat, s *stat) bool {
	return len(s.rolls) > 0 && !slices.ContainsFunc(saved.Values, func(v SavedValue) bool {
		e := s.expressionFor(v.Wearer)
		return e == nil || !nearlyEqual(v.Min, ranges[e][0]) || !nearlyEqual(v.Max, ranges[e][1])
	})
}

func (s *stat) expressionFor(wearer int) *expression {
	if i := slices.IndexFunc(s.expressions, func(e *expression) bool { return e.wearer == wearer }); i >= 0 {
		return s.expressions[i]
	}
	return nil
}

func nearlyEqual(a, b float64) bool {
	return math.Abs(a-b) <= formula.Epsilon*max(1, math.Abs(a), math.Abs(b))
}

// isUnchanged reports whether the saved rolls, taken by their names, give all the saved stats.
func (r *rollRestorer) isUnchanged(ranges valueRanges) bool {
	results := r.saved.resultsOf(r.rolls)
	if len(results) != len(r.rolls) || slices.ContainsFunc(r.rolls, func(roll *roll) bool { return r.saved.formulas[roll.name] != roll.text }) {
		return false
	}
	rolled := slices.DeleteFunc(slices.Clone(r.stats), func(s *stat) bool { return len(s.rolls) == 0 })
	return slices.EqualFunc(r.saved.stats, rolled, func(saved SavedStat, s *stat) bool {
		return saved.Name == s.name && ranges.same(&saved, s) && !slices.ContainsFunc(saved.Values, func(v SavedValue) bool {
			x, err := s.expressionFor(v.Wearer).evalWith(results)
			return err != nil || !nearlyEqual(x, v.Value)
		})
	})
}

// pairStats returns a pair for each stat that has rolls or had them. It reports the saved stats that are gone.
func (r *rollRestorer) pairStats(ranges valueRanges) (pairs []statPair) {
	var all []*SavedStat
	for i := range r.saved.stats {
		all = append(all, &r.saved.stats[i])
	}
	m := newMatcher(all, r.stats)
	sameRolls := func(saved *SavedStat, s *stat) bool { return slices.Equal(r.savedTexts(saved), rollTexts(s.rolls)) }
	m.matchInOrder(func(saved *SavedStat, s *stat) bool { return saved.Name == s.name && ranges.same(saved, s) })
	m.matchInOrder(func(saved *SavedStat, s *stat) bool { return saved.Name == s.name && sameRolls(saved, s) })
	m.matchInOrder(func(saved *SavedStat, s *stat) bool { return saved.Name == s.name && len(s.rolls) > 0 })
	// What is left may have been renamed.
	m.matchUnique(func(saved *SavedStat, s *stat) bool { return ranges.same(saved, s) && sameRolls(saved, s) })
	m.matchUnique(func(saved *SavedStat, s *stat) bool { return len(saved.Values) > 0 && ranges.same(saved, s) })
	m.matchUnique(func(saved *SavedStat, s *stat) bool {
		savedOp, _, _ := strings.Cut(saved.Name, ".")
		return len(s.rolls) > 0 && strings.HasPrefix(s.name, savedOp+".") && isModifier(saved.Name) && !r.attributeExists(saved.Name)
	})
	m.matchInOrder(func(saved *SavedStat, s *stat) bool { return saved.Name == s.name })

	for _, saved := range m.saved {
		r.report(Adjustment{Kind: StatRemoved, Stat: saved.Name, Saved: saved.value()}, "is gone")
	}
	for _, s := range r.stats {
		if saved := m.matches[s]; saved != nil {
			pairs = append(pairs, r.pairRolls(saved, s))
		} else if len(s.rolls) > 0 {
			pairs = append(pairs, statPair{stat: s})
		}
	}
	return pairs
}

func (r *rollRestorer) savedTexts(saved *SavedStat) (texts []string) {
	for _, name := range saved.Rolls {
		texts = append(texts, r.saved.formulas[name])
	}
	slices.Sort(texts)
	return texts
}

func rollTexts(rolls []*roll) (texts []string) {
	for _, r := range rolls {
		texts = append(texts, r.text)
	}
	slices.Sort(texts)
	return texts
}

// isModifier reports whether the name of a stat or a roll is that of a modifier.
func isModifier(name string) bool {
	op, _, _ := strings.Cut(name, ".")
	return slices.Contains(model.Add.Words(), op)
}

// attributeExists reports whether the game still has the attribute in the name of a modifier.
func (r *rollRestorer) attributeExists(modifier string) bool {
	_, attribute, _ := strings.Cut(modifier, ".")
	return model.Find[model.AttributeID](r.d.game.Attributes, attribute) != model.None
}

// pairRolls pairs the rolls of a stat by their text.
func (r *rollRestorer) pairRolls(saved *SavedStat, s *stat) statPair {
	m := newMatcher(saved.Rolls, s.rolls)
	sameText := func(name string, roll *roll) bool { return r.saved.formulas[name] == roll.text }
	m.matchUnique(func(name string, roll *roll) bool {
		return name == roll.name && strings.HasPrefix(name, "let.") && sameText(name, roll)
	})
	m.matchUnique(sameText)
	p := statPair{stat: s, saved: saved, results: rollResults{}, sameRolls: len(m.saved) == 0 && len(m.current) == 0}
	// The two dice of 1d6 + 10 * 1d6 cannot be told apart. Their order is only where the search starts.
	m.matchInOrder(sameText)
	for roll, name := range m.matches {
		p.results[roll] = r.saved.rolls[name]
	}
	return p
}

// targets lists the values that the stat should have.
func (p statPair) targets(ranges valueRanges) (targets []target) {
	if p.saved == nil {
		return nil
	}
	rebalanced := p.sameRolls && !ranges.same(p.saved, p.stat)
	for _, v := range p.saved.Values {
		e := p.expressionFor(v.Wearer)
		if e == nil {
			continue
		}
		if x, err := e.evalWith(p.results); rebalanced && err == nil {
			v.Value = x
		}
		targets = append(targets, target{e, v.Value})
	}
	return targets
}

// value is 0 for a stat that reads its wearer.
func (s *SavedStat) value() float64 {
	if len(s.Values) == 1 && s.Values[0].Wearer == 0 {
		return s.Values[0].Value
	}
	return 0
}

func (r *rollRestorer) reportStat(p statPair) {
	restored := &SavedStat{}
	for _, e := range r.link(p.formula) {
		if x, err := e.eval(); err == nil {
			restored.Values = append(restored.Values, SavedValue{Wearer: e.wearer, Value: x})
		}
	}
	a := Adjustment{Kind: StatAdded, Stat: p.name, Restored: restored.value()}
	if p.saved == nil {
		r.report(a, "has new rolls")
		return
	}
	if a.Kind, a.Saved = StatRenamed, p.saved.value(); p.saved.Name != p.name {
		r.report(a, "takes the place of %s", p.saved.Name)
	}
	a.Kind = StatChanged
	sameValue := func(a, b SavedValue) bool { return a.Wearer == b.Wearer && nearlyEqual(a.Value, b.Value) }
	readsWearer := func(v SavedValue) bool { return v.Wearer != 0 }
	switch values := slices.Concat(p.saved.Values, restored.Values); {
	case len(values) == 0 && p.sameRolls:
	case len(values) > 0 && slices.EqualFunc(p.saved.Values, restored.Values, sameValue):
	case len(values) != 2 || slices.ContainsFunc(values, readsWearer):
		r.report(a, "has changed, by an amount that depends on the wearer")
	default:
		r.reportChange(a)
	}
}

func (r *rollRestorer) reportChange(a Adjustment) {
	r.report(a, "has changed from %s to %s", table.FormatFloat(a.Saved), table.FormatFloat(a.Restored))
}

// report records an adjustment. The format continues a sentence that starts with the stat's name.
func (r *rollRestorer) report(a Adjustment, format string, args ...any) {
	owner := r.item
	if r.affix != "" {
		owner += ", affix " + r.affix
	}
	a.Item, a.Affix, a.Message = r.item, r.affix, owner+": "+a.Stat+" "+fmt.Sprintf(format, args...)
	r.adjustments = append(r.adjustments, a)
}
