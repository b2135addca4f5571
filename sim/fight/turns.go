package fight

import (
	"slices"

	"gasctl/model"
	"gasctl/sim/gas"
	"gasctl/sim/internal/facts"
	"gasctl/sim/internal/queue"
)

// turnBased is the scheduler of a game with turns. The rules know whose turn it is; it chooses what each member uses.
type turnBased struct {
	fight *Fight
	turns gas.Turns

	actors       []*turnActor // by the member's index
	interrupters []*turnActor // those with an any_time ability, in the drawn order
	next         *gas.Unit    // whose turn Next has named; nil for the end or the start of a round

	mayInterrupt  bool // false while every interrupter waits
	lineUpChanged bool // since the fight last looked for its outcome
}

// A turnActor is a member as turns see it.
type turnActor struct {
	*member
	actions, interrupts []turnStep // its rotation: the steps for its own turn, and those for any time
	hasPriority         bool       // whether one of its actions has
	planned             *turnStep  // as the round began, or nil
	turnNumber          int64      // counts its turns, for turnStep.rolledIn

	// Interrupts are tried after every use, and nearly always wait for a cooldown or a cost. While
	// this is not 0, they all do, and need no try until one of these facts about the unit changes.
	awaited facts.Set
}

// A turnStep is one entry of an actor's rotation.
type turnStep struct {
	gas.Action
	hasCondition, conditionRolls bool
	hasFixedCosts                bool
	rolledIn                     int64 // the turn in which its condition last rolled
}

func (s *turnBased) add(m *member) {
	if m.turnActor == nil {
		m.turnActor = s.newActor(m)
	}
	s.actors = append(s.actors, m.turnActor)
	s.startActor(m.turnActor)
}

func (s *turnBased) newActor(m *member) *turnActor {
	game, p := s.fight.world.Game(), &turnActor{member: m}
	for _, def := range m.unit.Rotation() {
		if game.Abilities[def.Ability].Passive {
			continue
		}
		st := turnStep{Action: s.fight.driver.NewAction(m.unit, def), hasCondition: def.If != model.None}
		st.hasFixedCosts = st.HasFixedCosts()
		if st.conditionRolls = st.hasCondition && game.Formulas[def.If].HasRoll(); st.Type() == model.AnyTimeAction {
			p.interrupts = append(p.interrupts, st)
		} else {
			p.actions, p.hasPriority = append(p.actions, st), p.hasPriority || st.HasPriority()
		}
	}
	return p
}

func (s *turnBased) remove(from int) { s.actors = s.actors[:from] }

func (s *turnBased) start() {
	s.interrupters, s.lineUpChanged = s.interrupters[:0], false
	for _, p := range s.actors {
		s.startActor(p)
	}
	d := s.fight.driver
	slices.SortFunc(s.interrupters, func(a, b *turnActor) int { return d.Order(a.unit) - d.Order(b.unit) })
}

// startActor prepares an actor for a run. A newcomer interrupts after all others.
func (s *turnBased) startActor(p *turnActor) {
	p.planned, p.turnNumber, p.awaited = nil, 0, 0
	for _, steps := range [...][]turnStep{p.actions, p.interrupts} {
		for i := range steps {
			steps[i].rolledIn = -1
		}
	}
	if len(p.interrupts) > 0 {
		s.interrupters, s.mayInterrupt = append(s.interrupters, p), true
	}
}

func (s *turnBased) changed(m *member, what facts.Set) {
	if p := s.actors[m.index]; what&p.awaited != 0 {
		p.awaited, s.mayInterrupt = 0, true
	}
	if what&facts.Presence != 0 {
		if s.lineUpChanged = true; !m.alive {
			m.shortOfCost.set(false, s.fight.world.Now())
			s.actors[m.index].planned = nil
		}
	}
}

// Next says when the next turn is, or the end or the start of a round.
func (s *turnBased) Next() (at gas.Time, who *gas.Unit) {
	if s.turns.Halted() {
		return queue.Never, nil
	}
	if at, s.next = s.turns.Next(); s.next == nil && len(s.actors) > 0 {
		return at, s.actors[0].unit // The rules need someone to name if the run is too long.
	}
	return at, s.next
}

// Act plays the next turn. If someone interrupts before it, that may change whose turn it is, so it waits for another call.
func (s *turnBased) Act() {
	switch {
	case s.next == nil:
		if !s.turns.CloseRound() {
			s.plan()
			s.turns.OpenRound()
		}
	case !s.interrupt():
		p := s.actors[s.fight.roster.memberOf(s.next).index]
		s.act(p, s.turns.Start())
		s.turns.End()
	}
}

