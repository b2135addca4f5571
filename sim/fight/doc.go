// Package fight plays scenarios: two sides follow their rotations and a script, under the rules of
// sim/gas, until one side is beaten or time runs out.
//
// # Terms
//
//   - A member is a unit of the fight. A side is the members of one team.
//   - A scheduler decides who acts next. There is one for real time, and one for turns.
//   - A decision is one pass of a member through its rotation. A step is one entry of a rotation.
//   - An event is a use, a tick, an expiry, a landing or a script step.
//   - To wake a member is to have it decide in the present instant.
//
// # Skipping decisions
//
// In real time, every member decides after every event. Nearly all of those decisions would find
// nothing to do, so a member that cannot act records why, and sleeps until that may have changed:
//
//	a cooldown                      a timer for its end
//	an amount in one of its pools   a threshold on that pool
//	a fact about the member itself  a subscription to that fact
//	a fact about its target         a targetWatcher, which a whole side shares
//	the clock                       a timer for nextChangeTime, or else polling
//	a roll                          a retry after an event in a later instant
//	anything else                   a retry after every event
//
// A plain world skips nothing. The tests of sim/gas play generated games both ways, and compare
// every event.
package fight
