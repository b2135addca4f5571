package sheet

import (
	"strconv"

	"gasctl/diag"
	"gasctl/loader/cell"
)

const (
	// MaxListed is how many faults of one code in one column are reported one by one.
	MaxListed      = 1000
	maxSuggestions = 30 // only the first faults get a search for the name that was meant
)

// A Reporter reports faults in cells, and stays quick when a million are bad: past a column's first
// thousand, it only counts them. One goroutine at a time may use it.
type Reporter struct {
	Report *diag.List
	Count  int // of all faults so far

	runs map[column]*run
}

type column struct {
	source *diag.Source
	number int32
	code   diag.Code
}

type run struct {
	count int
	last  diag.Pos
}

// Add reports the fault of a cell.
func (t *Reporter) Add(pos diag.Pos, fault *cell.Fault, subject string) {
	t.AddDiagnostic(pos, fault.Code, func() diag.Diagnostic { return fault.At(pos, subject) })
}

// AddBuilt is AddDiagnostic for a fault that has been built already.
func (t *Reporter) AddBuilt(d diag.Diagnostic) {
	t.AddDiagnostic(d.Pos, d.Code, func() diag.Diagnostic { return d })
}

// AddDiagnostic reports a fault. It calls build only if the fault will be listed.
func (t *Reporter) AddDiagnostic(pos diag.Pos, code diag.Code, build func() diag.Diagnostic) {
	t.Count++
	key := column{pos.Source, pos.Cell.Column, code}
	r := t.runs[key]
	if r == nil {
		if r = new(run); t.runs == nil {
			t.runs = map[column]*run{}
		}
		t.runs[key] = r
	}
	if r.count++; r.count <= MaxListed {
		t.Report.Add(build())
	} else if pos.Compare(r.last) > 0 {
		r.last = pos
	}
}

// Suggest adds to a fault the candidate that is nearest to a name. The search reads them all, so
// it is made only for the first faults.
func (t *Reporter) Suggest(d diag.Diagnostic, name string, candidates func() []string) diag.Diagnostic {
	if t.Count > maxSuggestions {
		return d
	}
	return d.Suggesting(name, candidates())
}

// Close reports, at the top of its sheet, how many faults of each column were only counted.
func (t *Reporter) Close() {
	for key, r := range t.runs {
		if r.count <= MaxListed {
			continue
		}
		where, last := "this file", "line "+strconv.Itoa(int(r.last.Line))
		if key.number > 0 {
			where, last = "column "+diag.ColumnLetters(int(key.number)), r.last.Cell.String()
		}
		t.Report.Add(diag.New(diag.Pos{Source: key.source}, key.code,
			"%s has %d problems of this kind, down to %s; only %d are listed", where, r.count, last, MaxListed))
	}
	t.runs = nil
}
