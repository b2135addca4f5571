// Package source finds a project's source files, and reads their bytes.
package source

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"sync"

	"github.com/cespare/xxhash/v2"

	"gasctl/diag"
	"gasctl/loader/xlsx"
)

// maxSourceBytes is the size of the largest file that is read.
const maxSourceBytes = 256 << 20

// ReadFile reads a source file. An error is a diag.Diagnostic.
func ReadFile(fsys fs.FS, name string) ([]byte, error) {
	if info, err := fs.Stat(fsys, name); err == nil && info.Size() > maxSourceBytes {
		return nil, diag.New(diag.InFile(name), diag.Limit, "the file is larger than 256 MB").WithHelp("split it into several")
	}
	data, err := fs.ReadFile(fsys, name)
	switch {
	case err != nil:
		return nil, cannotOpen(name, err)
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return nil, diag.New(diag.InFile(name), diag.Unreadable, "this is a Git LFS pointer, not the file itself").WithHelp(`run "git lfs pull"`)
	}
	return data, nil
}

// IsKnownUnchanged reports whether a file system knows that a file is as it was when it was last opened. One that
// watches its files can know that, and says so with a method Unchanged. The file then need not be read again.
func IsKnownUnchanged(fsys fs.FS, name string) bool {
	watched, is := fsys.(interface{ Unchanged(name string) bool })
	return is && watched.Unchanged(name)
}

func cannotOpen(name string, err error) diag.Diagnostic {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return diag.New(diag.InFile(name), diag.Unreadable, "it cannot be opened: %v", err)
}

// Files reads workbooks and CSV files. A what-if may read one a second time, which saves
// keeping them all in memory. Goroutines may share it. Its errors are of type diag.Diagnostic.
type Files struct {
	FS     fs.FS
	opener xlsx.Opener
	hashes sync.Map // of each file as it was first read
}

// Read refuses a file that has changed since it was first read, so that two versions are never mixed.
func (f *Files) Read(name string) ([]byte, error) {
	data, err := ReadFile(f.FS, name)
	if err != nil {
		return nil, err
	}
	hash := xxhash.Sum64(data)
	if first, _ := f.hashes.LoadOrStore(name, hash); first != hash {
		return nil, diag.New(diag.InFile(name), diag.Unreadable, "the file was saved while gasctl was reading it").WithHelp("try again")
	}
	return data, nil
}

// IsUnchanged reports whether a file has the bytes that it had when other Files read it.
func (f *Files) IsUnchanged(name string, earlier *Files) bool {
	before, wasRead := earlier.hashes.Load(name)
	if !wasRead {
		return false
	}
	if !IsKnownUnchanged(f.FS, name) {
		if data, err := ReadFile(f.FS, name); err != nil || xxhash.Sum64(data) != before {
			return false
		}
	}
	f.hashes.Store(name, before)
	return true
}

// Open opens a workbook.
func (f *Files) Open(name string) (*xlsx.Workbook, error) {
	data, err := f.Read(name)
	if err != nil {
		return nil, err
	}
	return f.opener.Open(name, data)
}

// Peek calls look with a workbook that is read in place, which is quick if only its list of sheets is wanted.
// If that cannot be done, it returns false, and Open says why.
func (f *Files) Peek(name string, look func(*xlsx.Workbook)) bool {
	file, err := f.FS.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	data, canSeek := file.(io.ReaderAt)
	if err != nil || !canSeek {
		return false
	}
	book, err := f.opener.OpenAt(name, data, info.Size())
	if err == nil {
		look(book)
	}
	return err == nil
}

// Contents returns all the cells and formulas of a workbook.
func (f *Files) Contents(name string) (*xlsx.Contents, error) {
	book, err := f.Open(name)
	if err != nil {
		return nil, err
	}
	return book.Contents()
}
