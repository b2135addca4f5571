package validate

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/sheet"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/table"
)

// The loader has read each cell and checked it against its own column. What is left depends on the
// rest of the game: which columns a group gets, and what a reference points to.

// compileTables fills c.game.Tables, with a table for each of c.assets[schema.Tables] in the same
// order, or nil for one whose declaration is at fault. It runs once for the whole project and once
// for each group, after every asset has its id and before any formula is compiled.
func (c *compiler) compileTables() {
	if len(c.due(schema.Tables)) == 0 {
		return
	}
	l := &tableLinker{compiler: c, faults: sheet.Tally{Report: c.report}, names: map[schema.Kind]*table.Column{}}
	defer l.faults.Close()
	c.game.Tables = compileAll(c, schema.Tables, l.table)
	c.game.TableInfo = nil
	for _, a := range c.assets[schema.Tables] {
		if common := a.common(); common.Title != "" || common.Extra != nil {
			c.game.TableInfo = append(c.game.TableInfo, model.TableInfo{Asset: common})
		}
	}
	for _, ref := range l.intoTables {
		if target := c.byName[schema.Tables][ref.To]; target != nil && c.game.Tables[target.id] != nil {
			t := c.game.Tables[target.id]
			ref.Keys = t.Columns[t.Key[0]]
		}
	}
}

// A tableLinker makes the tables of one game. They share the loader's columns, except for references.
type tableLinker struct {
	*compiler
	faults     sheet.Tally
	names      map[schema.Kind]*table.Column // of the assets of a kind, by id
	intoTables []*table.Column               // references that wait for their Keys

	owner  *asset
	source *loader.Table
	sound  bool // whether the owner's declaration is
}

func (l *tableLinker) table(a *asset) *table.Table {
	l.owner, l.source = a, l.project.Tables[a.Name]
	if l.source == nil || l.source.Key == nil {
		a.broken = true
		return nil
	}
	var whole []*table.Column
	if l.whole != nil {
		compiled := l.whole.game.Tables[l.whole.byName[schema.Tables][a.Name].id]
		if compiled == nil {
			return nil
		}
		whole = compiled.Columns
	}
	l.sound, a.broken = true, a.broken || l.source.Faulty
	t := &table.Table{Name: a.Name, Description: a.get("description").TextOr(""), Columns: l.columns(l.source.Columns, whole)}
	for _, key := range l.source.Key {
		column := l.source.Columns[key]
		if t.Key = append(t.Key, slices.Index(t.Columns, t.Column(column.Name))); t.Column(column.Name) == nil {
			l.failDeclaration(diag.New(column.Declared.Field("only").Pos, diag.Conflict,
				"%s is the key of %s, so every group that gets the table needs it", column.Name, a.Name).
				WithHelp("put `only` on the table, or take it off the key"))
		}
	}
	if !l.sound {
		return nil
	}
	return t
}

func (l *tableLinker) failDeclaration(d diag.Diagnostic) {
	l.sound = false
	l.owner.fail(d)
}

// columns returns those that this game gets. For a group, whole is the same columns in the whole game.
func (l *tableLinker) columns(sources []*loader.Column, whole []*table.Column) (columns []*table.Column) {
	for i, source := range sources {
		only := source.Declared.Get("only")
		if l.owner.checkGroups(only); !l.includes(only) {
			continue
		}
		column := source.Data
		if whole != nil {
			column = whole[i]
		}
		switch source.Type {
		case "":
			l.sound, l.owner.broken = false, true
		case "ref":
			column = l.reference(source, column)
		case "record":
			record := *column
			if whole == nil {
				record.Fields = l.columns(source.Fields, nil)
			} else if record.Fields = l.columns(source.Fields, column.Fields); record.Fields == nil {
				continue
			}
			column = &record
		}
		columns = append(columns, column)
	}
	return columns
}

