package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// mayImport is the layering of docs/architecture.md: what each folder may import, beside itself.
var mayImport = map[string][]string{
	"diag":     {},
	"table":    {},
	"examples": {},
	"schema":   {"diag"},
	"loader":   {"schema", "table", "diag"},
	"model":    {"table"},
	"sim":      {"model", "table"},
	"bundle":   {"model", "table"},
	"validate": {"diag", "table", "schema", "loader", "model", "sim/gas", "sim/inventory"},
	"internal": {"diag", "table", "schema", "loader", "model", "sim", "validate", "bundle", "examples"},
	"cmd":      {"diag", "table", "schema", "loader", "model", "sim", "validate", "bundle", "examples", "internal"},
}

// goList returns the words of each line that `go list` prints.
func goList(t *testing.T, args ...string) [][]string {
	list := exec.Command("go", append([]string{"list"}, args...)...)
	list.Dir = repository
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	var lines [][]string
	for line := range strings.Lines(string(out)) {
		lines = append(lines, strings.Fields(line))
	}
	return lines
}

func TestImportsFollowTheLayers(t *testing.T) {
	var yamlUsers []string
	for _, words := range goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...") {
		importer := strings.TrimPrefix(words[0], "gasctl/")
		folder, _, _ := strings.Cut(importer, "/")
		allowed, known := mayImport[folder]
		if !known {
			t.Errorf("%s is in no layer", importer)
		}
		for _, imported := range words[1:] {
			if imported == "gopkg.in/yaml.v3" && !strings.HasPrefix(importer, "internal/testkit/") {
				yamlUsers = append(yamlUsers, importer)
			}
			path, ours := strings.CutPrefix(imported, "gasctl/")
			under := func(folder string) bool { return strings.HasPrefix(path+"/", folder+"/") }
			if ours && !under(folder) && !slices.ContainsFunc(allowed, under) {
				t.Errorf("%s imports %s", importer, path)
			}
		}
	}
	if len(yamlUsers) != 1 {
		t.Errorf("the YAML library belongs in one package, and is in %v", yamlUsers)
	}
}

func TestAGameServerLinksNoTooling(t *testing.T) {
	allowed := []string{"gasctl", "github.com/google/flatbuffers", "github.com/cespare/xxhash/v2", "golang.org/x/text"}
	for _, module := range goList(t, "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}", "./bundle", "./sim/gas", "./sim/inventory") {
		if len(module) > 0 && !slices.Contains(allowed, module[0]) {
			t.Errorf("a server would link %s", module[0])
		}
	}
}

// TestPackagesStayApart lists what must not be imported even indirectly.
func TestPackagesStayApart(t *testing.T) {
	for importer, forbidden := range map[string][]string{
		"gasctl/sim/gas":                 {"gasctl/sim/fight", "gasctl/sim/exact", "gasctl/sim/sample"},
		"gasctl/sim/inventory":           {"gasctl/sim/fight", "gasctl/sim/exact", "gasctl/sim/sample"},
		"gasctl/internal/present/render": {"gasctl/internal/study", "gasctl/sim/sample"},
		"gasctl/internal/present/chart":  {"gasctl/internal/study", "gasctl/internal/results"},
		"gasctl/internal/results":        {"gasctl/internal/study", "gasctl/internal/present/render"},
	} {
		for _, words := range goList(t, "-deps", importer) {
			if slices.ContainsFunc(forbidden, func(path string) bool { return strings.HasPrefix(words[0]+"/", path+"/") }) {
				t.Errorf("%s depends on %s", importer, words[0])
			}
		}
	}
}

func TestOnlyTheRegistryAndOtherStudiesImportAStudy(t *testing.T) {
	const studies = "gasctl/internal/study/"
	for _, words := range goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...") {
		for _, imported := range words[1:] {
			if strings.HasPrefix(imported, studies) && imported != studies+"registry" && !strings.HasPrefix(words[0], studies) {
				t.Errorf("%s imports %s", words[0], imported)
			}
		}
	}
}
