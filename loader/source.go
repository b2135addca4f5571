package loader

import (
	"io/fs"

	"gasctl/loader/internal/source"
)

// ReadSource reads one file as a project's source is read: it refuses one that is too large or is a
// Git LFS pointer. An error is a diag.Diagnostic.
func ReadSource(fsys fs.FS, name string) ([]byte, error) { return source.ReadFile(fsys, name) }
