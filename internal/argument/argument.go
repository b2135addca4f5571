// Package argument reads the words of a call that name things in a game.
package argument

import (
	"errors"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/internal/project"
	"gasctl/model"
	"gasctl/schema"
)

// A Resolver resolves the names that a command is given, and keeps every fault in them.
type Resolver struct {
	*project.Project
	faults diag.Diagnostics
}

// Err is nil, or the diag.Diagnostics of all that has been resolved.
func (r *Resolver) Err() error {
	if len(r.faults) == 0 {
		return nil
	}
	return r.faults
}

// Keep adds the faults in an error that is a diag.Diagnostics.
func (r *Resolver) Keep(err error) {
	if found, ok := errors.AsType[diag.Diagnostics](err); ok {
		r.faults = append(r.faults, found...)
	}
}

// Loadout resolves one such as Mage@6+Staff.
func (r *Resolver) Loadout(text string) model.Loadout {
	loadout, err := r.Project.Loadout(text)
	r.Keep(err)
	return loadout
}

// Find returns the index of a name among those of a kind, or model.None.
func (r *Resolver) Find(noun, name string, names []string) int32 {
	i := slices.Index(names, name)
	if i < 0 {
		fault := diag.New(diag.InText("argument", name), diag.UnknownName, "no %s is named %q", noun, name).Inside(name, 0, len(name))
		switch {
		case noun == "item" && model.Find[int32](r.Game.Loot, name) != model.None:
			fault.Help = "it is a loot table; gasctl simulate loot " + name + " lists its items"
		case noun == "loot table" && model.Find[int32](r.Game.Items, name) != model.None:
			fault.Help = "it is an item; name a table that drops it, from gasctl show loot"
		default:
			kinds := slices.DeleteFunc(slices.Clone(schema.Kinds), func(kind schema.Kind) bool { return kind.Noun() != noun })
			fault = r.Values.Explain(fault.Suggesting(name, names), name, kinds...)
		}
		r.faults = append(r.faults, fault)
	}
	return int32(i)
}

// Action resolves an ability or an effect. A bare name that is both is the ability.
func (r *Resolver) Action(text string) (model.AbilityID, model.EffectID) {
	abilities, effects := model.Names(r.Game.Abilities), model.Names(r.Game.Effects)
	if name, is := strings.CutPrefix(text, "effects."); is {
		return model.None, model.EffectID(r.Find("effect", name, effects))
	}
	if name, is := strings.CutPrefix(text, "abilities."); is {
		return model.AbilityID(r.Find("ability", name, abilities)), model.None
	}
	i := int(r.Find("ability or effect", text, slices.Concat(abilities, effects)))
	if i < len(abilities) {
		return model.AbilityID(i), model.None
	}
	return model.None, model.EffectID(i - len(abilities))
}

// OptionalLoadout is nil for no text.
func (r *Resolver) OptionalLoadout(text string) *model.Loadout {
	if text == "" {
		return nil
	}
	return new(r.Loadout(text))
}

// Scenario resolves the name of one.
func (r *Resolver) Scenario(name string) model.Scenario {
	var names []string
	for i := range r.Scenarios {
		names = append(names, r.Scenarios[i].Name)
	}
	if slices.Contains(names, name) {
		return r.Scenarios[slices.Index(names, name)]
	}
	r.Find("scenario", name, names)
	if _, err := r.Project.Loadout(name); err == nil {
		r.faults[len(r.faults)-1].Help = "it is a unit, so name its opponent too"
	}
	return model.Scenario{}
}

// Container is nil for a name that none has.
func (r *Resolver) Container(name string) *model.Container {
	if id := r.Find("container", name, model.Names(r.Game.Containers)); id != model.None {
		return &r.Game.Containers[id]
	}
	return nil
}
