//nolint:unused // it is there for the generated code beside it
package golang

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"gasctl/bundle"
	"gasctl/model"
	"gasctl/table"
)

// ErrMismatch is the error for a sound bundle whose columns are not those that this code reads.
var ErrMismatch = errors.New("the bundle does not match the generated code")

// A binding finds what the generated code reads in a bundle. It keeps the first error.
type binding struct {
	game   *model.Game
	stored table.Set
	tables map[string]*column
	err    error
}

// A binder binds the fields of one record.
type binder struct {
	*binding
	parent *column
	path   string
}

func (b *binding) mismatch(format string, args ...any) {
	if b.err == nil {
		b.err = fmt.Errorf("%w: %s; both must be made from the same version of the project, and for the same group", ErrMismatch, fmt.Sprintf(format, args...))
	}
}

// group refuses another group's bundle, whose columns may match though its rows are not for this program.
func (b *binding) group(name string) {
	if b.game.Group != name {
		b.mismatch("it is for the group %q, and the code for %q", b.game.Group, name)
	}
}

// table returns a table, which may not be bound yet.
func (b *binding) table(name string) *column {
	if b.tables[name] == nil {
		b.tables[name] = &column{Column: new(table.Column), game: b.game}
	}
	return b.tables[name]
}

func bindTable[R ~struct{ row }](b *binding, name, key string, bind func(binder)) List[R] {
	c := b.table(name)
	if i, found := slices.BinarySearchFunc(b.stored, name, func(t *table.Table, name string) int { return strings.Compare(t.Name, name) }); found {
		c.table = b.stored[i]
	} else {
		b.mismatch("it has no table %s", name)
		c.table = new(table.Table)
	}
	var names []string
	for _, index := range c.table.Key {
		names = append(names, c.table.Columns[index].Name)
	}
	if has := strings.Join(names, ", "); has != key {
		b.mismatch("the key of %s is (%s), not (%s)", name, has, key)
	}
	c.Fields = c.table.Columns
	bind(binder{b, c, name})
	for _, name := range names {
		if i := slices.IndexFunc(c.fields, func(field *column) bool { return field.Name == name }); i >= 0 {
			c.key = append(c.key, c.fields[i])
		}
	}
	return List[R]{c, 0, c.table.Len(), recordAt[R]}
}

// bindRow binds a table that is one row.
func bindRow[R ~struct{ row }](b *binding, name string, bind func(binder)) R {
	rows := bindTable[R](b, name, "", bind)
	if rows.Len() != 1 {
		b.mismatch("%s is not one row", name)
	}
	return R{row{rows.column, 0}}
}

func (b binder) field(name, signature string) *column {
	c := new(column)
	if i := indexOf(b.parent.Fields, len(b.parent.fields), func(stored *table.Column) bool { return stored.Name == name }); i >= 0 {
		c.Column = b.parent.Fields[i]
	}
	switch {
	case c.Column == nil:
		b.mismatch("it has no column %s.%s", b.path, name)
		c.Column = new(table.Column)
	case signatureOf(c.Column) != signature:
		b.mismatch("%s.%s is %q, not %q", b.path, name, signatureOf(c.Column), signature)
	case !c.Optional && len(c.Nulls) > 0 && (b.parent.List || !bytes.Equal(c.Nulls, b.parent.Nulls)):
		b.err = fmt.Errorf("%w: %s.%s has a blank, and is not optional", bundle.ErrDamaged, b.path, name)
	case c.Type == table.Ref:
		c.target = b.table(c.To)
	}
	b.parent.fields = append(b.parent.fields, c)
	return c
}

// record binds a column that has fields: a record, a list of lists or a map.
func (b binder) record(name, signature string, bind func(binder)) {
	c := b.field(name, signature)
	// A record that contains itself ends with a level that has no values, and no fields.
	if b.err == nil && (!c.IsCollapsed() || c.hasElement(func(int) bool { return true })) {
		bind(binder{b.binding, c, b.path + "." + name})
	}
}

// hasElement reports whether an element that is not null passes a test.
func (c *column) hasElement(test func(i int) bool) bool {
	for i := range c.Elements() {
		if (c.List || !c.IsNull(i)) && test(i) {
			return true
		}
	}
	return false
}

