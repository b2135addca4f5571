package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/santhosh-tekuri/jsonschema/v5"
	"gopkg.in/yaml.v3"

	"gasctl/diag"
	"gasctl/examples"
	"gasctl/internal/project"
	"gasctl/loader"
	"gasctl/schema"
)

var editorSchema = sync.OnceValue(func() *jsonschema.Schema {
	return jsonschema.MustCompileString("mem:///gasctl.json", string(schema.ForEditors()))
})

// asAnEditor checks a file as an editor does, which knows YAML and the schema, and nothing of gasctl.
func asAnEditor(text string) error {
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document any
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := editorSchema().Validate(asJSON(document)); err != nil {
			return err
		}
	}
}

func asJSON(v any) any {
	switch v := v.(type) {
	case map[any]any:
		object := map[string]any{}
		for key, each := range v {
			object[fmt.Sprint(key)] = each
		}
		return asJSON(object)
	case map[string]any:
		for key, each := range v {
			v[key] = asJSON(each)
		}
	case []any:
		for i, each := range v {
			v[i] = asJSON(each)
		}
	case time.Time:
		return v.Format(time.DateOnly)
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return fmt.Sprint(v)
		}
	}
	return v
}

var versionSetting = regexp.MustCompile(`(?m)^gasctl:`)

// isWellFormed reports whether gasctl finds nothing wrong with the shape of a file, whose names may
// be declared elsewhere.
func isWellFormed(t *testing.T, text string) bool {
	if !versionSetting.MatchString(text) {
		text = "gasctl: 1\n---\n" + text
	}
	root := t.TempDir()
	writeSource(t, filepath.Join(root, loader.SettingsFile), text)
	_, found := project.Read(root).Check(nil)
	shapes := []diag.Code{diag.Syntax, diag.Limit, diag.UnknownField, diag.WrongType, diag.OutOfRange, diag.Ambiguous, diag.Duplicate, diag.Version}
	return !slices.ContainsFunc(found, func(d diag.Diagnostic) bool { return slices.Contains(shapes, d.Code) })
}

func TestTheEditorsSchemaTakesWhatGasctlTakes(t *testing.T) {
	check := func(t *testing.T, text string) {
		if err := asAnEditor(text); err != nil && isWellFormed(t, text) {
			t.Errorf("%v\n%s", err, text)
		}
	}
	forEachPage(t, func(t *testing.T, path string) {
		for _, block := range fencedBlock.FindAllStringSubmatch(readFile(t, path), -1) {
			if strings.HasPrefix(block[1], "yaml") {
				check(t, block[2])
			}
		}
	})
	forEachFile(t, "testdata/cases/*.txtar", func(t *testing.T, path string) {
		for _, file := range txtar.Parse([]byte(readFile(t, path))).Files {
			if strings.HasSuffix(file.Name, ".yaml") || strings.HasSuffix(file.Name, ".yml") {
				check(t, string(file.Data))
			}
		}
	})
}

var fieldKey = regexp.MustCompile(`\b[a-z_]+: `)

// Each lower-case key of the examples is misspelt in turn, once for each word.
func TestTheEditorsSchemaTakesTheExamplesButNoMisspeltField(t *testing.T) {
	tried, refused := map[string]bool{}, 0
	err := fs.WalkDir(examples.Files, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".yaml" {
			return err
		}
		data, err := examples.Files.ReadFile(path)
		text := string(data)
		if err := asAnEditor(text); err != nil {
			t.Errorf("%s: %v", path, err)
		}
		for _, at := range fieldKey.FindAllStringIndex(text, -1) {
			key := text[at[0]:at[1]]
			if tried[key] {
				continue
			}
			tried[key] = true
			misspelt := text[:at[0]] + "q" + text[at[0]:]
			if asAnEditor(misspelt) != nil {
				refused++
			} else if !isWellFormed(t, misspelt) && !strings.Contains(text, "tables:") { // a table's rows are its own
				t.Errorf("%s: the schema takes q%s", path, key)
			}
		}
		return err
	})
	if err != nil || refused < 40 {
		t.Errorf("%d were refused: %v", refused, err)
	}
}

func TestTheEditorsSchemaAgreesWithGasctl(t *testing.T) {
	for text, fine := range map[string]bool{
		"":         true,
		"effects:": true,
		"Damage Types: {pure: {IgnoresAbsorb: 是}}":                                      true,
		"effects: {A: {Tick On Apply: Yes, modifiers: {attribute: 7, op: ADD-FINAL}}}":  true,
		"effects: {A: {duration: infinite, then: B, grants: 'X, Y', stacking: null}}":   true,
		"effects: {A: {allow: 'never-ticks, implausible', params: {amount: null}}}":     true,
		"effects: {A: &a {duration: 1}, B: {<<: *a, period: 1}}":                        true,
		"effects: {A: {disabled: true, nonsense: [1]}}":                                 true,
		"effects: {A: {damage: {attribute: X, coefficient: {curve: C}}, title: false}}": true,
		"curves: {C: {keys: {0: 15%, 0.5: {value: 1, in_weight: 50%}}}}":                true,
		"tags: [A.B, {C: {title: Sea}}, [D]]":                                           true,
		"items: {A: {size: 2x3}, B: {size: {width: 2}}, C: }":                           true,
		"loot: {L: {always: Bone, entries: [{item: A, rarity: Rare, count: 1..3}]}}":    true,
		"tables: {T: {key: id, columns: {id: INT}, rows: [{id: 1}]}}":                   true,
		"warnings: {Never Ticks: off}":                                                  true,

		"efects: {}":                 false,
		"effects: [A]":               false,
		"effects: {A: {duraton: 1}}": false,
		"effects: {A: {disabled: false, duraton: 1}}":                     false,
		"effects: {A: {Stacking: {limt: 1}}}":                             false,
		"effects: {A: {stacking: {limit: 0}}}":                            false,
		"effects: {A: {stacking: {limit: 1.5}}}":                          false,
		"effects: {A: {stacking: {limit: many}}}":                         false,
		"effects: {A: {tick_on_apply: perhaps}}":                          false,
		"effects: {A: {modifiers: [{op: multiply}]}}":                     false,
		"effects: {A: {triggers: [B]}}":                                   false,
		"effects: {A: {damage: {curve: C, coefficient: {curves: C}}}}":    false,
		"effects: {A: {damage: [1, 2]}}":                                  false,
		"tables: {T: {key: id, columns: {id: {type: int, lists: true}}}}": false,
		"warnings: {never-tick: off}":                                     false,
	} {
		if err := asAnEditor(text); (err == nil) != fine || isWellFormed(t, text) != fine {
			t.Errorf("%s\nthe schema says %v, and gasctl %v", text, err, isWellFormed(t, text))
		}
	}
}

func TestSchemaWritesOnlyJSONAndSparesSources(t *testing.T) {
	root := t.TempDir()
	writeSource(t, filepath.Join(root, "game", "gasctl.yaml"), "gasctl: 1")
	call(t, root, "schema", "-C", "game", "-o", ".vscode/s.json")
	if want := string(schema.ForEditors()); call(t, root, "schema").stdout != want || readFile(t, filepath.Join(root, "game/.vscode/s.json")) != want {
		t.Error("the schema was not written")
	}
	for _, line := range []string{"schema --format csv", "schema --table x", "schema -o game/gasctl.yaml", "schema units"} {
		if done := call(t, root, split(t, line)...); done.status != exitCall || done.stdout != "" {
			t.Errorf("%s: %v", line, done)
		}
	}
}
