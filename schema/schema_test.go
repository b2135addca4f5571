package schema

import (
	"io/fs"
	"slices"
	"testing"
)

func TestEveryFieldIsDescribedAndDistinct(t *testing.T) {
	seen := map[*Type]bool{nil: true}
	var walk func(shape *Type, path string)
	walk = func(shape *Type, path string) {
		if seen[shape] {
			return
		}
		seen[shape] = true
		if shape.Refers != "" && !slices.Contains(Kinds, shape.Refers) {
			t.Errorf("%s refers to %s", path, shape.Refers)
		}
		if shape.Form == Record && (len(shape.Fields) == 0 || shape.Short != "" && shape.Field(shape.Short) == nil) {
			t.Errorf("%s has no fields, or lacks its short one", path)
		}
		folded := map[string]bool{}
		for _, field := range shape.Fields {
			if field.Type.Description == "" || folded[Fold(field.Name)] {
				t.Errorf("%s.%s has no description, or stands twice", path, field.Name)
			}
			folded[Fold(field.Name)] = true
			walk(field.Type, path+"."+field.Name)
		}
		walk(shape.Key, path)
		walk(shape.Element, path)
	}
	walk(Settings(), "settings")
	for _, kind := range Kinds {
		walk(Of(kind), string(kind))
		if Of(kind).Field("extends") == nil {
			t.Errorf("%s lacks the fields of every asset", kind)
		}
	}
	if files, _ := fs.Glob(Files, "*.json"); len(files) != len(Kinds)+2 {
		t.Errorf("a file belongs to no kind: %v", files)
	}
}

func TestLooseSpelling(t *testing.T) {
	for _, written := range []string{"tick_on_apply", "Tick On Apply", "TICK-ON-APPLY", "tickOnApply", "tick\u3000on apply"} {
		if field := Of(Effects).Field(written); field == nil || field.Name != "tick_on_apply" {
			t.Errorf("%q is %v", written, field)
		}
	}
	if kind, found := Match("damage.types", Kinds); found {
		t.Errorf("a dot counts, yet damage.types is %s", kind)
	}
}
