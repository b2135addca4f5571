package examples_test

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"gasctl/bundle"
	"gasctl/examples"
	"gasctl/internal/project"
	"gasctl/internal/testkit/testneed"
)

func unpack(t *testing.T, name string) string {
	folder := t.TempDir()
	files, err := fs.Sub(examples.Files, name)
	if err == nil {
		err = os.CopyFS(folder, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

// build returns the bundle of a project that has neither errors nor warnings.
func build(t *testing.T, folder string) []byte {
	p, found := project.Read(folder).Check(nil)
	if len(found) > 0 {
		t.Fatal(found)
	}
	data, err := bundle.Encode(p.Game)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestTheSameGameInYAMLGivesTheSameBundle(t *testing.T) {
	folder := unpack(t, "moba")
	want := build(t, folder)
	twin, err := os.ReadFile("testdata/moba_tables.yaml")
	if err != nil {
		t.Fatal(err)
	}
	if err := os.Remove(filepath.Join(folder, "data", "tables.xlsx")); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, "data", "twin.yaml"), twin, 0o666); err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(build(t, folder), want) {
		t.Error("the bundles differ")
	}
}

func TestWorkbooksSavedByLibreOfficeGiveTheSameBundle(t *testing.T) {
	soffice, profile := testneed.Program(t, "soffice"), t.TempDir()
	games, _ := examples.Files.ReadDir(".")
	for _, game := range games {
		folder, saved := unpack(t, game.Name()), t.TempDir()
		want := build(t, folder)
		books, _ := filepath.Glob(filepath.Join(folder, "data", "*.xlsx"))
		if len(books) == 0 {
			t.Fatalf("%s has no workbook", game.Name())
		}
		args := []string{"-env:UserInstallation=file://" + filepath.ToSlash(profile), "--headless", "--convert-to", "xlsx", "--outdir", saved}
		if output, err := exec.Command(soffice, append(args, books...)...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
		for _, book := range books {
			if err := os.Rename(filepath.Join(saved, filepath.Base(book)), book); err != nil {
				t.Fatal(err)
			}
		}
		if !bytes.Equal(build(t, folder), want) {
			t.Errorf("%s: the bundles differ", game.Name())
		}
	}
}
