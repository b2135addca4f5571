package balance

import (
	"errors"
	"fmt"

	"gasctl/internal/project"
	"gasctl/loader"
	"gasctl/model/formula"
	"gasctl/sim/stats"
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
