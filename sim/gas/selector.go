package gas

import (
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/facts"
)

// A selector is a linked model.Selector.
type selector struct {
	*model.Selector
	w                    *World
	condition, by, count expr
	prefer               []preference
	roll                 *roll // of a random pick
	reads                facts.Reads
	inOrder              bool // whether it takes the candidates as they stand

	// Buffers for one pick. A pick only evaluates formulas, so no other begins before it is over.
	candidates, preferred []candidate
}

// A preference is one condition of `prefer`. Most ask for a tag that few units have, such as a taunt.
type preference struct {
	expr
	tag tagFilter // of that tag, or 0 if the condition is any other
}

func (in scope) linkPreference(id model.FormulaID) preference {
	p := preference{expr: in.link(id)}
	if root := p.linker.formula.Root(); root.Op == formula.OpHas && root.Side == formula.Target && !in.w.plain {
		p.tag = filterOf(model.TagID(root.ID))
	}
	return p
}

type candidate struct {
	unit *Unit
	by   float64
}

// linkSelector links the selector of an ability or an application, or returns nil if it has none.
func (in scope) linkSelector(list []model.Selector) *selector {
	if len(list) == 0 {
		return nil
	}
	def := &list[0]
	s := &selector{Selector: def, w: in.w, condition: in.link(def.If), by: in.link(def.By), count: in.link(def.Count)}
	for _, id := range def.Prefer {
		p := in.linkPreference(id)
		s.prefer = append(s.prefer, p)
		s.reads.Add(p.reads)
	}
	for _, e := range []expr{s.condition, s.by, s.count} {
		s.reads.Add(e.reads)
	}
	s.inOrder = (def.Pick == model.PickFirst || def.Pick == model.PickAll) && len(def.Prefer) == 0
	if def.Pick == model.PickRandom {
		s.roll = in.w.random.newRoll(nil, def.Stream)
	}
	return s
}

// wanted is how many picks to make.
func (s *selector) wanted(f *frame) int {
	switch {
	case s.count.given():
		count := formula.Floor(s.count.eval(f))
		if s.Repeat && count > maxApplications {
			s.count.fail(f, Limit, "%s picks are more than the limit of %d", show(count), maxApplications)
		}
		return int(min(max(count, 0), math.MaxInt32))
	case s.Pick == model.PickAll:
		return math.MaxInt32
	}
	return 1
}

// choose appends the units that are picked before anything lands: all of them, or with Repeat the
// first. A unit that is given is the first pick. It also returns how many picks are still to be made.
func (s *selector) choose(into []*Unit, f *frame, given *Unit) (_ []*Unit, later int) {
	count := s.wanted(f)
	if s.Repeat && count > 1 {
		count, later = 1, count-1
	}
	if given != nil {
		into, count = append(into, given), count-1
	}
	return s.pick(into, f, count, given), later
}

// pick appends up to a number of different units. The frame's target is the present target.
func (s *selector) pick(into []*Unit, f *frame, count int, except *Unit) []*Unit {
	if count < 1 {
		return into
	}
	present := f.target
	left := s.findCandidates(f, except)
	if s.inOrder && s.w.err == nil {
		for _, c := range left[:min(count, len(left))] {
			into = append(into, c.unit)
		}
		count = 0
	}
	for ; count > 0 && len(left) > 0 && s.w.err == nil; count-- {
		picked := s.pickOne(f, s.narrow(f, left))
		switch into = append(into, picked); {
		case count == 1:
		case picked == left[0].unit:
			left = left[1:]
		default:
			left = slices.DeleteFunc(left, func(c candidate) bool { return c.unit == picked })
		}
	}
	f.target = present
	return into
}

// findCandidates lists the units of the group that meet the condition, by position.
func (s *selector) findCandidates(f *frame, except *Unit) []candidate {
	found := s.members(f.source, f.target, except)
	if s.condition.given() || s.by.given() {
		found = s.rate(f, found)
	}
	for i := 1; i < len(found); i++ {
		if found[i].unit.position < found[i-1].unit.position {
			slices.SortStableFunc(found, func(a, b candidate) int { return a.unit.position - b.unit.position })
			break
		}
	}
	return found
}

