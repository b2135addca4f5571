package gas

import (
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/facts"
)

// An ability is a linked model.Ability.
type ability struct {
	*model.Ability
	w         *World
	id        model.AbilityID
	path      string
	variables variables
	effects   []application
	captures  capturePlan
	blockers  tagFilter // the tags that may block it

	selector *selector // or nil
	picked   picks     // by the last call of chooseTarget

	cooldown, castTime, delay, channel expr
	shared                             []sharedCooldown
	priority                           expr
	isFixed                            bool // whether prepare has nothing to calculate
	needsInstance                      bool // whether a use takes time, or has captures to keep

	costs              []cost
	fixedCost          *cost       // the only one, if it is a plain number from a pool
	costReads          facts.Reads // with the pools that pay
	costsReadVariables bool
}

// A cost is a linked model.Cost.
type cost struct {
	attribute model.AttributeID
	pool      int // its index, or -1
	formula   expr

	amount, balance float64 // from the last call of calculateCosts: what it came to, and what the caster had
}

func (l *library) ability(id model.AbilityID) *ability {
	if a := l.abilities[id]; a != nil {
		return a
	}
	w, def := l.w, &l.w.game.Abilities[id]
	in := newScope(w, def.Variables, false)
	a := &ability{
		Ability: def, w: w, id: id, path: "abilities." + def.Name, variables: in.variables,
		cooldown: in.link(def.Cooldown), castTime: in.link(def.CastTime), delay: in.link(def.Delay), channel: in.link(def.Channel),
		captures: planCaptures(w.game, def.Effects), effects: in.linkApplications(def.Effects),
	}
	a.blockers = filterOf(def.BlockedBy...) | filterOf(w.game.BlocksAbilities...)
	a.shared = in.linkSharedCooldowns(def.SharedCooldowns)
	if w.turnBased {
		a.priority = in.link(def.Priority)
	}
	if a.selector = in.linkSelector(def.Selector); a.selector != nil {
		a.captures.ofEveryone = true
	}
	addCheckpoints(w, a.effects)
	a.needsInstance = a.castTime.given() || a.delay.given() || a.channel.given() || len(a.captures.ofSource)+len(a.captures.ofTarget) > 0
	a.isFixed = len(a.variables)+len(a.shared) == 0 && !a.needsInstance && a.cooldown.constant != never
	for _, c := range def.Cost {
		amount := in.link(c.Amount)
		a.costs = append(a.costs, cost{attribute: c.Attribute, pool: l.attributes[c.Attribute].pool, formula: amount})
		a.costReads.Add(amount.reads)
		a.costReads.Source |= facts.Attribute(c.Attribute)
		if slices.ContainsFunc(amount.linker.formula.Nodes, func(n formula.Node) bool { return n.Op == formula.OpVariable }) {
			a.costsReadVariables = true
			for i := range a.variables {
				a.costReads.Add(a.variables[i].expr.reads)
			}
		}
	}
	if len(a.costs) == 1 && a.costs[0].pool >= 0 && a.costs[0].formula.isConstant() && !w.plain {
		a.fixedCost = &a.costs[0]
	}
	put(&l.abilities, id, a)
	return a
}

// instantaneous reports whether a use never keeps the caster busy.
func (a *ability) instantaneous() bool { return a.castTime.constant <= 0 && a.channel.constant <= 0 }

// calculateCosts calculates the costs, and reports whether the frame's source can pay them.
func (a *ability) calculateCosts(f *frame) bool {
	u, w := f.source, a.w
	if a.costsReadVariables {
		a.variables.bind(f, &a.path)
	}
	for i := range a.costs {
		c := &a.costs[i]
		c.amount, c.balance = c.formula.eval(f), u.attributes.base(c.attribute)
		size := math.Abs(c.balance)
		if c.pool >= 0 {
			size = u.pools.all[c.pool].max
		}
		if c.amount > 0 && c.amount > c.balance+float64(poolTolerance*size) {
			return false
		}
	}
	return w.err == nil
}

// An abilitySet is the abilities of one unit.
type abilitySet struct {
	u     *Unit `state:"fixed"`
	slots []abilitySlot
	cast  *instance `state:"derived"` // the use that keeps the unit busy, or nil

	given []model.LoadoutAbility `state:"fixed"` // by its loadout
}

