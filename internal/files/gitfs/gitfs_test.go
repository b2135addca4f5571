package gitfs

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"gasctl/internal/testkit/testneed"
)

func pointerTo(content string) (id string, pointer *fstest.MapFile) {
	id = fmt.Sprintf("%x", sha256.Sum256([]byte(content)))
	return id, &fstest.MapFile{Data: fmt.Appendf(nil, "%sv1\noid sha256:%s\nsize %d\n", lfsPointerPrefix, id, len(content))}
}

// committed makes a repository of some files, and opens its folder "game".
func committed(t *testing.T, files fstest.MapFS, initFlags ...string) (*Revision, string) {
	testneed.Program(t, "git")
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	root := t.TempDir()
	if err := os.CopyFS(root, files); err != nil {
		t.Skip("this system makes no links:", err)
	}
	for _, args := range [][]string{
		append([]string{"init"}, initFlags...), {"add", "."},
		{"update-index", "--add", "--cacheinfo", "160000," + strings.Repeat("1", 40+24*len(initFlags)) + ",game/module"},
		{"-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "-m", "first"},
	} {
		if _, err := runGit(t.Context(), root, args...); err != nil {
			t.Fatal(args, err)
		}
	}
	r, err := Open(t.Context(), filepath.Join(root, "game"), "HEAD")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Close() })
	return r, root
}

func TestFilesAreAsTheyWereCommitted(t *testing.T) {
	id, fetched := pointerTo("a large workbook")
	_, absent := pointerTo("another")
	link := func(to string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(to), Mode: fs.ModeSymlink} }
	for _, flags := range [][]string{nil, {"--object-format=sha256"}} {
		r, root := committed(t, fstest.MapFS{
			"shared/a b.yaml": {Data: []byte("one\r\ntwo")}, "game/-数据.csv": {}, "game/large.xlsx": fetched, "game/absent.xlsx": absent,
			"game/linked": link("../shared"), "game/up": link(".."), "game/out": link("../../elsewhere"), "game/out.yaml": link("../../a.yaml"),
		}, flags...)
		stored := fstest.MapFS{id[:2] + "/" + id[2:4] + "/" + id: {Data: []byte("a large workbook")}}
		if err := errors.Join(os.CopyFS(filepath.Join(root, ".git", "lfs", "objects"), stored), os.RemoveAll(filepath.Join(root, "shared"))); err != nil {
			t.Fatal(err)
		}
		for name, want := range map[string]string{"../shared/a b.yaml": "one\r\ntwo", "linked/a b.yaml": "one\r\ntwo", "-数据.csv": "", "large.xlsx": "a large workbook"} {
			if got, err := fs.ReadFile(r, name); err != nil || string(got) != want {
				t.Errorf("%s: %q, %v", name, got, err)
			}
		}
		for name, want := range map[string]string{
			"absent.xlsx": "git lfs fetch", "module/a.yaml": "submodule", "out/a.yaml": "link", "out.yaml": "link", "up/game": "does not exist",
			"../../a": "does not exist", "none": "does not exist", "-数据.csv/a": "does not exist",
		} {
			if _, err := fs.ReadFile(r, name); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: %v", name, err)
			}
		}
		if entries, err := fs.ReadDir(r, ".."); err != nil || fmt.Sprint(entries) != "[d game/ d shared/]" {
			t.Errorf("the root holds %v, %v", entries, err)
		}
	}
}

func TestLFSObjectsAreFoundWhereverTheyAreKept(t *testing.T) {
	id, pointer := pointerTo("a large workbook")
	_, root := committed(t, fstest.MapFS{"game/large.xlsx": pointer})
	elsewhere := t.TempDir()
	linked := filepath.Join(elsewhere, "linked")
	if err := os.Symlink(filepath.Join(root, "game"), linked); err != nil {
		t.Skip("this system makes no links:", err)
	}
	for _, c := range []struct{ setting, store, stored, want string }{
		{"", filepath.Join(root, ".git", "lfs"), "a large workbook", "a large workbook"},
		{"../cache", filepath.Join(root, "cache"), "a large workbook", "a large workbook"},
		{elsewhere, elsewhere, "a large workbook", "a large workbook"},
		{elsewhere, elsewhere, "a large wo", "damaged"},
	} {
		objects := filepath.Join(c.store, "objects")
		_, err := runGit(t.Context(), root, "config", "lfs.storage", c.setting)
		if err = errors.Join(err, os.CopyFS(objects, fstest.MapFS{id[:2] + "/" + id[2:4] + "/" + id: {Data: []byte(c.stored)}})); err != nil {
			t.Fatal(err)
		}
		r, err := Open(t.Context(), linked, "HEAD")
		if err != nil {
			t.Fatal(err)
		}
		if got, err := fs.ReadFile(r, "large.xlsx"); !strings.Contains(fmt.Sprint(string(got), err), c.want) {
			t.Errorf("with lfs.storage=%s: %q, %v", c.setting, got, err)
		}
		if err := errors.Join(r.Close(), os.RemoveAll(objects)); err != nil {
			t.Fatal(err)
		}
	}
}

func FuzzParseTree(f *testing.F) {
	f.Add([]byte("40000 data\x00" + strings.Repeat("x", 20) + "100644 a b\x00" + strings.Repeat("\x00", 20)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if entries := parseTree(data, 20); len(entries) > len(data)/22 {
			t.Errorf("%d bytes give %d entries", len(data), len(entries))
		}
	})
}

func TestAFileThatHasChangedOnTheDiskIsAsItWasCommitted(t *testing.T) {
	r, root := committed(t, fstest.MapFS{"game/a.csv": {Data: []byte("old")}, "game/b.csv": {Data: []byte("same")}})
	if err := os.WriteFile(filepath.Join(root, "game", "a.csv"), []byte("new"), 0o666); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"a.csv": "old", "b.csv": "same"} {
		if got, err := fs.ReadFile(r, name); err != nil || string(got) != want {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
}
