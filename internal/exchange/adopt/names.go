package adopt

import (
	"slices"
	"strings"

	"gasctl/internal/exchange/assets"
	"gasctl/model/formula"
	"gasctl/schema"
)

var builtinTypes = []string{"int", "float", "bool", "string", "date", "datetime", "enum", "flags", "ref", "path", "record", "union"}

// scalarTypes gives gasctl's type for the names that programming languages and exporters use.
var scalarTypes = map[string]string{
	"byte": "int", "short": "int", "int": "int", "long": "int", "bigint": "int", "uint": "int", "ulong": "int",
	"uint8": "int", "int16": "int", "int32": "int", "int64": "int", "uint32": "int", "uint64": "int",
	"float": "float", "double": "float", "float32": "float", "float64": "float",
	"bool": "bool", "string": "string", "text": "string", "date": "date", "datetime": "datetime",
}

// assignNames names the tables, and the types that are declared by name.
func (p *plan) assignNames() {
	var tables, types []*identity
	for _, t := range p.tables {
		tables = append(tables, &t.identity)
	}
	for _, t := range p.declaredTypes() {
		types = append(types, &t.identity)
	}
	taken := assets.Names{}
	assign(tables, taken, "_table", func(name string) bool {
		_, isKind := schema.Match(name, schema.Kinds)
		return isKind || formula.IsBuiltin(name)
	})
	assign(types, taken, "_type", func(name string) bool {
		_, isBuiltin := schema.Match(name, builtinTypes)
		return isBuiltin || taken.Has(name)
	})
	for _, t := range p.tables {
		if t.name != t.original {
			p.notes.Add(t.pos, "%s is renamed to %s, because its name is already used or is not a valid table name", t.fullName(), t.name)
		}
	}
}

// declaredTypes lists the types that go under `types`. A record that only one table uses is written in
// that table, and one without a name in its column.
func (p *plan) declaredTypes() []*namedType {
	types, uses := p.usedTypes()
	rows := map[*namedType]bool{}
	for _, t := range p.tables {
		rows[t.row] = true
	}
	return slices.DeleteFunc(types, func(t *namedType) bool {
		return t.original == "" || rows[t] && uses[t] == 1 && t.kind == "record"
	})
}

// assign gives each identity its own name. Names that clash all get their namespaces in front, so
// that the short name means none of them. A reserved name gets the suffix.
func assign(ids []*identity, taken assets.Names, suffix string, isReserved func(string) bool) {
	depths := map[*identity]int{}
	for longer := true; longer; {
		users := map[string][]*identity{}
		for _, id := range ids {
			prefix := id.namespace[len(id.namespace)-depths[id]:]
			id.name = assets.Name(strings.Join(slices.Concat(prefix, []string{id.original}), "_"))
			users[schema.Fold(id.name)] = append(users[schema.Fold(id.name)], id)
		}
		longer = false
		for _, id := range ids {
			if len(users[schema.Fold(id.name)]) > 1 && depths[id] < len(id.namespace) {
				depths[id]++
				longer = true
			}
		}
	}
	for _, id := range ids {
		if isReserved(id.name) {
			id.name += suffix
		}
		id.name = taken.Take(id.name)
	}
}
