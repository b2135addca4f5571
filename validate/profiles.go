package validate

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
)

// maxLevels bounds max_level as the number of keys bounds an experience curve, since every unit is made at every level.
const maxLevels = 1_000_000

func (a *asset) profile() model.Profile {
	profile := model.Profile{
		Asset:           a.common(),
		MaxLevel:        whole(a.get("max_level"), 0),
		PointsPerLevel:  whole(a.get("points_per_level"), 1),
		Growth:          a.scope("a profile's growth", formula.InputLevel, formula.InputRate).field(a.Value, a.Path(), "growth"),
		InitialEffects:  a.abilityScope("an initial effect").applications(a.Value, a.Path(), "initial_effects"),
		FullStatsEffect: a.plainEffect(a.get("full_stats_effect")),
		DeathEffect:     a.plainEffect(a.get("death_effect")),
		Abilities:       distinct(refs[model.AbilityID](a, schema.Abilities, a.get("abilities"))),
		TotalXP:         a.experience(),
	}
	levels := int32(len(profile.TotalXP))
	switch {
	case levels > 0 && profile.MaxLevel > 0 && profile.MaxLevel != levels:
		a.fail(diag.New(a.get("max_level").Pos, diag.Conflict, "max_level is %d, but the experience curve ends at level %d", profile.MaxLevel, levels).
			WithHelp("leave max_level out: the curve sets it"))
	case profile.MaxLevel > maxLevels:
		a.fail(diag.New(a.get("max_level").Pos, diag.Limit, "a profile can have at most %d levels", maxLevels))
	case levels > 0:
		profile.MaxLevel = levels
	}
	return profile
}

// isInitial reports whether some profile starts with the effect. It asks those of every group,
// so that the effect's layer is the same in all.
func (c *compiler) isInitial(effect *asset) bool {
	if c.initial == nil {
		c.initial = initialEffects(c.project)
	}
	return c.initial[effect.Name]
}

func initialEffects(project *loader.Project) map[string]bool {
	initial := map[string]bool{}
	for _, profile := range project.Assets[schema.Profiles] {
		for _, application := range profile.Value.Get("initial_effects").Elements() {
			initial[application.Get("effect").TextOr("")] = true
		}
	}
	return initial
}

// distinct drops what stands twice, and keeps the order.
func distinct[T comparable](all []T) []T {
	seen := make(map[T]bool, len(all))
	return slices.DeleteFunc(all, func(one T) bool {
		again := seen[one]
		seen[one] = true
		return again
	})
}
