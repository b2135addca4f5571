package loader

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"gasctl/diag"
	"gasctl/loader/value"
)

func isYAML(name string) bool {
	ending := strings.ToLower(path.Ext(name))
	return ending == ".yaml" || ending == ".yml"
}

// spreadsheetEndings includes formats that cannot be read, so that such a file is refused and not
// passed over in silence.
var spreadsheetEndings = []string{".xlsx", ".xlsm", ".csv", ".tsv", ".xls", ".xlsb", ".ods", ".et"}

// isPassedOver is true of hidden files and of the lock files that Excel keeps beside open workbooks.
func isPassedOver(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$")
}

// LooksLikeSource reports whether a file's name is of the sort that any project reads.
func LooksLikeSource(file string) bool {
	name := filepath.Base(file)
	return !isPassedOver(name) && (isYAML(name) || slices.Contains(spreadsheetEndings, strings.ToLower(path.Ext(name))))
}

// sourceGlobs says which files are sources.
type sourceGlobs struct {
	sources, exclude []sourceGlob
	endings          []string // of sheets: the usual ones, and those that the setting `sheets` names
}

type sourceGlob struct {
	pattern string
	pos     diag.Pos
}

func hasWildcards(pattern string) bool { return strings.ContainsAny(pattern, "*?[{") }

func (g sourceGlob) isLiteral() bool { return !hasWildcards(g.pattern) }

// matches takes the name of a folder to stand for all that is in it.
func (g sourceGlob) matches(name string) bool {
	if g.isLiteral() {
		return name == g.pattern || g.pattern == "." || strings.HasPrefix(name, g.pattern+"/")
	}
	return doublestar.MatchUnvalidated(g.pattern, name)
}

// base is the part of the pattern before its first wildcard.
func (g sourceGlob) base() string {
	if g.isLiteral() {
		return g.pattern
	}
	base, _ := doublestar.SplitPattern(g.pattern)
	return base
}

// reaches reports whether a file that matches could be inside a folder under the base.
func (g sourceGlob) reaches(folder string) bool {
	return g.isLiteral() || strings.Contains(g.pattern, "**") || strings.Count(folder, "/") < strings.Count(g.pattern, "/")
}

// globsOf reads the two settings. If either is at fault, the sources are not known.
func globsOf(settings *value.Node, report *diag.List) (globs sourceGlobs, ok bool) {
	ok = true
	read := func(list *value.Node) (globs []sourceGlob) {
		ok = ok && !list.Is(value.Invalid)
		for _, item := range list.Elements() {
			pattern := path.Clean(strings.ReplaceAll(item.Text, `\`, "/"))
			switch {
			case item.Kind != value.Text:
			case !fs.ValidPath(pattern) || strings.Contains(pattern, ":/"):
				report.Add(diag.New(item.Pos, diag.OutOfRange, "%q is outside the project's folder", item.Text).
					WithHelp("write a path from the folder of %s, or move that file up", SettingsFile))
			case !doublestar.ValidatePattern(pattern):
				report.Add(diag.New(item.Pos, diag.Syntax, "%q has a bracket that is not closed", item.Text))
			default:
				globs = append(globs, sourceGlob{pattern, item.Pos})
				continue
			}
			ok = false
		}
		return globs
	}
	globs = sourceGlobs{read(settings.Get("sources")), read(settings.Get("exclude")), slices.Clone(spreadsheetEndings)}
	for _, mapping := range settings.Get("sheets").Elements() {
		if ending := strings.ToLower(path.Ext(mapping.Get("file").TextOr(""))); ending != "" && !slices.Contains(globs.endings, ending) {
			globs.endings = append(globs.endings, ending)
		}
	}
	if settings.Get("sources") == nil {
		globs.sources = []sourceGlob{{pattern: "data/**"}}
	}
	return globs, ok
}

func (g sourceGlobs) match(name string) bool {
	return slices.ContainsFunc(g.sources, func(glob sourceGlob) bool { return g.matchBy(glob, name) })
}

// matchBy reports whether one of the globs makes a file a source.
func (g sourceGlobs) matchBy(glob sourceGlob, name string) bool {
	if name == SettingsFile || !isYAML(name) && !slices.Contains(g.endings, strings.ToLower(path.Ext(name))) {
		return false
	}
	below := strings.TrimPrefix(name, glob.base()+"/")
	return glob.matches(name) && !g.excludes(name) && !isPassedOver(path.Base(name)) &&
		(name == glob.pattern || !slices.ContainsFunc(strings.Split(below, "/"), isPassedOver))
}

// excludes is true of what a glob matches, and of all that is in a folder which one matches.
func (g sourceGlobs) excludes(name string) bool {
	return slices.ContainsFunc(g.exclude, func(glob sourceGlob) bool {
		return glob.matches(name) || !glob.isLiteral() && doublestar.MatchUnvalidated(glob.pattern+"/**", name)
	})
}

// find lists the sources in order. It is not complete if a folder could not be read.
func (g sourceGlobs) find(fsys fs.FS, report *diag.List) (files []string, complete bool) {
	search := sourceSearch{sourceGlobs: g, fsys: fsys, report: report}
	for _, glob := range g.sources {
		info, err := fs.Stat(fsys, glob.base())
		switch missing := errors.Is(err, fs.ErrNotExist); {
		case missing && glob.isLiteral():
			search.fail(diag.New(glob.pos, diag.Unreadable, "there is no file or folder %q", glob.pattern))
		case missing:
		case err != nil:
			search.fail(cannotOpen(glob.base(), err))
		case info.IsDir():
			search.folder(glob, glob.base(), []fs.FileInfo{info})
		case g.matchBy(glob, glob.base()):
			search.files = append(search.files, glob.base())
		}
	}
	slices.Sort(search.files)
	return slices.Compact(search.files), !search.failed
}

// A sourceSearch walks folders. Unlike fs.WalkDir it follows links, since a linked folder of
// shared data would otherwise be left out in silence.
type sourceSearch struct {
	sourceGlobs
	fsys   fs.FS
	report *diag.List
	files  []string
	failed bool
}

func (s *sourceSearch) fail(d diag.Diagnostic) {
	s.report.Add(d)
	s.failed = true
}

func (s *sourceSearch) folder(glob sourceGlob, folder string, above []fs.FileInfo) {
	entries, err := fs.ReadDir(s.fsys, folder)
	if err != nil && !s.excludes(folder) {
		s.fail(cannotOpen(folder, err))
	}
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		if isPassedOver(entry.Name()) {
			continue
		}
		if !entry.Type().IsRegular() {
			// A link that leads nowhere goes on as a file, and is reported when it is opened.
			if info, err := fs.Stat(s.fsys, name); err == nil && !info.Mode().IsRegular() {
				loops := slices.ContainsFunc(above, func(other fs.FileInfo) bool { return os.SameFile(info, other) })
				if info.IsDir() && !loops && glob.reaches(name) {
					s.folder(glob, name, append(above, info))
				}
				continue
			}
		}
		if s.matchBy(glob, name) {
			s.files = append(s.files, name)
		}
	}
}
