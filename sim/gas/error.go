package gas

import (
	"errors"
	"fmt"
	"strings"

	"gasctl/model/formula"
	"gasctl/table"
)

// The codes of errors. They are those of gasctl's diagnostics.
const (
	NotFinite    = "not-finite"
	Limit        = "limit"
	Cycle        = "cycle"
	UnknownName  = "unknown-name"
	OutOfRange   = "out-of-range"
	MissingField = "missing-field"
	Conflict     = "conflict"
)

// An Error is something that stops a run, or a call that cannot be carried out.
type Error struct {
	Code    string
	Message string
	Path    string    // of the formula or asset at fault, such as "effects.Burn.damage"; may be empty
	Inputs  []Reading // what that formula reads
	Time    Time
	InTurns bool // whether the game has turns, so that Time is not in seconds
	Blank   bool // whether the cause is a blank cell

	// If the cause is a row that is missing, its table and its key.
	Table string
	Key   []table.Value
}

// Errorf makes an Error that belongs to no run.
func Errorf(code, path, format string, args ...any) error {
	return &Error{Code: code, Path: path, Message: fmt.Sprintf(format, args...)}
}

// A Reading is an input of a formula and its value.
type Reading struct {
	Name  string // as a formula spells it: "target.Armor"
	Value table.Value
}

// Detail is the message with the inputs and the time, but not the path.
func (e *Error) Detail() string {
	text := e.Message
	if len(e.Inputs) > 0 {
		parts := make([]string, len(e.Inputs))
		for i, input := range e.Inputs {
			parts[i] = input.Name + " = " + input.Value.String()
		}
		text += ", with " + strings.Join(parts, ", ")
	}
	if e.Time > 0 && e.InTurns {
		text += ", at time " + show(Seconds(e.Time))
	} else if e.Time > 0 {
		text += ", at " + show(Seconds(e.Time)) + " s"
	}
	return text
}

func (e *Error) Error() string {
	if e.Path == "" {
		return e.Detail()
	}
	return e.Path + ": " + e.Detail()
}

// fail records an error, unless there is one already. Whatever is in progress sees it and returns.
func (w *World) fail(code, path, format string, args ...any) {
	if w.err == nil {
		w.err = &Error{Code: code, Path: path, Message: fmt.Sprintf(format, args...), Time: w.now, InTurns: w.turnBased}
	}
}

// abort records an error of this package that was returned elsewhere. It may be nil.
func (w *World) abort(err error) {
	if w.err == nil && err != nil {
		w.err, _ = errors.AsType[*Error](err)
	}
}

// takeError hands over the recorded error, if any.
func (w *World) takeError() error {
	err := w.err
	if err == nil {
		return nil
	}
	w.err = nil
	return err
}

// CheckID refuses an id that a caller gave, if none of the assets has it.
func CheckID[ID ~int32, A any](noun string, id ID, assets []A) error {
	if id < 0 || int(id) >= len(assets) {
		return Errorf(UnknownName, "", "the game has no %s with the id %d", noun, id)
	}
	return nil
}

// exists is CheckID within a call of the world.
func exists[ID ~int32, A any](w *World, noun string, id ID, assets []A) bool {
	valid := id >= 0 && int(id) < len(assets)
	if !valid {
		w.fail(UnknownName, "", "%v", CheckID(noun, id, assets))
	}
	return valid
}

func show(x float64) string { return table.FormatFloat(x) }

// finite checks a number that a caller gave.
func (w *World) finite(x float64) bool {
	if !formula.Finite(x) {
		w.fail(NotFinite, "", "%v is not a finite number", x)
	}
	return w.err == nil
}
