package bundle

import (
	"reflect"
	"slices"
	"sync"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/table"
)

// An addition is a built-in table, a column or an enum word that format 1 does not have. A reader of
// format 1 would get wrong results by ignoring one. So a game that uses any addition is written in
// format 2, with all of them, and any other game is written without them, as it always was.

// addedFields lists the additions among the fields of each struct. A game uses one if it is not blank.
var addedFields = map[reflect.Type][]string{
	reflect.TypeFor[model.Profile]():     {"PointsAtLevel"},
	reflect.TypeFor[model.Stacking]():    {"CarryOver"},
	reflect.TypeFor[model.Shape]():       {"Rotate"},
	reflect.TypeFor[model.Game]():        {"Counters"},
	reflect.TypeFor[model.Settings]():    {"Turns"},
	reflect.TypeFor[model.Effect]():      {"AbsorbTypes", "Strongest", "RemovesOwn", "Revive", "Summon", "TicksAt", "CountsAt", "Advance", "ExtraTurns"},
	reflect.TypeFor[model.Ability]():     {"Charges", "SharedCooldowns", "Selector", "Action", "Priority"},
	reflect.TypeFor[model.Attribute]():   {"Shared"},
	reflect.TypeFor[model.Application](): {"Stacks", "Selector"},
	reflect.TypeFor[model.Trigger]():     {"Of", "As"},
	reflect.TypeFor[model.LootTable]():   {"Unique", "MaxDrops"},
	reflect.TypeFor[model.LootEntry]():   {"Pity", "Gain", "Set", "With"},
}

// firstAddedWord gives the first value of an enum that is an addition. All later ones are too.
var firstAddedWord = map[reflect.Type]int{
	reflect.TypeFor[model.Event]():     int(model.TurnStart),
	reflect.TypeFor[model.Targeting](): int(model.Selected),
	reflect.TypeFor[model.Recipient](): int(model.ToSubject),
	reflect.TypeFor[formula.Side]():    int(formula.Subject),
	reflect.TypeFor[formula.Op]():      int(formula.OpPosition),
	reflect.TypeFor[model.When]():      int(model.FromCounter),
}

// format1Layout returns the built-in tables without the additions.
var format1Layout = sync.OnceValue(func() []field { return withoutAdditions(layout()) })

func withoutAdditions(fields []field) (kept []field) {
	for _, f := range fields {
		if !f.added {
			f.fields, f.words = withoutAdditions(f.fields), f.words[:len(f.words)-f.addedWords]
			kept = append(kept, f)
		}
	}
	return kept
}

// layoutOf returns the built-in tables that a game's bundle has.
func layoutOf(game *model.Game) []field {
	if anyUsesAddition(layout(), reflect.ValueOf(game).Elem()) ||
		slices.ContainsFunc(game.Tables, func(t *table.Table) bool { return refersToAddition(t.Columns, game.Tables) }) {
		return layout()
	}
	return format1Layout()
}

// refersToAddition reports whether a column of a project's own table refers to a kind that format 1 lacks.
func refersToAddition(columns []*table.Column, own table.Set) bool {
	return slices.ContainsFunc(columns, func(c *table.Column) bool {
		isAdded := func(part field) bool { return part.added && part.name == BuiltIn+c.To }
		return c.Type == table.Ref && slices.ContainsFunc(layout(), isAdded) && refersToKind(c, own) || refersToAddition(c.Fields, own)
	})
}

// hasAdditions reports whether tables were made with the whole layout, and so need format 2.
func hasAdditions(tables table.Set) bool {
	return slices.ContainsFunc(layout(), func(part field) bool { return part.added && tables.Table(part.name) != nil })
}

func anyUsesAddition(fields []field, owner reflect.Value) bool {
	for i := range fields {
		f := &fields[i]
		if f.added && !f.isBlank(owner) {
			return true
		}
		if f.added || f.addedWords == 0 && f.of != table.Record {
			continue
		}
		for _, v := range f.elements(owner.FieldByIndex(f.index)) {
			if f.addedWords > 0 && int(integer(v)) >= len(f.words)-f.addedWords || anyUsesAddition(f.fields, v) {
				return true
			}
		}
	}
	return false
}

// isBlank reports whether a struct's field has the value that a reader gives it when its column is missing.
func (f *field) isBlank(owner reflect.Value) bool {
	switch v := owner.FieldByIndex(f.index); {
	case f.list:
		return v.Len() == 0
	case f.optional:
		return v.Int() == model.None
	case f.of == table.Record:
		return !slices.ContainsFunc(f.fields, func(inner field) bool { return !inner.isBlank(v) })
	default:
		return v.IsZero()
	}
}
