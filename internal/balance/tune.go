package balance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/internal/project"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/loader/writeback"
	"gasctl/model/formula"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
	"gasctl/table"
)

// Vary is a number and the values that are tried for it.
type Vary struct {
	Path      string
	Low, High float64
	Step      float64 // between those values, from Low on; 0 if any between the ends may be

	written string // the range as it was given
}

const varyFlag = "--vary"

// ParseVary reads PATH=LOW..HIGH, or PATH=LOW..HIGH:STEP.
func ParseVary(text string) (Vary, error) {
	given, err := project.ParseOverride(varyFlag, text)
	if err != nil {
		return Vary{}, fmt.Errorf("%s takes PATH=LOW..HIGH, such as units.Mage.stats.Attack=30..90, not %q", varyFlag, text)
	}
	r, err := formula.ParseRange(given.Value)
	switch {
	case errors.Is(err, formula.ErrNotRange):
		err = errors.New("is not a range such as 30..90")
	case err == nil && r.Low == r.High:
		err = errors.New("holds one value; to try it, give it to gasctl test with --set")
	}
	if err != nil {
		return Vary{}, fmt.Errorf("%s: %q %w", varyFlag, given.Value, err)
	}
	vary := Vary{Path: given.Path, Low: r.Low, High: r.High, written: given.Value}
	if r.HasStep {
		vary.Step = stats.Shorten(r.At(1) - r.Low)
	}
	return vary, nil
}

// checkEnds refuses a range that looks like the cells of a scaled column, such as 1000..5000 for 0.1..0.5.
func (v Vary) checkEnds(p *project.Project) error {
	for _, x := range []float64{v.High, v.Low} {
		if err := p.Values.CheckScale(loader.Override{Flag: varyFlag, Path: v.Path, Value: sweptText(x, v.written)}); err != nil {
			return err
		}
	}
	return nil
}

// A Tuning is the values of a number that meet a target.
type Tuning struct {
	Target string
	Vary
	Current table.Value // null if it is not written
	Place   diag.Pos
	Ranges  []Range // rising

	runs    int64   // at an edge that was sampled; 0 if none was
	refused []trial // the values that the project cannot have
	nearest trial   // the one that missed by least

	cautions  []string // about editing that place
	rollNotes []string
}

// Tune searches for the values that meet a target. A sampled figure is judged on the same rolls for
// every value, and by its estimate if Runs, or else sample.DefaultRuns, give no verdict.
func Tune(ctx context.Context, p *project.Project, name string, vary Vary, s sample.Options) (*Tuning, error) {
	plans, err := plansNamed(p, []string{name})
	if err != nil {
		return nil, err
	}
	if param, is := study.Overrides(vary.Path, plans[0].With); is && plans[0].Base == nil {
		return nil, fmt.Errorf("%s gives %s in its `with`, in place of that default; vary %s", name, param, loader.FormatPath("targets", name, "with", param))
	}
	if err := vary.checkEnds(p); err != nil {
		return nil, err
	}
	s.Runs = cmp.Or(s.Runs, sample.DefaultRuns)
	search := search{Vary: vary, current: math.NaN(), sampling: s}
	search.judge = func(x float64, s sample.Options) trial {
		changed, err := p.With(loader.Override{Flag: varyFlag, Path: vary.Path, Value: loader.WithPoint(table.FormatFloat(x))})
		var findings Findings
		if err == nil {
			findings, err = Test(ctx, changed, []string{name}, s)
		}
		return newTrial(x, findings, err)
	}
	written, _ := p.Values.Find(vary.Path)
	if written.Is(value.Number) {
		search.current = written.Number
	}
	trials := search.run(ctx)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if len(trials) == 0 {
		return nil, fmt.Errorf("%s takes whole numbers, and the range of %s holds none", vary.Path, varyFlag)
	}
	t := &Tuning{Target: name, Vary: vary, Ranges: passingRanges(trials), nearest: trial{miss: math.Inf(1)}}
	for _, each := range trials {
		if t.runs = max(t.runs, each.unsureRuns); each.err != nil {
			t.refused = append(t.refused, each)
		} else if each.miss < t.nearest.miss {
			t.nearest = each
		}
	}
	if len(t.refused) == len(trials) {
		return nil, t.refused[0].err
	}
	if written != nil && !written.Is(value.Null) {
		t.Current = shown(written)
	}
	if len(t.Ranges) > 0 {
		t.Place, t.cautions = t.advise(p)
	}
	if written.Is(value.Text) {
		t.cautions = append(t.cautions, fmt.Sprintf("The value at this path is worked out as %s. The range is of all that, and not of a number in it.", t.Current))
	}
	t.rollNotes = RollNotes(p, []string{name})
	return t, nil
}