type abilitySlot struct {
	id          model.AbilityID `state:"fixed"`
	rank        int32
	readyAt     Time  // when its own cooldown ends, or it has a charge again
	appliedRank int32 `state:"derived"` // at which a passive's effects are on

	sharedReadyAt Time // when the last of its shared cooldowns ends
	charges       charges

	usedInTurn int64 `state:"derived"` // turnState.serial plus 1; keys and saves hold whether that is the present turn

	// Only a rotation reads these; see Action.
	usedAt, originalReadyAt Time `state:"derived"`
}

func (as *abilitySet) slot(id model.AbilityID) *abilitySlot {
	for i := range as.slots {
		if as.slots[i].id == id {
			return &as.slots[i]
		}
	}
	return nil
}

// Rank is the unit's rank in an ability, or 0.
func (u *Unit) Rank(id model.AbilityID) int32 {
	if s := u.abilities.slot(id); s != nil {
		return s.rank
	}
	return 0
}

// Busy reports whether the unit is casting or channelling.
func (u *Unit) Busy() bool { return u.abilities.cast != nil }

// raise adds a rank, unless the ability is at its highest.
func (as *abilitySet) raise(id model.AbilityID) bool {
	s := as.slot(id)
	if top := as.u.w.game.Abilities[id].MaxRank; top > 0 && s.rank >= top {
		return false
	}
	s.rank++
	as.u.changed(facts.Readiness)
	return true
}

// renewPassives replaces the effects of each passive whose rank has changed. Pools follow only the
// end result, so that none is cut while the old rank is off and the new one is not yet on.
func (as *abilitySet) renewPassives() {
	u, w := as.u, as.u.w
	suspended := w.settler.suspended
	if !u.initializing {
		w.settler.suspended++
	}
	for i := range as.slots {
		if s := &as.slots[i]; s.appliedRank != s.rank && w.game.Abilities[s.id].Passive {
			s.appliedRank = s.rank
			u.grants.revoke(passiveGrant(s.id))
			a := w.assets.ability(s.id)
			f := w.eval.push(u, u, float64(s.rank), len(a.variables))
			outer := w.event.origin
			w.event.origin = origin{grantor: u, grantKey: passiveGrant(s.id)}
			a.variables.bind(f, &a.path)
			sendAll(a.effects, f)
			w.event.origin = outer
			w.eval.pop()
		}
	}
	w.settler.suspended = suspended
	w.settle()
}

// Readiness says whether an ability can be used, or why not.
type Readiness uint8

// The reasons, in the order in which they are tested.
const (
	Ready Readiness = iota
	CasterDead
	CasterBusy
	NotLearned
	IsPassive
	OnCooldown
	BlockedByTag
	NoTarget
	CannotPay

	// These are only in turns, where they are tested before NoTarget.
	NotItsTurn
	HasActed // Its action in this turn is over.
	UsedThisTurn
)

func (r Readiness) String() string {
	return [...]string{"ready", "dead", "busy", "not learned", "passive", "on cooldown", "blocked", "no target", "cannot pay", "not its turn", "has acted", "used this turn"}[r]
}

// Use uses an ability if it is ready, and returns Ready if it did. With a nil target, the ability chooses its own.
func (u *Unit) Use(id model.AbilityID, target *Unit) (Readiness, error) {
	return u.abilities.try(id, target, true), u.w.finish()
}

// CanUse says what Use would return, and uses nothing.
func (u *Unit) CanUse(id model.AbilityID, target *Unit) (Readiness, error) {
	return u.abilities.try(id, target, false), u.w.finish()
}

// try begins a public call. It tests whether an ability is ready, and with commit, uses it.
func (as *abilitySet) try(id model.AbilityID, target *Unit, commit bool) Readiness {
	u, w := as.u, as.u.w
	if !w.begin(u) || target != nil && !w.begin(target) || !exists(w, "ability", id, w.game.Abilities) {
		return NotLearned
	}
	a, s := w.assets.ability(id), as.slot(id)
	switch {
	case u.vitality == dead:
		return CasterDead
	case as.cast != nil:
		return CasterBusy
	case s == nil || s.rank < 1:
		return NotLearned
	case a.Passive:
		return IsPassive
	case s.usableAt() > u.now():
		return OnCooldown
	case !u.tags.allow(a):
		return BlockedByTag
	case w.turnBased:
		if why := w.turns.readinessInTurns(u, a, s); why != Ready {
			return why
		}
	}
	if target = a.chooseTarget(u, float64(s.rank), target); target == nil {
		return NoTarget
	}
	f := w.eval.push(u, target, float64(s.rank), len(a.variables))
	defer w.eval.pop()
	if !a.calculateCosts(f) {
		return CannotPay
	}
	if commit {
		a.use(s, f)
	}
	return Ready
}
