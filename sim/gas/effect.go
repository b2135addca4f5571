package gas

import (
	"gasctl/model"
	"gasctl/sim/internal/facts"
)

// An effect is a linked model.Effect. An item or a single modifier is held as one too.
type effect struct {
	*model.Effect
	id        model.EffectID
	path      string
	fact      facts.Set // that stands for its copies on a unit
	variables []variable
	params    int // how many of them come first and are parameters

	gate          gate
	choosy        bool // whether a tag of the target can stop it
	lasts, stacks bool
	straight      bool // whether it is instant, and landing comes down to its `let`s and an execution
	lets          *let // if it is straight

	duration, period, absorb expr
	terms                    terms // if they are constant, once they have been worked out

	held     []modifier
	modified []model.AttributeID // by them
	holds    facts.Set           // the attributes that they modify
	reads    facts.Reads         // and what they read

	instant              []modifier // pools last
	damage, heal, xp     expr
	damageType, healType expr
	ignoresAbsorb        bool
	cooldowns, tagsIf    []expr
	elaborate            bool // whether an execution has more than damage and `then`

	then, onExpire, onFull *application
	triggers               []trigger
	reacts                 bool // whether it has triggers, an absorb or an immunity
	vigilant               bool // whether it watches tags
	hasLet                 bool

	single bool         // whether it is a modifier that a game added
	gives  *application // of an item
	bonus  *model.Bonus // of an item

	// An application takes this frame, which is ready, unless it is part of another one of the same effect.
	frame  frame
	framed bool

	rows       []*Row // by the place of the source
	lastSource *Unit
	lastRow    *Row

	standIn *standIn // of an item or affix whose rolls are fixed
}

// An application is a linked model.Application. A list of them is a chain, which is quicker to go
// through than a slice when it has one or two.
type application struct {
	*model.Application
	next   *application
	effect *effect // linked when it is first applied
	gate   gate
	rank   expr
	toSelf bool
	detour bool // whether it goes to a crowd, or has a checkpoint
	with   []expr
	owner  string // of its gate, in a trace

	// Known once the effect is linked.
	open  bool // whether it has no gate
	gives bool // whether it has a rank, or the effect parameters

	// Of a checkpoint.
	number int  // from 1
	aside  bool // whether it is a trigger's
}

// MaxTagsIf is how many conditional tags fit in a frame.
const MaxTagsIf = 64

func (w *World) effectOf(id model.EffectID) *effect {
	if e := w.effects[id]; e != nil {
		return e
	}
	def := &w.game.Effects[id]
	e := &effect{Effect: def, id: id, path: "effects." + def.Name, fact: facts.Effect(id)}
	in := w.linkVariables(def.Variables, def.If != model.None || def.Chance != model.None)
	e.variables, e.frame.effect, e.frame.vars = in.variables, e, make([]float64, len(def.Variables))
	// One that removes its own copies never finds one to join.
	e.lasts, e.stacks = def.Lasts != model.Instant, def.Stacking.By != model.NoStacking && !w.effectIs(e, def.Removes)
	e.reacts = len(def.Triggers)+len(def.ImmuneTo) > 0 || def.Absorb != model.None
	e.straight = !w.plain && !e.lasts && def.If == model.None && def.Chance == model.None && len(def.Removes) == 0
	for i, v := range e.variables {
		e.straight = e.straight && v.When == model.Let
		e.hasLet = e.hasLet || v.When == model.Let
		if v.When == model.Param {
			e.params = i + 1
		}
	}
	if e.straight {
		e.lets = chainLets(e.variables)
	}
	e.choosy = len(def.Requires)+len(def.BlockedBy)+len(def.RemovedBy) > 0
	e.vigilant = len(def.ActiveWhile)+len(def.PausedBy)+len(def.RemovedBy) > 0
	e.gate = newGate(w.link(def.If, in), w.link(def.Chance, in))
	e.duration, e.period, e.absorb = w.link(def.Duration, in), w.link(def.Period, in), w.link(def.Absorb, in)
	w.linkModifiers(e, def.Modifiers, in)
	w.linkExecution(e, in)
	e.then, e.onExpire = w.linkApplications(def.Then, in), w.linkApplications(def.OnExpire, in)
	e.onFull = w.linkApplications(def.Stacking.OnFull, in)
	e.framed = w.hooks.Fold != nil || w.plain // so that each application pushes a frame
	w.withCheckpoints(e.onExpire)
	if w.withCheckpoints(e.onFull); e.onFull == nil { // which would still be to come
		w.withCheckpoints(e.then)
	}
	for i := range def.Triggers {
		t := &def.Triggers[i]
		e.triggers = append(e.triggers, trigger{w.linkApplication(&t.Application, in), t.When, t.Tags, w.link(t.Cooldown, in)})
		e.triggers[i].owner = "trigger"
		w.asAside(&e.triggers[i].application)
	}
	if len(def.TagsIf) > MaxTagsIf {
		w.fail(Limit, e.path+".tags_if", "there are more than the limit of %d conditional tags", MaxTagsIf)
		return e
	}
	put(&w.effects, id, e)
	return e
}

