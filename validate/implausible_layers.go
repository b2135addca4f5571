package validate

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/schema"
)

// An effect has one layer however it is applied. So one that names none, and that some profile
// starts with, is in the first even where it is applied in a way that would put it in the last.

// warnInitialLayers finds such an effect, and the first asset that applies it so.
func (c *compiler) warnInitialLayers(r *Result) {
	if len(c.initial) == 0 {
		return
	}
	warned := map[model.EffectID]bool{model.None: true}
	applies := func(by *asset, effects ...model.EffectID) {
		for _, id := range effects {
			if warned[id] || !c.initial[c.game.Effects[id].Name] {
				continue
			}
			a := c.assets[schema.Effects][id]
			if d, found := firstLayerWarning(c.game, a.Asset, "the "+by.Kind.Noun()+" "+quoted(by.Name)); found {
				a.warn(d)
			}
			warned[id] = true
		}
	}
	c.eachApplication(func(by *asset, application *model.Application, _ model.Targeting) { applies(by, application.Effect) })
	for _, s := range r.Scenarios {
		a := c.byName[schema.Scenarios][s.Name]
		applies(a, extraEffects(s.LineUp())...)
		for _, step := range s.Script {
			if step.Action == model.Apply {
				applies(a, step.Effect)
			}
		}
	}
	for _, t := range r.Targets {
		applies(c.byName[schema.Targets][t.Name], append(extraEffects(slices.Concat(t.Loadouts, t.Scenario.LineUp())), t.Effect)...)
	}
}

// LayerWarnings finds such effects among the extras of a loadout that is given as an argument.
func LayerWarnings(project *loader.Project, game *model.Game, loadout model.Loadout) (found diag.Diagnostics) {
	for _, id := range extraEffects([]model.Loadout{loadout}) {
		if id == model.None || !initialEffects(project)[game.Effects[id].Name] {
			continue
		}
		effect := project.Assets[schema.Effects][id]
		if d, is := firstLayerWarning(game, effect, "the loadout "+quoted(loadout.Text)); is && !effect.Allows(d.Code) {
			found = append(found, d)
		}
	}
	return found
}

// firstLayerWarning words the warning for an initial effect, if it holds modifiers and leaves the layer of some unsaid.
func firstLayerWarning(game *model.Game, effect *loader.Asset, by string) (diag.Diagnostic, bool) {
	n := effect.Value
	unsaid := n.Get("add") != nil || n.Get("percent") != nil ||
		slices.ContainsFunc(n.Get("modifiers").Elements(), func(m *value.Node) bool { return m.Get("layer") == nil })
	modifiers := game.Effects[model.Find[model.EffectID](game.Effects, effect.Name)].Modifiers
	if len(game.Layers) < 2 || !unsaid || n.Get("layer") != nil || !slices.ContainsFunc(modifiers, func(m model.Modifier) bool { return m.Held }) {
		return diag.Diagnostic{}, false
	}
	return diag.New(effect.Pos, diag.Implausible, "%q is a profile's initial effect, so it is in the layer %s even when %s applies it", effect.Name, game.Layers[0].Name, by).
		WithHelp("write its `layer`; for two layers, make a second effect with `extends`"), true
}

// extraEffects has None for each extra that is an item.
func extraEffects(loadouts []model.Loadout) (effects []model.EffectID) {
	for _, loadout := range loadouts {
		for _, extra := range loadout.Extras {
			effects = append(effects, extra.Effect)
		}
	}
	return effects
}
