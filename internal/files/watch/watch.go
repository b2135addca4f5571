// Package watch waits until files have been saved.
//
// A save is rarely one write. Excel keeps a lock file beside a workbook, writes a temporary file,
// renames the workbook away, renames the temporary file into its place and removes the old one.
// So the package watches folders rather than files, and debounces their events: a save counts as
// finished after a short time with no events.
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
	debounce         = 150 * time.Millisecond // how long to wait after the last event
	yamlDebounce     = 40 * time.Millisecond  // the same if only YAML has changed, which an editor saves in one step
	missingFileDelay = time.Second            // how much longer to wait if a file is missing, as it is while Excel saves
)

// A Watcher watches folders for changes to the files that its filter accepts.
type Watcher struct {
	events *fsnotify.Watcher
	filter func(path string) bool

	mutex   sync.Mutex
	folders map[string]bool // every folder passed to Follow, even a missing one, so that its creation or removal is noticed
	err     error           // the last failure to watch a folder
}

// New watches a folder, and any folder that is created in it later. Only changes to files that the
// filter accepts count.
func New(root string, filter func(path string) bool) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch %s: %w", root, err)
	}
	w := &Watcher{events: events, filter: filter, folders: map[string]bool{}}
	w.Follow(root)
	return w, nil
}

// Close stops watching.
func (w *Watcher) Close() error { return w.events.Close() }

// Follow watches a folder. If the folder does not exist, it watches the nearest ancestor that does.
// It is safe for concurrent use. Wait returns any error that it meets.
func (w *Watcher) Follow(folder string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for ; ; folder = filepath.Dir(folder) {
		w.folders[folder] = true
		err := w.events.Add(folder)
		if errors.Is(err, fs.ErrNotExist) && folder != filepath.Dir(folder) {
			continue
		}
		// A folder that is unreadable, or is a file, is reported by the code that reads it.
		if err != nil && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.ENOTDIR) {
			w.err = fmt.Errorf("cannot watch %s: %w", folder, err)
		}
		return
	}
}

func (w *Watcher) lastError() error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.err
}

func (w *Watcher) isFollowed(folder string) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.folders[folder]
}

// followTree watches a folder and its subfolders, except hidden ones. It reports whether they contain
// a file that the filter accepts.
func (w *Watcher) followTree(folder string) (found bool) {
	// The trailing separator makes WalkDir follow the folder if it is a symbolic link.
	_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || entry.IsDir() && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.IsDir():
			w.Follow(filepath.Clean(path))
		default:
			found = found || w.filter(path)
		}
		return nil
	})
	return found
}

// Wait blocks until a watched file or folder has changed since the last call, and the events have stopped.
// It returns the paths that have changed, or nil if there were too many to keep track of.
func (w *Watcher) Wait(ctx context.Context) (changed []string, _ error) {
	var timer <-chan time.Time
	quiet, extended, overflowed := yamlDebounce, false, false
	for w.lastError() == nil {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case err := <-w.events.Errors:
			if !errors.Is(err, fsnotify.ErrEventOverflow) {
				return nil, fmt.Errorf("cannot keep watching for changes: %w", err)
			}
			quiet, overflowed, timer = debounce, true, time.After(debounce)
		case event := <-w.events.Events:
			if w.handle(event) {
				if extension := strings.ToLower(filepath.Ext(event.Name)); extension != ".yaml" && extension != ".yml" {
					quiet = debounce
				}
				changed, timer, extended = append(changed, event.Name), time.After(quiet), false
			}
		case <-timer:
			switch {
			case !extended && slices.ContainsFunc(changed, isMissing):
				timer, extended = time.After(missingFileDelay), true
			case !extended && slices.ContainsFunc(changed, isEmpty): // it has been truncated, and is about to be written
				timer, extended = time.After(debounce), true
			case overflowed:
				return nil, nil
			default:
				return changed, nil
			}
		}
	}
	return nil, w.lastError()
}

// handle reports whether an event counts as a change. If the event is a new folder, it watches that too.
func (w *Watcher) handle(event fsnotify.Event) bool {
	if event.Op == fsnotify.Chmod {
		return false
	}
	followed := w.isFollowed(event.Name)
	if info, err := os.Stat(event.Name); err == nil && info.IsDir() {
		return event.Has(fsnotify.Create) && (w.followTree(event.Name) || followed || w.filter(event.Name))
	}
	return followed || w.filter(event.Name)
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return err != nil
}

func isEmpty(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() == 0
}
