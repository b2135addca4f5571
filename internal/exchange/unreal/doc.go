// Package unreal reads and writes the text files that the Unreal editor imports and exports.
//
// A CurveTable has a row for each curve and a column for each key time. A DataTable has a named row
// for each instance of a struct. Both come as CSV and as JSON. Property text is the form in which
// Unreal writes one value into a CSV cell or an INI line: (A=1,B="x").
//
// The read_*.go files add their content to an assets.Set, and the write_*.go files export a game.
package unreal

// The fields and columns that hold a row's name.
const (
	nameField = "Name"    // in Unreal's JSON
	dashField = "---"     // in its CSV, and in our JSON if a column is called Name
	keyColumn = "RowName" // in gasctl
)

// dateLayout is the text of an FDateTime at midnight.
const dateLayout = "2006.01.02-00.00.00"

// dateTimeLayout is the text of any FDateTime.
const dateTimeLayout = "2006.01.02-15.04.05"
