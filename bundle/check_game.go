package bundle

import (
	"errors"
	"fmt"
	"iter"
	"reflect"
	"slices"

	"gasctl/model"
	"gasctl/model/curve"
	"gasctl/model/formula"
	"gasctl/table"
)

// checkGame checks the invariants that the runtimes rely on and that the column types do not
// guarantee. It does not repeat validation, so a game that passes may still make no sense.
func checkGame(game *model.Game) error {
	c := checker{game: game, owners: make([]int, len(game.Formulas)), sizes: make([]int, len(game.Formulas))}
	for i := range game.Formulas {
		if err := checkFormula(game, &game.Formulas[i]); err != nil {
			return fmt.Errorf("the formula of %s: %w", game.Formulas[i].Path, err)
		}
	}
	for _, part := range layout() {
		rows := reflect.ValueOf(game).Elem().FieldByIndex(part.index)
		for row, v := range part.elements(rows) {
			c.asset, c.variables = c.asset+1, nil
			if err := c.record(&part, v); err != nil {
				return fmt.Errorf("row %d of %s: %w", row, part.name, err)
			}
		}
	}
	for id, tag := range game.Tags {
		if int(tag.Parent) >= id {
			return fmt.Errorf("the tag %s comes before its parent", tag.Name)
		}
	}
	return checkLootCycles(game)
}

// elements yields the items of a list, or else the one value.
func (f *field) elements(v reflect.Value) iter.Seq2[int, reflect.Value] {
	return func(yield func(int, reflect.Value) bool) {
		if !f.list {
			yield(0, v)
			return
		}
		for i := range v.Len() {
			if !yield(i, v.Index(i)) {
				return
			}
		}
	}
}

// A checker walks every struct of a game.
type checker struct {
	game      *model.Game
	asset     int              // a serial number for the current row of a built-in table
	variables []model.Variable // of that row
	owners    []int            // for each formula that reads variables, the asset that has them
	sizes     []int            // of each formula in nodes, with its captures inlined
}

// record checks a struct and all that is in it.
func (c *checker) record(f *field, v reflect.Value) error {
	if err := c.rules(v.Addr().Interface()); err != nil {
		return err
	}
	for i := range f.fields {
		inner := &f.fields[i]
		if inner.of != table.Record && inner.to != BuiltIn+"formulas" || f.name == BuiltIn+"formulas" {
			continue
		}
		for _, element := range inner.elements(v.FieldByIndex(inner.index)) {
			var err error
			if inner.of == table.Record {
				err = c.record(inner, element)
			} else if id := model.FormulaID(element.Int()); id != model.None {
				err = errors.Join(c.readsVariables(id), c.checkResultType(id, f, inner))
			}
			if err != nil {
				return fmt.Errorf("%s: %w", inner.name, err)
			}
		}
	}
	return nil
}

// rules checks what is particular to one type of struct. An asset comes before its parts, and
// gives them its variables.
func (c *checker) rules(value any) error {
	game := c.game
	if err := checkTeams(game, value); err != nil {
		return err
	}
	switch v := value.(type) {
	case *model.Settings:
		return require(v.Life == model.None || game.Attributes[v.Life].IsPool(), "life is not a pool")
	case *model.Turns:
		return checkTurns(game, v)
	case *model.Slot:
		return require(v.Count >= 0, "its count is below 0")
	case *model.Attribute:
		return require(!v.IsPool() || !game.Attributes[v.Pool].IsPool(), "its maximum is a pool")
	case *model.Curve:
		return require(isCurve(v.Keys), "its keys do not rise, or have weights outside 0..1")
	case *model.Magnitude:
		c.variables = slices.Repeat([]model.Variable{{When: model.Param, Formula: model.None}}, len(v.Params))
	case *model.Effect:
		return errors.Join(c.declareVariables(v.Variables), require(v.Lasts != model.Timed || v.Duration != model.None, "it has no duration"))
	case *model.Stacking:
		return require(v.Limit >= 0, "its limit is below 0")
	case *model.Application:
		return c.arguments(v)
	case *model.Trigger:
		return c.arguments(&v.Application)
	case *model.Modifier:
		return require(!v.Held || !game.Attributes[v.Attribute].IsPool(), "it is a lasting modifier of a pool")
	case *model.Ability:
		return errors.Join(c.declareVariables(v.Variables), require(min(v.MaxRank, v.Charges) >= 0, "its highest rank or its charges are below 0"))
	case *model.Profile:
		return errors.Join(c.readNoUnit(v.PointsAtLevel), require(hasLevels(v), "its levels do not rise from 0 to its maximum"))
	case *model.Item:
		return errors.Join(c.bonus(&v.Bonus), require(v.Stack >= 1, "its stack is below 1"))
	case *model.Affix:
		return errors.Join(c.bonus(&v.Bonus), c.readNoUnit(v.Weight, v.If))
	case *model.AffixCount:
		return errors.Join(c.readNoUnit(v.Weight), require(min(v.Prefixes, v.Suffixes) >= 0, "a count is below 0"))
	case *model.LootTable:
		return errors.Join(c.lootVariables(v.Variables, model.Param, model.FromCounter), c.readNoUnit(v.Picks, v.Nothing, v.MaxDrops),
			require(!slices.ContainsFunc(v.Always, func(e model.LootEntry) bool { return e.Pity != model.NoPity }), "an entry that is not drawn has pity"))
	case *model.RarityWeight:
		return c.readNoUnit(v.Weight)
	case *model.LootEntry:
		return c.lootEntry(v)
	case *model.Counter:
		return errors.Join(c.lootVariables(v.Variables, model.FromCounter), c.readNoUnit(v.Max), require(v.Start >= v.Min, "it starts below its min"))
	case *model.CounterChange:
		return c.readNoUnit(v.Value)
	case *model.LootArgument:
		return c.readNoUnit(v.Value)
	case *model.Shape:
		return require(isShape(v), "its cells do not fill its size")
	}
	return nil
}

