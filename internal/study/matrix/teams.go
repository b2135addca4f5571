package matrix

import (
	"slices"

	"gasctl/diag"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
)

// teamsOf resolves teams, each once. A tag stands for every unit that has it, and no text at all for every unit.
func teamsOf(call *study.Call, texts []string) (teams [][]model.Loadout) {
	if len(texts) == 0 {
		texts = model.Names(call.Game.Units)
	}
	seen := map[string]bool{}
	for _, given := range texts {
		for _, text := range expandTags(call, given) {
			if seen[text] {
				continue
			}
			team := call.Team(text)
			if slices.ContainsFunc(team, func(l model.Loadout) bool { return l.Text == "" }) {
				break // it has a fault, which the tag's other units would mostly repeat
			}
			seen[text], teams = true, append(teams, team)
		}
	}
	return teams
}

// expandTags lists the teams that the tags of one stand for, in every combination.
func expandTags(call *study.Call, text string) []string {
	members := model.SplitTeam(text)
	teams := expandTag(call, members[0])
	for _, member := range members[1:] {
		choices, shorter := expandTag(call, member), teams
		if len(shorter)*len(choices) > study.MaxCells {
			call.Keep(study.Fault("argument", text, diag.Limit, "this makes more than the limit of %d teams", study.MaxCells))
			return nil
		}
		teams = nil
		for _, team := range shorter {
			for _, choice := range choices {
				teams = append(teams, team+","+choice)
			}
		}
	}
	return teams
}

// nameOf names a team as it was written, and titles it with the titles of its units.
func nameOf(game *model.Game, team []model.Loadout) results.Cell {
	var names []results.Cell
	for _, l := range team {
		names = append(names, study.LoadoutName(game, l))
	}
	return study.JoinNames(names, ",")
}

// expandTag puts each unit that has a tag in its place: Hero@6 gives Pyra@6 and Sable@6. A bare name
// that is both a tag and a unit is the unit.
func expandTag(call *study.Call, text string) (loadouts []string) {
	name, rest, isTag := study.CutTag(call.Game, text, call.Game.Units)
	if !isTag {
		return []string{text}
	}
	tag := model.Find[model.TagID](call.Game.Tags, name)
	if tag == model.None {
		call.Unknown("tag", name, model.Names(call.Game.Tags))
		return nil
	}
	for i := range call.Game.Units {
		if unit := &call.Game.Units[i]; call.Game.AnyTagMatches(unit.Tags, []model.TagID{tag}) {
			loadouts = append(loadouts, unit.Name+rest)
		}
	}
	if loadouts == nil {
		call.Keep(diag.New(diag.InText("argument", text), diag.UnknownName, "no unit has the tag %q in its `tags`", name).Inside(text, 0, len(text)-len(rest)))
	}
	return loadouts
}
