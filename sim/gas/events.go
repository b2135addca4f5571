package gas

// An Event is something that has happened.
type Event struct {
	Time           Time
	Kind           EventKind
	Source, Target *Unit   // Target is nil for a skipped use that had none
	Name           string  // of the effect, ability, item or attribute; empty if there is none
	Amount         float64 // see the kinds
	Reason         string  // why an effect is stopped or a use is skipped; what a cost or a change is due to
}

// EventKind says what an Event is.
type EventKind uint8

// The kinds, each with its Amount if it has one.
const (
	EventUse       EventKind = iota // an ability's use begins; its rank
	EventSkip                       // a script's use was not ready
	EventInterrupt                  // a cast or channel is broken
	EventApply                      // an effect lands; its stacks
	EventStop                       // an effect does not land
	EventTick                       // its stacks
	EventExpire                     // the stacks that are left
	EventRemove                     // an effect ends early
	EventPause
	EventResume
	EventTrigger  // named after the effect that holds it
	EventDamage   // what was dealt, with what was absorbed
	EventAbsorb   // what the named effect soaked
	EventOverkill // what was beyond the life that was left
	EventHeal     // the life that was gained
	EventXP       // the experience that was gained
	EventLevel    // the new level
	EventDeath    // the source is the killer
	EventRevive
	EventEquip
	EventUnequip
	EventMute
	EventUnmute
	EventCost   // what was paid of the named attribute
	EventChange // how far an effect has moved the base of the named attribute
)

var eventWords = [...]string{
	"use", "skip", "interrupt", "apply", "stop", "tick", "expire", "remove", "pause", "resume", "trigger",
	"damage", "absorb", "overkill", "heal", "xp", "level", "death", "revive", "equip", "unequip", "mute", "unmute",
	"cost", "change",
}

// String is the kind's word in a trace.
func (k EventKind) String() string { return eventWords[k] }

// HasAmount reports whether events of the kind have an Amount.
func (k EventKind) HasAmount() bool {
	return k == EventUse || k == EventApply || k == EventTick || k == EventExpire || k >= EventDamage && k <= EventLevel || k >= EventCost
}

// Listen sets the function that hears every event in order, or with nil removes it. It hears them
// once the call, tick or decision that they are part of is complete, so it may read and change the
// world. It cannot advance time.
func (w *World) Listen(listener func(Event)) { w.listener = listener }

func (w *World) emit(kind EventKind, source, target *Unit, name string, amount float64) {
	if w.listener != nil {
		w.emitBecause("", kind, source, target, name, amount)
	}
}

//go:noinline // so that emit leaves its callers small
func (w *World) emitBecause(reason string, kind EventKind, source, target *Unit, name string, amount float64) {
	if w.listener != nil {
		w.unheard = append(w.unheard, Event{w.now, kind, source, target, name, amount, reason})
	}
}

// emitChange tells how far an execution, which has just read a base, has moved it.
func (w *World) emitChange(by *frame, a *attribute, change float64) {
	if w.listener != nil && by.effect != nil && change != 0 && w.err == nil {
		w.emitBecause(by.effect.Name, EventChange, by.source, by.target, a.Name, change)
	}
}

func (w *World) tell() {
	w.telling = true
	for i := 0; i < len(w.unheard) && w.listener != nil; i++ {
		w.listener(w.unheard[i])
	}
	w.unheard, w.telling = w.unheard[:0], false
}
