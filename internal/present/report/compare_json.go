package report

import (
	"math"
	"slices"
	"strings"

	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model/formula"
)

// measured is study.Measurements as the page's script reads them.
type measured struct {
	X       []float64    `json:"x,omitempty"`
	Figures []figure     `json:"figures,omitempty"`
	Max     float64      `json:"max"`
	Drawn   []float64    `json:"drawn,omitempty"`
	Steps   [][2]float64 `json:"steps,omitempty"`
	Sparse  bool         `json:"sparse,omitempty"`
	Saved   *measured    `json:"saved,omitempty"`

	CommandEndsWithX bool `json:"commandEndsWithX,omitempty"`
}

type figure struct {
	Name    string  `json:"name"`
	Label   string  `json:"label,omitempty"`   // for a sentence, if it is not the name
	Heading string  `json:"heading,omitempty"` // likewise, for a column
	Values  numbers `json:"values"`
	Errors  numbers `json:"errors,omitempty"`
}

// numbers are written rounded, with null for NaN. If all are the same, they are written as one.
type numbers []float64

func (n numbers) MarshalJSON() ([]byte, error) {
	texts := make([]string, len(n))
	for i, x := range n {
		if texts[i] = "null"; formula.Finite(x) {
			texts[i] = results.Rounded(x)
		}
	}
	if len(slices.Compact(slices.Clone(texts))) == 1 {
		return []byte(texts[0]), nil
	}
	return []byte("[" + strings.Join(texts, ",") + "]"), nil
}

func (r *Report) encode(m *study.Measurements) *measured {
	finite := func(x float64) float64 { return max(-math.MaxFloat64, min(x, math.MaxFloat64)) } // JSON has no infinity
	data := &measured{X: m.X, Max: finite(m.Max), Sparse: m.Sparse, CommandEndsWithX: m.CommandEndsWithX}
	if m.Drawn != nil {
		data.Drawn = []float64{m.Drawn.Min, m.Drawn.Max}
	}
	for _, step := range m.Steps {
		data.Steps = append(data.Steps, [2]float64{finite(step.Min), finite(step.Max)})
	}
	for _, f := range m.Figures {
		encoded := figure{Name: f.Name, Values: f.Values}
		if label := f.Label.In(r.Language); label != f.Name {
			encoded.Label = label
		}
		if heading := f.Label.Capitalized().In(r.Language); heading != f.Name {
			encoded.Heading = heading
		}
		if slices.ContainsFunc(f.Errors, func(margin float64) bool { return margin > 0 }) {
			encoded.Errors = f.Errors
		}
		data.Figures = append(data.Figures, encoded)
	}
	return data
}
