package report

import (
	"context"

	"gasctl/internal/balance"
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/sim/sample"
)

const maxRows = 200 // of a project's own table

// table shows the first rows of one of the project's own tables.
func (r *runner) table(name string) study.Panel {
	whole := results.Wrap(r.Game.Tables.Table(name))
	result := &results.Result{Tables: []*results.Table{whole.Head(maxRows)}, Exact: true}
	result.Answer.Add(locale.Plural(whole.Len(), "{1} has {0} row", "{1} has {0} rows", name))
	result.Tables[0].Label = locale.Msg("rows##of a table")
	if result.Tables[0].Name = "rows"; whole.Len() > maxRows {
		result.Note(locale.Msg("These are the first {0} of {1} rows.", maxRows, whole.Len()))
	}
	return study.Panel{About: locale.Msg("The table as gasctl read it"), Command: "show " + name, Result: result}
}

// targetRuns is the most that a figure is sampled for its verdict.
func (r *runner) targetRuns() int64 { return [...]int64{Quick: 200, Thorough: 20_000}[r.effort] }

func (r *runner) test(ctx context.Context, name string) (balance.Findings, error) {
	if done, ok := r.findings.Load(name); ok {
		return done.(balance.Findings), nil
	}
	findings, err := balance.Test(ctx, r.Project, []string{name}, sample.Options{Seed: sample.DefaultSeed, Runs: r.targetRuns()})
	if err == nil {
		r.findings.Store(name, findings)
	}
	return findings, err
}

func (r *runner) target(ctx context.Context, name string) ([]study.Panel, error) {
	if _, late := r.timedOut.Load(name); late {
		return nil, context.DeadlineExceeded
	}
	findings, err := r.test(ctx, name)
	if err != nil {
		return nil, err
	}
	panels := []study.Panel{r.verdicts(findings, "test "+name)}
	for _, f := range findings {
		if f.Panel != nil {
			panels = append(panels, *f.Panel)
		}
	}
	return panels, nil
}

func (r *runner) verdicts(findings balance.Findings, command string) study.Panel {
	about := locale.Msg("{0} passed, {1} failed", findings.Count(balance.Pass), findings.Count(balance.Fail))
	if unclear := findings.Count(balance.Unclear); unclear > 0 {
		about = locale.Msg("{0}, {1} unclear after {2} runs", about, unclear, r.targetRuns())
	}
	return study.Panel{About: about, Command: command, Result: findings.Chart()}
}
