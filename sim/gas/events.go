package gas

import "slices"

// An Event is something that has happened.
type Event struct {
	Time           Time
	Turn           int64 // the number of the turn that it is part of, from 1; 0 between turns and in real time
	Kind           EventKind
	Source, Target *Unit   // Target is nil for a turn, an entry or a leaving, and for a skipped use that had none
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
	EventAbsorb   // what the named effect absorbed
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
	EventTurn   // the source's turn begins; the reason is "extra" for an extra one
	EventSummon // the source summons the target
	EventLeave  // a summon leaves; the reason is "duration", "limit" or "summoner"
	EventEnter  // the source enters with its wave
)

var eventWords = [...]string{
	"use", "skip", "interrupt", "apply", "stop", "tick", "expire", "remove", "pause", "resume", "trigger",
	"damage", "absorb", "overkill", "heal", "xp", "level", "death", "revive", "equip", "unequip", "mute", "unmute",
	"cost", "change", "turn", "summon", "leave", "enter",
}

// String is the kind's word in a trace.
func (k EventKind) String() string { return eventWords[k] }

// EventWords lists the words of all kinds.
func EventWords() []string { return slices.Clone(eventWords[:]) }

// HasAmount reports whether events of the kind have an Amount.
func (k EventKind) HasAmount() bool {
	return k == EventUse || k == EventApply || k == EventTick || k == EventExpire || k >= EventDamage && k <= EventLevel || k == EventCost || k == EventChange
}

// Listen sets the function that hears every event in order, or with nil removes it. It hears them
// once the call, tick or decision that they are part of is complete, so it may read and change the
// world. It cannot advance time.
func (w *World) Listen(listener func(Event)) { w.log.listener = listener }

// An eventLog keeps events until the listener can hear them.
type eventLog struct {
	listener   func(Event)
	pending    []Event
	delivering bool
}

func (l *eventLog) emit(kind EventKind, source, target *Unit, name string, amount float64) {
	if l.listener != nil {
		l.emitBecause("", kind, source, target, name, amount)
	}
}

//go:noinline // so that emit leaves its callers small
func (l *eventLog) emitBecause(reason string, kind EventKind, source, target *Unit, name string, amount float64) {
	if l.listener != nil {
		l.pending = append(l.pending, Event{source.w.now, source.w.turns.number(), kind, source, target, name, amount, reason})
	}
}

// emit reports an event of the frame's effect.
//
//go:noinline // so that its callers load nothing for it unless there is a listener
func (f *frame) emit(kind EventKind, amount float64) {
	f.source.w.log.emitBecause("", kind, f.source, f.target, f.effect.Name, amount)
}

// stop reports why an effect did not land, and returns false.
func (l *eventLog) stop(effect string, source, target *Unit, reason string) bool {
	if source.w.err == nil {
		l.emitBecause(reason, EventStop, source, target, effect, 0)
	}
	return false
}

func (l *eventLog) deliver() {
	l.delivering = true
	for i := 0; i < len(l.pending) && l.listener != nil; i++ { // The listener may add more.
		l.listener(l.pending[i])
	}
	l.pending, l.delivering = l.pending[:0], false
}
