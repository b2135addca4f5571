package validate

import (
	"slices"

	"gasctl/model"
)

// selfApplied gives the effects that land on their own source, each with an asset that sends it there.
// What a profile applies is left out, because makeUnits tries that.
func (c *compiler) selfApplied() map[model.EffectID]*asset {
	found := map[model.EffectID]*asset{}
	var follow func(by *asset, application *model.Application, target model.Targeting)
	follow = func(by *asset, application *model.Application, target model.Targeting) {
		if id := application.Effect; found[id] == nil && !by.broken && c.reachesSource(application, target) {
			found[id] = by
			effect := &c.game.Effects[id]
			for _, next := range slices.Concat(effect.Then, effect.OnExpire, effect.Stacking.OnFull) {
				follow(by, &next, model.Self)
			}
		}
	}
	c.eachApplication(follow)
	return found
}

// reachesSource reports whether an application goes to its source, given who the target is. One
// that goes to allies does unless it has conditions, which may be there to leave the source out.
func (c *compiler) reachesSource(application *model.Application, target model.Targeting) bool {
	effect := &c.game.Effects[application.Effect]
	switch to := application.To; {
	case to == model.ToSelf, to == model.ToTarget && target == model.Self:
		return true
	case to == model.ToAllies, to == model.ToTarget && target == model.WeakestAlly:
		return application.If == model.None && !choosy(effect)
	}
	return false
}

// choosy reports whether an effect lands only on some targets.
func choosy(e *model.Effect) bool {
	return e.If != model.None || len(e.Requires)+len(e.BlockedBy)+len(e.RemovedBy)+len(e.ActiveWhile)+len(e.PausedBy) > 0
}
