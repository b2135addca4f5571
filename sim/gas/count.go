package gas

import (
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/facts"
)

// maxCounted is how many units a count may look at, together with the counts inside its condition.
const maxCounted = 10_000_000

// countUnits links count(...). Inside on_create, it counts those who were alive when the use began.
func (l *linker) countUnits(n *formula.Node) func(*frame) float64 {
	w, condition, ofAllies := l.w, term{number: 1}, n.ID == formula.CountAllies
	if n.A != formula.None {
		condition = l.node(n.A)
	}
	wasAlive := read{n.Op, n.ID}
	return func(f *frame) (count float64) {
		u, outer := f.unit(n.Side), w.eval.candidate
		captured := l.onCreate && slices.ContainsFunc(w.event.captures, func(c capture) bool { return c.read == wasAlive })
		// The game's list of neighbours may be reused by a count in the condition.
		mark := len(w.eval.counted)
		w.eval.counted = append(w.eval.counted, u.nearby()...)
		if mark == 0 {
			w.eval.countedInAll = 0
		}
		if w.eval.countedInAll += len(w.eval.counted) - mark; w.eval.countedInAll > maxCounted {
			w.fail(Limit, l.formula.Path, "its counts inside counts look at more than the limit of %d units", maxCounted)
			w.eval.counted = w.eval.counted[:mark]
		}
		for _, other := range w.eval.counted[mark:] {
			counts := u.canTarget(other, ofAllies)
			if captured {
				counts = slices.Contains(w.event.captures, capture{other, wasAlive, 1}) && (other.team == u.team) == ofAllies
			}
			if w.eval.candidate = other; counts {
				count += condition.eval(f)
			}
		}
		w.eval.candidate, w.eval.counted = outer, w.eval.counted[:mark]
		return count
	}
}

// countedFacts is what the game's uses of count(...) read of any unit.
func countedFacts(game *model.Game) (counted facts.Set) {
	for i := range game.Formulas {
		for j := range game.Formulas[i].Nodes {
			switch n := &game.Formulas[i].Nodes[j]; {
			case n.Op == formula.OpCountUnits:
				counted |= facts.Presence
			case n.Side == formula.Candidate:
				counted |= facts.OfNode(n)
			}
		}
	}
	return counted &^ (facts.Clock | facts.Sides)
}

// sidesChanged invalidates whatever counts units.
func (w *World) sidesChanged() {
	for _, u := range w.units {
		u.changed(facts.Sides)
	}
}
