package datatable

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
)

// A Change says how a table's declaration differs from that in another version of the project.
type Change uint8

// The changes, from the smallest up.
const (
	Unchanged Change = iota
	Moved            // it says the same, but its file has changed
	Edited           // it, a named type, or a table that it points into may read a cell differently
)

// ChangesSince returns the change of each table. It is false if the versions do not have the same tables.
func (ds Declarations) ChangesSince(earlier Declarations) (changes map[string]Change, sameTables bool) {
	isSame := func(a, b Declaration) bool {
		return a.Name == b.Name && a.Template == b.Template && a.Disabled == b.Disabled
	}
	if ds.Partial != earlier.Partial || !slices.EqualFunc(ds.Tables, earlier.Tables, isSame) {
		return nil, false
	}
	const anyType = "" // stands for all named types together
	changes = map[string]Change{}
	users := map[string][]string{} // for a table, those that point into it
	var edited []string
	compare := func(name string, decl, before Declaration) {
		change := decl.changeSince(before)
		if changes[name] = max(changes[name], change); change == Edited {
			edited = append(edited, name)
		}
		eachTarget(decl.Value, func(to string) { users[to] = append(users[to], name) })
	}
	if slices.EqualFunc(ds.Types, earlier.Types, isSame) {
		for i, decl := range ds.Types {
			compare(anyType, decl, earlier.Types[i])
		}
	} else {
		edited = append(edited, anyType)
	}
	for i, decl := range ds.Tables {
		changes[decl.Name], users[anyType] = max(changes[decl.Name], min(changes[anyType], Moved)), append(users[anyType], decl.Name)
		compare(decl.Name, decl, earlier.Tables[i])
	}
	for ; len(edited) > 0; edited = edited[1:] {
		for _, user := range users[edited[0]] {
			if changes[user] != Edited {
				changes[user], edited = Edited, append(edited, user)
			}
		}
	}
	return changes, true
}

func (d Declaration) changeSince(earlier Declaration) Change {
	if d.Partial != earlier.Partial {
		return Edited
	}
	return max(moved(d.Pos, earlier.Pos), changeOf(d.Value, earlier.Value))
}

func moved(a, b diag.Pos) Change {
	if a != b {
		return Moved
	}
	return Unchanged
}

func changeOf(a, b *value.Node) Change {
	switch {
	case a == b:
		return Unchanged
	case a == nil || b == nil || !a.EqualAlone(b):
		return Edited
	}
	change := moved(a.Pos, b.Pos)
	for i, item := range a.Items {
		change = max(change, changeOf(item, b.Items[i]))
	}
	for i, field := range a.Fields {
		change = max(change, moved(field.Pos, b.Fields[i].Pos), changeOf(field.Value, b.Fields[i].Value))
	}
	return change
}

// eachTarget visits the `to` of each ref in a declaration.
func eachTarget(declared *value.Node, visit func(to string)) {
	declared.Walk(func(n *value.Node) {
		if to := n.Get("to"); to.Is(value.Text) {
			visit(to.Text)
		}
	})
}

// NamesFiles reports whether the table has a path column. It then depends on which files there are.
func (t *Table) NamesFiles() bool { return slices.ContainsFunc(t.Columns, (*Column).hasPaths) }

func (c *Column) hasPaths() bool {
	return c.isPath() || slices.ContainsFunc(c.Fields, (*Column).hasPaths)
}

// WithRowsOf returns a declared table with the rows of an earlier one, whose declaration says the same and whose rows
// have no faults. It is false if they have to be read again: some are written in YAML, or a file that they name is gone.
func (t *Table) WithRowsOf(earlier *Table) (*Table, bool) {
	if t.Key == nil || t.Single || len(earlier.yamlPositions) > 0 {
		return nil, false
	}
	filled := t.Empty()
	filled.Columns = redeclared(earlier.Columns, t.row.fields, nil)
	filled.Incomplete, filled.Faulty, filled.Mentions = earlier.Incomplete, earlier.Faulty, earlier.Mentions
	filled.sheets, filled.omitted = earlier.sheets, earlier.omitted
	faults := &sheet.Reporter{Report: new(diag.List)}
	for _, column := range filled.Columns {
		filled.checkPaths(column, faults)
	}
	return filled, faults.Count == 0
}

// redeclared returns columns that share their values with some others.
func redeclared(columns []*Column, decls []*columnDecl, parent *Column) (copies []*Column) {
	for i, column := range columns {
		c := *column
		c.columnDecl, c.parent = decls[i], parent
		c.Fields = redeclared(column.Fields, c.fields, &c)
		copies = append(copies, &c)
	}
	return copies
}
