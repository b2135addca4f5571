package project

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"gasctl/diag"
	"gasctl/internal/files/watch"
	"gasctl/loader"
)

// Watch reads a project, and again whenever a source is saved or a file that a table names comes or
// goes, until the context ends or use fails.
func Watch(ctx context.Context, root string, use func(*Folder) error) error {
	var folder *Folder
	var isNamed func(file string) bool
	watcher, err := watch.New(root, func(path string) bool {
		// The setting `sheets` can name files with any other ending.
		inside, _ := filepath.Rel(root, path)
		inside = filepath.ToSlash(inside)
		return loader.LooksLikeSource(path) || folder.sources.IsSource(inside) || isNamed(inside)
	})
	if err != nil {
		return err
	}
	defer watcher.Close()
	files := watchedDisk{disk(root), watcher}
	for folder = read(root, files); ; folder = folder.ReadAgain(files) {
		if slices.ContainsFunc(folder.found, func(d diag.Diagnostic) bool { return d.Code == diag.Unreadable }) {
			// On Windows, Excel and virus scanners keep others out of a file for a moment after it is saved.
			time.Sleep(300 * time.Millisecond)
			folder = folder.ReadAgain(files)
		}
		if err := use(folder); err != nil {
			return err
		}
		isNamed = folder.sources.NamedFiles()
		if err := watcher.Wait(ctx); err != nil {
			return err
		}
	}
}

// A watchedDisk follows each folder just before it is looked into. So no save slips between the two,
// and the thousands of an engine's folders that may lie in the root are left alone.
type watchedDisk struct {
	disk
	watcher *watch.Watcher
}

func (d watchedDisk) Stat(name string) (fs.FileInfo, error) {
	path := d.path(name)
	if name != "." {
		d.watcher.Follow(filepath.Dir(path))
	}
	if link, err := os.Lstat(path); err == nil && link.Mode()&fs.ModeSymlink != 0 {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			d.watcher.Follow(filepath.Dir(target))
		}
	}
	return d.disk.Stat(name)
}

func (d watchedDisk) ReadDir(name string) ([]fs.DirEntry, error) {
	d.watcher.Follow(d.path(name))
	return os.ReadDir(d.path(name))
}
