// Package output writes files so that the last good output survives a run that fails, is killed or
// overlaps with another run.
//
// Each write to a folder is a transaction. It first puts the new files, backups of the old ones and a
// journal into a staging folder, and then commits with renames only. A lock allows one transaction
// per folder at a time, so any journal that a run finds was left by a killed run, and is rolled back.
package output

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// A File is something to write.
type File struct {
	Name string // inside the folder
	Data []byte
}

// WriteFile replaces one file. It writes through a link, and straight into a device or a pipe.
func WriteFile(ctx context.Context, path string, data []byte) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return writeError(path, os.WriteFile(path, data, 0o666))
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return Write(ctx, filepath.Dir(path), []File{{Name: filepath.Base(path), Data: data}}, nil)
}

// Write puts files in a folder, and removes the other files that `owned` lists, if that is not nil. It does
// all of that or none. A file whose content would not change is not touched.
func Write(ctx context.Context, folder string, files []File, owned Owned) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return writeError(folder, err)
	}
	unlock, err := lock(ctx, folder)
	if err != nil {
		return writeError(folder, err)
	}
	defer unlock()

	tx := transaction{folder: folder}
	if err := tx.rollBack(); err != nil {
		return err
	}
	stale, err := owned.stale(folder, files)
	if err != nil {
		return err
	}
	if err = tx.stage(ctx, files, stale); err == nil {
		err = tx.commit()
	}
	if err != nil {
		return errors.Join(err, tx.rollBack())
	}
	return nil
}

// SameFile reports whether two paths lead to one existing file.
func SameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

func writeError(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", path, withAdvice(Cause(err)))
}

// Cause strips a file error of the system call and the path, which may be a temporary one.
func Cause(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	if inner, ok := errors.AsType[*os.LinkError](err); ok {
		return inner.Err
	}
	return err
}
