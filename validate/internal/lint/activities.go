package lint

import (
	"slices"

	"gasctl/diag"
	"gasctl/model"
	"gasctl/schema"
)

var neverGiven = rule{diag.Rule{
	Code:    "never-given",
	Summary: "An activity costs something that its players can never get.",
	Details: []string{
		"No player who does the activity starts with it, and no activity in their routines gives it.",
	},
	Wrong: diag.Example{YAML: "items: {Key: {}}\nactivities: {Open: {cost: {Key: 1}}}\nplayers: {Free: {routine: [Open]}}"},
	Right: diag.Example{
		YAML: "items: {Key: {}}\nactivities: {Open: {cost: {Key: 1}}}\n" +
			"players: {Free: {start: {Key: 3}, routine: [Open]}}",
	},
}, func(p *pass) {
	if !p.complete(schema.Activities, schema.Players) {
		return
	}
	available := map[*model.Activity]map[model.Quantity]bool{} // to any player who has the activity
	for i := range p.Economy.Players {
		player := &p.Economy.Players[i]
		given := givenTo(p, player)
		for _, a := range player.Activities() {
			if available[a] == nil {
				available[a] = map[model.Quantity]bool{}
			}
			for _, cost := range a.Cost.Named {
				available[a][cost.Quantity] = available[a][cost.Quantity] || given[cost.Quantity]
			}
		}
	}
	for a, has := range available {
		d := p.Lookup(schema.Activities, a.Name)
		for i, cost := range a.Cost.Named {
			if x, constant := cost.Value.Constant(); !has[cost.Quantity] && (!constant || x > 0) {
				p.Warn(d, p.at(d.Get("cost").Fields[i].Value.Pos, "%q costs %s, but nothing gives that to a player who does it", d.Name, p.Game.QuantityName(cost.Quantity)).
					WithHelp("add an activity that gives it to the routine, or put it in the player's `start`"))
			}
		}
	}
}}

// givenTo returns all that a player starts with or can gain.
func givenTo(p *pass, player *model.Player) map[model.Quantity]bool {
	all := player.Start.Quantities()
	for id, counter := range p.Game.Counters {
		if counter.Start > counter.Min {
			all = append(all, model.OfCounter(model.CounterID(id)))
		}
	}
	for _, a := range player.Activities() {
		all = append(all, slices.Concat(a.Gain.Quantities(), a.Set.Quantities(), p.Game.LootChanges(a.LootTables))...)
	}
	given := map[model.Quantity]bool{}
	for _, q := range all {
		given[q] = true
	}
	return given
}
