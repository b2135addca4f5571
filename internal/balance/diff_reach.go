package balance

import (
	"slices"

	"gasctl/internal/balance/target"
	"gasctl/internal/project"
	"gasctl/schema"
	"gasctl/validate"
)

// reaches reports whether the differences between two versions can act on a figure of a plan.
func reaches(reach validate.Reach, plan *target.Plan) bool {
	return slices.ContainsFunc(plan.Queries(), func(q *target.Query) bool {
		if q.IsScenario() {
			return reach.Has(schema.Scenarios, q.Scenario.Name)
		}
		return reach.Has(schema.Targets, q.Name) || q.ReadsAll() && reach.HasPartOfGame()
	})
}

// TargetsReached names the targets whose results may differ between a project and a what-if on it.
func TargetsReached(saved, whatIf *project.Project) map[string]bool {
	changedRows := map[string]bool{}
	for name, t := range whatIf.Values.Tables {
		changedRows[name] = t != saved.Values.Tables[name]
	}
	reach, reached := validate.ReachOf(&saved.Result, &whatIf.Result, changedRows), map[string]bool{}
	plans, _ := plansNamed(whatIf, nil) // only a name can be at fault
	for _, plan := range plans {
		reached[plan.Name] = reaches(reach, plan)
	}
	return reached
}