// AfterEvent ends the fight as soon as it is decided, and not only when the instant is over.
func (s *turnBased) AfterEvent() {
	if s.lineUpChanged && !s.turns.Halted() {
		if s.lineUpChanged = false; s.fight.decide() {
			s.turns.Halt()
		}
	}
	s.turns.Refresh()
}

func (s *turnBased) afterScriptedUse() { s.interrupt() }

// plan has every actor choose its ability for the round, if anyone alive has one with a priority.
// Otherwise each chooses in its turn.
func (s *turnBased) plan() {
	if !slices.ContainsFunc(s.actors, func(p *turnActor) bool { return p.hasPriority && p.alive }) {
		return
	}
	for _, p := range s.actors {
		p.planned = nil
		for i := 0; i < len(p.actions) && p.alive && p.planned == nil; i++ {
			// A cooldown with one turn left is over by the time of the action.
			if st := &p.actions[i]; st.CooldownLeft() <= gas.Turn && st.findObstacle(p.turnNumber, true) == noObstacle {
				st.Plan()
				p.planned = st
			}
		}
	}
}

// act is the action of a turn: free abilities, and then one that ends it.
func (s *turnBased) act(p *turnActor, isExtra bool) {
	var planned *turnStep
	if !isExtra {
		planned, p.planned = p.planned, nil
	}
	short := false
	for s.turns.MayAct() {
		st := planned
		if planned = nil; st == nil || !st.isDue() || st.findObstacle(p.turnNumber, false) != noObstacle {
			if st, short = firstReady(p.actions, p.turnNumber); st == nil {
				break
			}
		}
		st.Use()
		s.interrupt()
	}
	if p.turnNumber++; short != p.shortOfCost.running && p.alive {
		p.shortOfCost.set(short, s.fight.world.Now())
	}
}

// interrupt tries the any_time abilities of all actors, and reports whether one was used. Each use
// starts the tries again from the first actor.
func (s *turnBased) interrupt() (used bool) { return s.mayInterrupt && s.tryInterrupts() }

func (s *turnBased) tryInterrupts() (used bool) {
	s.mayInterrupt = false
	for i := 0; i < len(s.interrupters); i++ {
		if p := s.interrupters[i]; p.awaited == 0 && !s.turns.Halted() {
			if st := s.readyInterrupt(p); st != nil {
				st.Use()
				used, i = true, -1
			} else if p.awaited == 0 {
				s.mayInterrupt = true
			}
		}
	}
	return used
}

// readyInterrupt finds the any_time step that an actor uses now, or nil. A fixed cost is tested before
// the target and the condition, so that a step that cannot be paid for makes no roll.
func (s *turnBased) readyInterrupt(p *turnActor) *turnStep {
	d := s.fight.driver
	awaited, mayWait := facts.Presence, d.AllowsShortcuts()
	for i := 0; i < len(p.interrupts) && p.alive; i++ {
		switch st := &p.interrupts[i]; {
		case st.CooldownLeft() > 0:
			awaited |= facts.Cooldowns | facts.Readiness
		case st.hasFixedCosts && !st.Affordable():
			if awaited |= facts.Readiness; !st.AwaitCost() {
				awaited |= st.CostReads().Source
			}
		case !st.UsedThisTurn() && st.findObstacle(s.turns.Serial(), true) == noObstacle:
			return st
		default:
			mayWait = false
		}
	}
	if mayWait {
		p.awaited = awaited
		d.Subscribe(p.unit, awaited)
	}
	return nil
}

// firstReady finds the step to use, or nil. It also reports whether only a cost stopped a step before that one.
func firstReady(steps []turnStep, turn int64) (ready *turnStep, short bool) {
	for i := range steps {
		if st := &steps[i]; st.isDue() {
			why := st.findObstacle(turn, true)
			if why == noObstacle {
				return st, short
			}
			short = short || why == unpaidCost
		}
	}
	return nil, short
}

func (st *turnStep) isDue() bool { return st.CooldownLeft() <= 0 && !st.UsedThisTurn() }

// findObstacle aims a step that is off cooldown. A condition with a roll has one try in each turn.
func (st *turnStep) findObstacle(turn int64, withCondition bool) obstacle {
	if st.Rank() < 1 || st.BlockedByTag() {
		return blockingTag
	}
	target := st.ChooseTarget()
	if target == nil {
		return noTarget
	}
	if st.Aim(target); withCondition && st.hasCondition {
		tried := st.conditionRolls && st.rolledIn == turn
		if st.rolledIn = turn; tried || !st.ConditionHolds() {
			return falseCondition
		}
	}
	if !st.Affordable() {
		return unpaidCost
	}
	return noObstacle
}
