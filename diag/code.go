package diag

// A Code names a kind of diagnostic. Users see it, and write it in `allow` and `warnings`.
type Code string

// The codes of the errors that a project cannot accept; a Rule has the others. docs/reference/diagnostics.md explains each.
const (
	Syntax       Code = "syntax"
	Unreadable   Code = "unreadable"
	Limit        Code = "limit"
	CellError    Code = "cell-error"
	UnknownField Code = "unknown-field"
	MissingField Code = "missing-field"
	WrongType    Code = "wrong-type"
	OutOfRange   Code = "out-of-range"
	Ambiguous    Code = "ambiguous"
	Duplicate    Code = "duplicate"
	UnknownName  Code = "unknown-name"
	Cycle        Code = "cycle"
	Formula      Code = "formula"
	Conflict     Code = "conflict"
	Experience   Code = "experience"
	NotFinite    Code = "not-finite"
	Check        Code = "check"
	Bundle       Code = "bundle"
	Version      Code = "version"
)
