package main

import (
	"context"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"gasctl/internal/project/starter"
)

// contentsOf returns all that is under a folder, by path.
func contentsOf(t *testing.T, root string) map[string]string {
	contents := map[string]string{}
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if contents[path] = ""; err == nil && entry.Type().IsRegular() {
			contents[path] = readFile(t, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return contents
}

func TestANewProjectPasses(t *testing.T) {
	for _, template := range starter.Templates() {
		t.Run(template, func(t *testing.T) {
			t.Parallel()
			root := t.TempDir()
			if done := call(t, root, "init", "games/我的 游戏", "--template", template); done.status != exitFine {
				t.Fatal(done)
			}
			root = filepath.Join(root, "games", "我的 游戏")
			for _, line := range []string{"validate --strict", "test --strict", "build"} {
				if done := call(t, root, split(t, line)...); done.status != exitFine {
					t.Errorf("%s: %v", line, done)
				}
			}
			for _, name := range []string{"build/我的-游戏.gasb", ".gitignore", ".github/workflows/gasctl.yml"} {
				readFile(t, filepath.Join(root, name))
			}
			if template != "squad" { // its sheets have a row of notes under the header
				checkWorkbookGuides(t, filepath.Join(root, "data", "tables.xlsx"))
			}
			var settings map[string]map[string][]string
			if err := json.Unmarshal([]byte(readFile(t, filepath.Join(root, ".vscode/settings.json"))), &settings); err != nil || len(settings["yaml.schemas"]) != 1 {
				t.Fatal(settings, err)
			}
			for path := range settings["yaml.schemas"] {
				if readFile(t, filepath.Join(root, path)) != call(t, root, "schema").stdout {
					t.Errorf("%s is not the schema", path)
				}
			}
		})
	}
}

func checkWorkbookGuides(t *testing.T, path string) {
	book, err := excelize.OpenFile(path)
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	lists := 0
	for _, sheet := range book.GetSheetList() {
		if notes, _ := book.GetComments(sheet); len(notes) == 0 && !strings.HasPrefix(sheet, "#") {
			t.Errorf("the headers of %s have no notes", sheet)
		}
		validations, _ := book.GetDataValidations(sheet)
		lists += len(validations)
	}
	if lists == 0 {
		t.Error("the workbook has no drop-down list")
	}
}

func TestANewProjectIsNamedAfterItsFolder(t *testing.T) {
	for folder, name := range map[string]string{
		"My Game (2)": "My-Game-2", "null": "null", "010": "010", "- v1.2 #$1": "v1-2-1", "!!!": "game", "snake_case": "snake_case",
	} {
		root := filepath.Join(t.TempDir(), folder)
		if err := os.Mkdir(root, 0o777); err != nil {
			t.Fatal(err)
		}
		call(t, root, "init")
		if done := call(t, root, "build"); !strings.Contains(done.stdout, "build/"+name+".gasb") {
			t.Errorf("%s: %v", folder, done)
		}
	}
}

func TestARefusedInitChangesNothing(t *testing.T) {
	for _, test := range []struct{ there, line, says string }{
		{"gasctl.yaml", "init", "is already a project"},
		{"data/rules.yaml", "init", "already has source files, such as data/rules.yaml"},
		{"data/old/units.csv", "init", "already has source files"},
		{"arena", "init arena", "is a file"},
		{"arena", "init arena/inner", "a file has that name"},
		{"data/heroes", "init", "a file has that name"}, // met when most is written
		{"notes.txt", "init arena --template mboa", `did you mean "moba"?`},
		{"notes.txt", "init -o gasctl.yaml --format text", "does not take -o"},
	} {
		root := t.TempDir()
		writeSource(t, filepath.Join(root, test.there), "mine")
		before := contentsOf(t, root)
		if done := call(t, root, split(t, test.line)...); done.status != exitCall || !strings.Contains(done.stderr, test.says) {
			t.Errorf("%s beside %s: %v", test.line, test.there, done)
		}
		if !maps.Equal(before, contentsOf(t, root)) {
			t.Errorf("%s beside %s changed the folder", test.line, test.there)
		}
	}
}

func TestAnInterruptedInitLeavesNothing(t *testing.T) {
	root := t.TempDir()
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	out := stream{Writer: new(strings.Builder)}
	if status := run(ctx, root, []string{"init", "a/b"}, out, out); status != exitInterrupted || len(contentsOf(t, root)) != 1 {
		t.Errorf("status %d, files %v", status, contentsOf(t, root))
	}
}

func TestInitKeepsWhatIsThereAndFinishesAKilledRun(t *testing.T) {
	root := t.TempDir()
	writeSource(t, filepath.Join(root, ".gitignore"), "mine")
	writeSource(t, filepath.Join(root, "data", "notes.txt"), "mine")
	done := call(t, root, "init", "--format", "csv")
	if !strings.Contains(done.stdout, ".gitignore,kept as it was") || readFile(t, filepath.Join(root, ".gitignore")) != "mine" {
		t.Fatal(done)
	}
	whole := contentsOf(t, root)
	for _, name := range []string{"gasctl.yaml", "data/tables.xlsx"} {
		if err := os.Remove(filepath.Join(root, name)); err != nil {
			t.Fatal(err)
		}
	}
	if done := call(t, root, "init"); done.status != exitFine || !maps.Equal(whole, contentsOf(t, root)) {
		t.Error(done)
	}
}

func TestInitKeepsOutOfAnotherProjectsSources(t *testing.T) {
	root := t.TempDir()
	writeSource(t, filepath.Join(root, "gasctl.yaml"), "gasctl: 1\nexclude: [data/old]")
	for folder, want := range map[string]int{"data": exitCall, "data/new/game": exitCall, "data/old": exitFine, "tools": exitFine} {
		if done := call(t, root, "init", folder); done.status != want || want == exitCall && !strings.Contains(done.stderr, "among the sources") {
			t.Errorf("%s: %v", folder, done)
		}
	}
	if done := call(t, root, "validate"); done.status != exitFine {
		t.Error(done)
	}
}

func TestInitSendsTheUserToWorkbooksThatExist(t *testing.T) {
	for template, workbook := range map[string]string{"moba": "data/tables.xlsx", "squad": "data/角色.xlsx"} {
		_, next, _ := strings.Cut(call(t, t.TempDir(), "init", "--template", template).stdout, "purpose")
		if !strings.Contains(next, workbook) || template == "squad" && strings.Contains(next, "tables.xlsx") {
			t.Errorf("%s: the next steps are %s", template, next)
		}
	}
}
