package check

import (
	"slices"

	"gasctl/diag"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/validate/internal/compile"
)

// missingTargets refuses an ability that would heal or shield the enemy only because it has no `target`.
func missingTargets(p *compile.Program) {
	search := NewHealSearch(p)
	for _, d := range p.Definitions[schema.Abilities] {
		ability := &p.Game.Abilities[d.ID]
		if d.Broken || ability.Passive || d.Get("target") != nil {
			continue
		}
		if heal := search.Find(ability.Effects...); heal != nil {
			p.Fail(d, diag.New(d.Pos, diag.Ambiguous, "%q has no target, so its effect %q would help the enemy", d.Name, heal.Name).
				WithHelp("if only that effect is for the caster, apply it with to: self; otherwise write target: self, weakest_ally or enemy"))
		}
	}
}

// A HealSearch finds an effect that lands on the target, heals or shields it, and does no damage.
// It caches its results, so that a long chain of effects is followed only once.
type HealSearch struct {
	program *compile.Program
	visited map[model.EffectID]bool          // these lead to no such effect
	found   map[model.EffectID]*model.Effect // these lead to that one
}

// NewHealSearch returns a search with an empty cache.
func NewHealSearch(p *compile.Program) *HealSearch {
	return &HealSearch{p, map[model.EffectID]bool{}, map[model.EffectID]*model.Effect{}}
}

// Find returns the first such effect that the applications lead to, or nil.
func (s *HealSearch) Find(applications ...model.Application) *model.Effect {
	heal := s.follow(applications)
	if heal != nil {
		s.visited = map[model.EffectID]bool{} // the search stopped early, so a visited effect may lead to one
	}
	return heal
}

func (s *HealSearch) follow(applications []model.Application) *model.Effect {
	p := s.program
	for _, application := range applications {
		id := application.Effect
		stacks, _ := p.Constant(application.Stacks)
		if application.To != model.ToTarget || stacks < 0 || s.visited[id] || p.Definitions[schema.Effects][id].Broken {
			continue
		}
		if s.found[id] != nil {
			return s.found[id]
		}
		s.visited[id] = true
		effect := &p.Game.Effects[id]
		heals := effect.Heal != model.None || effect.Absorb != model.None || effect.Revive != model.None || slices.ContainsFunc(effect.Modifiers, func(m model.Modifier) bool {
			amount, _ := p.Constant(m.Magnitude)
			return m.Attribute == p.Game.Life && m.Op == model.Add && amount > 0
		})
		if heals && effect.Damage == model.None {
			return effect
		}
		if later := s.follow(effect.Then); later != nil {
			s.found[id] = later
			return later
		}
	}
	return nil
}
