package serve

import (
	"strconv"
	"strings"

	"gasctl/internal/present/report"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/sim/stats"
	"gasctl/table"
)

// holdsCurve marks a what-if on a whole curve. Its value is the factor that all keys are multiplied by.
const holdsCurve report.Holds = "curve"

// isCurve reports whether a path names a curve, and nothing inside it.
func isCurve(values *loader.Project, path string) bool {
	return values.TypeAt(path) == schema.Of(schema.Curves)
}

// scaleCurve returns the edits that multiply a curve by a factor: its keys with their slopes, its
// list of values, and its formula.
func scaleCurve(values *loader.Project, w whatIf) (edits []edit, _ error) {
	factor, err := strconv.ParseFloat(w.Value, 64)
	if err != nil || !isCurve(values, w.Path) {
		return nil, errBadRequest
	}
	curve, err := values.Find(w.Path)
	scale := func(n *value.Node, parts ...string) {
		path := w.Path + "." + loader.FormatPath(parts...)
		switch scaled := stats.Shorten(n.NumberOr(0) * factor); {
		case n.Is(value.Text):
			edits = append(edits, edit{w.Path, path, scaleFormula(n.Text, table.FormatFloat(factor))})
		case n.NumberOr(0) == 0:
		case n.IsPercent():
			edits = append(edits, edit{w.Path, path, table.FormatPercent(scaled)})
		default:
			edits = append(edits, edit{w.Path, path, table.FormatFloat(scaled)})
		}
	}
	for _, key := range curve.Get("keys").Entries() {
		scale(key.Value.Get("value"), "keys", key.Key)
		scale(key.Value.Get("in"), "keys", key.Key, "in")
		scale(key.Value.Get("out"), "keys", key.Key, "out")
	}
	for i, item := range curve.Get("values").Elements() {
		scale(item, "values", strconv.Itoa(i+1))
	}
	scale(curve.Get("formula"), "formula")
	return edits, err
}

// scaleFormula multiplies the last expression of a formula, which is its value. Steps cannot stand
// inside brackets, so that expression starts at the first place where a bracket parses.
func scaleFormula(text, factor string) string {
	text = strings.TrimRight(formula.NarrowSigns(text), "; \t\r\n")
	for start := 0; ; {
		rest := strings.TrimLeft(text[start:], " \t")
		scaled := text[:len(text)-len(rest)] + "(" + rest + ") * " + factor
		end := strings.IndexAny(text[start:], ";\n")
		if end < 0 || formula.Parse(scaled, nil) != nil {
			return scaled
		}
		start += end + 1
	}
}
