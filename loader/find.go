package loader

import (
	"maps"
	"slices"

	"gasctl/diag"
	"gasctl/loader/datatable"
	"gasctl/loader/internal/keypath"
	"gasctl/loader/value"
	"gasctl/schema"
)

// DisabledTables returns the disabled tables. They have no rows, only Mentions.
func (p *Project) DisabledTables() []*datatable.Table { return p.sources.sheets.Disabled }

// Asset returns the active asset of a name, or nil.
func (p *Project) Asset(kind schema.Kind, name string) *Asset {
	if i, found := searchName(p.Assets[kind], name); found {
		return p.Assets[kind][i]
	}
	return nil
}

// Find returns the value that is written at a path, or inherited there. For a curve's key it is
// the key's number. The error is a diag.Diagnostic with no place.
func (p *Project) Find(path string) (*value.Node, error) {
	node, _, fault := p.follow(path)
	if fault != nil {
		return nil, *fault
	}
	return node, nil
}

// Place returns where the value at a path is written, or else the nearest thing that holds it.
func (p *Project) Place(path string) diag.Pos {
	_, pos, _ := p.follow(path)
	return pos
}

// walk visits every value of every asset, templates too.
func (p *Project) walk(visit func(*value.Node)) {
	for _, kind := range schema.Kinds {
		for _, asset := range slices.Concat(p.Assets[kind], p.Inactive[kind]) {
			asset.Value.Walk(visit)
		}
	}
}

// ownerOf returns the position of the asset or the row that a path leads into, and the rest of the
// path. The position is zero if there is none.
func (p *Project) ownerOf(path []string) (diag.Pos, []string) {
	steps, root, _ := parseRooted(FormatPath(path...), diag.Pos{}, p.Tables)
	if target := p.tableTarget(path); root.isTable && target.Column != nil {
		return target.RowPos, target.Rest
	}
	if root.kind != "" {
		if asset, rest := p.anyAssetAt(root.kind, steps[1:]); asset != nil {
			return asset.Pos, keypath.Texts(rest)
		}
	}
	return diag.Pos{}, path
}

// tableTarget returns what a path names in a table. It is zero if the path leads into none.
func (p *Project) tableTarget(path []string) (target datatable.Target) {
	if p.Tables[path[0]] != nil {
		target, _ = p.Tables.Find(path)
	}
	return target
}

// anyAssetAt returns the asset that some steps start with, even if it is inactive, and the steps that are left.
func (p *Project) anyAssetAt(kind schema.Kind, steps []keypath.Step) (*Asset, []keypath.Step) {
	for _, assets := range [][]*Asset{p.Assets[kind], p.Inactive[kind]} {
		if i, rest, found := assetAt(assets, steps); found {
			return assets[i], rest
		}
	}
	return nil, nil
}

// follow returns the value at a path or else the fault, and the last position that it reached.
func (p *Project) follow(path string) (*value.Node, diag.Pos, *diag.Diagnostic) {
	steps, root, fault := parseRooted(path, diag.Pos{}, p.Tables)
	switch {
	case fault != nil:
		return nil, diag.Pos{}, fault
	case root.isTable:
		return p.followTable(keypath.Texts(steps))
	case root.kind == "":
		return keypath.Follow(p.Settings, p.Settings.Pos, schema.Settings(), steps, "")
	}
	if asset, rest := p.anyAssetAt(root.kind, steps[1:]); asset != nil {
		return keypath.Follow(asset.Value, asset.Pos, schema.Of(root.kind), rest, asset.Name)
	}
	missing := (&assetSet{declared: p.sources.kinds[root.kind].active}).notFound(root.kind, steps[1].Text, diag.Pos{}, new(diag.Suggester))
	return nil, diag.Pos{}, &missing
}

func (p *Project) followTable(parts []string) (*value.Node, diag.Pos, *diag.Diagnostic) {
	target, fault := p.Tables.Find(parts)
	if fault == nil {
		return target.Value, target.Value.Pos, nil
	}
	missing := diag.New(diag.Pos{}, diag.UnknownName, "the table %q has no value at %s", parts[0], FormatPath(parts...))
	if target.Column == nil {
		missing = fault.At(diag.Pos{}, parts[0])
	}
	for n := len(parts) - 1; n > 1; n-- {
		if outer := p.tableTarget(parts[:n]).Value; outer != nil {
			return nil, outer.Pos, &missing
		}
	}
	return nil, p.Place(FormatPath(string(schema.Tables), parts[0])), &missing
}

// A pathRoot is what a path starts with: a kind, a table, or else a setting.
type pathRoot struct {
	kind    schema.Kind
	isTable bool
}

// parseRooted parses a path that is written at pos, and finds what it starts with.
func parseRooted(path string, pos diag.Pos, tables datatable.Set) ([]keypath.Step, pathRoot, *diag.Diagnostic) {
	steps, syntax := keypath.Parse(path, pos)
	if syntax != nil {
		return nil, pathRoot{}, syntax
	}
	first := steps[0]
	kind, isKind := schema.Match(first.Text, schema.Kinds)
	if _, isTable := tables[first.Text]; isTable && (first.Text != string(kind) || kind.YieldsToTable()) {
		return steps, pathRoot{isTable: true}, nil
	}
	if isKind && len(steps) > 1 || schema.Settings().Field(first.Text) != nil {
		return steps, pathRoot{kind: kind}, nil
	}
	starts := slices.Concat(slices.Sorted(maps.Keys(tables)), schema.Settings().FieldNames(), schema.KindNames())
	fault := diag.New(first.Pos, diag.UnknownName, "no kind, table or setting is called %q", first.Text).
		WithHelp("a path looks like units.Mage.stats.Attack").Suggesting(first.Text, starts)
	if isKind {
		fault = diag.New(first.Pos, diag.MissingField, "the path needs a name after %q", first.Text)
	}
	return steps, pathRoot{}, &fault
}

// assetAt finds the asset that some steps start with. A tag's name may take several.
func assetAt(assets []*Asset, steps []keypath.Step) (i int, rest []keypath.Step, found bool) {
	most := 1
	if len(assets) > 0 && assets[0].Kind == schema.Tags {
		most = len(steps)
	}
	for n := most; n > 0; n-- {
		if i, found = searchName(assets, keypath.Join(steps, n)[0].Text); found {
			return i, steps[n:], true
		}
	}
	return 0, nil, false
}
