package loader

import (
	"maps"
	"slices"
	"strconv"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/schema"
)

// Asset returns the live asset of a name, or nil.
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
	var walk func(n *value.Node)
	walk = func(n *value.Node) {
		visit(n)
		for _, item := range n.Items {
			walk(item)
		}
		for _, field := range n.Fields {
			walk(field.Value)
		}
	}
	for _, kind := range schema.Kinds {
		for _, asset := range slices.Concat(p.Assets[kind], p.Shelved[kind]) {
			walk(asset.Value)
		}
	}
}

// ownerOf returns the place of the asset or the row that a path leads into, and the rest of the path.
// The place is zero if there is none.
func (p *Project) ownerOf(path []string) (diag.Pos, []string) {
	steps, _ := parseSteps(FormatPath(path...), diag.Pos{})
	root, fault := rootOf(steps, p.Tables)
	if fault == nil && root.isTable {
		if t := p.Tables[path[0]]; p.Tables.column(path) != nil {
			row, _, _, _ := t.locate(path[1:])
			return t.RowPos(row), path[1+len(t.Key):]
		}
	}
	if root.kind == "" {
		return diag.Pos{}, path
	}
	for _, assets := range [][]*Asset{p.Assets[root.kind], p.Shelved[root.kind]} {
		if i, rest, found := assetAt(assets, steps[1:]); found {
			return assets[i].Pos, stepTexts(rest)
		}
	}
	return diag.Pos{}, path
}

// follow walks a path, and returns the last place that it reached along with the value or the fault.
func (p *Project) follow(path string) (*value.Node, diag.Pos, *diag.Diagnostic) {
	steps, fault := parseSteps(path, diag.Pos{})
	if fault != nil {
		return nil, diag.Pos{}, fault
	}
	root, fault := rootOf(steps, p.Tables)
	switch {
	case fault != nil:
		return nil, diag.Pos{}, fault
	case root.isTable:
		return p.followTable(stepTexts(steps))
	case root.kind == "":
		return followValue(p.Settings, p.Settings.Pos, schema.Settings(), steps, typer{})
	}
	for _, assets := range [][]*Asset{p.Assets[root.kind], p.Shelved[root.kind]} {
		if i, rest, found := assetAt(assets, steps[1:]); found {
			return followValue(assets[i].Value, assets[i].Pos, schema.Of(root.kind), rest, typer{owner: assets[i].Name})
		}
	}
	missing := (&family{declared: p.Assets[root.kind]}).notFound(root.kind, steps[1].text, diag.Pos{}, new(diag.Suggester))
	return nil, diag.Pos{}, &missing
}

func (p *Project) followTable(parts []string) (*value.Node, diag.Pos, *diag.Diagnostic) {
	if node := p.Tables.At(parts); node != nil {
		return node, node.Pos, nil
	}
	missing := diag.New(diag.Pos{}, diag.UnknownName, "the table %q has no value at %s", parts[0], FormatPath(parts...))
	if _, _, _, fault := p.Tables[parts[0]].locate(parts[1:]); fault != nil {
		missing = fault.At(diag.Pos{}, parts[0])
	}
	for n := len(parts) - 1; n > 1; n-- {
		if node := p.Tables.At(parts[:n]); node != nil {
			return nil, node.Pos, &missing
		}
	}
	return nil, p.Place(FormatPath(string(schema.Tables), parts[0])), &missing
}

// A pathRoot is what a path starts with: a kind, a table, or else a setting.
type pathRoot struct {
	kind    schema.Kind
	isTable bool
}

func rootOf(steps []pathStep, tables Tables) (pathRoot, *diag.Diagnostic) {
	first := steps[0]
	kind, isKind := schema.Match(first.text, schema.Kinds)
	if _, isTable := tables[first.text]; isTable && first.text != string(kind) {
		return pathRoot{isTable: true}, nil
	}
	if isKind && len(steps) > 1 || schema.Settings().Field(first.text) != nil {
		return pathRoot{kind: kind}, nil
	}
	starts := append(slices.Sorted(maps.Keys(tables)), schema.Settings().FieldNames()...)
	for _, kind := range schema.Kinds {
		starts = append(starts, string(kind))
	}
	fault := diag.New(first.pos, diag.UnknownName, "no kind, table or setting is called %q", first.text).
		WithHelp("a path looks like units.Mage.stats.Attack").Suggesting(first.text, starts)
	if isKind {
		fault = diag.New(first.pos, diag.MissingField, "the path needs a name after %q", first.text)
	}
	return pathRoot{}, &fault
}

