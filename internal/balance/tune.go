package balance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"gasctl/diag"
	"gasctl/internal/locale"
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
		err = errors.New("contains only one value; to try one value, use gasctl test with --set")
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

	cautions  []locale.Message // about editing that place
	rollNotes []locale.Message
}

// Tune searches for the values that meet a target. A sampled figure is judged on the same rolls for
// every value, and by its estimate if Runs, or else sample.DefaultRuns, give no verdict.
func Tune(ctx context.Context, p *project.Project, name string, vary Vary, s sample.Options) (*Tuning, error) {
	plans, err := plansNamed(p, []string{name})
	if err != nil {
		return nil, err
	}
	if param, is := study.Overrides(vary.Path, plans[0].With); is && plans[0].Base == nil {
		return nil, fmt.Errorf("%s sets %s in its `with`, so that default is not used; vary %s instead", name, param, loader.FormatPath("targets", name, "with", param))
	}
	if err := vary.checkEnds(p); err != nil {
		return nil, err
	}
	s.Runs = cmp.Or(s.Runs, sample.DefaultRuns)
	search := search{Vary: vary, current: math.NaN(), rounded: isRounded(p.Game, vary.Path), sampling: s}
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
		return nil, fmt.Errorf("%s takes whole numbers, but the range of %s contains none", vary.Path, varyFlag)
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
		t.cautions = append(t.cautions, locale.Msg("The value at this path is the formula {0}. The range is for the whole formula, not for a number in it.", t.Current))
	}
	t.rollNotes = RollNotes(p, []string{name})
	return t, nil
}

// advise returns where to write a value that meets the target, and notes on doing so. If that takes
// more than typing the number there, the first note spells out the edits for one such value.
func (t *Tuning) advise(p *project.Project) (diag.Pos, []locale.Message) {
	x := t.Ranges[0].Min
	if t.Ranges[0].Sure {
		x = t.Ranges[0].SureMin
	}
	number := table.FormatFloat(x)
	advice := p.Values.Advise(loader.Override{Flag: varyFlag, Path: t.Path, Value: number})
	var steps []string
	var notes []locale.Message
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
		notes = append(notes, locale.Msg("To keep {0}, for example, {1}.", number, strings.Join(steps, "; ")))
	}
	for _, note := range advice.Notes {
		notes = append(notes, locale.Verbatim(note))
	}
	return advice.Place, append(notes, p.Folder.Cautions(t.Path)...)
}

// Result has the table `solutions`, with a row for each range.
func (t *Tuning) Result() *results.Result {
	r := &results.Result{Answer: t.answer(), Exact: true, Notes: append(t.notes(), t.rollNotes...)}
	solutions := r.AddTable("solutions", results.Texts("path").WithLabel(locale.Msg("path")), results.Column{Name: "current", Label: locale.Msg("current value"), Type: table.Mixed},
		minColumn, maxColumn, results.Texts("place").WithLabel(locale.Msg("written at"))).WithLabel(locale.Msg("values that meet the target"))
	for _, found := range t.Ranges {
		solutions.Add(results.Text(t.Path), results.Cell{Value: t.Current}, results.Float(found.Min), results.Float(found.Max), results.Cell{Value: table.TextOf(t.Place.String())})
	}
	return r
}

func valueRange(low, high float64) locale.Message {
	if low == high {
		return locale.Verbatim(table.FormatFloat(low))
	}
	return locale.Msg("from {0} to {1}", table.FormatFloat(low), table.FormatFloat(high))
}

// answer gives the ranges that meet the target, or else the value that comes nearest.
func (t *Tuning) answer() results.Answer {
	a := results.Answer{Status: results.Passed}
	var ranges, sure []locale.Message
	for _, r := range t.Ranges {
		if ranges = append(ranges, valueRange(r.Min, r.Max)); r.Sure {
			sure = append(sure, valueRange(r.SureMin, r.SureMax))
		}
	}
	switch {
	case ranges == nil:
		a.Status = results.Failed
		if a.Add(locale.Msg("no value of {0} that was tried, {1}, meets {2}", t.Path, valueRange(t.Low, t.High), t.Target)); t.nearest.worst != nil {
			a.Add(locale.Msg("the nearest is {0}, where {1}", table.FormatFloat(t.nearest.x), t.nearest.worst.describe(true)))
		}
		return a
	case len(ranges) == 1 && t.Ranges[0].Min == t.Low && t.Ranges[0].Max == t.High:
		a.Add(locale.Msg("every value of {0} that was tried, {1}, meets {2}", t.Path, ranges[0], t.Target))
	default:
		a.Add(locale.Msg("{0} is met when {1} is {2}", t.Target, t.Path, locale.Or(ranges)))
	}
	switch {
	case t.runs == 0:
	case sure == nil:
		a.Status = results.Unclear
		a.Add(locale.Msg("the edges are estimates from {0} runs, and no value was sure to pass", t.runs))
	default:
		a.Add(locale.Msg("the edges are estimates from {0} runs; a pass is sure if it is {1}", t.runs, locale.Or(sure)))
	}
	return a
}

func (t *Tuning) notes() (notes []locale.Message) {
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
		notes = append(notes, locale.Msg("Values that give errors count as failures. With {0}: {1}", table.FormatFloat(t.refused[0].x), first))
	}
	return notes
}
