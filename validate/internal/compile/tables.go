package compile

import (
	"slices"
	"sync"

	"gasctl/diag"
	"gasctl/loader/datatable"
	"gasctl/loader/sheet"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/table"
	"gasctl/validate/internal/index"
)

// The loader has read each cell and checked it against its own column. What is left depends on the
// rest of the game: which columns a group gets, and what a reference points to.

// compileTables fills Game.Tables, with nil for a table whose declaration has an error. Formulas
// read tables, so it runs before any is compiled.
func compileTables(c *compiler) {
	l := &tableLinker{compiler: c, faults: sheet.Reporter{Report: c.Report}, names: map[schema.Kind]*table.Column{}}
	defer l.faults.Close()
	compileKind(c, schema.Tables, &c.Game.Tables, l.table)
	c.Game.TableInfo = nil
	for _, d := range c.Definitions[schema.Tables] {
		if common := c.asset(d).common(); common.Title != "" || common.Extra != nil {
			c.Game.TableInfo = append(c.Game.TableInfo, model.TableInfo{Asset: common})
		}
	}
	for _, ref := range l.intoTables {
		if target := c.Lookup(schema.Tables, ref.To); target != nil && c.Game.Tables[target.ID] != nil {
			t := c.Game.Tables[target.ID]
			ref.Keys = t.Columns[t.Key[0]]
		}
	}
}

// A tableLinker makes the tables of one game. They share the loader's columns, except for references.
type tableLinker struct {
	*compiler
	faults     sheet.Reporter
	names      map[schema.Kind]*table.Column // of the assets of a kind, by id
	intoTables []*table.Column               // references that wait for their Keys
	references []index.Reference             // a buffer for those of one column

	owner  *asset
	source *datatable.Table
	valid  bool // whether the owner's declaration has no errors
}

func (l *tableLinker) table(a *asset) *table.Table {
	l.owner, l.source = a, l.Project.Tables[a.Name]
	if l.source == nil || l.source.Key == nil {
		a.Broken = true
		return nil
	}
	var whole []*table.Column
	if l.subset != nil {
		compiled := l.subset.whole.Game.Tables[l.subset.whole.Lookup(schema.Tables, a.Name).ID]
		if compiled == nil {
			return nil
		}
		whole = compiled.Columns
	}
	l.valid, a.Broken = true, a.Broken || l.source.Faulty
	t := &table.Table{
		Name: a.Name, Description: a.Get("description").TextOr(""), TypeName: l.source.TypeName, Single: l.source.Single,
		Columns: l.columns(l.source.Columns, whole, Groups(l.Project)),
	}
	if len(t.Columns) == 0 && t.Single && l.valid {
		l.failDeclaration(diag.New(a.Pos, diag.Conflict, "the group %s gets %s, but none of its columns", l.group().Name, a.Name).WithHelp("put `only` on the table"))
	}
	for _, key := range l.source.Key {
		column := l.source.Columns[key]
		if t.Key = append(t.Key, slices.Index(t.Columns, t.Column(column.Name))); t.Column(column.Name) == nil {
			l.failDeclaration(diag.New(column.Only[0].Pos, diag.Conflict,
				"%s is the key of %s, so every group that gets the table needs it", column.Name, a.Name).
				WithHelp("put `only` on the table, or remove it from the key"))
		}
	}
	if !l.valid {
		return nil
	}
	return t
}

func (l *tableLinker) failDeclaration(d diag.Diagnostic) {
	l.valid = false
	l.owner.fail(d)
}

// columns returns those that this game gets. For a group, whole is the same columns in the
// whole game. groups are those that get the record around the columns.
func (l *tableLinker) columns(sources []*datatable.Column, whole []*table.Column, groups []Group) (columns []*table.Column) {
	for i, source := range sources {
		for _, only := range source.Only {
			checkGroups(l.owner, only)
		}
		if !l.group().IncludesAll(source.Only) {
			continue
		}
		groups := slices.DeleteFunc(slices.Clone(groups), func(g Group) bool { return !g.IncludesAll(source.Only) })
		column := source.Data
		if whole != nil {
			column = whole[i]
		}
		switch t := source.Element; {
		case t.Form == schema.Invalid:
			l.valid, l.owner.Broken = false, true
		case t.Refers != "":
			column = l.reference(source, column, groups)
		case source.Fields != nil:
			if column = l.composite(source, column, whole != nil, groups); column == nil {
				continue
			}
		}
		columns = append(columns, column)
	}
	return columns
}

// composite links a column that is made of others. For a group, from is that column in the whole game. The result is
// nil if the group gets none of its values.
func (l *tableLinker) composite(source *datatable.Column, from *table.Column, forGroup bool, groups []Group) *table.Column {
	linked, whole := *from, from.Fields
	if !forGroup {
		whole = nil
	}
	if from.Type == table.Map { // a group that does not get the values does not get the keys either
		only := source.Innermost().Only
		if groups = slices.DeleteFunc(slices.Clone(groups), func(g Group) bool { return !g.IncludesAll(only) }); !l.group().IncludesAll(only) {
			return nil
		}
	}
	linked.Fields = l.columns(source.Fields, whole, groups)
	switch {
	case !forGroup:
	case len(linked.Fields) == 0 && source.IsCase():
		linked.Codes = make([]int32, from.Elements()) // a case stays, and counts its elements so
	case len(linked.Fields) == 0, from.Type == table.Map && len(linked.Fields) < len(from.Fields):
		return nil
	}
	return &linked
}

