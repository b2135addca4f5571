// Package player plays activities: one at a time, or a whole routine day by day.
//
// A Player holds the quantities of one person: counters, a count of each item, and experience. It is
// set up once and started anew for each run, and belongs to one goroutine. An activity without a
// fight allocates nothing, once its loot tables have been rolled at that level.
//
// A Flow is what one activity has added to a quantity and taken from it. An obstacle is the first
// reason why an activity is not possible.
package player
