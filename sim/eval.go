package sim

import (
	"context"
	"errors"
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/exact"
	"gasctl/sim/gas"
	"gasctl/table"
)

// Eval asks what a formula comes to. Its tables are summary and steps. A Boolean counts as 0 or 1,
// so its mean is its probability.
type Eval struct {
	Game           *model.Game
	Formula        *formula.Formula
	Steps          []formula.Step
	Source, Target *model.Loadout // nil if the formula needs none

	Levels []int32
	Ranks  []float64 // above 0; 1 by default

	Distribution bool // adds that table, for which a formula of over MaxCells values is sampled

	Remarks *Remarks // may be nil
}

// Cells makes Eval a Study.
func (e Eval) Cells() ([]Cell, error) {
	e.Steps = slices.DeleteFunc(slices.Clone(e.Steps), func(s formula.Step) bool { return s.Type == formula.Text })
	if len(e.Ranks) == 0 {
		e.Ranks = []float64{1}
	}
	if err := checkLevels(e.Game, e.Levels, e.loadouts()...); err != nil {
		return nil, err
	}
	return grid(e.Levels, e.Ranks, func(level int32, rank float64) Cell { return &evalCell{Eval: &e, level: level, rank: rank} })
}

// Reads reports whether the formula reads the source, or the target.
func (e Eval) Reads(side formula.Side) bool {
	return slices.ContainsFunc(e.Formula.Nodes, func(n formula.Node) bool { return n.Op.ReadsUnit() && n.Side == side })
}

func (e Eval) loadouts() (given []model.Loadout) {
	for _, loadout := range []*model.Loadout{e.Source, e.Target} {
		if loadout != nil {
			given = append(given, *loadout)
		}
	}
	return given
}

type evalCell struct {
	*Eval
	level  int32
	rank   float64
	exact  []sketch     // of the value and then each step; nil if it is sampled
	values distribution // if it is asked for
}

// evaluate works out a formula that is linked into a stage, with the rolls of one run.
func (c *evalCell) evaluate(s *stage, f *gas.Formula, seed, run uint64) (float64, error) {
	if s.made { // a formula changes nothing, so the units can stay
		s.Seed(seed, run)
	} else if err := s.set(seed, run); err != nil {
		return 0, err
	}
	in, units := gas.Inputs{Rank: c.rank}, s.Units()
	if c.Source != nil {
		in.Source = units[0]
	}
	if c.Target != nil {
		in.Target = units[len(units)-1]
	}
	return f.Eval(&in)
}

func (c *evalCell) Solve(ctx context.Context) (bool, error) {
	s, err := newStage(c.Game, true, c.level, c.loadouts()...)
	if err == nil {
		c.exact, err = c.sketches(ctx, s)
	}
	if errors.Is(err, exact.ErrInexact) {
		c.Remarks.note(sampledEnds)
		return false, nil
	}
	return true, failedAt(err, c.level)
}

// sketches follows the formula, and then each step as a formula of its own: once rolls are folded
// into one, the steps among them are no longer seen.
func (c *evalCell) sketches(ctx context.Context, s *stage) ([]sketch, error) {
	whole, err := c.sketch(ctx, s, c.Formula, c.Distribution)
	if err != nil {
		return nil, err
	}
	all, parts := []sketch{whole}, c.Formula.Parts(func(int32) *formula.Formula { return nil })
	for _, step := range c.Steps {
		i := slices.IndexFunc(c.Formula.Nodes, func(n formula.Node) bool { return n.Op == formula.OpStep && n.ID == step.Slot })
		part, _ := parts.At(c.Formula.Nodes[i].A) // a step that is worked out once is in no sum
		one, err := c.sketch(ctx, s, &part, false)
		if err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, nil
}

func (c *evalCell) sketch(ctx context.Context, s *stage, f *formula.Formula, keepValues bool) (sketch, error) {
	var rolls exact.Brancher
	var all weighed
	var x float64
	s.SetRoller(&rolls)
	linked := s.Link(f)
	err := rolls.Each(ctx, func() (err error) {
		x, err = c.evaluate(s, linked, 0, 0)
		return err
	}, func(p float64) error {
		if all.add(x, p); keepValues {
			if c.values.add(x, p); len(c.values.chances) > MaxCells {
				return exact.ErrInexact
			}
		}
		return nil
	})
	return all.sketch(), err
}

const valueName = "value"

func (c *evalCell) Report(into *Result, sums *Sums) {
	method, sketches := "exact", c.exact
	if sketches == nil {
		method = "sampled"
		for i := range 1 + len(c.Steps) {
			sketches = append(sketches, sums.sketch(sums.Moments[Key{Name: valueName, Place: i}]))
		}
	}
	into.otherLevel = otherLevel(c, c.level)
	level := table.IntOf(levelOf(append(c.loadouts(), model.Loadout{})[0], c.level))
	add := func(rows sheet, label string, s sketch) {
		rows.add([]table.Value{level, table.FloatOf(c.rank), table.TextOf(label)}, s.mean, s.min, s.max)
	}
	add(into.sheet("summary", byRank(textColumn("method")), "mean", "min", "max"), method, sketches[0])
	steps := into.sheet("steps", byRank(textColumn("step")), "mean", "min", "max")
	for i, step := range c.Steps {
		add(steps, step.Name, sketches[i+1])
	}
	switch {
	case !c.Distribution:
	case c.exact == nil:
		into.addDistribution(level, c.rank, valueName, sums.shares(Key{Name: valueName}))
	default:
		into.addDistribution(level, c.rank, valueName, c.values.shares())
	}
}

func (c *evalCell) mainFigures(sums *Sums) []Estimate {
	m := sums.Moments[Key{Name: valueName}]
	mean := sums.meanOf(m)
	if m.Min < 0 && m.Max > 0 { // the mean may be 0, of which no share can be reached
		mean.Value = max(math.Abs(mean.Value), m.deviation())
	}
	return []Estimate{mean}
}

type evalPlayer struct {
	*evalCell
	world   *stage
	formula *gas.Formula
	record  *record
	series  []*series // of the value, and then each step
}

func (c *evalCell) player(into *record, side int) (player, error) {
	s, err := newStage(c.Game, false, c.level, c.loadouts()...)
	p := &evalPlayer{evalCell: c, world: s, formula: s.Link(c.Formula), record: into}
	for i := range 1 + len(c.Steps) {
		p.series = append(p.series, into.add(series{key: Key{Name: valueName, Side: side, Place: i}, optional: true, spread: i == 0 && c.Distribution}))
	}
	return p, failedAt(err, c.level)
}

func (p *evalPlayer) play(seed, run uint64) error {
	x, err := p.evaluate(p.world, p.formula, seed, run)
	p.record.note(p.series[0], x)
	for i, step := range p.Steps {
		p.record.note(p.series[i+1], p.formula.Local(step.Slot))
	}
	return failedRun(err, p.level, seed, run)
}

func (p *evalPlayer) metrics() []metric { return []metric{{name: "mean", of: p.series[0]}} }

func (p *evalPlayer) certain(uint64) [2]bool { return [2]bool{} }
