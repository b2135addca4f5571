package codegen

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

func typescriptString(text string) string {
	quoted, _ := json.Marshal(text) // any string can be encoded
	return string(quoted)
}

func typescriptComment(indent string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return indent + "/** " + strings.ReplaceAll(strings.Join(lines, "\n"+indent+" * "), "*/", `*\/`) + " */\n"
}

// typescriptType is the type of a cell in the files of export json.
func typescriptType(f *field) string {
	var text string
	switch {
	case f.Kind == "entries":
		key := "string"
		if data := f.Parts[0].Data(); data != nil && data.Enum != nil {
			key = data.Enum.Name
		}
		text = fmt.Sprintf("{ readonly [key in %s]?: %s }", key, typescriptType(f.Parts[1]))
	case f.List:
		text = "ReadonlyArray<" + typescriptElement(f) + ">"
	default:
		text = typescriptElement(f)
	}
	if f.Optional {
		text += " | null"
	}
	return text
}

func typescriptElement(f *field) string {
	switch data := f.Data(); {
	case f.IsFormula():
		return "number | string"
	case data == nil, data.Kind == "int", data.Kind == "float":
		return "number"
	case data.Kind == "bool":
		return "boolean"
	case data.Kind == "flags":
		return "ReadonlyArray<" + data.Enum.Name + ">"
	case data.Enum != nil:
		return data.Enum.Name
	case data.Kind == "record":
		return data.Record.Name
	case data.Kind == "lists":
		return typescriptType(data.Parts[0])
	}
	return "string"
}

// typescriptCheck is a function that throws if a cell has a whole number that JSON.parse may have rounded.
// It is empty if the cell can have none.
func typescriptCheck(f *field) string {
	var check string
	switch f.Kind {
	case "int":
		check = "checks.whole"
	case "record":
		check = "checks." + f.Record.Name
	case "lists", "entries":
		check = typescriptCheck(f.Parts[len(f.Parts)-1])
	}
	switch {
	case check == "":
		return ""
	case f.Kind == "entries":
		check = "checks.eachValue(" + check + ")"
	case f.List:
		check = "checks.each(" + check + ")"
	}
	if f.Optional {
		check = "checks.nullOr(" + check + ")"
	}
	return check
}

// DataTypes lists the types that the TypeScript declares.
func (d *description) DataTypes() tableGroup {
	records, enums := dataTypes(slices.Concat(d.Own.Tables, d.Assets.DataTables()), map[any]bool{})
	return tableGroup{Records: records, Enums: enums}
}
