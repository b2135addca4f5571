package compile

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/schema"
)

func compilePlayer(a *asset) model.Player {
	s := newPlayerScope(a)
	player := model.Player{
		Asset: a.common(), Profile: ref[model.ProfileID](a, schema.Profiles, a.Get("profile")),
		Start: s.amounts(a.Value, "start"), Minutes: s.atLeast(a.Value, "minutes", 0),
	}
	if id := player.Profile; id != model.None && len(a.c.Game.Profiles[id].TotalXP) == 0 && !a.c.Report.HasErrors() {
		a.fail(diag.New(a.Get("profile").Pos, diag.Conflict, "the profile %q has no experience curve, so the player's level would stay 1", a.Get("profile").Text).
			WithHelp("give the profile an experience curve, or remove `profile`"))
	}
	for i, n := range a.Get("routine").Elements() {
		player.Routine = append(player.Routine, routineSteps(s, n, elementPath(a.Path()+".routine", i), player.Minutes != nil)...)
	}
	for _, entry := range a.Get("milestones").Entries() {
		s.Place = "a milestone"
		condition := s.condition(entry.Value, loader.Below(a.Path()+".milestones", entry.Key))
		player.Milestones = append(player.Milestones, model.Milestone{Name: entry.Key, Condition: condition})
	}
	return player
}

// routineSteps returns a step for each activity that an entry of a routine stands for.
func routineSteps(s playerScope, n *value.Node, path string, countsMinutes bool) (steps []model.RoutineStep) {
	a, name := s.owner, n.Get("activity")
	id := ref[int32](a, schema.Activities, name)
	if id == model.None {
		return nil
	}
	activities := a.c.Economy.Named(name.Text)
	for i := range activities {
		s.each = activities[i].Each
		step := model.RoutineStep{Activity: &activities[i], If: s.guard(s.filled(n.Get("if")), path+".if")}
		if d := a.c.Definitions[schema.Activities][id]; !a.Broken && !d.Broken && isEndless(step, countsMinutes) {
			a.fail(diag.New(name.Pos, diag.Limit, "nothing limits the activity %q, so the player %q would do it without end", name.Text, a.Name).
				WithHelp("give the activity at %s a `limit`, a `cost` or an `if`; or give `minutes` to both the activity and the player", d.Pos))
		}
		steps = append(steps, step)
	}
	return steps
}

// isEndless reports whether a step of a routine is certain to be always possible.
func isEndless(step model.RoutineStep, countsMinutes bool) bool {
	absentOr := func(f *model.PlayerFormula, wanted float64) bool {
		x, constant := constantOf(f)
		return f == nil || constant && x == wanted
	}
	a := step.Activity
	costs := a.Cost.Cell != nil || slices.ContainsFunc(a.Cost.Named, func(cost model.Amount) bool { return !absentOr(cost.Value, 0) })
	return absentOr(step.If, 1) && absentOr(a.If, 1) && a.Limit == nil && a.Fight == nil && !costs && (!countsMinutes || absentOr(a.Minutes, 0))
}
