package project

import (
	"io/fs"
	"os"
	"path/filepath"
)

// A disk is the files in a folder. Unlike os.DirFS it takes "..", because the files that a `path`
// column names usually lie beside the project, among the engine's.
type disk string

func (d disk) Open(name string) (fs.File, error) { return os.Open(d.path(name)) }

func (d disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(d.path(name)) }

func (d disk) path(name string) string { return filepath.Join(string(d), filepath.FromSlash(name)) }
