package report

import (
	"context"
	"encoding/json"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"gasctl/internal/locale"
	"gasctl/internal/project"
	"gasctl/internal/study"
	"gasctl/internal/study/registry"
	"gasctl/model/formula"
	"gasctl/schema"
)

// The page "Compare" has a slot for each chosen asset, which holds that asset's measurements as JSON.
// Its script only arranges them, so a file can show any choice of assets without a server.
//
// The path of such a slot is compare/AXIS/ASSET, or compare/AXIS=X/ASSET for one place on the axis.
const comparePrefix = "compare/"

// An Axis is one way to compare the assets of a kind.
type Axis struct {
	Kind    schema.Kind `json:"kind"`
	Name    string      `json:"name"`
	Label   string      `json:"label"`
	Heading string      `json:"heading"`
	Whole   bool        `json:"whole"`

	comparison *study.Comparison
}

// axesOf lists the comparisons that mean something in a project.
func axesOf(p *project.Project, language locale.Language) (axes []Axis) {
	for _, d := range registry.Studies {
		for i := range d.Comparisons {
			if c := &d.Comparisons[i]; c.Offered == nil || c.Offered(p.Game) {
				axes = append(axes, Axis{c.Kind, c.Axis, c.Label.In(language), c.Label.Capitalized().In(language), c.Whole, c})
			}
		}
	}
	return axes
}

func (a Axis) measures(p *project.Project, e *Entry) bool {
	return a.Kind == e.Kind && p.Values.Asset(e.Kind, e.Name) != nil &&
		(a.comparison.Shows == nil || a.comparison.Shows(p.Call(study.Call{Args: []string{e.Name}})))
}

// measure returns the measurements that a slot's path asks for, or nil if the path names none.
func (r *runner) measure(ctx context.Context, path string) (*study.Measurements, error) {
	axis, asset, _ := strings.Cut(strings.TrimPrefix(path, comparePrefix), "/")
	axis, place, hasPlace := strings.Cut(axis, "=")
	var at []float64
	if hasPlace {
		x, err := strconv.ParseFloat(place, 64)
		if at = append(at, x); err != nil || !formula.Finite(x) {
			return nil, nil //nolint:nilerr // such a path names nothing
		}
	}
	e := r.catalog.byPath[asset]
	i := slices.IndexFunc(r.catalog.Axes, func(a Axis) bool { return e != nil && a.Name == axis && a.measures(r.Project, e) })
	if i < 0 {
		return nil, nil
	}
	m, err := r.catalog.Axes[i].comparison.Measure(ctx, r.Call(study.Call{Args: []string{e.Name}, Sampling: r.sampling()}), at)
	return m, r.Locate(err)
}

// measurements fills a slot of the page "Compare". With a what-if, it has the saved measurements too.
func (r *Report) measurements(ctx context.Context, path string, whatIf *project.Project, effort Effort) (template.HTML, error) {
	ctx, stop := context.WithTimeout(ctx, studyTimeout)
	defer stop()
	m, err := r.runnerOf(whatIf, effort).measure(ctx, path)
	if err != nil || m == nil {
		return r.failure(err, false) // the game may never reach the level that has met an error
	}
	data := r.encode(m)
	if whatIf != nil {
		m.Command = "" // it would give the saved figures
		if saved, err := r.saved[effort].measure(ctx, path); err == nil && saved != nil {
			data.Saved = r.encode(saved)
		}
	}
	text, err := json.Marshal(data)
	if err != nil {
		return "", err
	}
	return fill(r.Language, "measurements", struct {
		*study.Measurements
		JSON template.HTML // json.Marshal escapes <, > and &
	}{m, template.HTML(text)})
}
