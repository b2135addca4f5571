package compile

import (
	"gasctl/model"
	"gasctl/model/formula"
)

func compileDamageType(a *asset) model.DamageType {
	return model.DamageType{Asset: a.common(), Formula: typeFormula(a), IgnoresAbsorb: a.Get("ignores_absorb").BoolOr(false)}
}

func compileHealType(a *asset) model.HealType {
	return model.HealType{Asset: a.common(), Formula: typeFormula(a)}
}

func typeFormula(a *asset) model.FormulaID {
	s := a.scope("a "+a.Kind.Noun(), formula.InputAmount)
	s.Units, s.Rolls, s.HasIs = formula.TwoUnits, formula.InPlace, true
	return s.field(a.Value, a.Path(), "formula")
}
