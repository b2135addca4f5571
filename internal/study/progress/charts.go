package progress

import (
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/model"
)

// charts draws each name by day, with the players side by side, and then its sources against its sinks.
func charts(game *model.Game, players []*model.Player, names nameFilter) []results.Chart {
	var daily, spent []model.Quantity
	for _, p := range players {
		daily = append(daily, dayQuantities(p)...)
		for _, a := range p.Activities() {
			spent = append(spent, a.Cost.Quantities()...)
		}
	}
	player, name, day := playerColumn.Name, nameColumn.Name, dayColumn.Name
	all := []results.Chart{
		{Kind: results.Bars, Table: milestonesTable, X: milestoneColumn.Name, Y: []string{medianDay}, Series: []string{player}, Only: results.InPictures},
		{Table: daysTable, X: day, Y: []string{"mean"}, Series: []string{name, player}, Only: results.InText, Main: true, ReplacesRows: true},
	}
	if names != nil {
		all = all[1:] // there is no table of milestones
	}
	for _, l := range labelsOf(game, names.apply(game, model.SortedQuantities(daily))) {
		all = append(all, results.Chart{
			Table: daysTable, Title: locale.Msg("{0} by day: the mean, and the range of 80% of the runs", l.cell()), Only: results.InPictures,
			X: day, Y: []string{"mean"}, Series: []string{player}, Low: "p10", High: "p90", Where: name, Is: l.cell().String(),
		})
	}
	for _, l := range labelsOf(game, names.apply(game, changesOf(players...))) {
		all = append(all, results.Chart{
			Kind: results.Bars, Table: flowsTable, Title: locale.Msg("sources and sinks of {0}", l.cell()), Only: results.InPictures,
			X: activityColumn.Name, Y: flowNames[:], Together: true, Series: []string{player, eachColumn.Name}, Where: name, Is: l.cell().String(),
		})
	}
	// A page opens with the level and the currencies, each beside its sources and sinks. What is only collected comes last.
	place := map[string]int{}
	first := labelsOf(game, model.SortedQuantities(append(spent, model.PlayerLevel)))
	for i, l := range first {
		place[l.cell().String()] = i - len(first)
	}
	ofOneName := all[slices.IndexFunc(all, func(c results.Chart) bool { return c.Only == results.InText })+1:]
	slices.SortStableFunc(ofOneName, func(a, b results.Chart) int { return place[a.Is] - place[b.Is] })
	return all
}
