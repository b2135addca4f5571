package check

import (
	"fmt"
	"slices"
	"sync"

	"gasctl/diag"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/validate/internal/compile"
	"gasctl/validate/internal/index"
)

// modifierCycles finds a held modifier that reads the value that it changes, which would stop the
// first run that reads that value. It reports only cycles that are certain to form. One that needs
// two effects, a condition or particular units is left to the runtime.
func modifierCycles(p *compile.Program) {
	s := modifierSearch{Program: p}
	selfApplied := sync.OnceValue(func() map[model.EffectID]*index.Definition { return selfAppliedEffects(p) })
	for _, d := range p.Definitions[schema.Effects] {
		modifiers := p.Game.Effects[d.ID].Modifiers
		if onSource, found := s.find(d, modifiers, true); !found {
			continue
		} else if onAnyone, found := s.find(d, modifiers, false); found {
			p.Fail(d, onAnyone)
		} else if by := selfApplied()[model.EffectID(d.ID)]; by != nil {
			onSource.Message += fmt.Sprintf(`, when the %s "%s" applies this effect to the unit that uses it`, by.Kind.Noun(), by.Name)
			p.Fail(d, onSource)
		}
	}
	for _, d := range slices.Concat(p.Definitions[schema.Items], p.Definitions[schema.Affixes]) {
		if cycle, found := s.find(d, p.Bonus(d).Modifiers, true); found {
			p.Fail(d, cycle)
		}
	}
}

type modifierSearch struct {
	*compile.Program

	// These are made on demand, since most projects never need them.
	overridden map[model.AttributeID]bool // some unit's stats replace its default
	read       map[model.AttributeID]bool // the default or a bound of some attribute reads it
}

func (s *modifierSearch) prepare() {
	s.overridden, s.read = map[model.AttributeID]bool{}, map[model.AttributeID]bool{}
	for i := range s.Game.Units {
		for _, stat := range s.Game.Units[i].Stats {
			s.overridden[stat.Attribute] = true
		}
	}
	for i := range s.Game.Attributes {
		for _, base := range []bool{true, false} {
			for _, d := range Dependencies(s.Game, new(model.Unit), Quantity{model.AttributeID(i), base}) {
				s.read[d.On.Attribute] = s.read[d.On.Attribute] || d.Via != model.None
			}
		}
	}
}

// find looks for a cycle through an asset's modifiers. With onSource, the source is the unit that holds them.
func (s *modifierSearch) find(owner *index.Definition, modifiers []model.Modifier, onSource bool) (diag.Diagnostic, bool) {
	held := map[Quantity][]Dependency{}
	var changed []Quantity
	for _, m := range modifiers {
		if q := (Quantity{Attribute: m.Attribute}); m.Held && !owner.Tainted {
			if found := s.certainDependencies(m.Magnitude, q, onSource); found != nil {
				held[q], changed = append(held[q], found...), append(changed, q)
			}
		}
	}
	if changed == nil {
		return diag.Diagnostic{}, false
	}
	if s.read == nil {
		s.prepare()
	}
	// The attributes' own formulas matter only if one of them reads a changed value.
	throughAttributes := slices.ContainsFunc(changed, func(q Quantity) bool { return s.read[q.Attribute] })
	for cycle, via := range quantityCycles(changed, func(q Quantity) []Dependency {
		if throughAttributes {
			return slices.Concat(held[q], s.commonDependencies(q))
		}
		return held[q]
	}) {
		for i, q := range cycle {
			if slices.ContainsFunc(held[q], func(d Dependency) bool { return d.Via == via[i] }) {
				return compile.CycleError(s.Project.Place(s.Game.Formulas[via[i]].Path), "the attribute", cycleNames(s.Game, cycle, i)).
					WithHelp("a lasting modifier is calculated again whenever a value that it reads changes; put on_apply(...) around that value to read it once, or use `percent`"), true
			}
		}
	}
	return diag.Diagnostic{}, false
}

// commonDependencies lists what a quantity is certain to be calculated from in every unit.
func (s *modifierSearch) commonDependencies(q Quantity) []Dependency {
	switch attribute := &s.Game.Attributes[q.Attribute]; {
	case attribute.IsPool(), q.Base && s.overridden[q.Attribute]: // a pool stores its amount
		return nil
	case q.Base:
		return s.certainDependencies(attribute.Default, q, true)
	default:
		base := []Dependency{{Quantity{q.Attribute, true}, model.None}}
		return slices.Concat(base, s.certainDependencies(attribute.Min, q, true), s.certainDependencies(attribute.Max, q, true))
	}
}

// certainDependencies lists the holder's quantities that the formula for own reads whichever branches
// it takes. A branch that reads own itself also counts, since taking it can only fail.
func (s *modifierSearch) certainDependencies(id model.FormulaID, own Quantity, onSource bool) (found []Dependency) {
	if id == model.None {
		return nil
	}
	f := &s.Game.Formulas[id]
	var conditional []bool
	for i := range f.Nodes {
		read, is := quantityOf(&f.Nodes[i])
		ofTarget := f.Nodes[i].Side == formula.Target
		if !is || !ofTarget && !onSource {
			continue
		}
		if conditional == nil {
			conditional = f.Conditional()
		}
		if !conditional[i] || ofTarget && read == own {
			found = append(found, Dependency{read, id})
		}
	}
	return found
}

// selfAppliedEffects gives the effects that land on their own source, each with an asset that
// applies it so. Profiles are skipped, because spawning the units tries their effects.
func selfAppliedEffects(p *compile.Program) map[model.EffectID]*index.Definition {
	g, found := p.Game, map[model.EffectID]*index.Definition{}
	var follow func(by *index.Definition, target model.Targeting, applications ...model.Application)
	follow = func(by *index.Definition, target model.Targeting, applications ...model.Application) {
		for _, application := range applications {
			if effect := &g.Effects[application.Effect]; found[application.Effect] == nil && !by.Broken && landsOnSource(&application, effect, target) {
				found[application.Effect] = by
				follow(by, model.Self, slices.Concat(effect.Then, effect.OnExpire, effect.Stacking.OnFull)...)
			}
		}
	}
	for _, d := range p.Definitions[schema.Abilities] {
		if ability := &g.Abilities[d.ID]; ability.Passive {
			follow(d, model.Self, ability.Effects...)
		} else {
			follow(d, ability.Target, ability.Effects...)
		}
	}
	for _, d := range slices.Concat(p.Definitions[schema.Items], p.Definitions[schema.Affixes]) {
		follow(d, model.Self, p.Bonus(d).Effects...)
	}
	for _, d := range p.Definitions[schema.Effects] {
		g.Effects[d.ID].Applications(func(application *model.Application) { follow(d, model.Enemy, *application) })
	}
	return found
}

// landsOnSource reports whether an application goes to its source, given who the target is. One that
// goes to allies does unless it has conditions, which may be there to exclude the source.
func landsOnSource(application *model.Application, e *model.Effect, target model.Targeting) bool {
	switch to := application.To; {
	case to == model.ToSelf, to == model.ToTarget && target == model.Self:
		return true
	case to == model.ToAllies, to == model.ToTarget && target == model.WeakestAlly:
		return application.If == model.None && e.If == model.None && len(e.Requires)+len(e.BlockedBy)+len(e.RemovedBy)+len(e.ActiveWhile)+len(e.PausedBy) == 0
	}
	return false
}
