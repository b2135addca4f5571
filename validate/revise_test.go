package validate_test

import (
	"bytes"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"gasctl/bundle"
	"gasctl/diag"
	"gasctl/internal/testkit/seeded"
	"gasctl/internal/testkit/testedit"
	"gasctl/loader"
	"gasctl/model"
	"gasctl/validate"
)

// A leaf is a value in one of a project's YAML files.
type leaf struct {
	file       string
	root, node *yaml.Node
	path       string
}

// An editable is a valid project, with the leaves that a what-if or an editor can change.
type editable struct {
	files  fstest.MapFS
	values *loader.Project
	result *validate.Result
	leaves []leaf
}

func openEditable(t *testing.T, folder string) *editable {
	p := &editable{files: testedit.InFolder(t, folder).Files}
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		if root := new(yaml.Node); strings.HasSuffix(name, ".yaml") {
			if err := yaml.Unmarshal(p.files[name].Data, root); err != nil {
				t.Fatal(err)
			}
			p.collect(leaf{file: name, root: root, node: root.Content[0]}, nil)
		}
	}
	var report diag.List
	p.values = loader.Read(p.files, &report).Resolve(nil, &report)
	if p.result = validate.Project(p.values, &report); report.HasErrors() {
		t.Fatal(report.Sorted())
	}
	return p
}

// collect leaves out what has an anchor, since editing that changes its aliases too, and a table's
// rows, which a path names by key.
func (p *editable) collect(at leaf, path []string) {
	n := at.node
	if n.Anchor != "" || len(path) == 1 && (path[0] == "tables" || path[0] == "tags") {
		return
	}
	if at.path = loader.FormatPath(path...); n.Kind == yaml.ScalarNode && len(path) > 1 && strings.IndexAny(n.Value, "-0123456789") == 0 {
		p.leaves = append(p.leaves, at)
	}
	for i, child := range n.Content {
		if at.node = child; n.Kind == yaml.SequenceNode {
			p.collect(at, append(path, strconv.Itoa(i+1)))
		} else if i%2 == 1 {
			p.collect(at, append(path, n.Content[i-1].Value))
		}
	}
}

func (p *editable) edited(t rapid.TB, at leaf, text string) fstest.MapFS {
	was := *at.node
	*at.node = yaml.Node{Kind: yaml.ScalarNode, Value: text}
	data, err := yaml.Marshal(at.root)
	if *at.node = was; err != nil {
		t.Fatal(err)
	}
	files := maps.Clone(p.files)
	files[at.file] = &fstest.MapFile{Data: data}
	return files
}

func TestAWhatIfGivesWhatEditingTheFileGives(t *testing.T) {
	projects := []*editable{openEditable(t, "../examples/moba"), openEditable(t, "../examples/arpg"), openEditable(t, "testdata/revised")}
	seeded.Check(t, func(t *rapid.T) {
		p := projects[rapid.IntRange(0, len(projects)-1).Draw(t, "project")]
		at := p.leaves[rapid.Uint64().Draw(t, "leaf")*0x9e3779b97f4a7c15>>32%uint64(len(p.leaves))] // evenly, where rapid favours the ends
		text := rapid.SampledFrom([]string{"0", "2", "-1", "0.5", "150%", "40", "1e308", "1 / 0", "rank"}).Draw(t, "value")
		p.compare(t, at, text)
	})
}

// The small project is one in which some number sets off each of the rules that find errors.
func TestEveryNumberOfASmallProject(t *testing.T) {
	p := openEditable(t, "testdata/revised")
	for _, at := range p.leaves {
		for _, text := range []string{"0", "2", "-1"} {
			p.compare(t, at, text)
		}
	}
}

func TestARevisionRunsEveryRuleThatFindsErrors(t *testing.T) {
	p := openEditable(t, "testdata/revised")
	for path, code := range map[string]diag.Code{
		"effects.Train.duration": diag.Cycle, "effects.Drain.add.Health": diag.Ambiguous, "magnitudes.Least": diag.Check, "curves.Gap.keys.1": diag.NotFinite,
	} {
		override := loader.Override{Flag: "--set", Path: path, Value: "2"}
		if _, found := checkFiles(p.files, override); found.Count(diag.Error) != 1 || found[0].Code != code {
			t.Errorf("%s: got %v, want one %s", path, found, code)
		}
		var report diag.List
		if p.result.ReviseForErrors(p.values.With([]loader.Override{override}, &report), &report); !report.HasErrors() {
			t.Errorf("%s: the revision has missed the %s", path, code)
		}
	}
}

func (p *editable) compare(t rapid.TB, at leaf, text string) {
	override := loader.Override{Flag: "--set", Path: at.path, Value: text}
	want, wantFound := checkFiles(p.edited(t, at, text))
	got, found := checkFiles(p.files, override)
	if !slices.Equal(sentences(found), sentences(wantFound)) {
		t.Fatalf("%s=%s gives\n%v\nand editing gives\n%v", at.path, text, found, wantFound)
	}
	var report diag.List
	values := p.values.With([]loader.Override{override}, &report)
	if report.Sorted().Count(diag.Error) > 0 {
		return
	}
	revised := p.result.ReviseForErrors(values, &report)
	if faults := errorsOf(report.Sorted()); !slices.Equal(sentences(faults), sentences(errorsOf(found))) {
		t.Fatalf("%s=%s gives as a revision\n%v\nand editing gives\n%v", at.path, text, faults, wantFound)
	} else if len(faults) > 0 {
		return
	}
	gotBytes, _ := bundle.Encode(got.Game)
	if wantBytes, err := bundle.Encode(want.Game); err != nil || !bytes.Equal(gotBytes, wantBytes) {
		t.Fatalf("%s=%s gives another bundle than editing does (%v)", at.path, text, err)
	}
	if !sameResult(revised, want) {
		t.Fatalf("%s=%s gives another game as a revision", at.path, text)
	}
}

func errorsOf(found diag.Diagnostics) diag.Diagnostics {
	return slices.DeleteFunc(slices.Clone(found), func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
}

// sentences are diagnostics without their places, which differ between a file and a flag.
func sentences(found diag.Diagnostics) (all []string) {
	for _, d := range found {
		all = append(all, string(d.Code)+": "+d.Message)
	}
	slices.Sort(all)
	return all
}

// sameResult compares formulas and not their ids, which a revision gives out anew.
func sameResult(first, second *validate.Result) bool {
	a, b := first.Game, second.Game
	var same func(x, y reflect.Value) bool
	same = func(x, y reflect.Value) bool {
		switch {
		case x.Type() == reflect.TypeOf(a.Formulas):
		case x.Type() == reflect.TypeOf(a.Tables):
			return reflect.DeepEqual(x.Interface(), y.Interface())
		case x.Type() == reflect.TypeFor[model.FormulaID]() && x.Int() != model.None && y.Int() != model.None:
			return reflect.DeepEqual(a.Formulas[x.Int()], b.Formulas[y.Int()])
		case x.Kind() == reflect.Slice:
			for i := range max(x.Len(), y.Len()) {
				if x.Len() != y.Len() || !same(x.Index(i), y.Index(i)) {
					return false
				}
			}
		case x.Kind() == reflect.Struct:
			for i := range x.NumField() {
				if !same(x.Field(i), y.Field(i)) {
					return false
				}
			}
		default:
			return x.Equal(y)
		}
		return true
	}
	return same(reflect.ValueOf(*a), reflect.ValueOf(*b)) && reflect.DeepEqual(first.Scenarios, second.Scenarios) && len(first.Targets) == len(second.Targets)
}
