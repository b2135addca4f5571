package codegen

import (
	"fmt"
	"strings"
)

// csharpValue is the expression that reads a row of a column that is not null.
func csharpValue(f *field, column, row string) string {
	// Lambdas inside lambdas each need names of their own.
	c, i := "c", "i"
	if row != "RowIndex" {
		c, i = "c"+row, "i"+row
	}
	lambda := func(body string) string { return fmt.Sprintf("(%s, %s) => %s", c, i, body) }
	switch {
	case f.Kind == "entries":
		key := f.Parts[0]
		by := map[string]string{"enum": "ByNumber((int)key)", "ref": "ByRow(key.RowIndex)"}[key.Kind]
		if by == "" {
			by = "By(key)"
		}
		return fmt.Sprintf("%s.Map(%s, %s, %s, (search, key) => search.%s)", column, row,
			lambda(csharpValue(key, c, i)), lambda(csharpValue(f.Parts[1], c, i)), by)
	case f.List:
		return fmt.Sprintf("%s.List(%s, %s)", column, row, lambda(csharpElement(f, c, i)))
	}
	return csharpElement(f, column, row)
}

// csharpElement is the expression that reads element i of a column.
func csharpElement(f *field, column, i string) string {
	switch f.Kind {
	case "enum", "union":
		return fmt.Sprintf("(%s)%s.Constant(%s)", f.Enum.Ref(), column, i)
	case "flags":
		return fmt.Sprintf("(%s)%s.Flags(%s)", f.Enum.Ref(), column, i)
	case "datetime":
		return fmt.Sprintf("%s.Time(%s)", column, i)
	case "lists":
		return csharpValue(f.Parts[0], column+".Bound[0]", i)
	case "ref":
		return fmt.Sprintf("new %s(%[2]s.Target, %[2]s.Code(%s))", f.Record.Ref(), column, i)
	case "record":
		return fmt.Sprintf("new %s(%s, %s)", f.Record.Ref(), column, i)
	}
	return fmt.Sprintf("%s.%s(%s)", column, capitalised(f.Kind), i)
}

var onOneLine = strings.NewReplacer(`\`, `\\`, "\n", `\n`)

// csharpLayout returns the lines that say what the code expects of some tables. csharp/Binder.cs explains them.
func csharpLayout(group tableGroup) []string {
	var lines []string
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)+"\n") }
	var addFields func(fields []*field)
	addFields = func(fields []*field) {
		for _, f := range fields {
			add("%s: %s", f.Stored, f.Signature)
			switch {
			case f.Enum != nil:
				add("%s", f.Enum.Name)
			case f.Kind == "record":
				add("%s", f.Record.Name)
			case f.Parts != nil:
				addFields(f.Parts)
			}
			for _, c := range f.Cases {
				add("%s", c.Record.Name)
			}
		}
		add("")
	}
	for _, t := range group.Tables {
		if t.Single {
			add("%s: *", t.Stored)
		} else {
			add("%s: %s", t.Stored, t.StoredKey)
		}
		add("%s", t.Row.Name)
	}
	add("")
	for _, r := range group.Records {
		add("=%s", r.Name)
		addFields(r.Fields)
	}
	for _, e := range group.Enums {
		add("=%s", e.Name)
		for _, word := range e.BoundWords() {
			add("%d: %s", word.Bound, onOneLine.Replace(word.Stored))
		}
		add("")
	}
	return lines
}
