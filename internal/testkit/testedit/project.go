// Package testedit makes random edits to a project's files, as a designer might, mistakes included.
package testedit

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"
	"gopkg.in/yaml.v3"

	"gasctl/internal/testkit/testbook"
	"gasctl/loader"
	"gasctl/schema"
)

// A Project is the files of a project. An edit gives a new one.
type Project struct {
	Name  string
	Files fstest.MapFS

	books map[string]string // the workbooks that are known as text, for testbook.FromText
}

// InFolder returns the project in a folder.
func InFolder(tb testing.TB, folder string) Project {
	p, disk := Project{Name: filepath.Base(folder), Files: fstest.MapFS{}}, os.DirFS(folder)
	err := fs.WalkDir(disk, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			p.Files[name] = new(fstest.MapFile)
			p.Files[name].Data, err = fs.ReadFile(disk, name)
		}
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

// InArchives returns the projects in the txtar files that match a pattern.
func InArchives(tb testing.TB, pattern string) (projects []Project) {
	names, _ := filepath.Glob(pattern)
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			tb.Fatal(err)
		}
		for _, file := range archive.Files {
			if root, isRoot := strings.CutSuffix(file.Name, loader.SettingsFile); isRoot {
				projects = append(projects, inArchive(filepath.Base(name)+"/"+root, root, archive))
			}
		}
	}
	if projects == nil {
		tb.Fatalf("%s has no projects", pattern)
	}
	return projects
}

func inArchive(name, root string, archive *txtar.Archive) Project {
	p := Project{Name: name, Files: fstest.MapFS{}, books: map[string]string{}}
	for _, file := range archive.Files {
		if inside, is := strings.CutPrefix(file.Name, root); is && !strings.Contains(inside, " (") { // that names an encoding
			p.write(inside, string(file.Data))
		}
	}
	return p
}

// write changes p, which must be a copy. A workbook is given as text.
func (p Project) write(name, text string) {
	data := []byte(text)
	if path.Ext(name) == ".xlsx" {
		if book, err := testbook.FromText(text); err == nil {
			p.books[name], data = text, book
		}
	}
	p.Files[name] = &fstest.MapFile{Data: data}
}

func (p Project) clone() Project {
	p.Files, p.books = maps.Clone(p.Files), maps.Collect(maps.All(p.books))
	return p
}

func (p Project) named(extensions ...string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.Files)), func(name string) bool { return !slices.Contains(extensions, path.Ext(name)) })
}

// parse returns the top map of a YAML file, with its aliases written out, or nil.
func (p Project) parse(name string) *yaml.Node {
	var document yaml.Node
	if yaml.Unmarshal(p.Files[name].Data, &document) != nil || len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode {
		return nil
	}
	aliasesLeft := 200 // an alias may contain itself, or double at each level
	return deepCopy(document.Content[0], &aliasesLeft)
}

func deepCopy(n *yaml.Node, aliasesLeft *int) *yaml.Node {
	if n.Kind == yaml.AliasNode && *aliasesLeft > 0 {
		n = n.Alias
		*aliasesLeft--
	}
	if n.Kind == yaml.ScalarNode || n.Kind == yaml.AliasNode {
		return scalar(n.Value)
	}
	copied := &yaml.Node{Kind: n.Kind}
	for _, child := range n.Content {
		copied.Content = append(copied.Content, deepCopy(child, aliasesLeft))
	}
	return copied
}

func scalar(text string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: text} }

func mapping(content ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Content: content}
}

func (p Project) save(name string, root *yaml.Node) {
	if data, err := yaml.Marshal(root); err == nil {
		p.write(name, string(data))
	}
}

// Split moves each asset in YAML to a file of its own, so that saving one does not read the others again.
func (p Project) Split() Project {
	if strings.Contains(string(p.Files[loader.SettingsFile].Data), "sources") {
		return p
	}
	p = p.clone()
	count := 0
	for _, name := range p.named(".yaml") {
		root := p.parse(name)
		if root == nil || name != loader.SettingsFile && !strings.HasPrefix(name, "data/") || strings.Contains(string(p.Files[name].Data), "\n---") {
			continue
		}
		rest := mapping()
		for entry := range slices.Chunk(root.Content, 2) {
			if !slices.Contains(schema.Kinds, schema.Kind(entry[0].Value)) || entry[1].Kind != yaml.MappingNode {
				rest.Content = append(rest.Content, entry...)
				continue
			}
			for asset := range slices.Chunk(entry[1].Content, 2) {
				count++
				p.save(fmt.Sprintf("data/%s%d.yaml", entry[0].Value, count), mapping(entry[0], mapping(asset...)))
			}
		}
		p.save(name, rest)
	}
	return p
}
