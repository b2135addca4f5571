package schema

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite docs/reference/assets.md")

const referenceOpening = `# Fields

This page lists every setting, kind and field. [Projects](projects.md) says where to write them, and [Formulas](formulas.md) explains formulas.

- Times are in seconds, and any number may be written as a percentage.
- A list with one element needs no brackets. A field that is blank or ` + "`null`" + ` counts as left out.
- A *condition* is ` + "`true`, `false`" + ` or a formula that gives one of those.
- "A → B" means a map, such as ` + "`{Attack: 10}`" + ` for "attribute → magnitude".

This page is made from the JSON Schemas in ` + "`schema/` by `go test ./schema -update`" + `.
`

// A reference writes the manual's page of fields.
type reference struct {
	strings.Builder
	parts []*Type // the records inside assets, in the order that they are met
}

func TestReferenceIsCurrent(t *testing.T) {
	var r reference
	common := Of(Tags).Fields // a tag has no others
	r.WriteString(referenceOpening)
	r.WriteString("\n[Settings](#settings) · [Every asset](#every-asset)")
	for _, kind := range Kinds {
		fmt.Fprintf(&r, " · [%s](#%[1]s)", kind)
	}
	r.WriteString(" · [Parts](#parts)\n")
	r.section("## Settings", Settings().Description, Settings().Fields)
	r.section("## Every asset", "An asset of any kind may have these.", common)
	for _, kind := range Kinds {
		shape := Of(kind)
		r.section("## "+string(kind), shape.Description, shape.Fields[:len(shape.Fields)-len(common)])
		if len(shape.Examples) > 0 {
			fmt.Fprintf(&r, "\n```yaml\n%s:\n  %s\n```\n", kind, strings.Join(shape.Examples, "\n  "))
		}
	}
	r.WriteString("\n## Parts\n\nThese are used inside assets and settings.\n")
	for done := 0; len(r.parts[done:]) > 0; done++ { // a part may bring in more
		r.section("### "+r.parts[done].Title, r.parts[done].About, r.parts[done].Fields)
	}

	const page = "../docs/reference/assets.md"
	if *update {
		if err := os.WriteFile(page, []byte(r.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if written, _ := os.ReadFile(page); string(written) != r.String() {
		t.Error("docs/reference/assets.md is out of date: run go test ./schema -update")
	}
}

func (r *reference) section(heading, about string, fields []Field) {
	fmt.Fprintf(r, "\n%s\n\n%s\n", heading, about)
	if len(fields) > 0 {
		r.WriteString("\n| field | takes | default | meaning |\n|---|---|---|---|\n")
	}
	for _, field := range fields {
		fallback := field.Type.Default
		var text string
		if json.Unmarshal([]byte(fallback), &text) != nil {
			text = strings.ReplaceAll(fallback, `"`, "")
		}
		if fallback != "" {
			fallback = "`" + text + "`"
		} else if field.Required {
			fallback = "required"
		}
		fmt.Fprintf(r, "| `%s` | %s | %s | %s |\n", field.Name, r.takes(field.Type), fallback, field.Type.Description)
	}
}

func (r *reference) takes(shape *Type) string {
	switch {
	case shape.Title != "":
		if !slices.ContainsFunc(r.parts, func(part *Type) bool { return part.Title == shape.Title }) {
			r.parts = append(r.parts, shape)
		}
		return fmt.Sprintf("[%s](#%s)", shape.Title, strings.NewReplacer(" ", "-", "'", "").Replace(shape.Title))
	case shape.Form == List:
		return "list of " + r.takes(shape.Element)
	case shape.Form == Map:
		return r.takes(shape.Key) + " → " + r.takes(shape.Element)
	case shape.Form == Enum && len(shape.Words) > 10:
		return "[warning code](diagnostics.md)"
	case shape.Form == Enum:
		return "`" + strings.Join(shape.Words, "`, `") + "`"
	case shape.Refers != "":
		return fmt.Sprintf("[%s](#%s)", shape.Refers.Noun(), shape.Refers)
	}
	text := map[Form]string{
		Text: "text", Name: "name", Number: "number", Integer: "whole number", Bool: "true or false",
		Condition: "condition", Formula: "formula", Raw: "as the columns say",
	}[shape.Form]
	for _, limit := range [][2]string{{"minimum", "from"}, {"exclusiveMinimum", "above"}, {"maximum", "to"}} {
		if bound := shape.Limits[limit[0]]; bound != "" && bound != "1000000000" {
			text += " " + limit[1] + " " + bound
		}
	}
	return text
}
