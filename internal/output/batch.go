package output

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/cespare/xxhash/v2"
	"golang.org/x/sync/errgroup"
)

const (
	stagingName = ".gasctl-staging"

	// Most of the time of staging a small file is a wait for the disk, which several can share.
	filesAtOnce = 8
)

// A batch is the changes to one folder. While its journal exists, they are not final.
type batch struct {
	folder  string
	changes []change
}

// A change puts one file in place, or removes it. It is a line of the journal.
type change struct {
	Name    string
	Staged  string // in the staging folder; random, so that nothing left there is in the way
	Removes bool
	Adds    bool   // whether there was no such file
	Hash    uint64 // of the new content
}

func (b *batch) staging() string       { return filepath.Join(b.folder, stagingName) }
func (b *batch) journal() string       { return filepath.Join(b.staging(), "journal") }
func (b *batch) place(c change) string { return filepath.Join(b.folder, c.Name) }
func (b *batch) next(c change) string  { return filepath.Join(b.staging(), c.Staged) }
func (b *batch) old(c change) string   { return b.next(c) + ".old" }

// stage does all the work that can be done without changing a file of the folder.
func (b *batch) stage(ctx context.Context, files []File, stale []string) error {
	if err := os.MkdirAll(b.staging(), 0o777); err != nil {
		return failure(b.folder, err)
	}
	// Removals go first, so that a list of the files is never ahead of them.
	b.changes = make([]change, len(stale)+len(files))
	for i, name := range stale {
		b.changes[i] = change{Name: name, Staged: rand.Text(), Removes: true}
	}
	var group errgroup.Group
	group.SetLimit(filesAtOnce)
	faults := make([]error, len(files))
	for i, file := range files {
		group.Go(func() error {
			if ctx.Err() == nil {
				b.changes[len(stale)+i], faults[i] = b.stageFile(file)
			}
			return nil
		})
	}
	_ = group.Wait() // the faults are kept in order, so that the same one is told each time
	for i, err := range faults {
		if err != nil {
			return failure(filepath.Join(b.folder, files[i].Name), err)
		}
	}
	b.changes = slices.DeleteFunc(b.changes, func(c change) bool { return c.Name == "" })
	if len(b.changes) > 1 { // one rename is all or none by itself
		journal, _ := json.Marshal(b.changes) // texts and numbers always can be
		if err := create(b.journal(), journal, 0o666); err != nil {
			return failure(b.folder, err)
		}
	}
	return ctx.Err()
}

// stageFile writes a file's new content and keeps its old one. If they are alike, the change is the zero one.
func (b *batch) stageFile(file File) (change, error) {
	c, mode := change{Name: file.Name, Staged: rand.Text(), Adds: true, Hash: xxhash.Sum64(file.Data)}, fs.FileMode(0o666)
	if info, err := os.Stat(b.place(c)); err == nil && info.Mode().IsRegular() {
		old, err := readFile(b.place(c))
		if err != nil || bytes.Equal(old, file.Data) {
			return change{}, err
		}
		c.Adds, mode = false, info.Mode().Perm()
		// With a second name the old file is not freed by the rename, which would take milliseconds.
		if os.Link(b.place(c), b.old(c)) != nil {
			if err := create(b.old(c), old, mode); err != nil {
				return c, err
			}
		}
	}
	return c, create(b.next(c), file.Data, mode)
}

func create(path string, data []byte, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Sync(), file.Close())
}

// commit makes the changes, with nothing between one rename and the next.
func (b *batch) commit() error {
	for _, c := range b.changes {
		if err := b.apply(c); err != nil {
			return err
		}
	}
	return b.forget()
}

func (b *batch) apply(c change) error {
	if !c.Removes {
		return failure(b.place(c), replace(b.next(c), b.place(c)))
	}
	if err := replace(b.place(c), b.old(c)); err != nil {
		return fmt.Errorf("cannot remove %s, which is out of date: %w", b.place(c), withAdvice(Cause(err)))
	}
	return nil
}

// rollBack undoes the changes in the journal, whether this run wrote it or one that was killed. If
// it fails, the journal stays for the next run.
func (b *batch) rollBack() error {
	var changes []change
	if journal, err := os.ReadFile(b.journal()); err == nil {
		_ = json.Unmarshal(journal, &changes) // one that was cut short comes before any change
	}
	var faults error
	for _, c := range slices.Backward(changes) {
		faults = errors.Join(faults, failure(b.place(c), b.undo(c)))
	}
	if faults != nil {
		return faults
	}
	return b.forget()
}

// undo leaves a file alone if the change was never made, or if someone has changed the file since.
func (b *batch) undo(c change) error {
	if _, err := os.Lstat(b.next(c)); err == nil {
		return nil // the new content is still staged
	}
	now, err := readFile(b.place(c))
	made := c.Removes && errors.Is(err, fs.ErrNotExist) || !c.Removes && err == nil && xxhash.Sum64(now) == c.Hash
	switch {
	case isInUse(err):
		return err
	case !made || !isPlainName(c.Name) || !isPlainName(c.Staged):
		return nil
	case c.Adds:
		return remove(b.place(c))
	}
	if err := replace(b.old(c), b.place(c)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// forget makes what is in the folder final.
func (b *batch) forget() error {
	if _, err := os.Lstat(b.journal()); err == nil {
		if err := remove(b.journal()); err != nil {
			return failure(b.folder, err)
		}
	}
	// Windows may keep the second name of a file that a game has open. The next run tries again.
	_ = os.RemoveAll(b.staging())
	return nil
}
