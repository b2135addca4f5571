package watch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func start(t *testing.T) (*Watcher, string) {
	root := t.TempDir()
	save(t, filepath.Join(root, "units.xlsx"))
	watcher, err := New(root, func(path string) bool { return filepath.Base(path) == "units.xlsx" })
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = watcher.Close() })
	return watcher, root
}

func save(t *testing.T, path string) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte("saved"), 0o666)); err != nil {
		t.Error(err)
	}
}

func waitAtMost(t *testing.T, watcher *Watcher, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	defer cancel()
	_, err := watcher.Wait(ctx)
	return err
}

func TestOtherFilesAreNoChange(t *testing.T) {
	watcher, root := start(t)
	save(t, filepath.Join(root, "~$units.xlsx"))
	save(t, filepath.Join(root, "build", "game.gasb"))
	if err := waitAtMost(t, watcher, 3*debounce); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestASlowSaveIsOneChange(t *testing.T) {
	watcher, root := start(t)
	path := filepath.Join(root, "units.xlsx")
	if err := os.Rename(path, filepath.Join(root, "B71C4F02.tmp")); err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(2*debounce, func() { save(t, path) })
	if err := waitAtMost(t, watcher, time.Minute); err != nil || isMissing(path) {
		t.Errorf("the wait ended before the workbook was back: %v", err)
	}
}

func TestAFileInANewFolderIsAChange(t *testing.T) {
	watcher, root := start(t)
	for range 2 {
		save(t, filepath.Join(root, "data", "spring", "units.xlsx"))
		if err := waitAtMost(t, watcher, time.Minute); err != nil {
			t.Fatal(err)
		}
	}
}
