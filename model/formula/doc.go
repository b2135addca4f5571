// Package formula is the formula language, from text to an array of typed nodes.
//
// Parse turns text into an Expr, and a Form is lowered to one, so every way of writing a magnitude
// meets the same compiler. Compile resolves an Expr's names in a Scope, which says what the place
// of the formula may read, checks its types, inlines named magnitudes and folds constants.
// The result is a Formula, which sim/gas links and runs.
//
// A step is a `name = expression` line, and a local is the slot that holds a step, a magnitude's
// argument or the counter of a sum. A variable belongs to the asset and not to one formula.
// To lift a part of a formula is to make it a variable, so that it is evaluated at another moment
// than the rest: captures are lifted, and so are the rolls of a held modifier.
package formula