// advise returns where to write a value that meets the target, and notes on doing so. If that takes
// more than typing the number there, the first note spells out the edits for one such value.
func (t *Tuning) advise(p *project.Project) (diag.Pos, []string) {
	x := t.Ranges[0].Min
	if t.Ranges[0].Sure {
		x = t.Ranges[0].SureMin
	}
	number := table.FormatFloat(x)
	advice := p.Values.Advise(loader.Override{Flag: varyFlag, Path: t.Path, Value: number})
	var steps, notes []string
	isPlain := true
	for _, edit := range advice.Edits {
		isPlain = len(advice.Edits) == 1 && edit.New == number && edit.Action != writeback.AddColumn
		parts := edit.Instruction()
		for i := 1; i < len(parts); i += 2 {
			parts[i] = "`" + parts[i] + "`"
		}
		steps = append(steps, strings.Join(parts, ""))
	}
	if !isPlain {
		notes = append(notes, fmt.Sprintf("To keep %s, for example, %s.", number, strings.Join(steps, "; ")))
	}
	return advice.Place, slices.Concat(notes, advice.Notes, p.Folder.Cautions(t.Path))
}

// Result has the table `solutions`, with a row for each range.
func (t *Tuning) Result() *results.Result {
	r := &results.Result{Exact: true, Notes: append(t.notes(), t.rollNotes...)}
	solutions := r.AddTable("solutions", results.Texts("path"), results.Column{Name: "current", Type: table.Mixed},
		results.Column{Name: "min"}, results.Column{Name: "max"}, results.Texts("place"))
	for _, found := range t.Ranges {
		solutions.Add(results.Text(t.Path), results.Cell{Value: t.Current}, results.Float(found.Min), results.Float(found.Max), results.Cell{Value: table.TextOf(t.Place.String())})
	}
	return r
}

func (t *Tuning) notes() (notes []string) {
	note := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	switch n := len(t.Ranges); {
	case n == 0:
		note("No value of %s from %s to %s meets %s.", t.Path, table.FormatFloat(t.Low), table.FormatFloat(t.High), t.Target)
		if t.nearest.worst != nil {
			note("None comes nearer than %s, with which %s.", table.FormatFloat(t.nearest.x), t.nearest.worst.explain())
		}
	case n > 1:
		note("The values that meet %s are not one range, but %d.", t.Target, n)
	case t.Ranges[0].Min == t.Low && t.Ranges[0].Max == t.High:
		note("Every value that was tried meets %s.", t.Target)
	}
	if len(t.Ranges) > 0 && t.runs > 0 {
		var sure []string
		for _, r := range t.Ranges {
			if r.Sure {
				sure = append(sure, "from "+table.FormatFloat(r.SureMin)+" to "+table.FormatFloat(r.SureMax))
			}
		}
		text := "No value was sure to pass within them."
		if sure != nil {
			text = "A pass is sure " + strings.Join(sure, " and ") + "."
		}
		note("The edges are estimates from %d runs. %s", t.runs, text)
	}
	if len(t.Ranges) > 0 {
		notes = append(notes, t.cautions...)
	}
	if len(t.refused) > 0 {
		first := t.refused[0].err
		if found, ok := errors.AsType[diag.Diagnostics](first); ok {
			first = found[0]
		}
		if fault, ok := errors.AsType[diag.Diagnostic](first); ok {
			first = errors.New(fault.Message)
		}
		note("Values that give errors count as misses. With %s: %v", table.FormatFloat(t.refused[0].x), first)
	}
	return notes
}
