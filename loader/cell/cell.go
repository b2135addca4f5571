// Package cell reads one saved value as the type that its field wants, whatever YAML or Excel
// guessed it to be. YAML scalars, workbook cells and CSV fields all go through it.
package cell

// A Cell is a value as a file holds it.
type Cell struct {
	Text string // the characters; of a number, its stored decimal; of a Bool, "TRUE" or "FALSE"; of a Date, ISO 8601
	Form Form
}

// Form is what the file says about a cell beyond its text.
type Form uint8

// The forms.
const (
	Blank      Form = iota
	Typed           // text: a YAML scalar, a workbook's text cell
	Field           // text in a CSV file, where "#N/A" is a saved error
	CommaField      // the same in a file separated by semicolons, where 1,5 is 1.5
	Number          // a workbook's number cell
	Percent         // one that is formatted as a percentage
	Thousands       // one that is formatted with a thousands separator
	Date            // one that is formatted as a date or a time
	Bool
	Error   // Text is "#REF!" or another error value
	Unsaved // a formula with no saved value
	Divided // the text of a number that a mapping has divided by a scale
	Refused // see Fault.AsCell
)
