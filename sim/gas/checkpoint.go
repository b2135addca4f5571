package gas

import (
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
)

// NewExactWorld returns a world that has the rules of any other, and helps a Brancher to merge
// outcomes: it folds the rolls of a formula into one, and has checkpoints within an instant.
// All that is settled as assets are linked, so other worlds pay nothing for it.
func NewExactWorld(game *model.Game) *World {
	w := NewWorld(game)
	w.exact = true
	return w
}

// OnCheckpoint has an exact world ask, before an application in a list, whether to stop there. If
// so, Try or Advance ends with an error that is ErrStopped, and the world must be restored. There
// is no checkpoint inside a death effect or a crowd of several, which go on from more than a key holds.
func (w *World) OnCheckpoint(stop func() bool) { w.checkpoint = stop }

// ErrStopped ends a call at a checkpoint.
var ErrStopped error = stopped

var stopped = &Error{Code: Conflict, Message: "the call was stopped at a checkpoint"}

// A leg is an application that is under way, and the frame that it came from.
type leg struct {
	*application
	from *frame
}

// An aside is a trigger that is under way. What goes on after it is more than a key holds, but is
// the same for all outcomes that came to it from one state by the same rolls. So those are merged,
// unless a lasting effect has landed since: what goes on may refer to one that it has replaced.
type aside struct {
	open          bool
	rolls, lodged int // before it
}

// mostLegs keeps an effect that may apply itself for ever from being merged for ever.
const mostLegs = 32

// withCheckpoints puts a checkpoint before each application of a list, if the world is exact.
// Whatever runs the list must have nothing left to do after it that a key does not hold.
func (w *World) withCheckpoints(first *application) {
	if !w.exact {
		return
	}
	for a := first; a != nil; a = a.next {
		w.checkpoints++
		a.detour, a.number = true, w.checkpoints
	}
}

// asAside makes a trigger's application an aside, if the world is exact.
func (w *World) asAside(a *application) {
	if w.exact {
		w.checkpoints++
		a.detour, a.number, a.aside = true, w.checkpoints, true
	}
}

// sendAround carries out an application that does not go straight to one unit.
func (w *World) sendAround(a *application, from *frame) bool {
	// Each leg pushes a frame, and whatever else leads to an application pushes more.
	if w.checkpoint == nil || a.number == 0 || len(w.legs) == mostLegs || w.depth != w.legDepth && !a.aside {
		return w.sendOn(a, from)
	}
	outer, depth := w.aside, w.legDepth
	w.legs, w.legDepth = append(w.legs, leg{a, from}), w.depth+1
	if a.toCrowd() && len(w.units) == 2 && w.units[0].team != w.units[1].team {
		w.legDepth++ // a crowd of one is a leg like any other, but has a frame of its own
	}
	if a.aside {
		w.aside = aside{open: true, rolls: len(w.rollsSoFar()), lodged: w.lodged}
	} else if w.mayMerge() && w.checkpoint() {
		w.err = stopped
	}
	sent := w.err == nil && w.sendOn(a, from)
	w.legs, w.aside, w.legDepth = w.legs[:len(w.legs)-1], outer, depth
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

func (w *World) mayMerge() bool {
	return w.err == nil && len(w.unsettled) == 0 &&
		(!w.aside.open || w.aside.lodged == w.lodged && len(w.rollsSoFar()) > w.aside.rolls)
}

// rollsSoFar are those of the present outcome. A world that has checkpoints has a Brancher.
func (w *World) rollsSoFar() Path {
	path, _ := w.roller.(*Brancher).Path()
	return path
}

// AppendCheckpointKey is AppendKey at a checkpoint, with all that the rest of the instant depends
// on. The origin is the key of the state in which the Brancher began. A pool counts as having the
// amount that usual gives for its amount and its maximum.
func (w *World) AppendCheckpointKey(into []byte, origin string, usual func(amount, size float64) float64) []byte {
	k := key(into)
	k.world(w, usual)
	if k.flags(w.aside.open); w.aside.open {
		k.whole(int64(len(origin)), int64(w.aside.rolls))
		k = append(k, origin...)
		for _, roll := range w.rollsSoFar()[:w.aside.rolls] {
			k.whole(roll.taken)
		}
	}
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
