package report

import (
	"context"
	"errors"
	"fmt"

	"gasctl/internal/balance"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/sim/sample"
)

const (
	allTargets = "targets" // the path of the study of them all
	maxRows    = 200       // of a project's own table
)

// table shows the first rows of one of the project's own tables.
func (b *runner) table(name string) study.Panel {
	whole := results.Wrap(b.Game.Tables.Table(name))
	r := &results.Result{Tables: []*results.Table{whole.Head(maxRows)}, Exact: true}
	if r.Tables[0].Name = "rows"; whole.Len() > maxRows {
		r.Note(fmt.Sprintf("These are the first %d of %d rows.", maxRows, whole.Len()))
	}
	return study.Panel{About: "As it was read", Command: "show " + name, Result: r}
}

// targetRuns is the most that a figure is sampled for its verdict.
func (b *runner) targetRuns() int64 { return [...]int64{Quick: 200, Thorough: 20_000}[b.effort] }

func (b *runner) test(ctx context.Context, name string) (balance.Findings, error) {
	if done, ok := b.findings.Load(name); ok {
		return done.(balance.Findings), nil
	}
	findings, err := balance.Test(ctx, b.Project, []string{name}, sample.Options{Seed: sample.DefaultSeed, Runs: b.targetRuns()})
	if err == nil {
		b.findings.Store(name, findings)
	}
	return findings, err
}

func (b *runner) target(ctx context.Context, name string) ([]study.Panel, error) {
	findings, err := b.test(ctx, name)
	return []study.Panel{b.verdicts(findings, "test "+name)}, err
}

// targets puts those that have failed first. Once the time is up, it has only those that were checked before.
func (b *runner) targets(ctx context.Context) ([]study.Panel, error) {
	var missed, met balance.Findings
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
		p.Result.Notes = append(p.Result.Notes, fmt.Sprintf("There was time for only %d of the %d targets.", checked, len(b.Targets)))
	}
	return []study.Panel{p}, nil
}

func (b *runner) verdicts(findings balance.Findings, command string) study.Panel {
	about := fmt.Sprintf("%d passed, %d failed", findings.Count(balance.Pass), findings.Count(balance.Fail))
	if unclear := findings.Count(balance.Unclear); unclear > 0 {
		about += fmt.Sprintf(", %d unclear after %d runs", unclear, b.targetRuns())
	}
	return study.Panel{About: about, Command: command, Result: findings.Chart()}
}
