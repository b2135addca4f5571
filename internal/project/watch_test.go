package project

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"gasctl/model"
)

func TestWatchingFollowsASourceWithAnEndingOfItsOwn(t *testing.T) {
	root := t.TempDir()
	if err := os.CopyFS(root, fstest.MapFS{
		"gasctl.yaml":     {Data: []byte("gasctl: 1\nsheets: [{file: data/heroes.txt, as: units}]")},
		"data/heroes.txt": {Data: []byte("name\nMage\n")},
	}); err != nil {
		t.Fatal(err)
	}
	untilRogueIsSeen(t, root, "data/heroes.txt")
}

// untilRogueIsSeen watches a project, and saves a sheet with that unit once it has been read.
func untilRogueIsSeen(t *testing.T, root, file string) {
	path := filepath.Join(root, file)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	seen := errors.New("the save was seen")
	err := Watch(ctx, root, func(folder *Folder) error {
		if p, _ := folder.Check(nil); p != nil && model.Find[model.UnitID](p.Game.Units, "Rogue") != model.None {
			return seen
		}
		return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte("name\nRogue\n"), 0o666))
	})
	if !errors.Is(err, seen) {
		t.Error(err)
	}
}

func TestWatchingFollowsAFolderThatHasNoSourceYet(t *testing.T) {
	for _, there := range []string{"design/numbers/units/notes.md", "design/notes.md"} {
		root := t.TempDir()
		if err := os.CopyFS(root, fstest.MapFS{"gasctl.yaml": {Data: []byte("gasctl: 1\nsources: ['design/numbers/**']")}, there: {}}); err != nil {
			t.Fatal(err)
		}
		untilRogueIsSeen(t, root, "design/numbers/units/units.csv")
	}
}

func TestWatchingFollowsLinks(t *testing.T) {
	for link, target := range map[string]string{"shared": "", "units.csv": "units.csv"} {
		root, shared := t.TempDir(), t.TempDir()
		if err := errors.Join(os.CopyFS(root, fstest.MapFS{"gasctl.yaml": {Data: []byte("gasctl: 1")}, "data/notes.md": {}}),
			os.WriteFile(filepath.Join(shared, "units.csv"), []byte("name\nMage\n"), 0o666)); err != nil {
			t.Fatal(err)
		}
		if os.Symlink(filepath.Join(shared, target), filepath.Join(root, "data", link)) != nil {
			t.Skip("links cannot be made here")
		}
		inside, _ := filepath.Rel(root, shared)
		untilRogueIsSeen(t, root, inside+"/units.csv")
	}
}

func TestWatchingSeesAFileThatATableNames(t *testing.T) {
	for _, file := range []string{"axe.png", "weapons/axe.png"} {
		top := t.TempDir()
		table := "gasctl: 1\ntables: {T: {key: id, columns: {id: int, icon: {type: path, root: ../Assets}}, rows: [{id: 1, icon: " + file + "}]}}"
		if err := os.CopyFS(top, fstest.MapFS{"game/gasctl.yaml": {Data: []byte(table)}, "Assets/bow.png": {}}); err != nil {
			t.Fatal(err)
		}
		path := filepath.Join(top, "Assets", file)
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		seen := errors.New("the file was seen")
		err := Watch(ctx, filepath.Join(top, "game"), func(folder *Folder) error {
			if p, _ := folder.Check(nil); p != nil {
				return seen
			}
			return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, nil, 0o666))
		})
		if cancel(); !errors.Is(err, seen) {
			t.Error(file, err)
		}
	}
}
