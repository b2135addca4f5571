package loader

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"gasctl/diag"
	"gasctl/internal/testkit/testbook"
	"gasctl/loader/value"
	"gasctl/schema"
)

const declaredTables = `tables:
  Shop: {key: id, columns: {id: int, price: {type: int, default: 3}, zone: {type: ref, to: Zones}}}
  Zones: {key: id, columns: {id: int, size: Size}}
  Icons: {key: id, columns: {id: int, file: {type: path, root: art}}}
  Old: {disabled: true, key: id, columns: {id: int, effect: {type: ref, to: effects}}}
`

// versions has some contents for each file, of which the first has no fault. "" is a file that is not there.
var versions = map[string][]string{
	SettingsFile: {"gasctl: 1", "gasctl: 1\nsheets: [{file: data/a.xlsx, sheet: Zones, columns: {gone: size}}]"},
	"data/tables.yaml": {
		declaredTables, "\n\n" + declaredTables,
		strings.Replace(declaredTables, "default: 3", "default: 4", 1),
		strings.Replace(declaredTables, "{id: int, size", "{id: string, size", 1),
		strings.Replace(declaredTables, "{key: id, columns: {id: int, size", "{columns: {id: int, size", 1),
		strings.Replace(declaredTables, "disabled: true, ", "", 1),
	},
	"data/types.yaml": {"types: {Size: {type: int}}", "\ntypes: {Size: {type: int}}", "types: {Size: {type: int, max: 5}}"},
	"data/rules.yaml": {
		"attributes: {Attack: {}}\nunits: {Base: {template: true, title: A}}", "attributes: {Armor: {}}\nunits: {Base: {template: true, title: B}}",
		"attributes: {Attack: {}}\nunits: {Base: {template: true}, mage: {}}", "attributes: [",
	},
	"data/attributes.csv": {"name\nSpeed", "name\nHaste", ""},
	"data/a.xlsx": {
		"[units]\nname|extends|Attack|Speed\nMage|Base|5|1\n[Zones]\nid|size\n1|9\n[Old]\nid|effect\n1|Burn",
		"[units]\nname|extends|Attack|Speed\nMage|Base|x|1\n[Zones]\nid|size\n1|2\n[Shop]\nid|price|zone\n7||1",
		"damaged",
	},
	"data/b.xlsx":    {"[Shop]\nid|price|zone\n1||1\n[Icons]\nid|file\n1|a.png", "[Shop]\nid|price|zone\n7|2|x\n[Notes]\na", ""},
	"data/Zones.csv": {"id,size\n2,1", "id,size\n1,1"},
	"art/a.png":      {"a", ""},
	"art/b.png":      {"b"},
}

func writeVersion(t *testing.T, files fstest.MapFS, name string, version int) {
	text := versions[name][version]
	data := []byte(text)
	if strings.HasPrefix(text, "[") {
		var err error
		if data, err = testbook.FromText(text); err != nil {
			t.Fatal(err)
		}
	}
	if files[name] = (&fstest.MapFile{Data: data}); text == "" {
		delete(files, name)
	}
}

func firstVersions(t *testing.T) fstest.MapFS {
	files := fstest.MapFS{}
	for name := range versions {
		writeVersion(t, files, name, 0)
	}
	return files
}

// describeAll lists all that has been read, with its positions.
func describeAll(s *Sources, report *diag.List) string {
	var text strings.Builder
	describe := func(n *value.Node) { fmt.Fprintln(&text, n.Pos, n.Kind, n.Text, n.Keys()) }
	p := s.Resolve(nil, report)
	for _, kind := range schema.Kinds {
		fmt.Fprintln(&text, kind, p.Incomplete[kind])
		for _, asset := range slices.Concat(p.Assets[kind], p.Inactive[kind]) {
			fmt.Fprintln(&text, asset.Name, asset.Pos, asset.Faulty)
			asset.Value.Walk(describe)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.Tables)) {
		table := p.Tables[name]
		fmt.Fprintln(&text, name, table.Faulty, table.Incomplete)
		for _, c := range table.Columns {
			for row := range table.Len() {
				fmt.Fprintln(&text, c.Pos, c.Data.Value(row), table.Pos(c, row))
			}
		}
	}
	for _, table := range p.DisabledTables() {
		fmt.Fprintln(&text, table.Name, table.Mentions)
	}
	return text.String() + report.Sorted().Error()
}

func TestReadAgainEqualsAFreshRead(t *testing.T) {
	random, names := rand.New(rand.NewPCG(1, 2)), slices.Sorted(maps.Keys(versions))
	files := firstVersions(t)
	sources := Read(files, new(diag.List))
	for step := range 600 {
		name := names[random.IntN(len(names))]
		writeVersion(t, files, name, random.IntN(len(versions[name]))*random.IntN(2))
		var again, fresh diag.List
		sources = sources.ReadAgain(files, &again)
		if got, want := describeAll(sources, &again), describeAll(Read(files, &fresh), &fresh); got != want {
			t.Fatalf("step %d, in %s: got\n%s\nwant\n%s", step, name, got, want)
		}
	}
}

func TestReadAgainSharesWhatIsUnchanged(t *testing.T) {
	for _, c := range []struct {
		file    string
		version int
		want    string
	}{
		{"art/b.png", 0, "Mage Attack Shop Zones rows-of-Shop rows-of-Icons"},
		{"data/Zones.csv", 1, "Mage Attack Shop rows-of-Shop rows-of-Icons"},
		{"data/b.xlsx", 1, "Mage Attack Zones"},
		{"data/tables.yaml", 1, "Mage Attack rows-of-Shop rows-of-Icons"},
		{"data/rules.yaml", 2, "Shop Zones rows-of-Shop rows-of-Icons"},
	} {
		var report diag.List
		files := firstVersions(t)
		sources := Read(files, &report)
		if found := report.Sorted(); len(found) > 0 {
			t.Fatal(found)
		}
		writeVersion(t, files, c.file, c.version)
		before, after := sources.project(), sources.ReadAgain(files, &report).project()
		var shared []string
		note := func(name string, isShared bool) {
			if isShared {
				shared = append(shared, name)
			}
		}
		note("Mage", before.Asset(schema.Units, "Mage") == after.Asset(schema.Units, "Mage"))
		note("Attack", before.Asset(schema.Attributes, "Attack") == after.Asset(schema.Attributes, "Attack"))
		for _, name := range []string{"Shop", "Zones"} {
			note(name, before.Tables[name] == after.Tables[name])
		}
		for _, name := range []string{"Shop", "Icons"} {
			note("rows-of-"+name, before.Tables[name].Columns[0].Data == after.Tables[name].Columns[0].Data)
		}
		if got := strings.Join(shared, " "); got != c.want {
			t.Errorf("after a change to %s, it shares %q; want %q", c.file, got, c.want)
		}
	}
}
