package gas

import (
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/internal/facts"
)

// An effect is a linked model.Effect. A part of an item, and a modifier that the game adds, are
// linked as endless effects whose id is model.None.
type effect struct {
	*model.Effect
	w         *World
	id        model.EffectID
	path      string
	fact      facts.Set // that stands for its copies on a unit
	variables variables
	params    int // how many of the variables are parameters; they come first
	guard     guard
	execution execution

	duration, period, absorb expr
	strongest, carryOver     expr
	held                     []modifier
	heldAttributes           facts.Set
	heldReads                facts.Reads
	triggers                 [model.EventCount][]*trigger // by their event
	onExpire, onFull         []application

	// Which features it has, so that an application can skip the others.
	testsTags     bool // a tag of the target, or its being alive, can keep it from landing
	followsTags   bool // a tag of the target can pause or end it
	reacts        bool // triggers, an absorb or an immunity
	stacks        bool
	removesItself bool
	hasLet        bool
	heldVary      bool  // a held modifier is not a constant
	moments       uint8 // see momentsOf
	offTarget     bool  // see turnState.offTarget
	onlyExecutes  bool  // it is instant, with no guard and no `removes`

	frame       frame // for execute
	isExecuting bool  // whether that is in use

	best *instance   // only within effectSet.compareCopies
	part *linkedPart // of an item

	rows []*Row // by the place of the source
}

// MaxTagsIf is how many conditional tags an effect may have.
const MaxTagsIf = 64

func (l *library) effect(id model.EffectID) *effect {
	if e := l.effects[id]; e != nil {
		return e
	}
	w, def := l.w, &l.w.game.Effects[id]
	in := newScope(w, def.Variables, def.If != model.None || def.Chance != model.None)
	e := &effect{
		Effect: def, w: w, id: id, path: "effects." + def.Name, fact: facts.Effect(id), variables: in.variables,
		guard: in.linkGuard(def.If, def.Chance), execution: in.linkExecution(def),
		duration: in.link(def.Duration), period: in.link(def.Period), absorb: in.link(def.Absorb),
		onExpire: in.linkApplications(def.OnExpire), onFull: in.linkApplications(def.Stacking.OnFull),
		testsTags:   len(def.Requires)+len(def.BlockedBy)+len(def.RemovedBy) > 0 || def.Revive != model.None,
		followsTags: len(def.ActiveWhile)+len(def.PausedBy)+len(def.RemovedBy) > 0,
		reacts:      len(def.Triggers)+len(def.ImmuneTo) > 0 || def.Absorb != model.None,
	}
	e.strongest, e.carryOver, e.removesItself = in.link(def.Strongest), in.link(def.Stacking.CarryOver), e.is(def.Removes)
	e.stacks = def.Stacking.By != model.NoStacking && (!e.removesItself || def.RemovesOwn) // One that removes all its copies never finds one to join.
	e.onlyExecutes = def.Lasts == model.Instant && !e.guard.given && len(def.Removes) == 0 && !l.hasTriggerFor(model.EffectApplied) && !w.plain && w.hooks.Fold == nil
	e.frame = frame{effect: e, vars: make([]float64, len(e.variables))}
	e.frame.in[formula.InputStacks] = 1
	for i, v := range def.Variables {
		if e.hasLet = e.hasLet || v.When == model.Let; v.When == model.Param {
			e.params = i + 1
		}
	}
	e.offTarget, e.moments = isOffTarget(def), momentsOf(def)
	e.linkHeld(in)
	for i := range def.Triggers {
		t := &trigger{&def.Triggers[i], i, in.linkApplications([]model.Application{def.Triggers[i].Application}), in.link(def.Triggers[i].Cooldown), relationsOf(&def.Triggers[i])}
		t.applies[0].ofTrigger, e.triggers[t.When] = true, append(e.triggers[t.When], t)
		t.applies[0].asApplier = t.As == model.AsApplier
		addCheckpoints(w, t.applies)
	}
	addCheckpoints(w, e.onExpire)
	if addCheckpoints(w, e.onFull); len(e.onFull) == 0 { // Otherwise on_full would still follow, unseen by the key.
		addCheckpoints(w, e.execution.then)
	}
	if len(def.TagsIf) > MaxTagsIf {
		w.fail(Limit, e.path+".tags_if", "there are more than the limit of %d conditional tags", MaxTagsIf)
		return e
	}
	put(&l.effects, id, e)
	return e
}

// newEndlessEffect returns an effect that is no asset, and does nothing yet.
func newEndlessEffect(w *World, name, path string) *effect {
	return &effect{Effect: &model.Effect{Asset: model.Asset{Name: name}, Lasts: model.Infinite}, w: w, id: model.None, path: path}
}

func (e *effect) linkHeld(in scope) {
	for _, def := range e.Modifiers {
		if def.Held {
			e.hold(modifier{def, in.link(def.Magnitude)})
		}
	}
}

func (e *effect) hold(m modifier) {
	e.held, e.heldAttributes = append(e.held, m), e.heldAttributes|facts.Attribute(m.Attribute)
	e.heldReads.Add(m.magnitude.reads)
	e.w.assets.heldSourceReads |= m.magnitude.reads.Source
	e.heldVary = e.heldVary || !m.magnitude.isConstant()
}

// is reports whether the effect has or gives any of some tags.
func (e *effect) is(queries []model.TagID) bool {
	return e.w.game.AnyTagMatches(e.Tags, queries) || e.w.game.AnyTagMatches(e.Grants, queries)
}
