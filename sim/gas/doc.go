// Package gas is the rules of a game's attributes, effects and abilities. A game server and every
// study use this same code.
//
// A [World] holds units and a clock. A [Unit] has attributes, each with a base and a value. A pool
// is an attribute that is an amount between 0 and a maximum. A source applies an effect to a target.
// The effect executes, which changes bases and pools, once or at each tick. While it lasts it may
// hold modifiers, which change values, and give tags.
//
// # Goroutines
//
// Any number of goroutines and worlds may share one model.Game. A World, with its units, formulas
// and snapshots, belongs to one goroutine at a time, even for reading, because values are
// calculated on demand and cached.
//
// # Errors
//
// Every error is an [*Error]. The call that meets one stops there: what it had done stays done, no
// number that is not finite is stored, and the world can be used further.
//
// # Terms of the implementation
//
//   - To link an asset is to turn its formulas into closures. That is done when it is first used.
//   - An archetype is a linked model.Unit, which all units made from it share.
//   - A frame is what a formula reads: two units, some variables, and inputs such as the rank.
//   - An application is an entry in a list of effects, with its recipient and its condition.
//   - An instance is anything that lasts: an effect on a unit, a part of a worn item, a modifier
//     that the game added, or a use of an ability that takes time.
//   - A grant ties an instance to the item, passive or channel that applied it, so that they end together.
//   - A capture is a value that on_create reads, as it was when the use of an ability began.
//   - A cause is a trigger that has led to the present event. It cannot fire on that event again.
//   - An observer is a unit that has a trigger for the events of other units.
//   - A moment is the start or the end of a turn, or the end of a round. In turns, effects tick and count down at moments.
//   - Settling is what follows a change at once: pools follow their maxima, and effects pause,
//     resume or end with the tags that they depend on.
//   - An instant is one point in time. An event is a use, a tick, an expiry or a landing within it.
//   - A plain world takes no shortcut. The tests play generated games in both kinds of world.
//
// Inside the package an error is recorded in the world. Code that runs after it does nothing
// that lasts, and the public call returns it. snapshot.go explains how the state is declared.
//
// Package fight makes units act through a [Driver], and package exact follows every outcome
// through [World.Hooks]. This package imports neither.
package gas