// union binds the column that says which case each element is, and the cases that the bundle still has.
func (b binder) union(name, signature string, known words, cases ...func(binder)) {
	c := b.enum(name, signature, known)
	c.fields = make([]*column, len(cases))
	for which, bind := range cases {
		if own := c.Field(known[int64(which)]); own != nil && b.err == nil {
			c.fields[which] = &column{Column: own}
			bind(binder{b.binding, c.fields[which], b.path + "." + own.Name})
		}
	}
}

// enum gives each of the bundle's words its constant. A new word keeps its own number, unless that
// means another word in the code.
func (b binder) enum(name, signature string, known words) *column {
	c := b.field(name, signature)
	constants := known.numbers()
	c.indexes = make(map[int32]int32, len(c.Words))
	for i, word := range c.Words {
		constant, isKnown := constants[word]
		if !isKnown {
			constant = c.Number(int32(i))
			for next := math.MinInt32 + int64(i); known.has(constant); next++ {
				constant = next
			}
		}
		c.constants, c.indexes[int32(constant)] = append(c.constants, int32(constant)), int32(i)
	}
	// The runtime acts on the words of a built-in table, so it must know them all.
	isNew := func(i int) bool { return !known.has(int64(c.constants[c.Codes[i]])) }
	if b.err == nil && strings.HasPrefix(b.path, bundle.BuiltIn) && c.hasElement(isNew) {
		b.err = fmt.Errorf("%w: %s.%s has a new word", bundle.ErrNewer, b.path, name)
	}
	return c
}

func (b binder) flags(name, signature string, known words) {
	c := b.field(name, signature)
	if b.err != nil {
		return
	}
	constants, unknown := known.numbers(), int64(-1)
	c.flags = new(flagMapping)
	for i, word := range c.Words {
		if constant, isKnown := constants[word]; isKnown && c.Numbers[i] != 0 {
			c.flags.known = append(c.flags.known, struct{ stored, constant int64 }{c.Numbers[i], constant})
			unknown &^= c.Numbers[i]
		}
	}
	c.flags.kept, c.flags.moved = unknown&^known.mask(), unknown&known.mask()
}

// constants gives each attribute or tag its constant, which is a hash of its name.
func (b *binding) constants(name string, known words) {
	if b.err != nil {
		return
	}
	c := b.table(name)
	names := c.table.Column("name")
	c.indexes = make(map[int32]int32, c.table.Len())
	for index := range c.table.Len() {
		asset := names.Value(index).Text
		constant := int32(max(xxhash.Sum64String(asset)>>33, 1))
		if other, taken := c.indexes[constant]; taken {
			b.mismatch("%s and %s have the same number in %s", names.Value(int(other)), asset, name)
		}
		c.constants, c.indexes[constant] = append(c.constants, constant), int32(index)
	}
	for _, asset := range slices.Sorted(maps.Values(known)) {
		if _, found := c.table.Find(table.TextOf(asset)); !found {
			b.mismatch("%s no longer has %s", name, asset)
		}
	}
}

// params refuses a magnitude whose params are not those that the code was made for.
func (b *binding) params(magnitude, params string) {
	if id := model.Find[model.MagnitudeID](b.game.Magnitudes, magnitude); id != model.None {
		if has := strings.Join(b.game.Magnitudes[id].Params, ", "); has != params {
			b.mismatch("the params of %s are (%s), not (%s)", magnitude, has, params)
		}
	}
}

// indexOf looks first where the generated code has the thing.
func indexOf[T any](things []T, expected int, is func(T) bool) int {
	if expected < len(things) && is(things[expected]) {
		return expected
	}
	return slices.IndexFunc(things, is)
}

func signatureOf(c *table.Column) string {
	text := [...]string{"", "int", "float", "bool", "text", "date", "enum", "ref " + c.To, "record",
		"", "datetime", "flags", "lists", "entries", "union"}[c.Type]
	if c.List {
		text = "list of " + text
	}
	if c.Optional {
		text = "optional " + text
	}
	return text
}
