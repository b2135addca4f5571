package output

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// contents returns what a folder holds. A folder in it has no text.
func contents(t *testing.T, folder string) map[string]string {
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, entry := range entries {
		data, _ := os.ReadFile(filepath.Join(folder, entry.Name()))
		files[entry.Name()] = string(data)
	}
	return files
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWriteRemovesOnlyWhatIsOursAndStale(t *testing.T) {
	folder := t.TempDir()
	must(t, Write(t.Context(), folder, []File{{"a.ours", []byte("1")}, {"tx.ours", []byte("1")}, {"notes", []byte("1")}}, nil))
	must(t, Write(t.Context(), folder, []File{{"a.ours", []byte("2")}}, Matching(func(path string) bool { return strings.HasSuffix(path, ".ours") })))
	if got := contents(t, folder); !maps.Equal(got, map[string]string{"a.ours": "2", "notes": "1"}) {
		t.Errorf("got %v", got)
	}
}

func TestAFileThatIsRightIsNotTouched(t *testing.T) {
	path, longAgo := filepath.Join(t.TempDir(), "a"), time.Unix(1e9, 0)
	must(t, WriteFile(t.Context(), path, []byte("same")))
	must(t, os.Chtimes(path, longAgo, longAgo))
	must(t, WriteFile(t.Context(), path, []byte("same")))
	if info, err := os.Stat(path); err != nil || !info.ModTime().Equal(longAgo) {
		t.Errorf("it was written again: %v", err)
	}
}

func TestAllFilesOrNone(t *testing.T) {
	folder := t.TempDir()
	must(t, WriteFile(t.Context(), filepath.Join(folder, "old"), []byte("good")))
	must(t, os.MkdirAll(filepath.Join(folder, "blocked", "inside"), 0o777))
	must(t, WriteFile(t.Context(), filepath.Join(folder, "stale"), []byte("kept")))
	err := Write(t.Context(), folder, []File{{"old", []byte("x")}, {"new", []byte("x")}, {"blocked", []byte("x")}}, Matching(everything))
	if got := contents(t, folder); err == nil || !maps.Equal(got, map[string]string{"old": "good", "stale": "kept", "blocked": ""}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestRunsAtOnceTakeTurns(t *testing.T) {
	folder := t.TempDir()
	var runs sync.WaitGroup
	for i := range 8 {
		runs.Go(func() {
			data := bytes.Repeat([]byte{byte('a' + i)}, 1000)
			if err := Write(t.Context(), folder, []File{{"client", data}, {"server", data}}, nil); err != nil {
				t.Error(err)
			}
		})
	}
	runs.Wait()
	if got := contents(t, folder); len(got) != 2 || len(got["client"]) != 1000 || got["client"] != got["server"] {
		t.Errorf("got %.20v", got)
	}
}

func TestWaitingForTheLockCanBeInterrupted(t *testing.T) {
	folder := t.TempDir()
	unlock, err := lock(t.Context(), folder)
	must(t, err)
	defer unlock()
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if err := Write(ctx, folder, []File{{"a", nil}}, nil); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func everything(path string) bool { return !strings.HasPrefix(filepath.Base(path), ".") }

// killedAfter leaves a folder as a run does that is killed after so many of its three renames.
func killedAfter(t *testing.T, renames int) (folder string) {
	folder = t.TempDir()
	must(t, Write(t.Context(), folder, []File{{"stale", []byte("old")}, {"changed", []byte("old")}}, nil))
	tx := transaction{folder: folder}
	must(t, tx.stage(t.Context(), []File{{"changed", []byte("new")}, {"added", []byte("new")}}, []string{"stale"}))
	for _, c := range tx.changes[:renames] {
		must(t, tx.apply(c))
	}
	return folder
}

func TestTheNextRunUndoesAKilledOne(t *testing.T) {
	for renames := range 4 {
		folder := killedAfter(t, renames)
		must(t, WriteFile(t.Context(), filepath.Join(folder, "other"), nil))
		if got := contents(t, folder); !maps.Equal(got, map[string]string{"stale": "old", "changed": "old", "other": ""}) {
			t.Errorf("after %d renames: %v", renames, got)
		}
	}
}

func TestUndoingKeepsWhatWasEditedAfterTheKill(t *testing.T) {
	folder, want := killedAfter(t, 3), map[string]string{"stale": "mine", "changed": "mine", "added": "mine"}
	for name, text := range want {
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666))
	}
	must(t, Write(t.Context(), folder, nil, nil))
	if got := contents(t, folder); !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestOnlyWhatIsListedAndUnchangedIsRemoved(t *testing.T) {
	folder := t.TempDir()
	export := func(kind string, names ...string) error {
		var files []File
		for _, name := range names {
			files = append(files, File{name, []byte("[\n]\n")})
		}
		files, owned := WithManifest(kind, "client", files)
		return Write(t.Context(), folder, files, owned)
	}
	edit := func(name, text string) { must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666)) }
	must(t, export("json", "kept", "火 球", "checked out", "edited"))
	must(t, export("unreal", "other"))
	edit("mine", "[\n]\n")
	edit("checked out", "[\r\n]\r\n")
	edit("edited", "[1]")
	before := contents(t, folder)
	if err := export("json", "kept"); err == nil || !strings.Contains(err.Error(), "edited is no longer exported") || !maps.Equal(before, contents(t, folder)) {
		t.Fatalf("got %v", err)
	}
	must(t, os.Remove(filepath.Join(folder, "edited")))
	must(t, export("json", "kept"))
	want := []string{".gasctl-export-json", ".gasctl-export-unreal", "kept", "mine", "other"}
	if got := slices.Sorted(maps.Keys(contents(t, folder))); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

// holdOpen makes the next renames that touch a file fail, as they do while another program has it open.
func holdOpen(t *testing.T, name string, renames int) {
	inUse, original := syscall.EBUSY, rename
	if runtime.GOOS == "windows" {
		inUse = 32
	}
	t.Cleanup(func() { rename = original })
	rename = func(from, to string) error {
		if (filepath.Base(from) == name || filepath.Base(to) == name) && renames > 0 {
			renames--
			return &os.LinkError{Op: "replace", Old: from, New: to, Err: inUse}
		}
		return original(from, to)
	}
}

func TestAFileInUseIsRetried(t *testing.T) {
	before, after := map[string]string{"a": "old", "b": "old", "stale": "old"}, map[string]string{"a": "new", "b": "new"}
	for _, c := range []struct {
		held    string
		renames int
		want    map[string]string
	}{{"b", 3, after}, {"stale", 3, after}, {"b", 1000, before}, {"stale", 1000, before}} {
		t.Run(c.held, func(t *testing.T) {
			folder := t.TempDir()
			must(t, Write(t.Context(), folder, []File{{"a", []byte("old")}, {"b", []byte("old")}, {"stale", []byte("old")}}, nil))
			holdOpen(t, c.held, c.renames)
			err := Write(t.Context(), folder, []File{{"a", []byte("new")}, {"b", []byte("new")}}, Matching(everything))
			if got := contents(t, folder); !maps.Equal(got, c.want) {
				t.Errorf("got %v, %v", got, err)
			}
			if c.renames < 1000 {
				must(t, err)
			} else if message := fmt.Sprint(err); !strings.Contains(message, filepath.Join(folder, c.held)) || !strings.Contains(message, "close the file in Excel") {
				t.Errorf("got %v", err)
			}
		})
	}
}
