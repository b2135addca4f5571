package compile

import (
	"math"
	"strconv"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/model"
	"gasctl/model/curve"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/sim/gas"
	"gasctl/table"
)

// maxLevels limits max_level, because validation spawns every unit at every level.
const maxLevels = 1_000_000

func compileProfile(a *asset) model.Profile {
	profile := model.Profile{
		Asset:           a.common(),
		MaxLevel:        integer(a.Get("max_level"), 0),
		Growth:          a.scope("a profile's growth", formula.InputLevel, formula.InputRate).field(a.Value, a.Path(), "growth"),
		InitialEffects:  a.abilityScope("an initial effect").applications(a.Value, a.Path(), "initial_effects"),
		FullStatsEffect: effectWithoutArguments(a, a.Get("full_stats_effect")),
		DeathEffect:     effectWithoutArguments(a, a.Get("death_effect")),
		Abilities:       distinct(refs[model.AbilityID](a, schema.Abilities, a.Get("abilities"))),
		TotalXP:         totalExperience(a),
	}
	profile.PointsPerLevel, profile.PointsAtLevel = compilePoints(a)
	levels := int32(len(profile.TotalXP))
	switch {
	case levels > 0 && profile.MaxLevel > 0 && profile.MaxLevel != levels:
		a.fail(diag.New(a.Get("max_level").Pos, diag.Conflict, "max_level is %d, but the experience curve ends at level %d", profile.MaxLevel, levels).
			WithHelp("leave max_level out: the curve sets it"))
	case profile.MaxLevel > maxLevels:
		a.fail(diag.New(a.Get("max_level").Pos, diag.Limit, "a profile can have at most %d levels", maxLevels))
	case levels > 0:
		profile.MaxLevel = levels
	}
	return profile
}

// compilePoints gives a profile's points_per_level as a number, or if it is no constant, as a formula.
func compilePoints(a *asset) (int32, model.FormulaID) {
	n, s := a.Get("points_per_level"), a.scope("a profile's points_per_level", formula.InputLevel)
	f := s.compile(n, a.expr(n), a.Path()+".points_per_level", formula.Number)
	if f == nil {
		return 1, model.None
	}
	if f.Root().Op != formula.OpNumber {
		return model.None, s.add(n, f)
	}
	switch points := formula.Snap(f.Root().Number); {
	case points < 0 || points > gas.MaxPointsPerLevel:
		a.fail(diag.New(n.Pos, diag.OutOfRange, "points_per_level must be from 0 to %d, but is %s", gas.MaxPointsPerLevel, table.FormatFloat(points)))
	case points != math.Trunc(points):
		a.fail(diag.New(n.Pos, diag.WrongType, "points_per_level must be a whole number, but is %s", table.FormatFloat(points)).
			WithHelp("for a point at every second level, write 1 - mod(level, 2)"))
	default:
		return int32(points), model.None
	}
	return 1, model.None
}

// InitialEffects names the effects that some profile starts with. It looks at the profiles of every
// group, so that an effect has the same default layer in all bundles.
func InitialEffects(project *loader.Project) map[string]bool {
	initial := map[string]bool{}
	for _, profile := range project.Assets[schema.Profiles] {
		for _, application := range profile.Value.Get("initial_effects").Elements() {
			initial[application.Get("effect").TextOr("")] = true
		}
	}
	return initial
}

// totalExperience returns a profile's total experience at each level, or nil if it has no valid curve.
func totalExperience(a *asset) []float64 {
	totals := ref[model.CurveID](a, schema.Curves, a.Get("total_xp"))
	costs := ref[model.CurveID](a, schema.Curves, a.Get("xp_to_next"))
	if a.Get("total_xp") != nil && a.refuse(a.Value, "cannot be used with total_xp", "keep one of the two", "xp_to_next") {
		return nil
	}
	id := max(totals, costs)
	if id == model.None || a.c.Definitions[schema.Curves][id].Broken {
		return nil
	}

	source, keys := a.copyFrom(schema.Curves, int32(id)), a.c.Game.Curves[id].Keys
	var levels []float64
	if costs != model.None {
		levels = append(levels, 0)
	}
	for i, key := range keys {
		if message, help := experienceFault(keys, i, costs != model.None); message != "" {
			a.fail(diag.New(KeyPos(source, key.X), diag.Experience, "the experience curve %q %s", source.Name, message).WithHelp("%s", help))
			return nil
		}
		if costs != model.None {
			key.Value += levels[i]
		}
		levels = append(levels, key.Value)
	}
	return levels
}

func experienceFault(keys []curve.Key, i int, costs bool) (message, help string) {
	key, level := keys[i], strconv.Itoa(i+1)
	amount := table.FormatFloat(key.Value)
	switch {
	case key.X < float64(i+1):
		return "has a key at " + table.FormatFloat(key.X) + ", which is not a level", "it needs one key at each level from 1, and no others"
	case key.X > float64(i+1):
		return "has no key at level " + level, "it needs one key at each level from 1"
	case costs && key.Value <= 0:
		return "asks " + amount + " for level " + level, "in xp_to_next, the experience for each level must be above 0"
	case !costs && i == 0 && key.Value != 0:
		return "starts at " + amount + ", not at 0", "total_xp is the total experience needed to reach each level; for the experience from one level to the next, use xp_to_next"
	case !costs && i > 0 && key.Value <= keys[i-1].Value:
		return "does not rise at level " + level + ", from " + table.FormatFloat(keys[i-1].Value) + " to " + amount,
			"total_xp is the total experience needed to reach each level"
	}
	return "", ""
}
