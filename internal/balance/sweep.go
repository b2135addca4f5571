package balance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"gasctl/diag"
	"gasctl/internal/cli/flags"
	"gasctl/internal/project"
	"gasctl/internal/study"
	"gasctl/loader"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/table"
)

const sweepFlag = "--sweep"

// A Sweep is the values that are tried at a path.
type Sweep struct {
	Path   string
	Values []float64 // nil if they are names
	Names  []string
	texts  []string // as they would be written in a file
}

// Len is the number of its values.
func (s Sweep) Len() int { return len(s.Values) + len(s.Names) }

// isName reports whether a part of a list is a name or a loadout, and not a number or a range with a fault.
func isName(part string) bool {
	_, err := flags.ParseList(part)
	return err != nil && !strings.Contains(formula.Narrow(part), "..") &&
		strings.ContainsFunc(formula.Narrow(part), func(r rune) bool { return unicode.IsLetter(r) || strings.ContainsRune("@+_", r) })
}

// ParseSweep reads PATH=10..100:10, or a list of numbers and ranges, or a list of names and loadouts.
func ParseSweep(text string) (Sweep, error) {
	given, err := project.ParseOverride(sweepFlag, text)
	if err != nil {
		return Sweep{}, errors.New("write a path and its values, such as units.Mage.stats.Attack=10..100:10")
	}
	sweep := Sweep{Path: given.Path}
	if parts := model.SplitTeam(given.Value); slices.ContainsFunc(parts, isName) {
		if slices.Contains(parts, "") {
			return Sweep{}, errors.New("a name is missing beside a comma; write the list with no spaces, as in Tank,Bard")
		}
		sweep.Names, sweep.texts = parts, parts
		return sweep, nil
	}
	for part := range strings.SplitSeq(formula.Narrow(given.Value), ",") {
		values, err := flags.ParseList(part)
		if err != nil {
			return Sweep{}, err
		}
		if r, err := formula.ParseRange(strings.TrimSpace(part)); err == nil && !r.HasStep && r.High != values[len(values)-1] {
			return Sweep{}, fmt.Errorf("steps of 1 do not reach the end of %s; give it a step, as in 0.1..0.5:0.1 or 10%%..50%%:5%%", part)
		}
		if sweep.Values = append(sweep.Values, values...); len(sweep.Values) > study.MaxCells {
			return Sweep{}, fmt.Errorf("that is more than the limit of %d numbers", study.MaxCells)
		}
		for _, x := range values {
			sweep.texts = append(sweep.texts, sweptText(x, part))
		}
	}
	return sweep, nil
}

// sweptText writes a value in the style of the range that it comes from. Without its % sign or its
// point, a `percent` of 150%, or 12.0 in a scaled column, would be refused as ambiguous.
func sweptText(x float64, written string) string {
	switch {
	case strings.Contains(written, "%"):
		return table.FormatPercent(x)
	case strings.Contains(strings.Replace(written, "..", "", 1), "."):
		return loader.WithPoint(table.FormatFloat(x))
	}
	return table.FormatFloat(x)
}

// Sweeps make a grid. A point of it is one value of each; the last sweep changes fastest. No sweeps
// at all make one point.
type Sweeps []Sweep

// Check refuses a path that is swept twice, and too many points.
func (ss Sweeps) Check() error {
	points := 1
	for i, s := range ss {
		if slices.ContainsFunc(ss[:i], func(earlier Sweep) bool { return samePath(earlier.Path, s.Path) }) {
			return fmt.Errorf("%s is swept twice; list all its values in one %s", s.Path, sweepFlag)
		}
		if points *= s.Len(); points < 1 || points > study.MaxCells {
			return fmt.Errorf("the sweeps together make more than the limit of %d points", study.MaxCells)
		}
	}
	return nil
}

func samePath(a, b string) bool {
	first, err := loader.ParsePath(a)
	second, _ := loader.ParsePath(b)
	return err == nil && slices.EqualFunc(first, second, strings.EqualFold)
}

// points returns the numbers of all points, from 0.
func (ss Sweeps) points() []int {
	n := 1
	for _, s := range ss {
		n *= s.Len()
	}
	points := make([]int, n)
	for i := range points {
		points[i] = i
	}
	return points
}

// valueIndexes returns the index of the value that each sweep has at a point.
func (ss Sweeps) valueIndexes(point int) []int {
	places := make([]int, len(ss))
	for i, s := range slices.Backward(ss) {
		places[i], point = point%s.Len(), point/s.Len()
	}
	return places
}

// visit does some work on the project as it is at a point. An error says which point that was.
func (ss Sweeps) visit(p *project.Project, point int, work func(*project.Project) error) error {
	if len(ss) == 0 {
		return p.Locate(work(p))
	}
	var overrides []loader.Override
	var words []string
	for i, place := range ss.valueIndexes(point) {
		overrides = append(overrides, loader.Override{Flag: sweepFlag, Path: ss[i].Path, Value: ss[i].texts[place]})
		words = append(words, ss[i].Path+"="+ss[i].texts[place])
	}
	p, err := p.With(overrides...)
	if err == nil {
		err = p.Locate(work(p))
	}
	found, _ := diag.Of(err)
	if found == nil {
		return err
	}
	found = slices.Clone(found)
	for i := range found {
		if found[i].Code != diag.UnknownName && found[i].Code != diag.Syntax { // a wrong name or path is wrong at every value
			found[i].Message += ", with " + strings.Join(words, " and ")
		}
	}
	return found
}

// checkLast validates the last point first. A range often runs past what is valid, and that should be
// reported before time is spent on its start.
func (ss Sweeps) checkLast(ctx context.Context, p *project.Project) error {
	points, nothing := ss.points(), func(*project.Project) error { return nil }
	if len(points) == 1 || ss.visit(p, len(points)-1, nothing) == nil {
		return nil
	}
	for _, point := range points {
		if err := cmp.Or(ctx.Err(), ss.visit(p, point, nothing)); err != nil {
			return err
		}
	}
	return nil
}
