package report

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gasctl/internal/render"
	"gasctl/internal/whatif"
	"gasctl/model"
	"gasctl/sim"
	"gasctl/table"
)

const (
	allTargets = "targets" // the path of the study of them all
	maxLevels  = 100       // that a unit is shown at
	maxRows    = 200       // of a project's own table
)

func (b *bench) curve(_ context.Context, name string) ([]panel, error) {
	id := model.Find[model.CurveID](b.Game.Curves, name)
	var at []float64
	command := "simulate curve " + name
	keys := b.Game.Curves[id].Keys
	if len(keys) > maxRows {
		for i := range maxRows {
			at = append(at, keys[i*(len(keys)-1)/(maxRows-1)].X)
		}
	}
	tables, err := sim.Curves(b.Game, []model.CurveID{id}, at)
	result := &render.Result{Tables: tables, Charts: render.CurveCharts(b.Game, id)}
	if at != nil {
		result.Notes = []string{fmt.Sprintf("It is read at %d of its %d keys.", len(at), len(keys))}
	}
	return []panel{{"From its first key to its last", command, result}}, err
}

func (b *bench) loadout(name string) model.Loadout {
	return model.Loadout{Text: name, Unit: model.Find[model.UnitID](b.Game.Units, name)}
}

func (b *bench) unit(ctx context.Context, name string) ([]panel, error) {
	study := sim.Levels{Game: b.Game, Loadouts: []model.Loadout{b.loadout(name)}}
	command := "simulate levels " + name
	if top := b.Game.MaxLevel(study.Loadouts[0].Unit); top > maxLevels {
		study.Levels = sim.SpreadLevels(top, 20)
		command += " --levels " + listed(study.Levels)
	}
	tables, err := study.Run(ctx)
	return []panel{{"By level", command, &render.Result{Tables: tables, Charts: render.LevelCharts(b.Game)}}}, err
}

func (b *bench) pools() (names []string) {
	for i := range b.Game.Attributes {
		if b.Game.Attributes[i].IsPool() {
			names = append(names, b.Game.Attributes[i].Name)
		}
	}
	return names
}

func listed(levels []int32) string {
	words := make([]string, len(levels))
	for i, level := range levels {
		words[i] = strconv.Itoa(int(level))
	}
	return strings.Join(words, ",")
}

func (b *bench) table(_ context.Context, name string) ([]panel, error) {
	whole := b.Game.Tables.Table(name)
	result := &render.Result{Tables: table.Set{render.FirstRows("rows", whole, maxRows)}, Exact: true}
	if whole.Len() > maxRows {
		result.Notes = []string{fmt.Sprintf("These are the first %d of %d rows.", maxRows, whole.Len())}
	}
	return []panel{{"As it was read", "show " + name, result}}, nil
}

func (b *bench) loot(ctx context.Context, name string) ([]panel, error) {
	study := sim.Loot{Game: b.Game, Table: model.Find[model.LootTableID](b.Game.Loot, name), Seed: sim.DefaultSeed}
	result, err := sim.Run(ctx, study, b.sampling())
	if err != nil {
		return nil, err
	}
	charts := []render.Chart{{Kind: render.Bars, Table: "drops", Title: "chance of at least one", X: "item", Y: []string{"probability"}, Series: []string{"rarity"}}}
	return []panel{{"One roll at level 1", "simulate loot " + name, &render.Result{Tables: result.Tables, Charts: charts}}}, nil
}

