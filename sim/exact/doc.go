// Package exact follows every outcome of the rules in sim/gas, to get probabilities with no
// sampling error.
//
// # Terms
//
//   - An outcome is one way in which all the rolls of something can fall.
//   - A [Brancher] plays the same thing once for each outcome. A [Path] is the first rolls of one.
//   - To fold the rolls of a formula is to make them one compound roll, with one result for each
//     value that the formula can have: 10d6 + 10d8 then has 121 outcomes, and not 3,621.
//   - A checkpoint is a point within an instant at which a [Merger] can stop an outcome, so that
//     outcomes with the same state go on as one.
//   - An item that has not dropped has fixed rolls: each of its numbers is the mean, the least or the
//     greatest over all its drops. Every study uses a world from [NewWorld], which calculates those.
package exact
