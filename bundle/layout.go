package bundle

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/table"
)

// BuiltIn starts the name of every built-in table. A designer's names have no dot.
const BuiltIn = "gas."

// The built-in tables follow the structs of package model, so a new field or kind needs no code here:
//
//	a slice of Game                 a table, with Name as its key if it is model.Named
//	Settings                        a table of one row
//	a field                         a column, in snake case; those of an embedded struct are spliced in
//	a struct, a slice               a record, a list
//	XID, where Game has a []X       a reference to that table
//	a type with Words               an enum
//
// Renaming a field renames a column, and breaks readers. testdata/layout.txt is there to show it.

// mayBeNone lists the ids that can be model.None, by struct. Every other id must refer to a row.
var mayBeNone = map[reflect.Type][]string{
	reflect.TypeFor[model.Stacking]():     {"CarryOver"},
	reflect.TypeFor[model.Settings]():     {"Life"},
	reflect.TypeFor[model.Turns]():        {"Speed"},
	reflect.TypeFor[model.Tag]():          {"Parent"},
	reflect.TypeFor[model.Attribute]():    {"Default", "Min", "Max", "Pool", "FullTag", "EmptyTag"},
	reflect.TypeFor[model.Magnitude]():    {"Formula"},
	reflect.TypeFor[model.DamageType]():   {"Formula"},
	reflect.TypeFor[model.HealType]():     {"Formula"},
	reflect.TypeFor[model.Variable]():     {"Formula"},
	reflect.TypeFor[model.Selector]():     {"If", "By", "Count"},
	reflect.TypeFor[model.Summon]():       {"Count", "Duration", "Level"},
	reflect.TypeFor[model.Application]():  {"Stacks", "If", "Chance", "Rank"},
	reflect.TypeFor[model.Trigger]():      {"Cooldown"},
	reflect.TypeFor[model.Ability]():      {"Cooldown", "CastTime", "Delay", "Channel", "Priority"},
	reflect.TypeFor[model.Profile]():      {"PointsAtLevel", "Growth", "FullStatsEffect", "DeathEffect"},
	reflect.TypeFor[model.Unit]():         {"Profile"},
	reflect.TypeFor[model.RotationStep](): {"If"},
	reflect.TypeFor[model.Item]():         {"Slot"},
	reflect.TypeFor[model.Affix]():        {"Weight", "If"},
	reflect.TypeFor[model.AffixCount]():   {"Weight"},
	reflect.TypeFor[model.LootTable]():    {"Picks", "Nothing", "MaxDrops"},
	reflect.TypeFor[model.Pity]():         {"Counter", "Soft", "Step", "Hard"},
	reflect.TypeFor[model.Counter]():      {"Max"},
	reflect.TypeFor[model.LootEntry]():    {"Item", "Loot", "If", "Weight", "Count"},
	reflect.TypeFor[model.Effect](): {
		"Strongest", "Duration", "Period", "Damage", "DamageType", "Heal", "HealType", "XP", "Absorb", "If", "Chance", "Revive", "Advance", "ExtraTurns",
	},
}

// A field is how a Go value is laid out as a column. A whole table is a field of Game.
type field struct {
	name     string
	index    []int // for reflect.Value.FieldByIndex
	of       table.Type
	list     bool
	narrow   bool     // of an Int: whether it has 32 bits
	optional bool     // of a Ref
	to       string   // of a Ref
	words    []string // of an Enum
	fields   []field  // of a Record
	keyed    bool     // of a table: whether it is sorted by its first column, the name

	added      bool // whether format 1 lacks it
	addedWords int  // of an Enum: how many of its last words format 1 lacks
}

// layout returns the built-in tables.
var layout = sync.OnceValue(func() []field {
	game := reflect.TypeFor[model.Game]()
	var parts []reflect.StructField
	targets := refTargets{}
	for part := range game.Fields() {
		if part.IsExported() && part.Name != "Tables" && part.Name != "Group" { // those two are stored as they are
			parts = append(parts, part)
		}
		if part.Type.Kind() == reflect.Slice {
			targets[part.Type.Elem().Name()+"ID"] = BuiltIn + snakeCase(part.Name)
		}
	}
	tables := make([]field, len(parts))
	for i, part := range parts {
		tables[i] = targets.field(game, part)
		tables[i].name = BuiltIn + tables[i].name
		tables[i].keyed = tables[i].list && part.Type.Elem().Implements(reflect.TypeFor[model.Named]())
	}
	return tables
})

// refTargets gives the table that each type of id refers to.
type refTargets map[string]string

func (p refTargets) field(owner reflect.Type, part reflect.StructField) field {
	f := field{name: snakeCase(part.Name), index: part.Index, list: part.Type.Kind() == reflect.Slice}
	element := part.Type
	if f.list {
		element = element.Elem()
	}
	f.to, f.words = p[element.Name()], wordsOf(element)
	f.added = slices.Contains(addedFields[owner], part.Name)
	if first, found := firstAddedWord[element]; found {
		f.addedWords = len(f.words) - first
	}
	switch kind := element.Kind(); {
	case f.to != "":
		f.of, f.optional = table.Ref, slices.Contains(mayBeNone[owner], part.Name)
	case f.words != nil:
		f.of = table.Enum
	case kind == reflect.Struct:
		f.of, f.fields = table.Record, p.fields(element)
	case kind == reflect.String:
		f.of = table.Text
	case kind == reflect.Bool:
		f.of = table.Bool
	case kind == reflect.Float64:
		f.of = table.Float
	case kind == reflect.Int32, kind == reflect.Int64, kind == reflect.Uint64:
		f.of, f.narrow = table.Int, kind == reflect.Int32
	default:
		panic("bundle: no column can hold " + owner.Name() + "." + part.Name)
	}
	return f
}

func (p refTargets) fields(record reflect.Type) []field {
	var fields []field
	for part := range record.Fields() {
		switch {
		case !part.IsExported(), part.Tag.Get("bundle") == "-":
		case part.Anonymous:
			for _, inner := range p.fields(part.Type) {
				inner.index = slices.Concat(part.Index, inner.index)
				fields = append(fields, inner)
			}
		default:
			fields = append(fields, p.field(record, part))
		}
	}
	return fields
}

// wordsOf returns the names of a type's values, or nil if it is no enum.
func wordsOf(t reflect.Type) []string {
	switch zero := reflect.Zero(t).Interface().(type) {
	case formula.Type:
		return []string{"number", "boolean", "text"}
	case formula.Side:
		return []string{"source", "target", "item", "subject", "candidate"}
	case interface{ Words() []string }:
		return zero.Words()
	}
	return nil
}

// snakeCase turns TotalXP into total_xp.
func snakeCase(name string) string {
	var out strings.Builder
	letters := []rune(name)
	for i, letter := range letters {
		startsWord := i > 0 && unicode.IsUpper(letter) &&
			(unicode.IsLower(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1]))
		if startsWord {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(letter))
	}
	return out.String()
}
