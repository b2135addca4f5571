package report

import (
	"context"
	"html/template"

	"gasctl/internal/locale"
	"gasctl/internal/present/render"
	"gasctl/internal/project"
	"gasctl/internal/results"
)

// allTargets is the path of the overview of the targets, with which the home page opens.
const allTargets = "targets"

// overview shows the answer about all targets, a line for each, and then their charts.
func (r *Report) overview(ctx context.Context, whatIf *project.Project, effort Effort) (template.HTML, error) {
	saved, err := r.saved[effort].checkAll(ctx)
	if err != nil {
		return "", err
	}
	if whatIf == nil {
		return r.overviewOf(saved, nil, nil, effort)
	}
	outcomes, err := r.runnerOf(whatIf, effort).checkAll(ctx)
	if err != nil {
		return "", err
	}
	before := findingsOf(saved).Chart()
	before.Answer = results.Answer{}
	return r.overviewOf(outcomes, before, whatIf, effort)
}

func (r *Report) overviewOf(outcomes []outcome, saved *results.Result, whatIf *project.Project, effort Effort) (_ template.HTML, err error) {
	type line struct {
		*Entry
		Path, Verdict string
		Sentence      locale.Message
		Failure       template.HTML
	}
	var page struct {
		Answer  template.HTML
		Lines   []line
		Figures template.HTML
	}
	for _, o := range outcomes {
		path := allTargets + "." + o.name
		l := line{Entry: r.Catalog.byPath[path], Path: path, Verdict: o.verdict()}
		if l.Entry == nil { // a what-if has enabled it
			l.Entry = &Entry{Name: o.name}
		}
		if o.err == nil {
			l.Sentence = detailOf(o.findings.Chart().Answer)
		} else if l.Failure, err = r.failure(o.err, whatIf == nil); err != nil {
			return "", err
		}
		page.Lines = append(page.Lines, l)
	}
	findings := findingsOf(outcomes)
	panel := r.saved[effort].verdicts(findings, "test")
	answer := &results.Result{Answer: overallAnswer(outcomes, panel.Result.Answer)}
	if page.Answer, err = (render.Options{Language: r.Language}).Fragment(answer, nil); err != nil {
		return "", err
	}
	panel.Result.Answer = results.Answer{}
	if len(findings) > 0 {
		if page.Figures, err = r.panel(panel, saved, whatIf); err != nil {
			return "", err
		}
	}
	return fill(r.Language, "targets", page)
}

// detailOf leaves out the first sentence of a target's answer, which says what the sign beside it does.
func detailOf(answer results.Answer) locale.Message {
	if len(answer.Sentences) > 1 {
		answer.Sentences = answer.Sentences[1:]
	}
	return answer.Message()
}

// overallAnswer adds the targets that have no verdict to the answer about the others, which must not pass for the whole.
func overallAnswer(outcomes []outcome, checked results.Answer) results.Answer {
	counts := map[string]int{}
	for _, o := range outcomes {
		counts[o.verdict()]++
	}
	broken, late := counts["error"], counts[""]
	if broken+late == 0 {
		return checked
	}
	answer := results.Answer{Status: max(checked.Status, results.Unclear)}
	if broken > 0 {
		answer.Status = results.Failed
		answer.Add(locale.Plural(broken, "{0} target meets an error and has no verdict", "{0} targets meet an error and have no verdict"))
	}
	if late > 0 {
		answer.Add(locale.Plural(late, "There was no time to check {0} target", "There was no time to check {0} targets"))
	}
	if broken+late < len(outcomes) {
		answer.Sentences = append(answer.Sentences, locale.Msg("The other targets: {0}", checked.Message()))
	}
	return answer
}
