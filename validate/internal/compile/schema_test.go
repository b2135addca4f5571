package compile

import (
	"encoding/json"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/validate/internal/index"
)

// checkSchemas returns how many assets the check has marked as broken.
func checkSchemas(project *loader.Project, report *diag.List) (broken int) {
	c := newCompiler(&Program{Index: index.New(project.Settings, project.Assets, nil), Project: project, Report: report})
	for _, d := range append(c.All(), c.Settings) {
		d.Broken = false
		if checkSchema(c.asset(d)); d.Broken {
			broken++
		}
	}
	return broken
}

// instance converts a typed value for the JSON Schema library.
func instance(n *value.Node, shape *schema.Type) any {
	switch {
	case shape.Form == schema.Raw || n.Kind == value.Null:
		return nil
	case n.Kind == value.Bool:
		return n.Bool
	case n.Kind == value.List:
		items := []any{}
		for _, item := range n.Items {
			items = append(items, instance(item, shape.Element))
		}
		return items
	case n.Kind == value.Map:
		fields := map[string]any{}
		for _, field := range n.Fields {
			if field.Value.Kind != value.Null {
				fields[field.Key] = instance(field.Value, shape.Entry(field.Key))
			}
		}
		return fields
	}
	return shallowJSON(n)
}

func TestSchemaCheck(t *testing.T) {
	for _, c := range []struct{ yaml, want string }{
		{"name: x", "1:1 missing-field gasctl.yaml needs `gasctl`"},
		{"gasctl: 1\nslots: {戒指: 0}", "2:13 out-of-range slots.戒指 is 0, but must be at least 1"},
		{"gasctl: 1\nlayers: []", "2:9 missing-field layers is empty"},
		{"gasctl: 1\nitems: {A: {stack: 2}, B: {stack: 0}}", `2:35 out-of-range stack of "B" is 0, but must be at least 1`},
		{"gasctl: 1\neffects: {A: {triggers: [{effect: A}]}}", "2:26 missing-field triggers.1 of \"A\" needs `when`"},
		{"gasctl: 1\neffects: {A: {triggers: [{when: kill}]}}", "2:26 missing-field triggers.1 of \"A\" needs `effect`"},
		{"gasctl: 1\ncurves: {A: {keys: {0.5: {value: 1, in_weight: 2}}}}", `2:48 out-of-range keys."0.5".in_weight of "A" is 2, but must be at most 1`},
		// What the loader has reported, or has shelved, is not reported here.
		{"gasctl: 1\neffects: {A: {modifiers: {atribute: X, magnitude: [1]}, params: {a: null}}}", ""},
		{"gasctl: 1\nwarnings: {a/b~: off}\ntables: {T: {extends: Nothing}, U: 5, V: {template: true}}", ""},
		{"gasctl: [", ""},
	} {
		var read, checked diag.List
		project := loader.Read(fstest.MapFS{"gasctl.yaml": {Data: []byte(c.yaml)}}, &read).Resolve(nil, &read)
		broken := checkSchemas(project, &checked)
		var got []string
		for _, d := range checked.Sorted() {
			got = append(got, fmt.Sprintf("%d:%d %s %s", d.Pos.Line, d.Pos.Column, d.Code, d.Message))
		}
		if strings.Join(got, "\n") != c.want || (broken > 0) != (c.want != "") {
			t.Errorf("%s\ngave %q and %d broken assets\nwant %s", c.yaml, got, broken, c.want)
		}
	}
}

func referenceProject(report *diag.List) *loader.Project {
	text := "gasctl: 1\nslots: {neck: 1}\n"
	for _, kind := range schema.Kinds {
		text += fmt.Sprintf("%s:\n  %s\n", kind, strings.Join(schema.Of(kind).Examples, "\n  "))
	}
	return loader.Read(fstest.MapFS{"gasctl.yaml": {Data: []byte(text)}}, report).Resolve(nil, report)
}

// Each number of the reference's examples, which have every kind, is tried at and around the usual
// bounds, and each field is left out.
func TestTheCheckAgreesWithTheWholeSchemas(t *testing.T) {
	library := jsonschema.NewCompiler()
	library.LoadURL = func(address string) (io.ReadCloser, error) { return schema.Files.Open(path.Base(address)) }
	refused, project := 0, referenceProject(new(diag.List))
	for _, kind := range schema.Kinds {
		whole := library.MustCompile("gasctl://schema/" + kind.File())
		for _, asset := range project.Assets[kind] {
			eachVariant(asset.Value, func() {
				one := &loader.Project{Settings: project.Settings, Assets: map[schema.Kind][]*loader.Asset{kind: {asset}}}
				broken, err := checkSchemas(one, new(diag.List)), whole.Validate(instance(asset.Value, schema.Of(kind)))
				if refused += broken; (broken > 0) != (err != nil) {
					t.Errorf("%s: %d are broken, and the whole schema says %v", asset.Path(), broken, err)
				}
			})
		}
	}
	if refused < 30 {
		t.Errorf("only %d variants were refused, which tests too little", refused)
	}
}

// A keyword that reaches neither typing nor schema.Type.Limits would never be checked.
func TestTheSchemasUseNoKeywordThatIsOverlooked(t *testing.T) {
	known := strings.Fields(`$schema $comment $ref title description default type enum required items allOf propertyNames additionalProperties
		minimum maximum exclusiveMinimum exclusiveMaximum pattern minItems minProperties`)
	var walk func(file string, part any, holdsNames bool)
	walk = func(file string, part any, holdsNames bool) {
		list, _ := part.([]any)
		for _, item := range list {
			walk(file, item, false)
		}
		object, _ := part.(map[string]any)
		for key, inner := range object {
			switch named := key == "properties" || key == "definitions"; {
			case holdsNames:
				walk(file, inner, false)
			case key == "default" || strings.HasPrefix(key, "x-"):
			case named || slices.Contains(known, key):
				walk(file, inner, named)
			default:
				t.Errorf("%s has the keyword %s", file, key)
			}
		}
	}
	files, _ := schema.Files.ReadDir(".")
	for _, file := range files {
		var root any
		data, _ := schema.Files.ReadFile(file.Name())
		if err := json.Unmarshal(data, &root); err != nil {
			t.Fatal(err)
		}
		walk(file.Name(), root, false)
	}
}

func eachVariant(n *value.Node, try func()) {
	was := *n
	for _, x := range []float64{-1, 0, 1, 2, 1e9, 1e10} {
		if n.Kind == value.Number {
			n.Number = x
			try()
		}
	}
	for i := range was.Fields {
		n.Fields = slices.Delete(slices.Clone(was.Fields), i, i+1)
		try()
	}
	n.Number, n.Fields, n.Items = was.Number, nil, nil
	try()
	*n = was
	for _, item := range n.Items {
		eachVariant(item, try)
	}
	for _, field := range n.Fields {
		eachVariant(field.Value, try)
	}
}
