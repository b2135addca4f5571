package output

import (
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

	// Writing a small file mostly waits for the disk, so several are written at once.
	concurrentWrites = 8
)

// A transaction is the changes to one folder. While its journal exists, they are not final.
type transaction struct {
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

func (tx *transaction) staging() string        { return filepath.Join(tx.folder, stagingName) }
func (tx *transaction) journal() string        { return filepath.Join(tx.staging(), "journal") }
func (tx *transaction) target(c change) string { return filepath.Join(tx.folder, c.Name) }
func (tx *transaction) staged(c change) string { return filepath.Join(tx.staging(), c.Staged) }
func (tx *transaction) backup(c change) string { return tx.staged(c) + ".old" }

// stage does all the work that can be done without changing a file of the folder.
func (tx *transaction) stage(ctx context.Context, files []File, stale []string) error {
	if err := os.MkdirAll(tx.staging(), 0o777); err != nil {
		return writeError(tx.folder, err)
	}
	// Removals go first. If the run is killed, the manifest then still lists every file that is left.
	tx.changes = make([]change, len(stale)+len(files))
	for i, name := range stale {
		tx.changes[i] = change{Name: name, Staged: rand.Text(), Removes: true}
	}
	var group errgroup.Group
	group.SetLimit(concurrentWrites)
	errs := make([]error, len(files))
	for i, file := range files {
		group.Go(func() error {
			if ctx.Err() == nil {
				tx.changes[len(stale)+i], errs[i] = tx.stageFile(file)
			}
			return nil
		})
	}
	_ = group.Wait() // errs keeps the order of the files, so that each run reports the same error
	for i, err := range errs {
		if err != nil {
			return writeError(filepath.Join(tx.folder, files[i].Name), err)
		}
	}
	tx.changes = slices.DeleteFunc(tx.changes, func(c change) bool { return c.Name == "" })
	if len(tx.changes) > 1 { // a single rename is atomic, and needs no journal
		journal, _ := json.Marshal(tx.changes) // it cannot fail for these types
		if err := create(tx.journal(), journal, 0o666); err != nil {
			return writeError(tx.folder, err)
		}
	}
	return ctx.Err()
}

// stageFile writes a file's new content and a backup of its old content. If the two are equal, it
// returns the zero change.
func (tx *transaction) stageFile(file File) (change, error) {
	c, mode := change{Name: file.Name, Staged: rand.Text(), Adds: true, Hash: xxhash.Sum64(file.Data)}, fs.FileMode(0o666)
	if info, err := os.Stat(tx.target(c)); err == nil && info.Mode().IsRegular() {
		if same, err := hasContent(tx.target(c), file.Data); err != nil || same {
			return change{}, err
		}
		c.Adds, mode = false, info.Mode().Perm()
		// A hard link is a cheap backup. It also speeds up the rename, which then need not free the old file.
		if os.Link(tx.target(c), tx.backup(c)) != nil {
			old, err := readFile(tx.target(c))
			if err == nil {
				err = create(tx.backup(c), old, mode)
			}
			if err != nil {
				return c, err
			}
		}
	}
	return c, create(tx.staged(c), file.Data, mode)
}

func create(path string, data []byte, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Sync(), file.Close())
}

// commit applies the changes. It only renames, so the folder is half changed for as short a time as possible.
func (tx *transaction) commit() error {
	for _, c := range tx.changes {
		if err := tx.apply(c); err != nil {
			return err
		}
	}
	return tx.finish()
}

func (tx *transaction) apply(c change) error {
	if !c.Removes {
		return writeError(tx.target(c), replace(tx.staged(c), tx.target(c)))
	}
	if err := replace(tx.target(c), tx.backup(c)); err != nil {
		return fmt.Errorf("cannot remove %s, which is out of date: %w", tx.target(c), withAdvice(Cause(err)))
	}
	return nil
}

// rollBack undoes the changes in the journal, whether this run wrote it or one that was killed. If
// it fails, the journal stays for the next run.
func (tx *transaction) rollBack() error {
	var changes []change
	if journal, err := os.ReadFile(tx.journal()); err == nil {
		_ = json.Unmarshal(journal, &changes) // a truncated journal means that no change was applied yet
	}
	var errs error
	for _, c := range slices.Backward(changes) {
		errs = errors.Join(errs, writeError(tx.target(c), tx.undo(c)))
	}
	if errs != nil {
		return errs
	}
	return tx.finish()
}

// undo leaves a file alone if the change was never made, or if someone has changed the file since.
func (tx *transaction) undo(c change) error {
	if _, err := os.Lstat(tx.staged(c)); err == nil {
		return nil // the new content is still staged
	}
	now, err := readFile(tx.target(c))
	made := c.Removes && errors.Is(err, fs.ErrNotExist) || !c.Removes && err == nil && xxhash.Sum64(now) == c.Hash
	switch {
	case isInUse(err):
		return err
	case !made || !isPlainName(c.Name) || !isPlainName(c.Staged):
		return nil
	case c.Adds:
		return remove(tx.target(c))
	}
	if err := replace(tx.backup(c), tx.target(c)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// finish removes the journal, which makes the changes final, and then the staging folder.
func (tx *transaction) finish() error {
	if _, err := os.Lstat(tx.journal()); err == nil {
		if err := remove(tx.journal()); err != nil {
			return writeError(tx.folder, err)
		}
	}
	// This can fail on Windows if a game has a backed-up file open. The next run tries again.
	_ = os.RemoveAll(tx.staging())
	return nil
}
