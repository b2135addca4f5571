package bundle

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"gasctl/model"
	"gasctl/table"
)

// gameOf makes a game of checked tables. It skips the built-in tables and columns that it
// does not know, and takes those that are missing as blank, so that either may be added to the format.
func gameOf(tables table.Set) (*model.Game, error) {
	game := new(model.Game)
	for _, part := range layout() {
		rows := &table.Column{Type: table.Record, List: part.list}
		t := findTable(tables, part.name)
		if t == nil {
			t = new(table.Table)
		}
		rows.Fields, rows.Ends = t.Columns, []uint32{uint32(t.Len())}
		keyed := len(t.Key) == 1 && t.Columns[t.Key[0]].Name == part.fields[0].name
		if t.Len() > 0 && part.keyed && !keyed || !part.list && t.Len() != 1 {
			return nil, fmt.Errorf("%w: %s is not laid out as it should be", ErrDamaged, part.name)
		}
		source, err := part.bind(rows, part.name)
		if err != nil {
			return nil, err
		}
		source.get(reflect.ValueOf(game).Elem(), 0)
	}
	for _, t := range tables {
		if !strings.HasPrefix(t.Name, BuiltIn) {
			game.Tables = append(game.Tables, t)
		}
	}
	return game, nil
}

// trimBuiltInPrefix makes each reference into a built-in table name its kind, as it does in a project.
func trimBuiltInPrefix(columns []*table.Column) {
	for _, column := range columns {
		column.To = strings.TrimPrefix(column.To, BuiltIn)
		trimBuiltInPrefix(column.Fields)
	}
}

// A source is a field together with a column that is known to suit it.
type source struct {
	*field
	column *table.Column // nil if the bundle has none
	fields []source
	values []int // of an Enum: our number for each of the bundle's words
}

func (f *field) bind(column *table.Column, path string) (source, error) {
	s := source{field: f, column: column}
	if column == nil && f.of == table.Ref && !f.list && !f.optional {
		return s, fmt.Errorf("%w: %s is missing", ErrDamaged, path)
	}
	if column == nil && (f.list || f.of != table.Record) {
		return s, nil
	}
	if column != nil && !f.takes(column) {
		return s, fmt.Errorf("%w: %s is not what it should be", ErrDamaged, path)
	}
	if f.of == table.Enum {
		for _, word := range column.Words {
			s.values = append(s.values, slices.Index(f.words, word))
		}
		for _, code := range column.Codes {
			if s.values[code] < 0 {
				return s, fmt.Errorf("%w: %s has %q, which this version does not know", ErrNewer, path, column.Words[code])
			}
		}
	}
	var present table.Table
	if column != nil {
		if column.Elements() == 0 {
			return s, nil
		}
		present.Columns = column.Fields
	}
	for i := range f.fields {
		inner, err := f.fields[i].bind(present.Column(f.fields[i].name), path+"."+f.fields[i].name)
		if err != nil {
			return s, err
		}
		s.fields = append(s.fields, inner)
	}
	return s, nil
}

func (f *field) takes(column *table.Column) bool {
	tooLarge := func(n int64) bool { return f.narrow && n != int64(int32(n)) }
	return column.Type == f.of && column.List == f.list && column.To == f.to &&
		(f.optional || len(column.Nulls) == 0) && !slices.ContainsFunc(column.Ints, tooLarge)
}

// get sets the field of a struct from a row.
func (s *source) get(owner reflect.Value, row int) {
	v := owner.FieldByIndex(s.index)
	switch {
	case s.optional && (s.column == nil || s.column.IsNull(row)):
		v.SetInt(model.None)
	case s.column == nil && s.fields == nil:
	case s.list:
		start, end := s.column.Span(row)
		v.Grow(end - start)
		v.SetLen(end - start)
		for i := start; i < end; i++ {
			s.getElement(v.Index(i-start), i)
		}
	default:
		s.getElement(v, row)
	}
}

func (s *source) getElement(v reflect.Value, i int) {
	switch s.of {
	case table.Record:
		for j := range s.fields {
			s.fields[j].get(v, i)
		}
	case table.Text:
		v.SetString(s.column.Strings.At(s.column.Codes[i]))
	case table.Float:
		v.SetFloat(s.column.Floats[i])
	case table.Bool:
		v.SetBool(s.column.Codes[i] != 0)
	case table.Int:
		setInteger(v, s.column.Ints[i])
	case table.Enum:
		setInteger(v, int64(s.values[s.column.Codes[i]]))
	default:
		v.SetInt(int64(s.column.Codes[i]))
	}
}

func setInteger(v reflect.Value, n int64) {
	if v.CanUint() {
		v.SetUint(uint64(n))
	} else {
		v.SetInt(n)
	}
}