// scenario plays the fight many times, at some levels if it leaves them open, and then follows one run.
func (b *bench) scenario(ctx context.Context, name string) ([]panel, error) {
	scenario := b.Scenarios[slices.IndexFunc(b.Scenarios, func(s model.Scenario) bool { return s.Name == name })]
	fight, s := sim.Fight{Game: b.Game, Scenario: scenario, Levels: sim.OpenLevels(b.Game, &scenario)}, b.sampling()
	levels, last, top := "", "", int32(0)
	if fight.Levels != nil {
		top = slices.Max(fight.Levels)
		levels, last = " --levels "+listed(fight.Levels), fmt.Sprintf(" --levels %d", top)
	}
	result, err := sim.Run(ctx, fight, s)
	if err != nil {
		return nil, err
	}
	many := panel{
		fmt.Sprintf("Over %d runs", s.Runs), fmt.Sprintf("simulate fight %s%s --runs %d", name, levels, s.Runs),
		&render.Result{Tables: result.Tables, Charts: render.FightCharts},
	}
	fight.Levels = fight.Levels[max(0, len(fight.Levels)-1):]
	one, err := b.firstRun(ctx, fight)
	about := "The first run"
	if fight.LevelColumn() == sim.OtherLevel {
		about += fmt.Sprintf(", with the units that have no level of their own at %d", top)
	} else if top > 1 {
		about += fmt.Sprintf(", at level %d", top)
	}
	return []panel{many, {about, "simulate trace " + name + last, one}}, err
}

// firstRun has charts and no tables, since a long fight has many thousands of events.
func (b *bench) firstRun(ctx context.Context, fight sim.Fight) (*render.Result, error) {
	const moments = 100
	trace := sim.Trace{Fight: fight, Seed: sim.DefaultSeed, Run: 1}
	tables, err := trace.Play(ctx)
	if err != nil {
		return nil, err
	}
	end, _ := tables.Table("state").Column("time").Value(0).Number()
	for i := range moments + 1 {
		trace.At = append(trace.At, end*float64(i)/moments)
	}
	tables, err = trace.Play(ctx)
	return &render.Result{Tables: tables, ChartsOnly: len(tables), Charts: render.TraceCharts(fight, b.pools()...)}, err
}

// targetRuns is the most that a figure is sampled for its verdict.
func (b *bench) targetRuns() int64 { return [...]int64{Quick: 200, Thorough: 20_000}[b.effort] }

func (b *bench) test(ctx context.Context, name string) (whatif.Findings, error) {
	if done, ok := b.findings.Load(name); ok {
		return done.(whatif.Findings), nil
	}
	findings, err := whatif.Test(ctx, b.Project, []string{name}, sim.Sampling{Seed: sim.DefaultSeed, Runs: b.targetRuns()})
	if err == nil {
		b.findings.Store(name, findings)
	}
	return findings, err
}

func (b *bench) target(ctx context.Context, name string) ([]panel, error) {
	findings, err := b.test(ctx, name)
	return []panel{b.verdicts(findings, "test "+name)}, err
}

// targets puts those that have failed first. Once the time is up, it has only those that were checked before.
func (b *bench) targets(ctx context.Context) ([]panel, error) {
	var missed, met whatif.Findings
	checked := 0
	for i := range b.Targets {
		switch findings, err := b.test(ctx, b.Targets[i].Name); {
		case errors.Is(err, context.DeadlineExceeded):
			continue
		case err != nil:
			return nil, err
		case findings.Missed(false):
			missed = append(missed, findings...)
		default:
			met = append(met, findings...)
		}
		checked++
	}
	p := b.verdicts(append(missed, met...), "test")
	if checked < len(b.Targets) {
		p.result.Notes = append(p.result.Notes, fmt.Sprintf("There was time for only %d of the %d targets.", checked, len(b.Targets)))
	}
	return []panel{p}, nil
}

func (b *bench) verdicts(findings whatif.Findings, command string) panel {
	result := &render.Result{Tables: table.Set{findings.Table()}, Charts: findings.Charts(), Notes: findings.Notes()}
	about := fmt.Sprintf("%d passed, %d failed", findings.Count(whatif.Pass), findings.Count(whatif.Fail))
	if unclear := findings.Count(whatif.Unclear); unclear > 0 {
		about += fmt.Sprintf(", %d unclear after %d runs", unclear, b.targetRuns())
	}
	return panel{about, command, result}
}
