package gas

import (
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
)

// A leg is an application that is under way, and the frame that it came from.
type leg struct {
	*application
	from *frame
}

// mostLegs keeps an effect that may apply itself for ever from being merged for ever.
const mostLegs = 32

// withCheckpoints puts a checkpoint before each application of a list, if the world is exact.
// Whatever runs the list must have nothing left to do after it that a key does not hold.
func (w *World) withCheckpoints(first *application) {
	if w.hooks.Fold == nil {
		return
	}
	for a := first; a != nil; a = a.next {
		w.checkpoints++
		a.detour, a.number = true, w.checkpoints
	}
}

// asAside makes a trigger's application an aside, if the world is exact.
func (w *World) asAside(a *application) {
	if w.hooks.Fold != nil {
		w.checkpoints++
		a.detour, a.number, a.aside = true, w.checkpoints, true
	}
}

// sendAround carries out an application that does not go straight to one unit.
func (w *World) sendAround(a *application, from *frame) bool {
	// Each leg pushes a frame, and whatever else leads to an application pushes more.
	if w.hooks.Checkpoints == nil || a.number == 0 || len(w.legs) == mostLegs || w.depth != w.legDepth && !a.aside {
		return w.sendOn(a, from)
	}
	outer, depth := w.asideLodged, w.legDepth
	w.legs, w.legDepth = append(w.legs, leg{a, from}), w.depth+1
	if a.toCrowd() && len(w.units) == 2 && w.units[0].team != w.units[1].team {
		w.legDepth++ // a crowd of one is a leg like any other, but has a frame of its own
	}
	if a.aside {
		w.asideLodged = w.lodged + 1
		w.hooks.Checkpoints.BeginTrigger()
		defer w.hooks.Checkpoints.EndTrigger()
	} else if w.err == nil && len(w.unsettled) == 0 && (outer == 0 || outer == w.lodged+1) {
		w.abort(w.hooks.Checkpoints.Reach(checkpoint{w}))
	}
	sent := w.err == nil && w.sendOn(a, from)
	w.legs, w.asideLodged, w.legDepth = w.legs[:len(w.legs)-1], outer, depth
	return sent
}

func (a *application) toCrowd() bool { return a.To == model.ToEnemies || a.To == model.ToAllies }

func (w *World) sendOn(a *application, from *frame) bool {
	switch {
	case a.toCrowd():
		return w.sendToCrowd(a, from)
	case a.toSelf:
		return w.send(a, from, from.source)
	}
	return w.send(a, from, from.target)
}

type checkpoint struct{ w *World }

func (c checkpoint) AppendKey(into []byte, usual func(amount, size float64) float64) []byte {
	k, w := key(into), c.w
	k.world(w, usual)
	k.flags(w.grantor != nil)
	k.heritage(w.causes, w.memory)
	for i, l := range w.legs {
		next := i == len(w.legs)-1
		if !next && l.next == nil {
			continue
		}
		// An effect's own frame changes if the effect is stacked again.
		holder := slices.IndexFunc(l.from.target.effects, func(in *instance) bool { return &in.frame == l.from })
		k.whole(int64(l.number), int64(l.from.source.place), int64(l.from.target.place), int64(holder))
		k.number(l.from.in[formula.InputRank])
		if next {
			k.readings(l.application, l.from)
		}
		for later := l.next; later != nil; later = later.next {
			k.readings(later, l.from)
		}
	}
	k.whole(0)
	return k
}

// readings adds what an application will read from a frame. What nothing reads any more, such as
// the damage of the last hit, must not keep two states apart.
func (k *key) readings(a *application, f *frame) {
	k.reading(&a.gate.condition, f)
	k.reading(&a.gate.chance, f)
	k.reading(&a.rank, f)
	for i := range a.with {
		k.reading(&a.with[i], f)
	}
}

func (k *key) reading(e *expr, f *frame) {
	if !e.given() {
		return
	}
	for i := range e.linker.formula.Nodes {
		switch n := &e.linker.formula.Nodes[i]; n.Op {
		case formula.OpVariable:
			k.number(f.vars[n.ID])
		case formula.OpInput:
			k.number(f.in[n.ID])
		case formula.OpIs:
			k.whole(int64(f.tagged))
		}
	}
}
