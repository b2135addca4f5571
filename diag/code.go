package diag

import "slices"

// A Code names a kind of diagnostic. Users see it, and write it in `allow` and `warnings`.
type Code string

// The codes of errors. docs/diagnostics.md explains each.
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

	CannotRecalculate Code = "cannot-recalculate"
)

// The codes of warnings.
const (
	CurveTooShort  Code = "curve-too-short"
	CurveOvershoot Code = "curve-overshoot"
	Implausible    Code = "implausible"
	FrozenCapture  Code = "frozen-capture"
	NeverTicks     Code = "never-ticks"
	DoubleScaling  Code = "double-scaling"
	Unaffordable   Code = "unaffordable"
	NeverGranted   Code = "never-granted"
	NeverFits      Code = "never-fits"
	NeverRolls     Code = "never-rolls"
	UnusedSheet    Code = "unused-sheet"
	MissingColumn  Code = "missing-column"
	NoEffects      Code = "no-effects"
	StaleLink      Code = "stale-link"
)

// Warnings lists the codes that are warnings unless a project says otherwise.
var Warnings = []Code{
	CurveTooShort, CurveOvershoot, Implausible, FrozenCapture, NeverTicks, DoubleScaling,
	Unaffordable, NeverGranted, NeverFits, NeverRolls, UnusedSheet,
	MissingColumn, NoEffects, StaleLink,
}

// Severity is the severity that the code has by default.
func (c Code) Severity() Severity {
	if slices.Contains(Warnings, c) {
		return Warning
	}
	return Error
}
