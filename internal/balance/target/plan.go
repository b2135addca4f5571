// Package target joins a target to its study. It checks all of a target that depends on the study:
// its table, rows, columns, levels and bounds. The compiler has already resolved the assets that it names.
//
// A Query is a study of one game, with the table, rows and columns that are read. A Plan is a
// target's Query with its levels and bounds. Making one plays nothing, so every validation does it.
// A Probe is a Query at one level, and gives Figures.
package target

import (
	"math"
	"slices"

	"gasctl/diag"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/internal/study/registry"
	"gasctl/loader"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/table"
)

// A Plan is a target that is ready to be checked.
type Plan struct {
	Query
	Title  results.Cell      // its name, as results show it
	Base   *Query            // what its figures are divided by, or nil
	Levels []int32           // one 0 if the study takes its default
	Bounds [][]results.Range // by level, and then by metric
	Places []diag.Pos        // of the bounds, by metric
}

// Queries returns the plan's own, and then that of its base if it has one.
func (p *Plan) Queries() []*Query {
	if p.Base == nil {
		return []*Query{&p.Query}
	}
	return []*Query{&p.Query, p.Base}
}

// IsProbability reports whether a metric, by its index, is a probability and not a ratio of two.
func (p *Plan) IsProbability(metric int) bool {
	return p.Base == nil && p.Column(metric).Unit == results.Probability
}

// Plans makes the plans of some targets. It reports and leaves out those that have faults.
func Plans(game *model.Game, targets []model.Target, values *loader.Project, report *diag.List) (plans []*Plan) {
	all := planner{values: values, report: report, drafts: map[string]*draft{}}
	for _, t := range targets {
		asset := values.Asset(schema.Targets, t.Name)
		d := &draft{planner: &all}
		d.Question, d.study = study.Question{Target: t, Game: game, Written: asset.Value, Picks: map[string]table.Value{}}, registry.OfTarget(t.Study).Target
		d.Title, all.drafts[t.Name] = titleOf(t.Name, asset), d
		d.resolve()
	}
	for _, t := range targets {
		if d := all.drafts[t.Name]; d.finish() {
			plans = append(plans, &d.Plan)
		}
	}
	return plans
}

// OfScenario makes the plans with which `diff` compares a scenario under a name. They have no bounds.
func OfScenario(game *model.Game, scenario model.Scenario, name string, values *loader.Project) (plans []*Plan, _ error) {
	for _, definition := range registry.Studies {
		if definition.Target == nil || definition.Target.OfScenario == nil {
			continue
		}
		t := model.Target{Name: name, Scenario: scenario, Ability: model.None, Effect: model.None, Loot: model.None}
		p := &Plan{Title: titleOf(name, values.Asset(schema.Scenarios, scenario.Name)), Levels: study.OpenLevels(game, &scenario)}
		p.Query = Query{Question: study.Question{Target: t, Game: game}, Metrics: definition.Target.OfScenario, IsMain: true, study: definition.Target}
		outline, err := p.outline(0)
		if err != nil {
			return nil, err
		}
		if p.shape, p.Table = outline.Tables[0], outline.Tables[0].Name; p.Levels == nil {
			p.Levels = []int32{0}
		}
		open := slices.Repeat([]results.Range{{Min: math.Inf(-1), Max: math.Inf(1)}}, len(p.Metrics))
		p.Bounds, plans = slices.Repeat([][]results.Range{open}, len(p.Levels)), append(plans, p)
	}
	return plans, nil
}

func titleOf(name string, asset *loader.Asset) results.Cell {
	return results.Mention(name, &model.Asset{Name: asset.Name, Title: asset.Value.Get("title").TextOr("")})
}
