package gas

import (
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
)

// on_create reads units as they were when an ability's use began. So a use captures all that the
// on_create of any effect that it may lead to could read, and passes that on to those effects.

// A capture is one value as it was when a use began.
type capture struct {
	unit *Unit // nil for the time
	read
	value float64
}

// A read is what a node reads of a unit, or with formula.OpInput, the time.
type read struct {
	op formula.Op
	id int32
}

func isTime(n *formula.Node) bool {
	return n.Op == formula.OpInput && formula.Input(n.ID) == formula.InputTime
}

func isCapturable(n *formula.Node) bool {
	return n.Op.ReadsUnit() && n.Side != formula.Item && n.Op != formula.OpPosition || isTime(n)
}

// captured links a node inside on_create. Where no ability was used, it reads the present.
func (l *linker) captured(n *formula.Node) func(*frame) float64 {
	event, present, wanted, side := &l.w.event, l.leaf(n), read{n.Op, n.ID}, n.Side
	return func(f *frame) float64 {
		u := f.unit(side)
		for i := range event.captures {
			if c := &event.captures[i]; c.read == wanted && (c.unit == u || c.unit == nil) {
				return c.value
			}
		}
		return present(f)
	}
}

// A capturePlan is what an ability must capture.
type capturePlan struct {
	ofSource, ofTarget []read
	ofEveryone         bool // whether its effects can reach others than its source and target
}

func planCaptures(game *model.Game, list []model.Application) (p capturePlan) {
	seen := map[model.EffectID]bool{}
	for pending := slices.Clone(list); len(pending) > 0; {
		a := pending[len(pending)-1]
		pending, p.ofEveryone = pending[:len(pending)-1], p.ofEveryone || a.To != model.ToTarget && a.To != model.ToSelf
		if seen[a.Effect] {
			continue
		}
		seen[a.Effect] = true
		e := &game.Effects[a.Effect]
		pending = append(pending, slices.Concat(e.Then, e.OnExpire, e.Stacking.OnFull)...)
		for _, v := range e.Variables {
			if v.When == model.OnCreate {
				p.add(&game.Formulas[v.Formula])
			}
		}
	}
	return p
}

func (p *capturePlan) add(f *formula.Formula) {
	for i := range f.Nodes {
		n, list := &f.Nodes[i], &p.ofSource
		if counts := n.Op == formula.OpCountUnits; counts || n.Side == formula.Target || n.Side == formula.Candidate {
			list, p.ofEveryone = &p.ofTarget, p.ofEveryone || counts
		}
		if isCapturable(n) && !slices.Contains(*list, read{n.Op, n.ID}) {
			*list = append(*list, read{n.Op, n.ID})
		}
	}
}

// take appends the captures of one use.
func (p *capturePlan) take(into []capture, source, target *Unit) []capture {
	from := func(u *Unit, reads []read) {
		for _, r := range reads {
			if r.op == formula.OpInput {
				into = append(into, capture{nil, r, Seconds(u.w.now)})
			} else {
				into = append(into, capture{u, r, r.of(u)})
			}
		}
	}
	from(source, p.ofSource)
	from(target, p.ofTarget)
	from(source, p.ofTarget) // `to: self` makes it the target.
	if p.ofEveryone && len(p.ofTarget) > 0 {
		for _, u := range source.nearby() {
			from(u, p.ofTarget)
		}
	}
	return into
}

// of reads a unit as it is now.
func (r read) of(u *Unit) float64 {
	switch r.op {
	case formula.OpAttribute:
		return u.attributes.value(model.AttributeID(r.id))
	case formula.OpBase:
		return u.attributes.base(model.AttributeID(r.id))
	case formula.OpLevel:
		return float64(u.experience.level)
	case formula.OpXP:
		return u.experience.xp
	case formula.OpPoints:
		return float64(u.experience.points())
	case formula.OpPosition:
		return float64(u.position)
	case formula.OpCountUnits: // whether it counts at all
		return formula.Truth(u.Alive())
	case formula.OpHas:
		return formula.Truth(u.Has(model.TagID(r.id)))
	case formula.OpStackCount:
		return float64(u.Stacks(model.EffectID(r.id)))
	case formula.OpCharges:
		return float64(u.Charges(model.AbilityID(r.id)))
	case formula.OpRemaining:
		return Seconds(u.Remaining(model.EffectID(r.id)))
	}
	return Seconds(u.Cooldown(model.AbilityID(r.id)))
}
