package balance

import (
	"errors"
	"strings"

	"gasctl/diag"
	"gasctl/internal/locale"
	"gasctl/internal/project"
	"gasctl/internal/results"
	"gasctl/loader"
	"gasctl/loader/writeback"
	"gasctl/table"
)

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
