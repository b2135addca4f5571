package datatable

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/schema"
)

// A folderIndex caches the listing of each folder. Paths are compared with listings, and not opened, because
// Windows and macOS ignore letter case, while phones and servers do not.
type folderIndex struct {
	fsys     fs.FS // a root may lead out of it with ".."
	listings sync.Map
}

// list returns the names in a folder, or nil if it is none.
func (x *folderIndex) list(folder string) map[string]bool {
	known, found := x.listings.Load(folder)
	if !found {
		var names map[string]bool
		if entries, err := fs.ReadDir(x.fsys, folder); err == nil {
			names = make(map[string]bool, len(entries))
			for _, entry := range entries {
				names[norm.NFC.String(entry.Name())] = true // macOS may store an accent apart from its letter
			}
		}
		known, _ = x.listings.LoadOrStore(folder, names)
	}
	names, _ := known.(map[string]bool)
	return names
}

// missing returns the first folder and name on a path under root that is not there, or "".
func (x *folderIndex) missing(root, file string) (folder, name string) {
	folder = root
	for name := range strings.SplitSeq(norm.NFC.String(path.Clean(file)), "/") {
		if !x.list(folder)[name] {
			return folder, name
		}
		folder = path.Join(folder, name)
	}
	return "", ""
}

func (c *Column) isPath() bool { return c.Element.Form == schema.Path && c.Element.Refers == "" }

// root is the folder under which the files of a path column lie.
func (c *Column) root() string {
	return path.Clean(strings.ReplaceAll(c.Declared.Get("root").TextOr("."), `\`, "/"))
}

// NamedFiles returns a test of whether a path column names a file, there or not, by its path from the project's root.
func (ts Set) NamedFiles() func(file string) bool {
	named := map[string]bool{}
	var collect func(columns []*Column)
	collect = func(columns []*Column) {
		for _, c := range columns {
			if collect(c.Fields); !c.isPath() || c.Data == nil {
				continue
			}
			root := c.root()
			for i, code := range c.Data.Codes {
				if c.isList() || !c.Data.IsNull(i) {
					named[norm.NFC.String(path.Join(root, c.Data.Strings.At(code)))] = true
				}
			}
		}
	}
	for _, t := range ts {
		collect(t.Columns)
	}
	return func(file string) bool { return named[norm.NFC.String(file)] }
}

// checkPaths reports the values of a path column, or of those in a record, that name no file.
func (t *Table) checkPaths(c *Column, faults *sheet.Reporter) {
	for _, field := range c.Fields {
		t.checkPaths(field, faults)
	}
	if !c.isPath() {
		return
	}
	declared, root := c.Declared.Get("root"), c.root()
	if declared.Is(value.Text) && (path.IsAbs(root) || t.folders.list(root) == nil) {
		faults.Add(declared.Pos, cell.Faultf(diag.UnknownName, "is %q, which is not a folder", declared.Text).
			WithHelp("write it relative to the folder of gasctl.yaml, as in ../Assets"), "the root of "+c.Name)
		return
	}
	defaultSeen := false
	for i := range c.places.len() {
		if !c.isList() && c.Data.IsNull(i) || c.IsDefault(i) && defaultSeen && !c.isList() {
			continue
		}
		defaultSeen = defaultSeen || c.IsDefault(i)
		file := c.Data.Strings.At(c.Data.Codes[i])
		if file == "" || path.IsAbs(file) || strings.HasPrefix(path.Clean(file)+"/", "../") {
			faults.Add(t.Pos(c, i), cell.Faultf(diag.OutOfRange, "is %q, which is not inside %s", file, root), c.Name)
		} else if folder, name := t.folders.missing(root, file); name != "" {
			faults.AddDiagnostic(t.Pos(c, i), diag.UnknownName, func() diag.Diagnostic {
				d := diag.New(t.Pos(c, i), diag.UnknownName, "%s is %q, but the folder %s has no %q", c.Name, file, folder, name)
				return faults.Suggest(d, name, func() []string { return slices.Sorted(maps.Keys(t.folders.list(folder))) })
			})
		}
	}
}
