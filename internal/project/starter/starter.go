// Package starter makes a new project, for gasctl init.
//
// A template is one of the example games. A new project gets its sources from the template, and from
// files/ the support files that set up an editor, git and CI.
package starter

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gasctl/examples"
	"gasctl/internal/project"
	"gasctl/loader"
	"gasctl/schema"
	"gasctl/table"
)

// Each name at the top of files/ lacks its leading dot, so that it does not act on this repository.
//
//go:embed files
var supportFiles embed.FS

const schemaFile = ".vscode/gasctl.schema.json"

// Templates lists the templates.
func Templates() []string {
	var names []string
	games, _ := examples.Files.ReadDir(".")
	for _, game := range games {
		names = append(names, game.Name())
	}
	return names
}

// A file is one file of a new project.
type file struct {
	name string // from the project's root, with "/"
	data []byte
}

// Create starts a project from one of Templates. The folder need not exist or be empty. Create changes no
// existing file, and if it fails, it removes what it has made. It returns the table `files`.
func Create(ctx context.Context, folder, template string) (*table.Table, error) {
	files, err := filesOf(template, gameName(folder))
	if err != nil {
		return nil, err
	}
	if err := checkFolder(folder, files); err != nil {
		return nil, err
	}
	var made undoLog
	listed := table.New("files", table.NewColumn("file", table.Text), table.NewColumn("result", table.Text))
	for _, f := range files {
		path, result := filepath.Join(folder, filepath.FromSlash(f.name)), "kept as it was"
		if _, err := os.Lstat(path); err != nil || f.name == loader.SettingsFile {
			if err := made.write(ctx, path, f.data); err != nil {
				made.undo()
				return nil, err
			}
			result = "created"
		}
		listed.Append(table.TextOf(f.name), table.TextOf(result))
	}
	return listed, nil
}

var nameSetting = regexp.MustCompile(`(?m)^name:.*$`)

// filesOf lists a new project's files. The settings come last, so that a folder becomes a project
// only once it has all the rest.
func filesOf(template, name string) ([]file, error) {
	sources, err := readAll(examples.Files, template, "")
	if err != nil {
		return nil, err
	}
	files, err := readAll(supportFiles, "files", ".")
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(sources, func(f file) bool { return f.name == loader.SettingsFile })
	if strings.EqualFold(name, "null") {
		name = `"` + name + `"`
	}
	settings := file{loader.SettingsFile, nameSetting.ReplaceAllLiteral(sources[at].data, []byte("name: "+name))}
	return slices.Concat(files, []file{{schemaFile, schema.ForEditors()}}, slices.Delete(sources, at, at+1), []file{settings}), nil
}

func readAll(embedded fs.FS, root, prefix string) ([]file, error) {
	var files []file
	err := fs.WalkDir(embedded, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(path.Base(name), "~$") { // Excel's lock, if it was open during the build
			return err
		}
		data, err := fs.ReadFile(embedded, name)
		files = append(files, file{prefix + strings.TrimPrefix(name, root+"/"), data})
		return err
	})
	return files, err
}

// gameName makes a name of a folder's: "My Game (2)" gives My-Game-2.
func gameName(folder string) string {
	words := strings.FieldsFunc(filepath.Base(folder), func(r rune) bool { return !schema.IsNameRune(r) || r == '-' })
	if len(words) == 0 {
		return "game"
	}
	return strings.Join(words, "-")
}

// checkFolder refuses a folder that already has sources, or that lies among another project's sources.
// The template's own files may be there, so that a run that was killed can be repeated.
func checkFolder(folder string, files []file) error {
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file, and a project needs a folder", folder)
	}
	if _, err := os.Lstat(filepath.Join(folder, loader.SettingsFile)); err == nil {
		return fmt.Errorf("%s is already a project, and init never overwrites files; name a new folder", folder)
	}
	var names []string
	for _, f := range files {
		names = append(names, f.name)
	}
	if root, found := project.WouldRead(folder, names); found {
		return fmt.Errorf("%s is among the sources of the project in %s, which would read the new files as its own; name a folder outside them", folder, root)
	}
	return fs.WalkDir(os.DirFS(folder), "data", func(name string, _ fs.DirEntry, _ error) error {
		if !loader.LooksLikeSource(name) {
			return nil // a folder that cannot be read is reported when it is written to
		}
		data, _ := os.ReadFile(filepath.Join(folder, name))
		if slices.ContainsFunc(files, func(f file) bool { return f.name == name && bytes.Equal(f.data, data) }) {
			return nil
		}
		return fmt.Errorf("%s already has source files, such as %s, and init never overwrites files\n"+
			"name a new folder, or turn this one into a project by adding a %s that says \"gasctl: 1\"", folder, name, loader.SettingsFile)
	})
}
