// Package balance runs studies many times over: to test targets, to compare two versions of a project,
// to tune a number, and for sweeps and shards.
//
// A figure is one number that a target bounds, at one level. Testing is sequential: at each look,
// which is a count of runs, sampling pauses and the figures are judged. A figure passes or fails once
// its interval lies wholly inside or outside its bounds. The intervals of all looks together hold the
// true value with 99.9% confidence.
//
// In a diff, a change is a value that differs between the versions, and an outcome is a figure in both.
package balance