// newHolder returns an endless effect that does nothing yet.
func newHolder(name, path string) *effect {
	return &effect{Effect: &model.Effect{Asset: model.Asset{Name: name}, Lasts: model.Infinite}, id: model.None, path: path}
}

func (w *World) linkModifiers(e *effect, list []model.Modifier, in scope) {
	var ofPools []modifier
	for _, def := range list {
		m := modifier{def, w.link(def.Magnitude, in)}
		switch {
		case def.Held:
			e.hold(m)
		case w.game.Attributes[def.Attribute].IsPool():
			ofPools = append(ofPools, m)
		default:
			e.instant = append(e.instant, m)
		}
	}
	e.instant = append(e.instant, ofPools...)
}

func (e *effect) hold(m modifier) {
	e.held, e.modified = append(e.held, m), append(e.modified, m.Attribute)
	e.holds |= facts.Attribute(m.Attribute)
	e.reads.Add(m.magnitude.reads)
}

func (w *World) linkExecution(e *effect, in scope) {
	e.damage, e.heal, e.xp = w.link(e.Damage, in), w.link(e.Heal, in), w.link(e.XP, in)
	if e.damage.given() && e.DamageType != model.None {
		of := &w.game.DamageTypes[e.DamageType]
		e.damageType, e.ignoresAbsorb = w.link(of.Formula, scope{}), of.IgnoresAbsorb
	}
	if e.heal.given() && e.HealType != model.None {
		e.healType = w.link(w.game.HealTypes[e.HealType].Formula, scope{})
	}
	for _, change := range e.Cooldowns {
		e.cooldowns = append(e.cooldowns, w.link(change.Seconds, in))
	}
	for _, tag := range e.TagsIf {
		e.tagsIf = append(e.tagsIf, w.link(tag.If, in))
	}
	e.elaborate = len(e.instant)+len(e.cooldowns) > 0 || e.heal.given() || e.xp.given()
}

func (w *World) linkApplications(list []model.Application, in scope) (first *application) {
	linked, last := make([]application, len(list)), &first
	for i := range list {
		linked[i] = w.linkApplication(&list[i], in)
		*last, last = &linked[i], &linked[i].next
	}
	return first
}

func (w *World) linkApplication(def *model.Application, in scope) application {
	a := application{Application: def, gate: newGate(w.link(def.If, in), w.link(def.Chance, in)), rank: w.link(def.Rank, in), owner: "application"}
	a.toSelf, a.detour = def.To == model.ToSelf, def.To == model.ToEnemies || def.To == model.ToAllies
	for _, argument := range def.With {
		a.with = append(a.with, w.link(argument.Value, in))
	}
	return a
}