func require(holds bool, otherwise string) error {
	if holds {
		return nil
	}
	return errors.New(otherwise)
}

func isCurve(keys []curve.Key) bool {
	for i, key := range keys {
		if i > 0 && key.X <= keys[i-1].X || min(key.InWeight, key.OutWeight) < 0 || max(key.InWeight, key.OutWeight) > 1 {
			return false
		}
	}
	return len(keys) > 0
}

func hasLevels(p *model.Profile) bool {
	if len(p.TotalXP) > 0 && (p.TotalXP[0] != 0 || int(p.MaxLevel) > len(p.TotalXP) || p.MaxLevel == 0) {
		return false
	}
	return slices.IsSorted(p.TotalXP) && p.MaxLevel >= 0 && (p.PointsPerLevel >= 0 || p.PointsAtLevel != model.None)
}

func isShape(s *model.Shape) bool {
	return min(s.Width, s.Height) >= 1 && max(s.Width, s.Height) <= model.MaxGridSide &&
		(len(s.Cells) == 0 || len(s.Cells) == int(s.Width*s.Height) && s.Area() > 0)
}

func (c *checker) arguments(application *model.Application) error {
	variables := c.game.Effects[application.Effect].Variables
	for _, argument := range application.With {
		if argument.Param < 0 || int(argument.Param) >= len(variables) || variables[argument.Param].When != model.Param {
			return errors.New("it gives a parameter that the effect does not have")
		}
	}
	return nil
}

// declareVariables adds an asset's variables one by one, so that each can read only those before it.
func (c *checker) declareVariables(variables []model.Variable) error {
	for i, variable := range variables {
		c.variables = variables[:i]
		if variable.When == model.FromCounter {
			return errors.New("it reads a counter, but is not a loot table")
		}
		if variable.Formula == model.None {
			if variable.When != model.Param {
				return fmt.Errorf("variable %d has no formula", i)
			}
		} else if err := c.readsVariables(variable.Formula); err != nil {
			return err
		}
	}
	c.variables = variables
	return nil
}

// readsVariables checks that a formula reads only variables that are there, as what they are.
func (c *checker) readsVariables(id model.FormulaID) error {
	const readsNone = -1
	f := &c.game.Formulas[id]
	if c.owners[id] == c.asset || c.owners[id] == readsNone {
		return nil
	}
	if c.owners[id] != 0 {
		return fmt.Errorf("the formula of %s reads the variables of another asset", f.Path)
	}
	c.owners[id], c.sizes[id] = readsNone, len(f.Nodes)
	for i := range f.Nodes {
		node := &f.Nodes[i]
		if node.Op != formula.OpVariable {
			continue
		}
		c.owners[id] = c.asset
		if int(node.ID) >= len(c.variables) {
			return fmt.Errorf("the formula of %s reads a variable that is not there", f.Path)
		}
		variable := c.variables[node.ID]
		if variable.Formula == model.None {
			continue
		}
		if c.game.Formulas[variable.Formula].Root().Type != node.Type {
			return fmt.Errorf("the formula of %s reads a variable as the wrong type", f.Path)
		}
		if variable.Name == "" {
			if c.sizes[id] += c.sizes[variable.Formula]; c.sizes[id] > maxNodes {
				return fmt.Errorf("the formula of %s is too large with its captures", f.Path)
			}
		}
	}
	return nil
}

// checkResultType checks that a formula gives what its field wants.
func (c *checker) checkResultType(id model.FormulaID, record, f *field) error {
	got := c.game.Formulas[id].Root().Type
	switch {
	case record.name == "variables" || record.name == "with" || record.name == BuiltIn+"magnitudes":
		return nil
	case f.name == "if" || f.name == "chance" || f.name == "prefer":
		return require(got == formula.Boolean, "it is not a condition")
	}
	return require(got == formula.Number, "it is not a number")
}
