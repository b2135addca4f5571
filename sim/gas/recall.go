package gas

import (
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
)

// A memo is one thing as it was when an ability's use began. The time has no unit.
type memo struct {
	unit *Unit
	subject
	value float64
}

type subject struct {
	op formula.Op
	id int32
}

func isRemembered(n *formula.Node) bool {
	return n.Op.ReadsUnit() && n.Side != formula.Item || isTime(n)
}

func isTime(n *formula.Node) bool {
	return n.Op == formula.OpInput && formula.Input(n.ID) == formula.InputTime
}

// remembered links a node inside on_create. Where no ability was used, it reads the present.
func (l *linker) remembered(n *formula.Node) func(*frame) float64 {
	w, present, about, side := l.w, l.leaf(n), subject{n.Op, n.ID}, n.Side
	return func(f *frame) float64 {
		u := f.unit(side)
		for i := range w.memory {
			if m := &w.memory[i]; m.subject == about && (m.unit == u || m.unit == nil) {
				return m.value
			}
		}
		return present(f)
	}
}

// A recall is what an ability must note when its use begins, for every effect that it may lead to.
type recall struct {
	ofSource, ofTarget []subject
	crowd              bool // whether those effects can reach others than its source and target
}

func (w *World) recallOf(list []model.Application) recall {
	var r recall
	seen := map[model.EffectID]bool{}
	pending := slices.Clone(list)
	for len(pending) > 0 {
		a := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		r.crowd = r.crowd || a.To == model.ToEnemies || a.To == model.ToAllies
		if seen[a.Effect] {
			continue
		}
		seen[a.Effect] = true
		e := &w.game.Effects[a.Effect]
		pending = append(append(append(pending, e.Then...), e.OnExpire...), e.Stacking.OnFull...)
		for _, v := range e.Variables {
			if v.When == model.OnCreate {
				r.note(&w.game.Formulas[v.Formula])
			}
		}
	}
	return r
}

func (r *recall) note(f *formula.Formula) {
	for i := range f.Nodes {
		n, list := &f.Nodes[i], &r.ofSource
		if n.Side == formula.Target {
			list = &r.ofTarget
		}
		if about := (subject{n.Op, n.ID}); isRemembered(n) && !slices.Contains(*list, about) {
			*list = append(*list, about)
		}
	}
}

func (w *World) remember(into []memo, r *recall, source, target *Unit) []memo {
	note := func(u *Unit, subjects []subject) {
		for _, about := range subjects {
			if about.op == formula.OpInput {
				into = append(into, memo{nil, about, Seconds(w.now)})
			} else {
				into = append(into, memo{u, about, u.read(about.op, about.id)})
			}
		}
	}
	note(source, r.ofSource)
	note(target, r.ofTarget)
	note(source, r.ofTarget) // which `to: self` makes the target
	if r.crowd && len(r.ofTarget) > 0 {
		for _, u := range w.around(source) {
			if u != nil && u.w == w {
				note(u, r.ofTarget)
			}
		}
	}
	return into
}
