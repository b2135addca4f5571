// Package output writes files so that a run that fails, is killed or meets another run never
// costs the last good output.
//
// A batch is the files that one run puts into a folder, and those that it removes from there. It is
// first made ready in a staging folder beside them, with a journal of how to undo it, and then only
// renames are left to do. A lock lets one run at a time do so, and whatever that run finds staged
// is what a killed one left. A claim says which of a folder's files an earlier run made.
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
		return failure(path, os.WriteFile(path, data, 0o666))
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return Write(ctx, filepath.Dir(path), []File{{Name: filepath.Base(path), Data: data}}, nil)
}

// Write puts files in a folder, and removes the others that the claim names, if there is one. It
// does all of that or none. A file that is already as it should be is not touched.
func Write(ctx context.Context, folder string, files []File, claim Claim) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return failure(folder, err)
	}
	unlock, err := lock(ctx, folder)
	if err != nil {
		return failure(folder, err)
	}
	defer unlock()

	b := batch{folder: folder}
	if err := b.rollBack(); err != nil {
		return err
	}
	stale, err := claim.stale(folder, files)
	if err != nil {
		return err
	}
	if err = b.stage(ctx, files, stale); err == nil {
		err = b.commit()
	}
	if err != nil {
		return errors.Join(err, b.rollBack())
	}
	return nil
}

// SameFile reports whether two paths lead to one existing file.
func SameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

func failure(path string, err error) error {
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
