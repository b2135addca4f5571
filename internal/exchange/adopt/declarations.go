package adopt

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/internal/exchange/assets"
)

// An identity is the name of a table or a type.
type identity struct {
	namespace []string // outermost first; as much of it as is needed tells two of one name apart
	original  string
	name      string // set by assignNames
}

func identityOf(fullName string) identity {
	parts := strings.Split(fullName, ".")
	return identity{namespace: parts[:len(parts)-1], original: parts[len(parts)-1]}
}

func (id *identity) fullName() string {
	return strings.Join(append(slices.Clip(id.namespace), id.original), ".")
}

// A tableDecl declares a table.
type tableDecl struct {
	identity
	pos         diag.Pos
	description string
	row         *namedType // a record or a union
	key         []string   // none for a single table
	keyComment  string
	only        []string
	mappings    []*mapping
}

// A namedType is an enum, flags, a record, a union, or a name for a collection.
type namedType struct {
	identity
	kind        string // "" for a collection
	description string
	sep         separator
	values      []enumValue
	columns     []*column // of a union, those that all cases share
	cases       []unionCase
	collection  *column
}

type enumValue struct {
	name, description string
	number            int64
	aliases           []string
}

type unionCase struct {
	name    string
	aliases []string
	columns []*column
}

// A separator lists the texts that may separate one level of a packed cell.
type separator []string

// A column declares a column of a table, or a field of a record.
type column struct {
	name        string
	pos         diag.Pos
	description string
	comment     string // marks a guess
	only        []string

	builtin string // the type, unless it is named
	named   *namedType
	list    int // how many levels of list
	mapKey  *column
	sep     []separator

	optional                                      bool
	defaultValue, min, max, pattern, root, unique string
	ref                                           *reference

	unchecked []string // the old exporter's checks that have no counterpart
}

// A reference is a check that a value is the key of another table.
type reference struct {
	names  []string   // the full names that it may mean, best first
	column string     // "" for the key
	table  *tableDecl // set by resolveRefs, if gasctl can check it
}

func (c *column) isCollection() bool { return c.list > 0 || c.mapKey != nil }

// zero returns what Luban, tableau and ET make of a blank, or "" if gasctl needs no default for that.
func (c *column) zero() string {
	bound := func(text string) float64 {
		x, _ := strconv.ParseFloat(text, 64)
		return x
	}
	switch {
	case c.optional || c.isCollection():
	case c.builtin == "bool":
		return "false"
	case (c.builtin == "int" || c.builtin == "float") && bound(c.min) <= 0 && bound(c.max) >= 0:
		return "0"
	case c.named != nil && c.named.kind == "enum":
		if i := slices.IndexFunc(c.named.values, func(v enumValue) bool { return v.number == 0 }); i >= 0 {
			return c.named.values[i].name
		}
	}
	return ""
}

// allColumns lists a type's own columns and those of its cases.
func (t *namedType) allColumns() []*column {
	all := slices.Clone(t.columns)
	for _, c := range t.cases {
		all = append(all, c.columns...)
	}
	if t.collection != nil {
		all = append(all, t.collection)
	}
	return all
}

func (t *namedType) column(name string) *column {
	if i := slices.IndexFunc(t.columns, func(c *column) bool { return c.name == name }); i >= 0 {
		return t.columns[i]
	}
	return nil
}

// addValue adds a value to an enum. gasctl allows one name for each number, so a second name becomes an alias.
func (t *namedType) addValue(v enumValue) (sameAs string) {
	v.aliases = slices.DeleteFunc(v.aliases, func(alias string) bool { return alias == "" || strings.EqualFold(alias, v.name) })
	if i := slices.IndexFunc(t.values, func(other enumValue) bool { return other.number == v.number }); i >= 0 {
		t.values[i].aliases = slices.Concat(t.values[i].aliases, []string{v.name}, v.aliases)
		return t.values[i].name
	}
	t.values = append(t.values, v)
	return ""
}

// typesIn calls visit for each use of a named type by the columns, at any depth. It enters a type only if visit returns true.
func typesIn(columns []*column, visit func(*namedType) bool) {
	for _, c := range columns {
		if c.mapKey != nil {
			typesIn([]*column{c.mapKey}, visit)
		}
		if c.named != nil && visit(c.named) {
			typesIn(c.named.allColumns(), visit)
		}
	}
}

// keyByRow gives a table that has no key one that is made of its row numbers.
func (t *tableDecl) keyByRow() {
	taken, row := assets.Names{}, *t.row
	for _, c := range row.columns {
		taken.Take(c.name)
	}
	t.row, t.key = &row, nil
	addKey := func(name string, value func(sheet int) string) {
		name = taken.Take(name)
		row.columns = slices.Insert(slices.Clone(row.columns), len(t.key), &column{name: name, builtin: "int"})
		t.key = append(t.key, name)
		for i, m := range t.mappings {
			m.set = append(m.set, pair{name, value(i + 1)})
		}
	}
	if len(t.mappings) > 1 {
		addKey("sheet", strconv.Itoa)
	}
	addKey("row", func(int) string { return "{#row}" })
}

// oneLine shortens a cell of notes to a description.
func oneLine(texts ...string) string { return strings.Join(strings.Fields(cmp.Or(texts...)), " ") }
