package compile

import (
	"gasctl/diag"
	"gasctl/model"
	"gasctl/model/formula"
)

func compileItem(a *asset) model.Item {
	return model.Item{
		Asset: a.common(),
		Bonus: compileBonus(equipmentScope(a, "an item")),
		Shape: compileShape(a),
		Stack: integer(a.Get("stack"), 1),
		Slot:  model.SlotID(resolveSetting(a, a.Get("slot"), "slots", "slot", model.Names(a.c.Game.Slots))),
		Level: integer(a.Get("level"), 1),
		Tags:  a.tags(a.Get("tags")),
	}
}

// equipmentScope is the scope of an item or an affix.
func equipmentScope(a *asset, place string) scope {
	s := a.scope(place, formula.InputItemLevel)
	s.Units, s.Rolls = formula.TwoUnits, formula.Separated
	return s.declareVariables()
}

// compileBonus compiles what wearing something gives.
func compileBonus(s scope) model.Bonus {
	a := s.owner
	bonus := model.Bonus{Modifiers: compileModifiers(s, holds, 0), Effects: s.applications(a.Value, a.Path(), "effects")}
	bonus.Variables = s.variables.list
	return bonus
}

func compileContainer(a *asset) model.Container {
	if a.Get("size") == nil && a.Get("shape") == nil && !a.Faulty {
		a.fail(diag.New(a.Pos, diag.MissingField, "the container %q needs a size or a shape", a.Name).WithHelp("write size: 10x4"))
	}
	shape := compileShape(a)
	shape.Rotate = a.Get("rotate").BoolOr(false)
	return model.Container{Asset: a.common(), Shape: shape}
}
