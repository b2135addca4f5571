package project

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"gasctl/internal/files/watch"
	"gasctl/model"
	"gasctl/schema"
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

func TestWatchingSeesASaveThatKeepsTheSizeAndTheTime(t *testing.T) {
	root := t.TempDir()
	path, then := filepath.Join(root, "data", "units.csv"), time.Now().Add(-time.Hour)
	if err := errors.Join(os.CopyFS(root, fstest.MapFS{"gasctl.yaml": {Data: []byte("gasctl: 1")}, "data/units.csv": {Data: []byte("name\nDruid\n")}}),
		os.Chtimes(path, then, then)); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	seen := errors.New("the save was seen")
	err := Watch(ctx, root, func(folder *Folder) error {
		if folder.Values().Asset(schema.Units, "Rogue") != nil {
			return seen
		}
		return errors.Join(os.WriteFile(path, []byte("name\nRogue\n"), 0o666), os.Chtimes(path, then, then))
	})
	if !errors.Is(err, seen) {
		t.Error(err)
	}
}

// A countingDisk records the files that are opened.
type countingDisk struct {
	watchedDisk
	names *sync.Map
}

func (d countingDisk) Open(name string) (fs.File, error) {
	d.names.Store(name, true)
	return d.watchedDisk.Open(name)
}

func TestWatchingOpensOnlyTheFilesThatHaveChanged(t *testing.T) {
	root := t.TempDir()
	watcher, err := watch.New(root, func(string) bool { return true })
	if err != nil {
		t.Fatal(err)
	}
	defer watcher.Close()
	if err := os.CopyFS(root, fstest.MapFS{
		"gasctl.yaml": {Data: []byte("gasctl: 1")}, "data/a.yaml": {Data: []byte("units: {A: {}}")}, "data/b.yaml": {Data: []byte("units: {B: {}}")},
		"data/items.csv": {Data: []byte("name\nAxe\n")}, "data/units.csv": {Data: []byte("name\nMage\n")},
	}); err != nil {
		t.Fatal(err)
	}
	files := countingDisk{watchedDisk{disk(root), watcher, new(sync.Map)}, new(sync.Map)}
	folder := read(root, files)

	// One change is known from an event, and the other from the file's size.
	files.forget([]string{filepath.Join(root, "data", "a.yaml")})
	if err := os.WriteFile(filepath.Join(root, "data", "units.csv"), []byte("name\nRogue\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	files.names.Clear()
	values := folder.ReadAgain(files).Values()
	var opened []string
	for name := range files.names.Range {
		opened = append(opened, name.(string))
	}
	if slices.Sort(opened); !slices.Equal(opened, []string{"data/a.yaml", "data/units.csv"}) {
		t.Errorf("opened %q", opened)
	}
	if len(values.Assets[schema.Units]) != 3 || values.Asset(schema.Units, "Rogue") == nil || values.Asset(schema.Items, "Axe") == nil {
		t.Errorf("got %v", values.Assets)
	}
}
