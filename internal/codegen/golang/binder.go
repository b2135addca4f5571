//nolint:unused // it is there for the generated code beside it
package golang

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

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
	binder{b, c, name}.all(bind)
	return List[R]{c, 0, c.table.Len(), recordAt[R]}
}

// all binds every field. A built-in table may have more, from a later gasctl.
func (b binder) all(bind func(binder)) {
	bind(b)
	if len(b.parent.fields) == len(b.parent.Fields) || strings.HasPrefix(b.path, bundle.BuiltIn) {
		return
	}
	for _, stored := range b.parent.Fields {
		if !slices.ContainsFunc(b.parent.fields, func(c *column) bool { return c.Column == stored }) {
			b.mismatch("%s.%s is new", b.path, stored.Name)
		}
	}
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

func (b binder) record(name, signature string, bind func(binder)) {
	binder{b.binding, b.field(name, signature), b.path + "." + name}.all(bind)
}

func (b binder) enum(name, signature string, words ...string) {
	c := b.field(name, signature)
	if b.err != nil {
		return
	}
	for i, word := range c.Words {
		c.constants = append(c.constants, int32(indexOf(words, i, func(known string) bool { return known == word })))
	}
	for i, code := range c.Codes {
		if (c.List || !c.IsNull(i)) && c.constants[code] < 0 {
			b.mismatch("%s.%s has the new word %q", b.path, name, c.Words[code])
		}
	}
}

// constants gives each attribute or tag its constant, and those that are new the numbers after them.
func (b *binding) constants(name string, names []string) {
	c := b.table(name)
	c.constants = slices.Repeat([]int32{-1}, c.table.Len())
	for constant, asset := range names {
		index, found := c.table.Find(table.TextOf(asset))
		if !found {
			b.mismatch("%s no longer has %s", name, asset)
			return
		}
		c.constants[index], c.rows = int32(constant), append(c.rows, int32(index))
	}
	for index, constant := range c.constants {
		if constant < 0 {
			c.constants[index], c.rows = int32(len(c.rows)), append(c.rows, int32(index))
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
	text := [...]string{"", "int", "float", "bool", "text", "date", "enum", "ref " + c.To, "record"}[c.Type]
	if c.List {
		text = "list of " + text
	}
	if c.Optional {
		text = "optional " + text
	}
	return text
}

func wordOf[E ~int32](words []string, value E) string {
	if value < 0 || int(value) >= len(words) {
		return "(" + strconv.Itoa(int(value)) + ")"
	}
	return words[value]
}
