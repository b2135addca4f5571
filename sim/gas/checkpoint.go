package gas

import (
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
)

// A checkpointStack tracks the lists of applications that are in progress, so that hook.Checkpoints
// can compare two outcomes in the middle of an instant. That works only while the Go call stack
// holds nothing else that is still to be done. So there are no checkpoints inside a death effect,
// or inside an application to a group of several units.
type checkpointStack struct {
	lists []pendingList
	depth int // how many frames are in use if nothing but these lists is in progress
	count int // of the checkpoints that have been linked

	// Outcomes inside a trigger are not compared once a lasting effect has landed in it, because
	// the code that follows the trigger may hold an instance that this one has replaced.
	lastingEffects int // how often one has been added or stacked
	beforeTrigger  int // that count plus 1 when the innermost trigger began, or 0
}

// A pendingList is the rest of a list, from the application that is in progress, and the frame that it reads.
type pendingList struct {
	applications []application
	from         *frame
}

// addCheckpoints puts a checkpoint before each application of a list, if the world's formulas are
// folded. Whatever runs the list must have nothing left to do after it that a key does not hold.
func addCheckpoints(w *World, list []application) {
	for i := 0; i < len(list) && w.hooks.Fold != nil; i++ {
		w.event.checkpoints.count++
		list[i].checkpoint = w.event.checkpoints.count
	}
}

// send carries out the first application of a list, after its checkpoint.
func (s *checkpointStack) send(list []application, from *frame) bool {
	const maxNesting = 32 // so that an effect that may apply itself for ever is not merged for ever
	a, w, outer := &list[0], from.source.w, *s
	// Each application pushes one frame, and whatever else leads to an application pushes more.
	if w.hooks.Checkpoints == nil || len(s.lists) == maxNesting || w.eval.depth != s.depth && !a.ofTrigger {
		return a.send(from, nil)
	}
	s.lists, s.depth = append(s.lists, pendingList{list, from}), w.eval.depth+1
	if (a.To == model.ToEnemies || a.To == model.ToAllies) && len(w.units) == 2 && w.units[0].team != w.units[1].team {
		s.depth++ // A group of one is like a single recipient, but has a frame of its own.
	}
	if a.ofTrigger {
		s.beforeTrigger = s.lastingEffects + 1
		w.hooks.Checkpoints.BeginTrigger()
		defer w.hooks.Checkpoints.EndTrigger()
	} else if w.err == nil && len(w.settler.queue) == 0 && (s.beforeTrigger == 0 || s.beforeTrigger == s.lastingEffects+1) {
		w.abort(w.hooks.Checkpoints.Reach(checkpoint{w}))
	}
	sent := w.err == nil && a.send(from, nil)
	s.lists, s.depth, s.beforeTrigger = s.lists[:len(outer.lists)], outer.depth, outer.beforeTrigger
	return sent
}

// checkpoint implements hook.State.
type checkpoint struct{ w *World }

func (c checkpoint) AppendKey(into []byte, round func(amount, maximum float64) float64) []byte {
	k, event := key(into), &c.w.event
	k.world(c.w, round)
	k.flags(event.grantor != nil)
	k.inherited(event.causes, event.captures)
	for i, list := range event.checkpoints.lists {
		toCome, f := list.applications, list.from
		if i < len(event.checkpoints.lists)-1 { // Only the innermost application has not begun.
			toCome = toCome[1:]
		}
		if len(toCome) == 0 {
			continue
		}
		// It matters whose frame this is, because an instance's frame changes if its effect is stacked again.
		owner := slices.IndexFunc(f.target.effects.all, func(in *instance) bool { return &in.frame == f })
		k.ints(int64(list.applications[0].checkpoint), int64(f.source.place), int64(f.target.place), int64(owner))
		k.floats(f.in[formula.InputRank])
		for j := range toCome {
			a := &toCome[j]
			k.frameReads(f, &a.guard.condition, &a.guard.chance, &a.rank, &a.stacks)
			for n := range a.with {
				k.frameReads(f, &a.with[n])
			}
		}
	}
	k.ints(0)
	return k
}

// frameReads adds what some formulas will read from a frame. What nothing reads any more, such as
// the damage of the last hit, must not keep two states apart.
func (k *key) frameReads(f *frame, formulas ...*expr) {
	for _, e := range formulas {
		for i := 0; e.given() && i < len(e.linker.formula.Nodes); i++ {
			switch n := &e.linker.formula.Nodes[i]; n.Op {
			case formula.OpVariable:
				k.floats(f.vars[n.ID])
			case formula.OpInput:
				k.floats(f.in[n.ID])
			case formula.OpIs:
				k.ints(int64(f.tagged))
			}
		}
	}
}
