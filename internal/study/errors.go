package study

import (
	"fmt"

	"gasctl/internal/results"
)

// A UsageError is a call that makes no sense. The command line shows it with the command's usage.
type UsageError string

func (e UsageError) Error() string { return string(e) }

// A PartialError comes with the part of a result that leads up to it.
type PartialError struct {
	error
	Result *results.Result
}

func (e *PartialError) Unwrap() error { return e.error }

// WithResult returns a PartialError.
func WithResult(err error, r *results.Result) error { return &PartialError{err, r} }

// A RunError is an error of the runtime, with the level and the run that met it.
type RunError struct {
	Err       error  // a *gas.Error
	Level     int32  // that was asked for; 0 if none was
	Seed, Run uint64 // Run is 0 if nothing was sampled
}

func (e *RunError) Unwrap() error { return e.Err }

func (e *RunError) Error() string {
	text := e.Err.Error()
	if e.Level > 0 {
		text += fmt.Sprintf(", at level %d", e.Level)
	}
	if e.Run > 0 {
		text += fmt.Sprintf(", in run %d of seed %d", e.Run, e.Seed)
	}
	return text
}

// InRun returns a RunError, or nil if err is nil.
func InRun(err error, level int32, seed, run uint64) error {
	if err == nil {
		return nil
	}
	return &RunError{err, level, seed, run}
}

// AtLevel is InRun for an error outside any run.
func AtLevel(err error, level int32) error { return InRun(err, level, 0, 0) }
