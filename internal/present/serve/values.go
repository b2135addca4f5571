package serve

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/internal/locale"
	"gasctl/internal/present/report"
	"gasctl/internal/project"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// A valueRequest names a value. If it has anchors, its path is that of an earlier version.
type valueRequest struct {
	Path    string
	Anchors []anchor
}

// A savedValue is what the files have at a path, with all that a slider needs.
type savedValue struct {
	report.Field
	Label      []string `json:"label"` // the parts of the path, with the name of each entry of a list in place of its number
	Anchors    []anchor `json:"anchors"`
	Min        *float64 `json:"min,omitempty"`
	Max        *float64 `json:"max,omitempty"`
	Calculated bool     `json:"calculated,omitempty"` // whether an Excel formula gives it
	Cautions   []string `json:"cautions,omitempty"`
	Error      string   `json:"error,omitempty"` // why no slider can change it
}

// describeValues sends a savedValue for each request, as one list.
func describeValues(ctx context.Context, j *job, requests []valueRequest) error {
	values := make([]savedValue, len(requests))
	for i, r := range requests {
		if err := ctx.Err(); err != nil {
			return err
		}
		var why locale.Message
		if path, found := followAnchors(j.project.Values, r.Path, r.Anchors); found {
			values[i], why = describeValue(j.project, path, j.language)
		} else {
			why = locale.Msg("Its entry is no longer in the list.")
		}
		values[i].Error = why.In(j.language)
	}
	j.send(values)
	return nil
}

// describeValue returns the value at a path, or the reason why no slider can change it.
func describeValue(p *project.Project, path string, language locale.Language) (v savedValue, why locale.Message) {
	node, err := p.Values.Find(path)
	shape, isBlank := p.Values.TypeAt(path), err != nil || node.Is(value.Null)
	switch {
	case !isBlank && isCurve(p.Values, path):
		v.Field = report.Field{Path: path, Text: fingerprint(node), Holds: holdsCurve}
	case !isBlank:
		v.Field = report.NewField(path, node, shape)
		_, own, _ := p.Values.Formulas(path)
		v.Calculated = len(own) > 0
		for _, caution := range p.Folder.Cautions(path) {
			v.Cautions = append(v.Cautions, caution.In(language))
		}
	case accepts(p, path, 1):
		if v.Field = (report.Field{Path: path, Holds: report.Number}); !accepts(p, path, 0.5) {
			v.Holds = report.Whole
		}
	default:
		if fault, is := errors.AsType[diag.Diagnostic](err); is {
			return v, locale.Verbatim(strings.TrimSuffix(fault.Message+"; "+fault.Help, "; "))
		}
	}
	if v.Holds == "" {
		return v, locale.Msg("That is not a number.")
	}
	if v.Holds == report.Number && !isBlank && takesOnlyWhole(p, path, node) {
		v.Holds = report.Whole
	}
	v.Label, v.Anchors = anchorsOf(p.Values, path)
	if shape != nil {
		v.Min, v.Max = limit(shape, shape.Min, "minimum"), limit(shape, shape.Max, "maximum")
	}
	if v.Holds == report.Whole && v.Min == nil && node.NumberOr(1) > 0 && len(faultsWith(p, path, 0)) > 0 {
		v.Min = new(1.0)
	}
	return v, why
}

// faultsWith returns the errors that a number at a path would cause.
func faultsWith(p *project.Project, path string, x float64) diag.Diagnostics {
	_, err := p.With(loader.Override{Flag: whatIfLabel, Path: path, Value: loader.WithPoint(table.FormatFloat(x))})
	faults, _ := errors.AsType[diag.Diagnostics](err)
	return faults
}

// accepts reports whether a path takes numbers like x. It ignores range and check errors, because another number might pass those.
func accepts(p *project.Project, path string, x float64) bool {
	return !slices.ContainsFunc(faultsWith(p, path, x), func(d diag.Diagnostic) bool { return d.Code != diag.OutOfRange && d.Code != diag.Check })
}

// takesOnlyWhole reports whether the project refuses the halves beside a whole number, but not both whole
// numbers beside it. The type cannot tell: the count of a loot entry, for example, may also be a formula.
func takesOnlyWhole(p *project.Project, path string, n *value.Node) bool {
	refuses := func(change float64) bool { return len(faultsWith(p, path, n.Number+change)) > 0 }
	if shape := p.Values.TypeAt(path); n.Number != math.Trunc(n.Number) || n.IsPercent() || shape == nil || !shape.Form.TakesFormula() {
		return false
	}
	return refuses(0.5) && refuses(-0.5) && (!refuses(1) || !refuses(-1))
}

// limit returns a bound of a table's column, or else the limit that a JSON Schema gives under a keyword. It is nil if there is none.
func limit(shape *schema.Type, bound *schema.Bound, keyword string) *float64 {
	if bound != nil {
		return &bound.Number
	}
	if x, err := strconv.ParseFloat(shape.Limits[keyword], 64); err == nil {
		return &x
	}
	return nil
}
