// Package gas runs a game's attributes, effects and abilities. A game server and every study use
// this same code.
//
// A [World] holds units and a clock. A [Unit] has attributes, each with a base and a value; a pool
// is an attribute that is an amount between 0 and a maximum. An effect is applied to a target by a
// source. It executes, which changes bases and pools, once or at each tick; while it lasts it may
// hold modifiers, which change values, and grant tags. A [Fight] is a world in which two sides
// follow their rotations. A [Formula] is one of the game's formulas, linked so that it can be worked out.
//
// # Goroutines
//
// Any number of goroutines and worlds may share one model.Game. A World, with its units, formulas
// and snapshots, belongs to one goroutine at a time, even for reading, because values are worked
// out on demand and kept.
//
// # Errors
//
// Every error is an [*Error]. The call that meets one stops there: what it had done stays done, no
// number that is not finite is stored, and the world can be used further.
//
// # Inside
//
// Assets are linked into closures when they are first used. A frame is what a formula reads. An
// instance is anything that lasts: an effect on a unit, a worn item, a cast, or an ability in flight.
// A value is kept until something that it reads changes. Settling is what must follow a change at
// once: pools follow their maxima, and effects follow the tags that they watch.
//
// A fight skips the decisions that cannot succeed; waiting.go says how. Each shortcut is off in a
// plain world, and the tests play generated games both ways and compare every event.
package gas
