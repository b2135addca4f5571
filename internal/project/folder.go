package project

import (
	"cmp"
	"fmt"
	"io/fs"
	"sync/atomic"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/validate"
)

// A Folder is the parsed sources of a project.
type Folder struct {
	Root string // absolute; "" if it is not on the disk

	sources *loader.Sources
	found   diag.Diagnostics // in reading them

	earlier *validate.Result                // of the version that it was read after, or nil; Check revises it
	latest  atomic.Pointer[validate.Result] // of Check

	keepsSaved bool
}

// Read parses the project in a folder, which Find has given. Its faults are reported by Check.
func Read(root string) *Folder { return read(root, disk(root)) }

// ReadFS parses a version of a project that is not on the disk, such as an earlier revision.
func ReadFS(files fs.FS) *Folder { return read("", files) }

func read(root string, files fs.FS) *Folder {
	var report diag.List
	sources := loader.Read(files, &report)
	return &Folder{Root: root, sources: sources, found: report.Sorted()}
}

// KeepSaved makes every what-if leave Excel's formulas at their saved results.
func (f *Folder) KeepSaved() { f.sources, f.keepsSaved = f.sources.KeepingSaved(), true }

// Values is all that the sources say, whether or not they have errors.
func (f *Folder) Values() *loader.Project { return f.sources.Resolve(nil, new(diag.List)) }

// Files lists the sources, from the root and with "/".
func (f *Folder) Files() []string { return f.sources.Files() }

// ReadAgain parses another version of the project. It shares with f all that comes from unchanged files,
// and if f has been checked, its Check looks only at what depends on the others.
func (f *Folder) ReadAgain(files fs.FS) *Folder {
	var report diag.List
	sources := f.sources.ReadAgain(files, &report)
	return &Folder{Root: f.Root, sources: sources, found: report.Sorted(), earlier: cmp.Or(f.latest.Load(), f.earlier)}
}

// ReadOther is ReadAgain for a version of the project that is in another folder.
func (f *Folder) ReadOther(root string) *Folder {
	other := f.ReadAgain(disk(root))
	other.Root = root
	return other
}

// Unreadable returns an error that names the first source file or folder that could not be opened, or nil.
func (f *Folder) Unreadable() error {
	for _, d := range f.found {
		switch {
		case d.Code != diag.Unreadable || d.Severity != diag.Error:
		case d.Help != "":
			return fmt.Errorf("%s: %s; %s", d.Pos, d.Message, d.Help)
		default:
			return fmt.Errorf("%s: %s", d.Pos, d.Message)
		}
	}
	return nil
}