// members lists the units of the group.
func (s *selector) members(source, present, except *Unit) []candidate {
	units, count := source.nearby(), 0
	if len(units) > len(s.candidates) {
		s.candidates = make([]candidate, 2*len(units))
	}
	found := s.candidates
	if allies := s.From == model.Allies; allies || s.From == model.Enemies { // With no call in it, the loop is twice as fast.
		for _, u := range units {
			if source.canTarget(u, allies) && u != except {
				found[count].unit = u
				count++
			}
		}
		return found[:count]
	}
	for _, u := range units {
		if source.sees(u, s.From, present) && u != except {
			found[count].unit = u
			count++
		}
	}
	return found[:count]
}

// rate calculates `by` for the candidates that meet the condition, and drops the others.
func (s *selector) rate(f *frame, all []candidate) []candidate {
	kept, isWeight := 0, s.Pick == model.PickRandom && s.by.given()
	for _, c := range all {
		if f.target = c.unit; s.condition.given() && s.condition.eval(f) == 0 {
			continue
		}
		if c.by = s.by.eval(f); !isWeight || c.by > 0 {
			all[kept] = c
			kept++
		} else if c.by < 0 {
			s.by.fail(f, OutOfRange, "the weight of %s is %s, but cannot be below 0", c.unit.name, show(c.by))
		}
	}
	return all[:kept]
}

// narrow keeps the candidates that meet each preference in turn, unless none of them does.
func (s *selector) narrow(f *frame, left []candidate) []candidate {
	for i := range s.prefer {
		p := &s.prefer[i]
		if p.tag != 0 && !slices.ContainsFunc(left, func(c candidate) bool { return c.unit.tags.filter&p.tag != 0 }) {
			continue
		}
		kept := s.preferred[:0] // It may be the buffer of left, but it is never ahead of the loop.
		for _, c := range left {
			if f.target = c.unit; p.eval(f) != 0 {
				kept = append(kept, c)
			}
		}
		if len(kept) > 0 {
			left, s.preferred = kept, kept
		}
	}
	return left
}

func (s *selector) pickOne(f *frame, among []candidate) *Unit {
	best := among[0]
	switch s.Pick {
	case model.PickLast:
		best = among[len(among)-1]
	case model.PickRandom:
		best = among[s.draw(f, among)]
	case model.PickLowest, model.PickHighest:
		for _, c := range among[1:] {
			if s.Pick == model.PickLowest && c.by < best.by || s.Pick == model.PickHighest && c.by > best.by {
				best = c
			}
		}
	default:
	}
	return best.unit
}

// draw gives the index of a random candidate.
func (s *selector) draw(f *frame, among []candidate) int {
	random, last := s.roll.random, len(among)-1
	switch {
	case last == 0: // There is nothing to roll for.
		return 0
	case s.by.given():
	case random.roller == nil:
		return int(random.Below(s.roll.stream(f.source), int64(len(among))))
	default:
		return min(max(int(random.roller.RandInt(0, int64(last))), 0), last)
	}
	total := 0.0
	for _, c := range among {
		total += c.by
	}
	if !formula.Finite(total) {
		s.by.fail(f, NotFinite, "the sum of the weights is too large to be a number")
		return 0
	}
	if random.roller != nil {
		for i, c := range among[:last] {
			if c.by >= total || random.roller.Chance(c.by/total) {
				return i
			}
			total -= c.by
		}
		return last
	}
	at := float64(total * s.roll.fraction(f.source))
	for i, c := range among[:last] {
		if at -= c.by; at < 0 {
			return i
		}
	}
	return last
}

// sendToSelected sends an application to each unit that its selector picks, who is then the target
// that the application's formulas read.
func (a *application) sendToSelected(from *frame) (sent bool) {
	w := from.source.w
	f, mark := w.eval.pushCopy(from, from.source, from.target), len(w.event.units)
	picked, later := a.selector.choose(w.event.units, f, nil)
	w.event.units = picked
	for present := f.target; len(w.event.units) > mark; later-- {
		for _, f.target = range w.event.units[mark:] {
			sent = a.send(f, f.target) || sent
		}
		f.target = present
		w.event.units = a.selector.pick(w.event.units[:mark], f, min(later, 1), nil)
	}
	w.eval.pop()
	return sent
}
