package project

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"gasctl/diag"
	"gasctl/internal/files/output"
	"gasctl/loader"
)

// Find returns the root of the project that a folder or a file is in.
func Find(start string) (string, error) {
	start, err := filepath.Abs(start)
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(start); err != nil {
		return "", fmt.Errorf("cannot open %s: %w", start, output.Cause(err))
	}
	if root, found := nearest(start, loader.SettingsFile); found {
		return root, nil
	}
	return "", fmt.Errorf("there is no %s in %s or above it; go to a project's folder, or name one with -C", loader.SettingsFile, start)
}

// nearest returns the first folder, from one upwards, that holds a name.
func nearest(folder, name string) (string, bool) {
	for {
		if _, err := os.Stat(filepath.Join(folder, name)); err == nil {
			return folder, true
		}
		parent := filepath.Dir(folder)
		if parent == folder {
			return "", false
		}
		folder = parent
	}
}

// InRepository returns the project's folder from the root of its git repository, with "/". If it
// is in none, the folder given stands in for that root.
func (f *Folder) InRepository(otherwise string) string {
	top, found := nearest(f.Root, ".git")
	if !found {
		top = otherwise
	}
	path, err := filepath.Rel(top, f.Root)
	if err != nil || !filepath.IsLocal(path) {
		return ""
	}
	return filepath.ToSlash(path)
}

// IsSource reports whether the file at an absolute path is a source: of the project that is open,
// if one is, or of the project that it lies in.
func IsSource(path string, open *Folder) bool {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return false
	}
	if open != nil && open.has(path) {
		return true
	}
	root, found := nearest(path, loader.SettingsFile)
	if !found || !loader.LooksLikeSource(path) {
		return false
	}
	around := open
	if open == nil || !output.SameFile(root, open.Root) {
		around = Read(root)
	}
	// With faults in its settings, it is unknown which files are the sources.
	return around.has(path) || slices.ContainsFunc(around.found, func(d diag.Diagnostic) bool {
		return d.Severity == diag.Error && d.Pos.File() == loader.SettingsFile
	})
}

// WouldRead returns the root of a project above a folder that would take one of some new files in
// that folder for its own source. Their names have "/".
func WouldRead(folder string, names []string) (root string, found bool) {
	for below := folder; filepath.Dir(below) != below; below = root {
		if root, found = nearest(filepath.Dir(below), loader.SettingsFile); !found {
			break
		}
		inside, _ := filepath.Rel(root, folder)
		around := Read(root).sources
		if slices.ContainsFunc(names, func(name string) bool { return around.IsSource(filepath.ToSlash(inside) + "/" + name) }) {
			return root, true
		}
	}
	return "", false
}

func (f *Folder) has(path string) bool {
	isIt := func(file string) bool { return output.SameFile(path, disk(f.Root).path(file)) }
	return isIt(loader.SettingsFile) || slices.ContainsFunc(f.Files(), isIt)
}
