package compile

import (
	"maps"
	"slices"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/model/graph"
	"gasctl/schema"
	"gasctl/validate/internal/index"
)

// lootParams returns the `params` of some loot tables and of all that are nested in them, by name.
// It reads their sources, because they may not be compiled yet. complete is false if one has an error.
func lootParams(c *compiler, roots ...*index.Definition) (params map[string]*value.Node, complete bool) {
	params, complete = map[string]*value.Node{}, true
	nested := func(d *index.Definition) (tables []*index.Definition) {
		for _, entry := range slices.Concat(d.Get("always").Elements(), d.Get("entries").Elements()) {
			if inner := c.Lookup(schema.Loot, entry.Get("loot").TextOr("")); inner != nil {
				tables = append(tables, inner)
			} else if entry.Get("loot") != nil {
				complete = false
			}
		}
		return tables
	}
	for _, d := range graph.Reachable(roots, nested) {
		complete = complete && !d.Faulty
		for _, param := range d.Get("params").Entries() {
			if params[param.Key] == nil {
				params[param.Key] = param.Value
			}
		}
	}
	return params, complete
}

// lootWith compiles a `with` that gives parameters to some loot tables, and to those nested in them.
func lootWith(s scope, with *value.Node, path string, tables ...model.LootTableID) (arguments []model.LootArgument) {
	a := s.owner
	if len(with.Entries()) == 0 || len(tables) == 0 || slices.Contains(tables, model.None) {
		return nil
	}
	roots := make([]*index.Definition, len(tables))
	for i, id := range tables {
		roots[i] = a.c.Definitions[schema.Loot][id]
	}
	params, complete := lootParams(a.c, roots...)
	s.Place, s.Rolls = "`with`", formula.Never
	for _, given := range sortedEntries(with) {
		if param := params[given.Key]; param != nil {
			f := s.compile(given.Value, a.expr(given.Value), loader.Below(path, given.Key), paramType(param))
			arguments = append(arguments, model.LootArgument{Param: given.Key, Value: s.add(given.Value, f)})
		} else if complete {
			a.fail(unknownLootParam(fieldPos(&given), roots[0].Name, given.Key).
				WithHelp("a loot table declares them in `params`").Suggesting(given.Key, slices.Sorted(maps.Keys(params))))
		}
	}
	return arguments
}

func unknownLootParam(pos diag.Pos, loot, param string) diag.Diagnostic {
	return diag.New(pos, diag.UnknownName, "the loot table %q has no parameter %q, and neither do the tables in it", loot, param)
}

func missingLootArgument(pos diag.Pos, loot, param string) diag.Diagnostic {
	return diag.New(pos, diag.MissingField, "the loot table %q needs a value for %q", loot, param).WithHelp("give it in `with`")
}
