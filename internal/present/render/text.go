package render

import (
	"bufio"
	"strings"

	"gasctl/internal/locale"
	"gasctl/internal/results"
)

const (
	manyRows   = 24          // more than a screen
	smallChart = 1 + maxBars // lines
)

// AnswerText gives an answer as a terminal shows it, with a line for each sentence.
func AnswerText(answer results.Answer, options Options) string {
	var out strings.Builder
	for i, sentence := range answer.Sentences {
		text := Printable(sentence.In(options.Language))
		if i == 0 {
			text = options.paint(statusStyles[answer.Status], text)
		}
		out.WriteString(text + "\n")
	}
	return out.String()
}

// A textReport is a result that is being written as text: blocks with an empty line between them.
type textReport struct {
	*bufio.Writer
	Options
	result  *results.Result
	rowsOf  func(results.Chart) *results.Table
	started bool
	omitted []string // the tables that are not shown in full
}

// writeText writes the answer, and then aligned tables, each with its charts below it. Without
// Details it leaves out what is marked as a detail, and ends by saying how to get that.
func writeText(w *bufio.Writer, result *results.Result, options Options) error {
	if result.ListsDiagnostics {
		writeDiagnostics(w, result.Diagnostics, options)
		w.WriteString(countDiagnostics(result.Diagnostics).In(options.Language) + "\n")
		return nil
	}
	r := &textReport{Writer: w, Options: options, result: result, rowsOf: newTableFinder(result)}
	r.block(AnswerText(result.Answer, options))
	for i, t := range result.Tables {
		r.section(t, i == 0)
	}
	switch {
	case r.omitted == nil:
	case len(result.Tables) == 1:
		r.block(r.remark(locale.Msg("For more, add --details.")))
	default:
		r.block(r.remark(locale.Msg("For more, add --details, or --table with {0}.", locale.Or(r.omitted))))
	}
	return nil
}

func (r *textReport) startBlock() {
	if r.started {
		r.WriteByte('\n')
	}
	r.started = true
}

func (r *textReport) block(text string) {
	if text != "" {
		r.startBlock()
		r.WriteString(text)
	}
}

// remark returns a line that is about the output itself.
func (o Options) remark(text locale.Message) string {
	return o.paint(faint, Printable(text.In(o.Language))) + "\n"
}

// section writes a table and its charts. Only the first table is shown when it is empty.
func (r *textReport) section(t *results.Table, isFirst bool) {
	drawings, replaced := r.drawings(t)
	switch {
	case t.Len() == 0 && (!isFirst || r.started && !r.Details):
	case !r.Details && (t.Detail || replaced):
		r.omitted = append(r.omitted, t.Name)
	default:
		if r.startBlock(); len(r.result.Tables) > 1 {
			r.WriteString(r.heading(t))
		}
		r.rows(t, replaced)
	}
	for _, drawing := range drawings {
		r.block(drawing)
	}
}

// heading gives the name that --table takes too, if all tables are shown.
func (r *textReport) heading(t *results.Table) string {
	label := t.Heading().In(r.Language)
	text := r.paint(bold, Printable(label))
	if r.Details && !strings.HasSuffix(strings.ToLower(label), strings.ToLower(t.Name)) {
		text += r.paint(faint, " ["+Printable(t.Name)+"]")
	}
	return text + "\n"
}

func (r *textReport) rows(t *results.Table, replaced bool) {
	switch {
	case t.Len() == 0:
		r.WriteString(r.Language.Translate("(no rows)") + "\n")
	case replaced:
		r.WriteString(r.remark(locale.Msg("({0} rows; --table {1} lists them)", t.Len(), t.Name)))
	case r.result.Exact:
		writeTable(r.Writer, readable(t, true, r.Language), r.Options)
	case r.Details:
		writeCompactTable(r.Writer, t, len(r.result.Tables) == 1, r.Options)
	default:
		main, isWhole := mainPart(t)
		if writeCompactTable(r.Writer, main, false, r.Options); main.Len() < t.Len() {
			r.WriteString(r.remark(locale.Plural(t.Len()-main.Len(), "(and {0} more row)", "(and {0} more rows)")))
		}
		if !isWhole {
			r.omitted = append(r.omitted, t.Name)
		}
	}
}

// drawings returns the charts of a table that are to be shown, and whether they stand in for its rows.
func (r *textReport) drawings(t *results.Table) (drawings []string, replaced bool) {
	for _, c := range r.result.Charts {
		if c.Table != t.Name || c.Only == results.InPictures || !r.Details && t.Detail && !c.Main {
			continue
		}
		p := newPlot(c, r.rowsOf(c), r.Language)
		drawing := p.text(r.Options)
		// Where there are too many series to draw, as in a long sweep, there are far too many rows to read.
		replaces := c.ReplacesRows && (t.Len() > manyRows || !r.Details) &&
			(drawing != "" || c.Kind != results.Heat && len(p.series(p.ys()...)) > maxSeries)
		if r.Details || replaces || c.Kind == results.Picture || c.Kind == results.Heat || strings.Count(drawing, "\n") <= smallChart {
			drawings = append(drawings, drawing)
		}
		replaced = replaced || replaces
	}
	return drawings, replaced
}
