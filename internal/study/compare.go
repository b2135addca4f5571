package study

import (
	"context"
	"math"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/stats"
)

// A Comparison measures the assets of a kind along one axis, so that a page can put any of them side by side.
type Comparison struct {
	Kind  schema.Kind
	Axis  string         // its name in a page's address
	Label locale.Message // of the axis
	Whole bool           // whether the axis has only the whole numbers from 1, as levels and ranks do

	Offered func(*model.Game) bool // nil if the axis means something in every game

	// In both functions, the call's one argument is the asset's name.
	Shows func(*Call) bool // nil if every asset can be measured
	// Measure reads the asset at some places on the axis, or for nil, along all of it.
	Measure func(ctx context.Context, call *Call, at []float64) (*Measurements, error)
}

// Measurements are the figures of one asset along an axis.
type Measurements struct {
	X       []float64 // rising
	Figures []*Figure

	Max   float64         // the end of the axis for this asset; it may be infinite
	Drawn *results.Range  // the part of X that is worth a chart, if that is not all
	Steps []results.Range // where the figures stay level and then jump

	Sparse  bool           // whether a figure that is left out is 0, and not unknown
	Setup   locale.Message // how it was measured; may be empty
	Command string         // that gives the same figures
	Notes   []locale.Message

	CommandEndsWithX bool // whether the command is for one X only, which a page replaces with the one that it shows
}

// A Figure is one quantity at each X. Figures of several assets go together if they have the same name.
type Figure struct {
	Name           string
	Label          locale.Message
	Values, Errors []float64 // a value is NaN where there is none
}

// Set records a figure at one X, by its index.
func (m *Measurements) Set(name string, label locale.Message, row int, e stats.Estimate) {
	i := slices.IndexFunc(m.Figures, func(f *Figure) bool { return f.Name == name })
	if i < 0 {
		i, m.Figures = len(m.Figures), append(m.Figures, &Figure{name, label, slices.Repeat([]float64{math.NaN()}, len(m.X)), make([]float64, len(m.X))})
	}
	m.Figures[i].Values[row], m.Figures[i].Errors[row] = e.Value, e.Margin(stats.Confidence)
}

// AlongLevels starts the Measurements at some levels. If there are none, it takes those from 1 to
// top, or for a top of 0, to the game's TopLevel. Of more than 200 it takes an even spread.
func AlongLevels(game *model.Game, top int32, at []float64) (m *Measurements, levels []int32) {
	const most = 200
	m = &Measurements{Max: float64(top)}
	if top == 0 {
		m.Max, top = math.MaxInt32, topLevel(game)
	}
	for _, x := range at {
		if x >= 1 && x <= m.Max && stats.IsWhole(x) {
			levels = append(levels, int32(x))
		}
	}
	if at == nil {
		levels = SpreadLevels(top, most)
	}
	for _, level := range levels {
		m.X = append(m.X, float64(level))
	}
	return m, levels
}

// Note adds the notes that the measurements do not have yet.
func (m *Measurements) Note(notes ...locale.Message) {
	r := results.Result{Notes: m.Notes}
	r.Note(notes...)
	m.Notes = r.Notes
}
