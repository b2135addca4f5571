// Package complete finds shell completions among the names in a game.
//
// It reads the sources but does not validate them, so a project that has errors still offers its
// names. It reports no errors, and offers nothing from a file that cannot be read.
package complete

import (
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"gasctl/diag"
	"gasctl/internal/present/listing"
	"gasctl/internal/project"
	"gasctl/loader"
	"gasctl/loader/datatable"
	"gasctl/loader/value"
	"gasctl/schema"
)

// Names completes the names of one game, which is read on first use. Its methods take what has been
// typed and return whole candidate words, which Matching then filters.
type Names struct {
	values func() *loader.Project // its assets may have only their names
	files  fs.FS                  // nil unless it is a project
}

// InProject returns the names of the project that a folder is in.
func InProject(folder string) *Names {
	root, err := project.Find(folder)
	if err != nil {
		return &Names{values: func() *loader.Project { return new(loader.Project) }}
	}
	files := os.DirFS(root)
	return &Names{sync.OnceValue(func() *loader.Project { return loader.Skim(files) }), files}
}

// InBundle returns the names in a bundle.
func InBundle(path string) *Names {
	return &Names{values: sync.OnceValue(func() *loader.Project {
		values := &loader.Project{Assets: map[schema.Kind][]*loader.Asset{}}
		p, err := project.OpenBundle(path, path)
		if err != nil {
			return values
		}
		for _, kind := range schema.Kinds {
			if rows, err := listing.Rows(p, string(kind)); err == nil && kind != schema.Tables {
				for row := range rows.Len() {
					values.Assets[kind] = append(values.Assets[kind], &loader.Asset{Name: rows.Columns[0].Value(row).String()})
				}
			}
		}
		for _, own := range p.Game.Tables {
			values.Assets[schema.Tables] = append(values.Assets[schema.Tables], &loader.Asset{Name: own.Name})
		}
		return values
	})}
}

// Matching keeps the words that start as typed, in any letter case, sorted and each once.
func Matching(words []string, typed string) []string {
	typed = strings.ToLower(typed)
	words = slices.DeleteFunc(words, func(word string) bool {
		return !strings.HasPrefix(strings.ToLower(word), typed) || strings.ContainsFunc(word, unicode.IsControl)
	})
	slices.Sort(words)
	return slices.Compact(words)
}

// IsWhole reports whether a word needs nothing more after it.
func IsWhole(word string) bool { return !strings.HasSuffix(word, ".") && !strings.HasSuffix(word, "=") }

// Of lists the live assets of a kind.
func (n *Names) Of(kind schema.Kind) []string { return n.wrapped("", "", kind) }

// wrapped lists the names of the assets of some kinds, each with a prefix and a suffix.
func (n *Names) wrapped(before, after string, kinds ...schema.Kind) []string {
	var words []string
	for _, kind := range kinds {
		for _, asset := range n.values().Assets[kind] {
			// A name that validation would refuse might mean something to the shell.
			if !strings.ContainsFunc(asset.Name, func(r rune) bool { return !schema.IsNameRune(r) && r != '.' }) {
				words = append(words, before+asset.Name+after)
			}
		}
	}
	return words
}

// throughLast returns a text up to and including its last separator.
func throughLast(typed, separator string) string {
	return typed[:strings.LastIndex(typed, separator)+1]
}

// Kinds lists the kinds that have assets.
func (n *Names) Kinds(string) []string {
	var words []string
	for kind, assets := range n.values().Assets {
		if len(assets) > 0 {
			words = append(words, string(kind))
		}
	}
	return words
}

// Groups lists the groups that the settings declare.
func (n *Names) Groups(string) []string {
	return n.values().Settings.Get("groups").Texts()
}

// Loadouts completes the unit, or the last extra, of a loadout such as Mage@6+Staff, which may be the last of a team.
func (n *Names) Loadouts(typed string) []string {
	others := throughLast(typed, ",")
	if before := throughLast(typed, "+"); len(before) > len(others) {
		return slices.Compact(slices.Sorted(slices.Values(n.wrapped(before, "", schema.Items, schema.Affixes, schema.Effects, schema.Abilities))))
	}
	return n.wrapped(others, "", schema.Units)
}

// Amounts completes the last attribute of a list such as Attack=10,Armor=5.
func (n *Names) Amounts(typed string) []string {
	return n.wrapped(throughLast(typed, ","), "=", schema.Attributes)
}

// Steps completes a step of an inventory: an item, its rarity, or an action.
func (n *Names) Steps(typed string) []string {
	if before := throughLast(typed, "/"); before != "" {
		return n.wrapped(before, "", schema.Rarities)
	}
	words := append(n.Of(schema.Items), "put=", "take=", "identify=", "equip=", "unequip=")
	if strings.HasPrefix(typed, "unequip=") {
		words = nil
		for _, slot := range n.values().Settings.Get("slots").Entries() {
			words = append(words, "unequip="+loader.FormatPath(slot.Key))
		}
	}
	return words
}

// Paths completes one more part of a PATH=VALUE, among the values that the assets have. A part
// ends in "." if there is more below it, and otherwise in "=".
func (n *Names) Paths(typed string) []string {
	before := throughLast(typed, ".")
	if before == "" {
		var words []string
		for _, kind := range n.Kinds("") {
			if kind != string(schema.Tables) {
				words = append(words, kind+".")
			}
		}
		return append(words, n.wrapped("", ".", schema.Tables)...)
	}
	parts, err := loader.ParsePath(strings.TrimSuffix(before, "."))
	if err != nil {
		return nil
	}
	values, kind := n.values, schema.Kind(parts[0])
	if len(parts) > 1 && n.files != nil && slices.Contains(schema.Kinds, kind) { // it takes the fields of one asset
		values = sync.OnceValue(func() *loader.Project {
			return loader.ReadPart(n.files, loader.Question{Texts: parts[1:2]}).Resolve(nil, new(diag.List))
		})
	}
	if own := values().Tables[parts[0]]; own != nil {
		return cellPaths(own, before, len(parts)-1)
	}
	if len(parts) == 1 {
		return n.wrapped(before, ".", kind)
	}
	asset := values().Asset(kind, parts[1])
	if asset == nil {
		return nil
	}
	node := asset.Value
	for _, part := range parts[2:] {
		node = children(node)[part]
	}
	var words []string
	for part, child := range children(node) {
		end := "="
		if child.Is(value.Map) || child.Is(value.List) {
			end = "."
		}
		words = append(words, before+loader.FormatPath(part)+end)
	}
	return words
}

// cellPaths offers a table's columns once a path has the whole key of a row.
func cellPaths(own *datatable.Table, before string, keyParts int) []string {
	var words []string
	if keyParts == len(own.Key) {
		for i, column := range own.Columns {
			if !slices.Contains(own.Key, i) {
				words = append(words, before+loader.FormatPath(column.Name)+"=")
			}
		}
	}
	return words
}

// children returns the entries of a map or a list, by their segment in a path.
func children(node *value.Node) map[string]*value.Node {
	byPart := map[string]*value.Node{}
	for _, field := range node.Entries() {
		byPart[field.Key] = field.Value
	}
	for i, item := range node.Elements() {
		byPart[strconv.Itoa(i+1)] = item
	}
	return byPart
}
