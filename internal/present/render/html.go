package render

import (
	"bufio"
	"cmp"
	_ "embed"
	"html/template"
	"strings"

	"gasctl/diag"
	"gasctl/internal/explain"
	"gasctl/internal/locale"
	"gasctl/internal/present/chart"
	"gasctl/internal/results"
)

var (
	//go:embed html.tmpl
	htmlSource string
	//go:embed html.css
	htmlStyle string

	//go:embed sort.js
	sortScript string

	fill = locale.Templates(htmlSource)
)

func writeHTML(w *bufio.Writer, result *results.Result, options Options) error {
	page := Page{Language: options.Language, Title: cmp.Or(options.Title, "gasctl")}
	var err error
	if page.Body, err = options.Fragment(result, nil); err != nil {
		return err
	}
	if page.Body, err = fill(page.Language, "alone", page); err != nil {
		return err
	}
	return page.Write(w)
}

// Fragment returns a result as a part of a Page: its answer, its charts, and then its tables. If the result is
// a what-if, saved is the same study without it, whose figures are shown where they differ.
func (o Options) Fragment(result, saved *results.Result) (template.HTML, error) {
	if result.ListsDiagnostics {
		return fill(o.Language, "diagnostics", struct {
			Tally string
			Notes []locale.Message
			Each  []htmlDiagnostic
		}{countDiagnostics(result.Diagnostics).In(o.Language), result.Notes, htmlDiagnostics(result.Diagnostics, o.Language)})
	}
	data := struct {
		Answer, Saved results.Answer
		Drawings      []chart.Drawing
		Lead, Tables  []*htmlTable // above and below the charts
		Notes         []locale.Message
	}{Answer: result.Answer, Notes: result.Notes}
	if saved != nil && len(result.Answer.Sentences) > 0 && !saved.Answer.Message().Equal(result.Answer.Message()) {
		data.Saved = saved.Answer
	}
	for _, figure := range figures(result, saved, o.Language) {
		data.Drawings = append(data.Drawings, figure.Draw())
	}
	for i, t := range result.Tables[:len(result.Tables)-result.ChartsOnly] {
		shown, needsAttention := newHTMLTable(t, result.Exact, o.Language), marked(t) > 0
		shown.Open = len(data.Drawings) == 0 || needsAttention || !t.Detail && t.Len() <= manyRows
		if saved != nil && saved.Table(t.Name) != nil {
			shown.saved = newHTMLTable(saved.Table(t.Name), saved.Exact, o.Language)
		}
		if i == 0 && (t.Len() == 1 || needsAttention) {
			data.Lead = append(data.Lead, shown)
		} else if i == 0 || t.Len() > 0 {
			data.Tables = append(data.Tables, shown)
		}
	}
	return fill(o.Language, "result", data)
}

type htmlDiagnostic struct {
	diag.Diagnostic
	Before, Fault, After string // the faulty line
	Explanation          string // of its code, in a language other than English
}

func htmlDiagnostics(diagnostics diag.Diagnostics, language locale.Language) []htmlDiagnostic {
	each := make([]htmlDiagnostic, len(diagnostics))
	for i := range diagnostics {
		each[i].Diagnostic, each[i].Explanation = diagnostics[i], explain.Line(diagnostics[i].Code, language)
		if _, line, at := faultyLine(&diagnostics[i]); strings.TrimSpace(line) != "" {
			shown, indent, marked := excerpt(line, at, diagnostics[i].Width)
			d := &each[i]
			if at >= 0 {
				d.Before = widths.Truncate(shown, indent, "")
				d.Fault = widths.Truncate(shown[len(d.Before):], marked, "")
			}
			d.After = shown[len(d.Before)+len(d.Fault):]
		}
	}
	return each
}
