package render

import (
	"slices"
	"strings"
)

// The columns of studies whose names alone do not say whose they are, or in what unit.
var (
	attackers = []string{"win_rate", "loss_rate", "time_to_kill", "time_to_kill_p10", "time_to_kill_p50", "time_to_kill_p90", "dps"}
	durations = []string{"time", "time_to_kill", "time_to_kill_p10", "time_to_kill_p50", "time_to_kill_p90", "cooldown", "cast_time", "channel"}

	ownColumns = []string{"levels", "state", "curve"} // the tables whose figures a designer has named
)

// subject is what a title calls the figure of a table.
func subject(table, figure string) string {
	if slices.Contains(attackers, figure) && !slices.Contains(ownColumns, table) {
		return "the attackers' " + spaced(figure)
	}
	return spaced(figure)
}

// unit is what follows a title or an axis that shows the figure.
func unit(table, figure string) string {
	if slices.Contains(durations, strings.TrimPrefix(figure, "mean ")) && !slices.Contains(ownColumns, table) {
		return ", in seconds"
	}
	return ""
}

// spaced gives a column's name in words. A path, or a designer's own name, stays as it is.
func spaced(column string) string {
	if strings.Trim(column, "abcdefghijklmnopqrstuvwxyz_") != "" {
		return column
	}
	return strings.ReplaceAll(column, "_", " ")
}
