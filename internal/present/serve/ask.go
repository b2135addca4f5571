package serve

import (
	"context"
	"html/template"
	"strings"
	"sync/atomic"

	"gasctl/internal/balance"
	"gasctl/internal/cli/flags"
	"gasctl/internal/cli/shell"
	"gasctl/internal/present/render"
	"gasctl/internal/study"
)

// A question is a filled-in form: the words that follow the study's name on a command line.
type question struct {
	Study string
	Words []string
}

// parse reads the words with the study's own flags, so that the page and the command cannot differ.
func (q question) parse() (*studyFlags, error) {
	f, err := flagsOf(q.Study)
	if err == nil {
		err = f.Parse(q.Words)
	}
	if err != nil {
		return nil, err
	}
	if n := len(flags.Args(f.FlagSet)); n < f.study.MinArgs || n > f.study.MaxArgs {
		return nil, errBadRequest
	}
	return f, nil
}

// A command is the command line that gives the same result as a question.
type command struct {
	POSIX      string `json:"posix"`
	PowerShell string `json:"powerShell"`
}

func (q question) command(d *study.Definition, j *job) command {
	words := []string{"gasctl", "simulate", q.Study}
	if d.TopLevel {
		words = []string{"gasctl", q.Study}
	}
	words = append(words, q.Words...)
	for _, o := range j.overrides {
		path := o.Path
		if !strings.ContainsAny(path, "'=") { // Windows PowerShell drops the double quotes of keys."0.5"
			path = strings.ReplaceAll(path, `"`, "'")
		}
		words = append(words, "--set", path+"="+o.Value)
	}
	if j.keepSaved && len(j.overrides) > 0 {
		words = append(words, "--keep-saved")
	}
	return command{shell.POSIX(words), shell.PowerShell(words)}
}

// writeCommand sends the command of a question without running it.
func writeCommand(_ context.Context, j *job, q question) error {
	f, err := q.parse()
	if err == nil {
		j.send(q.command(f.study, j))
	}
	return err
}

// An answerMessage tells the page how far a question is, or gives its result.
type answerMessage struct {
	Percent int64         `json:"percent,omitempty"`
	HTML    template.HTML `json:"html,omitempty"`
	Target  string        `json:"target,omitempty"` // YAML that keeps the result as a target
}

// ask runs a question on the project with the page's what-ifs. Only the page ends it early.
func ask(ctx context.Context, j *job, q question) error {
	f, err := q.parse()
	if err != nil {
		return err
	}
	var sent atomic.Int64
	f.sampling.Progress = func(done, total int64) {
		if percent := 100 * done / max(total, 1); sent.Swap(percent) != percent {
			j.send(answerMessage{Percent: percent})
		}
	}
	survey := balance.Survey{Study: f.study, Planner: f.planner, Call: study.Call{Args: flags.Args(f.FlagSet), Sampling: f.sampling}}
	result, err := survey.Run(ctx, j.tried)
	if err != nil {
		return j.tried.Locate(err)
	}
	html, err := render.Options{Language: j.language}.Fragment(result, nil)
	if err == nil {
		j.send(answerMessage{HTML: html, Target: targetText(j.tried.Values, f, result)})
	}
	return err
}
