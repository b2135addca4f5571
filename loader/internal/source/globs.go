package source

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"gasctl/diag"
	"gasctl/loader/value"
)

// IsYAML reports whether a file has the extension of YAML.
func IsYAML(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".yaml" || extension == ".yml"
}

// SheetExtensions includes formats that cannot be read, so that such a file gives an error and is not silently
// ignored.
var SheetExtensions = []string{".xlsx", ".xlsm", ".csv", ".tsv", ".xls", ".xlsb", ".ods", ".et"}

// IsIgnored returns true for hidden files and for the lock files that Excel keeps beside open workbooks.
func IsIgnored(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$")
}

// Globs says which files are sources.
type Globs struct {
	settingsFile     string // it is read first, so it never counts as one of them
	sources, exclude []glob
	extensions       []string // of sheets: the usual ones, and those that the setting `sheets` names
}

type glob struct {
	text string
	pos  diag.Pos
}

// HasWildcards reports whether a pattern can match more than one name.
func HasWildcards(pattern string) bool { return strings.ContainsAny(pattern, "*?[{") }

func (g glob) isLiteral() bool { return !HasWildcards(g.text) }

// matches reports whether the glob matches a file. The name of a folder matches everything in it.
func (g glob) matches(name string) bool {
	if g.isLiteral() {
		return name == g.text || g.text == "." || strings.HasPrefix(name, g.text+"/")
	}
	return doublestar.MatchUnvalidated(g.text, name)
}

// base is the part of the pattern before its first wildcard.
func (g glob) base() string {
	if g.isLiteral() {
		return g.text
	}
	base, _ := doublestar.SplitPattern(g.text)
	return base
}

// mayMatchIn reports whether a file that matches could be inside a folder under the base.
func (g glob) mayMatchIn(folder string) bool {
	return g.isLiteral() || strings.Contains(g.text, "**") || strings.Count(folder, "/") < strings.Count(g.text, "/")
}

// NewGlobs reads the settings `sources` and `exclude`. It returns false if either is at fault.
func NewGlobs(settings *value.Node, report *diag.List) (globs Globs, ok bool) {
	ok = true
	read := func(list *value.Node) (globs []glob) {
		ok = ok && !list.Is(value.Invalid)
		for _, item := range list.Elements() {
			pattern := path.Clean(strings.ReplaceAll(item.Text, `\`, "/"))
			switch {
			case item.Kind != value.Text:
			case !fs.ValidPath(pattern) || strings.Contains(pattern, ":/"):
				report.Add(diag.New(item.Pos, diag.OutOfRange, "%q is outside the project's folder", item.Text).
					WithHelp("write a path inside the folder of %s, or move that file to a parent folder", settings.Pos.File()))
			case !doublestar.ValidatePattern(pattern):
				report.Add(diag.New(item.Pos, diag.Syntax, "%q has a bracket that is not closed", item.Text))
			default:
				globs = append(globs, glob{pattern, item.Pos})
				continue
			}
			ok = false
		}
		return globs
	}
	globs = Globs{settings.Pos.File(), read(settings.Get("sources")), read(settings.Get("exclude")), slices.Clone(SheetExtensions)}
	for _, mapping := range settings.Get("sheets").Elements() {
		if extension := strings.ToLower(path.Ext(mapping.Get("file").TextOr(""))); extension != "" && !slices.Contains(globs.extensions, extension) {
			globs.extensions = append(globs.extensions, extension)
		}
	}
	if settings.Get("sources") == nil {
		globs.sources = []glob{{text: "data/**"}}
	}
	return globs, ok
}

// Match reports whether a file is a source, by its path from the project's root.
func (g Globs) Match(name string) bool {
	return slices.ContainsFunc(g.sources, func(pattern glob) bool { return g.matchBy(pattern, name) })
}

// matchBy reports whether one of the globs makes a file a source.
func (g Globs) matchBy(pattern glob, name string) bool {
	if name == g.settingsFile || !IsYAML(name) && !slices.Contains(g.extensions, strings.ToLower(path.Ext(name))) {
		return false
	}
	below := strings.TrimPrefix(name, pattern.base()+"/")
	return pattern.matches(name) && !g.excludes(name) && !IsIgnored(path.Base(name)) &&
		(name == pattern.text || !slices.ContainsFunc(strings.Split(below, "/"), IsIgnored))
}

// excludes returns true for what a glob matches, and for all that is in a folder which one matches.
func (g Globs) excludes(name string) bool {
	return slices.ContainsFunc(g.exclude, func(pattern glob) bool {
		return pattern.matches(name) || !pattern.isLiteral() && doublestar.MatchUnvalidated(pattern.text+"/**", name)
	})
}

// Find lists the sources in order. It is not complete if a folder could not be read.
func (g Globs) Find(fsys fs.FS, report *diag.List) (files []string, complete bool) {
	walk := search{Globs: g, fsys: fsys, report: report}
	for _, pattern := range g.sources {
		info, err := fs.Stat(fsys, pattern.base())
		switch missing := errors.Is(err, fs.ErrNotExist); {
		case missing && pattern.isLiteral():
			walk.fail(diag.New(pattern.pos, diag.Unreadable, "there is no file or folder %q", pattern.text))
		case missing:
		case err != nil:
			walk.fail(cannotOpen(pattern.base(), err))
		case info.IsDir():
			walk.visitFolder(pattern, pattern.base(), []fs.FileInfo{info})
		case g.matchBy(pattern, pattern.base()):
			walk.files = append(walk.files, pattern.base())
		}
	}
	slices.Sort(walk.files)
	return slices.Compact(walk.files), !walk.failed
}

// A search walks folders. Unlike fs.WalkDir it follows links, since a linked folder of
// shared data would otherwise be left out in silence.
type search struct {
	Globs
	fsys   fs.FS
	report *diag.List
	files  []string
	failed bool
}

func (s *search) fail(d diag.Diagnostic) {
	s.report.Add(d)
	s.failed = true
}

func (s *search) visitFolder(pattern glob, folder string, above []fs.FileInfo) {
	entries, err := fs.ReadDir(s.fsys, folder)
	if err != nil && !s.excludes(folder) {
		s.fail(cannotOpen(folder, err))
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		if IsIgnored(entry.Name()) {
			continue
		}
		if !entry.Type().IsRegular() {
			// A link that leads nowhere goes on as a file, and is reported when it is opened.
			if info, err := fs.Stat(s.fsys, name); err == nil && !info.Mode().IsRegular() {
				loops := slices.ContainsFunc(above, func(other fs.FileInfo) bool { return os.SameFile(info, other) })
				if info.IsDir() && !loops && pattern.mayMatchIn(name) {
					s.visitFolder(pattern, name, append(above, info))
				}
				continue
			}
		}
		if s.matchBy(pattern, name) {
			s.files = append(s.files, name)
		}
	}
}
