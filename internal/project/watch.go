package project

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"gasctl/diag"
	"gasctl/internal/files/watch"
	"gasctl/loader"
)

// Watch reads a project, and again whenever a source is saved or a file that a table names comes or
// goes, until the context ends or use fails. It reads only the files that have changed. If use
// checks each Folder, that looks only at what depends on them.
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
	files := watchedDisk{disk(root), watcher, new(sync.Map)}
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
		changed, err := watcher.Wait(ctx)
		if err != nil {
			return err
		}
		files.forget(changed)
	}
}

// A watchedDisk follows each folder just before it is looked into. So no save slips between the two,
// and the thousands of an engine's folders that may lie in the root are left alone.
type watchedDisk struct {
	disk
	watcher *watch.Watcher
	opened  *sync.Map // the fs.FileInfo of each file when it was last opened, by name, until an event may concern it
}

func (d watchedDisk) Open(name string) (fs.File, error) {
	if info, err := os.Lstat(d.path(name)); err == nil && info.Mode().IsRegular() { // the events of a link's target have another name
		d.opened.Store(name, info)
	}
	return d.disk.Open(name)
}

// Unchanged tells the loader that it need not read a file again. Neither test is enough alone: a network
// drive may send no events, and a tool may keep a file's size and time.
func (d watchedDisk) Unchanged(name string) bool {
	stored, _ := d.opened.Load(name)
	before, wasOpened := stored.(fs.FileInfo)
	now, err := d.Stat(name)
	return wasOpened && err == nil && os.SameFile(before, now) && before.Size() == now.Size() && before.ModTime().Equal(now.ModTime())
}

// forget takes the result of Watcher.Wait. An event may come through a link to a folder, so only the last part of its
// path counts. That may be the name of a folder that has been replaced.
func (d watchedDisk) forget(changed []string) {
	names := map[string]bool{}
	for _, path := range changed {
		names[strings.ToLower(filepath.Base(path))] = true
	}
	for name := range d.opened.Range {
		if changed == nil || slices.ContainsFunc(strings.Split(strings.ToLower(name.(string)), "/"), func(part string) bool { return names[part] }) {
			d.opened.Delete(name)
		}
	}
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
