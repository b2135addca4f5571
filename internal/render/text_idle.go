package render

import (
	"bufio"
	"slices"
	"strings"

	"gasctl/table"
)

var (
	fightDetails = []string{
		"loss_rate", "draw_rate", "timeout_rate", "time_to_kill", "time_to_kill_p10", "time_to_kill_p50", "time_to_kill_p90", "damage_stddev",
	}
	effectDetails = []string{"absorbed", "overkill", "healing", "uptime", "friendly"}

	// details lists, by a study's table, the columns that often have nothing to say.
	details = map[string][]string{
		"summary":   append([]string{"growth", "growth_place", "growth_formula"}, fightDetails...),
		"matrix":    fightDetails,
		"breakdown": effectDetails,
		"hits":      effectDetails,
		"units":     {"overheal", "death_time", "time_short"},
	}
)

// writeBrief writes a study's table less what has nothing to say, and then says what that was.
func writeBrief(w *bufio.Writer, t *table.Table, allRows bool, options Options) {
	var helpers []string
	if t.Name == "breakdown" {
		t, helpers = withoutHelpers(t, options.Glossary, allRows)
	}
	brief, zeros := withoutIdle(t)
	if t.Len() > 0 {
		writeTable(w, brief, false, options)
	}
	if zeros != nil {
		w.WriteString(options.paint(faint, "(0 throughout: "+strings.Join(zeros, ", ")+")") + "\n")
	}
	if helpers != nil {
		w.WriteString(options.paint(faint, "(instant, with no damage or healing: "+Printable(strings.Join(helpers, ", "))+")") + "\n")
	}
}

// withoutHelpers blanks the uptime of the instant effects in a breakdown, so that a 0 there stands
// out. Unless all rows are wanted, it takes out those that have nothing but a count in any row, and names them.
func withoutHelpers(t *table.Table, g Glossary, allRows bool) (_ *table.Table, helpers []string) {
	effects, uptime := t.Column("effect"), slices.Index(t.Columns, t.Column("uptime"))
	if effects == nil || uptime < 0 {
		return t, nil
	}
	acts := map[string]bool{}
	for _, column := range t.Columns {
		for row := 0; (column.Name == "damage" || slices.Contains(effectDetails, column.Name)) && row < t.Len(); row++ {
			if !isZero(column, row) {
				acts[effects.Value(row).Text] = true
			}
		}
	}
	brief := blank(t.Name, t)
	for row := range t.Len() {
		cells, effect := t.Row(row), effects.Value(row).Text
		if g.isInstant(effect) && !acts[effect] && !allRows {
			helpers = append(helpers, effect)
			continue
		} else if g.isInstant(effect) {
			cells[uptime] = table.Null
		}
		brief.Append(cells...)
	}
	return brief, slices.Compact(slices.Sorted(slices.Values(helpers)))
}

// withoutIdle returns a table less the details that are 0 or blank in every row, and the names of
// those that are 0. Any other 0 in it loses its margin, which would bury the figures beside it.
func withoutIdle(t *table.Table) (_ *table.Table, zeros []string) {
	if details[t.Name] == nil {
		return t, nil
	}
	brief := table.New(t.Name)
	for _, column := range t.Columns {
		name, isMargin := strings.CutSuffix(column.Name, table.ErrorSuffix)
		figure := t.Column(name)
		if figure == nil {
			figure, isMargin = column, false
		}
		blank, zero := 0, 0
		for row := range t.Len() {
			if figure.IsNull(row) {
				blank++
			} else if isZero(figure, row) {
				zero++
			}
		}
		switch idle := blank+zero == t.Len() && slices.Contains(details[t.Name], name); {
		case !idle && isMargin:
			brief.Columns = append(brief.Columns, marginsOf(figure, column))
		case !idle:
			brief.Columns = append(brief.Columns, column)
		case zero > 0 && !isMargin:
			zeros = append(zeros, name)
		}
	}
	return brief, zeros
}

func isZero(column *table.Column, row int) bool {
	x, isNumber := column.Value(row).Number()
	return isNumber && x == 0
}

func marginsOf(figure, margins *table.Column) *table.Column {
	kept := table.NewColumn(margins.Name, margins.Type)
	for row := range margins.Len() {
		if isZero(figure, row) {
			kept.Append(table.Null)
		} else {
			kept.Append(margins.Value(row))
		}
	}
	return kept
}
