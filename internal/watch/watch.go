// Package watch waits until files have been saved.
//
// A save is rarely one write. Excel keeps a lock file beside a workbook, writes a temporary file,
// renames the workbook away, renames the temporary file into its place and removes the old one.
// So folders are watched rather than files, and a save is over once they have been quiet for a moment.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	quiet    = 150 * time.Millisecond // after the last change
	patience = time.Second            // for a file that has gone to come back
)

// A Watcher follows the files that matter in some folders.
type Watcher struct {
	events  *fsnotify.Watcher
	matters func(path string) bool

	mutex   sync.Mutex
	folders map[string]bool // all that were to be followed, to know one by when it comes or goes
	err     error           // of a folder that could not be
}

// New follows the files in a folder, and the folders that are made in it from now on.
func New(root string, matters func(path string) bool) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch %s: %w", root, err)
	}
	w := &Watcher{events: events, matters: matters, folders: map[string]bool{}}
	w.Follow(root)
	return w, nil
}

// Close stops following.
func (w *Watcher) Close() error { return w.events.Close() }

// Follow adds a folder or, until it is there, the nearest one above it. Goroutines may call it at
// once. If it fails, Wait says so.
func (w *Watcher) Follow(folder string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for ; ; folder = filepath.Dir(folder) {
		w.folders[folder] = true
		err := w.events.Add(folder)
		if errors.Is(err, fs.ErrNotExist) && folder != filepath.Dir(folder) {
			continue
		}
		// Whoever reads a folder that is shut, or is a file, will say what is wrong.
		if err != nil && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.ENOTDIR) {
			w.err = fmt.Errorf("cannot watch %s: %w", folder, err)
		}
		return
	}
}

func (w *Watcher) failure() error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.err
}

func (w *Watcher) knows(folder string) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.folders[folder]
}

// followNew adds a folder and all below it but the hidden ones, and reports whether it met a file that matters.
func (w *Watcher) followNew(folder string) (found bool) {
	// The separator makes the walk go through a folder that is a link.
	_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.IsDir():
			w.Follow(filepath.Clean(path))
		default:
			found = found || w.matters(path)
		}
		return nil
	})
	return found
}

// Wait returns when something that matters has changed since the last call, and the change is over.
func (w *Watcher) Wait(ctx context.Context) error {
	var over <-chan time.Time
	var changed []string
	waitedLong := false
	for w.failure() == nil {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case err := <-w.events.Errors:
			if !errors.Is(err, fsnotify.ErrEventOverflow) {
				return fmt.Errorf("cannot watch any longer: %w", err)
			}
			over = time.After(quiet)
		case event := <-w.events.Events:
			if w.take(event) {
				changed, over, waitedLong = append(changed, event.Name), time.After(quiet), false
			}
		case <-over:
			if waitedLong || !slices.ContainsFunc(changed, isGone) {
				return nil
			}
			over, waitedLong = time.After(patience), true
		}
	}
	return w.failure()
}

// take follows a new folder, and reports whether the event matters.
func (w *Watcher) take(event fsnotify.Event) bool {
	if event.Op == fsnotify.Chmod {
		return false
	}
	known := w.knows(event.Name)
	if info, err := os.Stat(event.Name); err == nil && info.IsDir() {
		return event.Has(fsnotify.Create) && (w.followNew(event.Name) || known || w.matters(event.Name))
	}
	return known || w.matters(event.Name)
}

func isGone(path string) bool {
	_, err := os.Stat(path)
	return err != nil
}