// reference makes a column of row numbers: of the keys as they are written or, for a group, of the
// row numbers in the whole game.
func (l *tableLinker) reference(source *loader.Column, from *table.Column) *table.Column {
	ref := &table.Column{
		Name: from.Name, Description: from.Description, Type: table.Ref, List: from.List, Optional: from.Optional,
		To: source.ToTable, Codes: from.Codes, Ends: from.Ends, Nulls: slices.Clone(from.Nulls),
	}
	to := source.Declared.Get("to")
	switch kind := source.ToKind; {
	case kind == schema.Tables || kind == schema.Scenarios || kind == schema.Targets:
		l.failDeclaration(diag.New(to.Pos, diag.Conflict, "a ref cannot point to %s", kind).
			WithHelp("name one table, or a kind that is built into the bundle"))
	case kind != "":
		ref.To, ref.Keys = string(kind), l.namesOf(kind)
		l.pointToAssets(source, ref)
	case l.whole == nil:
		l.pointToRows(source, ref)
	case l.byName[schema.Tables][ref.To] == nil:
		l.owner.resolve(schema.Tables, ref.To, to.Pos)
	}
	if source.ToTable != "" {
		l.intoTables = append(l.intoTables, ref)
	}
	return ref
}

func (l *tableLinker) namesOf(kind schema.Kind) *table.Column {
	if l.names[kind] == nil {
		l.names[kind] = table.NewColumn("name", table.Text)
		for _, a := range l.assets[kind] {
			l.names[kind].Append(table.TextOf(a.Name))
		}
	}
	return l.names[kind]
}

func (l *tableLinker) pointToAssets(source *loader.Column, ref *table.Column) {
	kind, byName := source.ToKind, l.byName[source.ToKind]
	misspelt := l.project.Misspelt(kind)
	l.point(source, ref, l.project.Incomplete[kind], func(name table.Value) (int, bool) {
		if found := byName[name.Text]; found != nil {
			return int(found.id), true
		}
		if found := byName[misspelt(name.Text)]; found != nil {
			return int(found.id), true
		}
		return 0, false
	}, func(name table.Value, pos diag.Pos) diag.Diagnostic {
		d := diag.New(pos, diag.UnknownName, "no %s is named %q", kind.Noun(), name.Text)
		if l.explainAbsence(&d, kind, name.Text) {
			return d
		}
		return l.faults.Suggest(d, name.Text, textsIn(ref.Keys))
	})
}

func (l *tableLinker) pointToRows(source *loader.Column, ref *table.Column) {
	target := l.project.Tables[ref.To]
	if target.Key == nil {
		l.sound, l.owner.broken = false, true
		return
	}
	keys := &table.Table{Columns: []*table.Column{target.Columns[target.Key[0]].Data}, Key: []int{0}}
	l.point(source, ref, target.Incomplete, func(key table.Value) (int, bool) { return keys.Find(key) },
		func(key table.Value, pos diag.Pos) diag.Diagnostic {
			if d, disabled := target.ExplainDisabled(diag.New(pos, diag.UnknownName, "%s has no row %s", ref.To, key), key); disabled || key.Kind != table.TextKind {
				return d
			}
			return l.faults.Suggest(diag.New(pos, diag.UnknownName, "%s has no row %q", ref.To, key.Text), key.Text, textsIn(keys.Columns[0]))
		})
}

// point fills ref.Codes. A row with a reference that leads nowhere becomes null, as any faulty cell
// is, and is reported unless what it points into is incomplete.
func (l *tableLinker) point(source *loader.Column, ref *table.Column, incomplete bool,
	find func(table.Value) (int, bool), fault func(table.Value, diag.Pos) diag.Diagnostic,
) {
	ref.Codes = make([]int32, source.Data.Elements())
	defaultReported := false
	for row := range source.Data.Len() {
		// For a group, a row that is null in the whole game has had its report.
		if ref.IsNull(row) && (!ref.List || l.whole != nil) {
			continue
		}
		for i, end := source.Data.Span(row); i < end; i++ {
			key := source.Data.Element(i)
			code, found := find(key)
			if ref.Codes[i] = int32(code); found {
				continue
			}
			ref.SetNull(row)
			l.owner.broken = true
			if pos := l.source.Pos(source, i); !incomplete && (!defaultReported || !source.IsDefault(i)) {
				l.faults.AddDiagnostic(pos, diag.UnknownName, func() diag.Diagnostic { return fault(key, pos) })
				defaultReported = defaultReported || source.IsDefault(i)
			}
		}
	}
}

func textsIn(column *table.Column) func() []string {
	return func() []string {
		all := make([]string, column.Len())
		for row := range all {
			all[row] = column.Value(row).Text
		}
		return all
	}
}