// assetAt finds the asset that some steps start with. A tag's name may take several.
func assetAt(assets []*Asset, steps []pathStep) (i int, rest []pathStep, found bool) {
	most := 1
	if len(assets) > 0 && assets[0].Kind == schema.Tags {
		most = len(steps)
	}
	for n := most; n > 0; n-- {
		if i, found = searchName(assets, joinSteps(steps, n)[0].text); found {
			return i, steps[n:], true
		}
	}
	return 0, nil, false
}

// entryAt returns the standard key that some steps start with in a value of a type that has
// entries, the type of what is under it, and the steps that are left. It reports a key that cannot be.
func (t *typer) entryAt(shape *schema.Type, steps []pathStep, s subject) (key string, inner *schema.Type, rest []pathStep) {
	switch {
	case shape.Form == schema.Map:
		if takesDots(shape, steps) {
			steps = joinSteps(steps, dottedSteps(shape, steps))
		}
		if key, ok := t.key(steps[0].text, steps[0].pos, shape.Key, s); ok {
			return key, shape.Element, steps[1:]
		}
	case shape.Fields == nil:
		t.fail(diag.New(steps[0].pos, diag.UnknownField, "%s is a single value, and has no %q in it", t.describe(s), steps[0].text))
	case shape.Field(steps[0].text) == nil:
		t.unknownField(steps[0].text, steps[0].pos, shape, s)
	default:
		field := shape.Field(steps[0].text)
		return field.Name, field.Type, steps[1:]
	}
	return "", nil, nil
}

// takesDots is true where the key of a Map can only be several steps: a tag, or a number such as
// 0.5 whose quotes a shell has taken off.
func takesDots(shape *schema.Type, steps []pathStep) bool {
	if len(steps) < 2 {
		return false
	}
	_, err := strconv.ParseUint(steps[1].text, 10, 64)
	return shape.Key.Form == schema.Number && err == nil || shape.Key.Form == schema.Text && shape.Element.Form == schema.Text ||
		shape.Key.Refers == schema.Tags
}

func dottedSteps(shape *schema.Type, steps []pathStep) int {
	if shape.Key.Form == schema.Number {
		return 2
	}
	return len(steps)
}

// numberField is the field that a Record stands for in a path, if it is at heart one number.
func numberField(shape *schema.Type) *schema.Field {
	if shape.Form != schema.Record || shape.Short == "" {
		return nil
	}
	if field := shape.Field(shape.Short); field.Type.Form == schema.Number || field.Type.Form == schema.Formula {
		return field
	}
	return nil
}

func followValue(n *value.Node, pos diag.Pos, shape *schema.Type, steps []pathStep, t typer) (*value.Node, diag.Pos, *diag.Diagnostic) {
	t.report = new(diag.List)
	var s subject
	for len(steps) > 0 {
		step, next := steps[0], (*value.Node)(nil)
		if shape.Form == schema.List {
			if i, ok := step.index(len(n.Items)); ok {
				next, s.entry = n.Items[i], i+1
			} else {
				t.noSuchEntry(step, len(n.Items), s)
			}
			shape, steps = shape.Element, steps[1:]
		} else {
			var key string
			if key, shape, steps = t.entryAt(shape, steps, s); shape != nil && n.Get(key) == nil {
				t.fail(diag.New(diag.Pos{}, diag.UnknownName, "no %q is written in %s", key, t.describe(s)).Suggesting(key, entryKeys(n)))
			}
			next, s = n.Get(key), subject{name: key}
		}
		if t.faulty {
			return nil, pos, &t.report.Sorted()[0]
		}
		n, pos = next, next.Pos
	}
	if field := numberField(shape); field != nil && n.Get(field.Name) != nil {
		n = n.Get(field.Name)
		pos = n.Pos
	}
	return n, pos, nil
}

func (t *typer) noSuchEntry(step pathStep, length int, s subject) {
	t.fail(diag.New(step.pos, diag.OutOfRange, "%s is a list of %d, and has no entry %q", t.describe(s), length, step.text).
		WithHelp("the entries of a list are numbered from 1"))
}

func entryKeys(n *value.Node) []string {
	keys := make([]string, len(n.Entries()))
	for i, field := range n.Entries() {
		keys[i] = field.Key
	}
	return keys
}