// reference turns a column of keys into a column of row numbers. For a group, from is that column
// in the whole game.
func (l *tableLinker) reference(source *datatable.Column, from *table.Column, groups []Group) *table.Column {
	ref := &table.Column{
		Name: from.Name, Description: from.Description, Type: table.Ref, List: from.List, Optional: from.Optional,
		To: source.Element.Table, Codes: from.Codes, Ends: from.Ends, Nulls: slices.Clone(from.Nulls),
	}
	to := source.Declared.Get("to")
	switch kind := source.Element.Refers; {
	case kind == schema.Tables && ref.To == "" || kind == schema.Types || kind.IsForStudies():
		l.failDeclaration(diag.New(to.Pos, diag.Conflict, "a ref cannot refer to %s", kind).
			WithHelp("name one table, or a kind that is built into the bundle"))
	case kind != schema.Tables:
		ref.To, ref.Keys = string(kind), l.namesOf(kind)
		l.resolveAssets(source, ref, groups)
	case l.subset == nil:
		l.resolveRows(source, ref)
		l.owner.refer(index.Reference{To: l.Lookup(schema.Tables, ref.To).Key(), Span: index.SpanOf(to.Pos, to.Text), Role: index.Cell, Copies: true})
	case l.Lookup(schema.Tables, ref.To) == nil:
		l.owner.resolve(schema.Tables, ref.To, to.Pos)
	}
	if source.Element.Table != "" {
		l.intoTables = append(l.intoTables, ref)
	}
	return ref
}

func (l *tableLinker) namesOf(kind schema.Kind) *table.Column {
	if l.names[kind] == nil {
		l.names[kind] = table.NewColumn("name", table.Text)
		for _, a := range l.Definitions[kind] {
			l.names[kind].Append(table.TextOf(a.Name))
		}
	}
	return l.names[kind]
}

func (l *tableLinker) resolveAssets(source *datatable.Column, ref *table.Column, groups []Group) {
	kind := source.Element.Refers
	misspelt := sync.OnceValue(func() func(string) string { return l.Project.Misspelt(kind) })
	var names []string
	for _, g := range groups {
		names = append(names, g.Name)
	}
	recorded := make([]bool, len(l.Definitions[kind]))
	find := l.Finder(kind)
	l.resolveCells(source, ref, l.Project.Incomplete[kind], func(name table.Value, element int) (int, bool) {
		found := find(name.Text)
		if found == nil {
			if found = find(misspelt()(name.Text)); found == nil {
				return 0, false
			}
		}
		if !recorded[found.ID] && l.subset == nil { // nothing reads the references of a group's game
			recorded[found.ID] = true
			l.references = append(l.references, index.Reference{
				To: found.Key(), Span: index.SpanOf(l.source.Pos(source, element), name.Text), Role: index.Cell, Groups: names,
			})
		}
		return int(found.ID), true
	}, func(name table.Value, pos diag.Pos) diag.Diagnostic {
		d := diag.New(pos, diag.UnknownName, "no %s is named %q", kind.Noun(), name.Text)
		if l.explainAbsence(&d, kind, name.Text) {
			return d
		}
		return l.Project.Explain(l.faults.Suggest(d, name.Text, textsIn(ref.Keys)), name.Text, kind)
	})
	l.owner.References, l.references = append(l.owner.References, l.references...), l.references[:0]
}

func (l *tableLinker) resolveRows(source *datatable.Column, ref *table.Column) {
	target := l.Project.Tables[ref.To]
	if target.Key == nil {
		l.valid, l.owner.Broken = false, true
		return
	}
	keys := &table.Table{Columns: []*table.Column{target.Columns[target.Key[0]].Data}, Key: []int{0}}
	l.resolveCells(source, ref, target.Incomplete, func(key table.Value, _ int) (int, bool) { return keys.Find(key) },
		func(key table.Value, pos diag.Pos) diag.Diagnostic {
			if d, disabled := target.ExplainDisabled(diag.New(pos, diag.UnknownName, "%s has no row %s", ref.To, key), key); disabled || key.Kind != table.TextKind {
				return d
			}
			return l.faults.Suggest(diag.New(pos, diag.UnknownName, "%s has no row %q", ref.To, key.Text), key.Text, textsIn(keys.Columns[0]))
		})
}

// resolveCells fills ref.Codes. A row with a reference that is not found becomes null, as any cell with an
// error does. It is reported unless the target is incomplete.
func (l *tableLinker) resolveCells(source *datatable.Column, ref *table.Column, incomplete bool,
	find func(key table.Value, element int) (int, bool), fault func(table.Value, diag.Pos) diag.Diagnostic,
) {
	ref.Codes = make([]int32, source.Data.Elements())
	defaultReported := false
	for row := range source.Data.Len() {
		// For a group, a row that is null in the whole game has already been reported.
		if ref.IsNull(row) && (!ref.List || l.subset != nil) {
			continue
		}
		for i, end := source.Data.Span(row); i < end; i++ {
			key := source.Data.Element(i)
			code, found := find(key, i)
			if ref.Codes[i] = int32(code); found {
				continue
			}
			ref.SetNull(row)
			l.owner.Broken = true
			if pos := l.source.Pos(source, i); !incomplete && (!defaultReported || !source.IsDefault(i)) {
				l.faults.AddDiagnostic(pos, diag.UnknownName, func() diag.Diagnostic {
					d := fault(key, pos)
					if source.IsPart() && !source.IsDefault(i) {
						d.Message += ", in " + l.source.Describe(source, i)
					}
					return d
				})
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
