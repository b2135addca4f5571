package testedit

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"gasctl/loader"
)

// An editor makes one edit to a copy of a project. Each method returns what it has done, or "" if it could not.
type editor struct {
	Project
	random *rand.Rand
}

// Edit makes one random edit, and says what it was. Many edits leave the project with errors.
func (p Project) Edit(random *rand.Rand) (edited Project, what string) {
	e := editor{p.clone(), random}
	edits := []func() string{
		e.changeNumber, e.changeNumber, e.changeNumber, e.changeWord, e.changeWord, e.removeEntry, e.borrowField, e.addField, e.addField,
		e.addAsset, e.addAsset, e.renameAsset, e.moveFile, e.removeFile, e.shiftLines, e.breakSyntax, e.changeSetting, e.changeCell, e.changeCell,
	}
	for what == "" {
		what = pick(random, edits)()
	}
	return e.Project, what
}

func pick[T any](random *rand.Rand, all []T) (one T) {
	if len(all) == 0 {
		return one
	}
	return all[random.IntN(len(all))]
}

// inYAML changes a random YAML file that can be parsed.
func (e editor) inYAML(change func(root *yaml.Node) string) string {
	name := pick(e.random, e.named(".yaml"))
	root := e.parse(name)
	if root == nil {
		return ""
	}
	what := change(root)
	if what == "" {
		return ""
	}
	e.save(name, root)
	return name + ": " + what
}

func nodesIn(n *yaml.Node, match func(*yaml.Node) bool) (found []*yaml.Node) {
	if match(n) {
		found = append(found, n)
	}
	for _, child := range n.Content {
		found = append(found, nodesIn(child, match)...)
	}
	return found
}

var (
	number = regexp.MustCompile(`\b\d+(\.\d+)?\b`)
	word   = regexp.MustCompile(`\pL[\pL\d_]*`)
)

// replaceOne replaces a random match in a text.
func (e editor) replaceOne(pattern *regexp.Regexp, text, by string) string {
	at := pick(e.random, pattern.FindAllStringIndex(text, -1))
	if at == nil {
		return text
	}
	return text[:at[0]] + by + text[at[1]:]
}

func (e editor) replaceInYAML(pattern *regexp.Regexp, by string) string {
	return e.inYAML(func(root *yaml.Node) string {
		n := pick(e.random, nodesIn(root, func(n *yaml.Node) bool { return pattern.MatchString(n.Value) }))
		if n == nil {
			return ""
		}
		was := n.Value
		n.Value = e.replaceOne(pattern, was, by)
		return fmt.Sprintf("%q becomes %q", was, n.Value)
	})
}

func (e editor) someNumber() string {
	return pick(e.random, []string{"0", "1", "2", "3", "7", "-1", "0.5", "40", "900"})
}

// someWord returns a word from one of the files.
func (e editor) someWord() string {
	text := string(e.Files[pick(e.random, e.named(".yaml"))].Data)
	return pick(e.random, append(word.FindAllString(text, -1), "level"))
}

// someAsset returns the kind, the name and the fields of one, or nils.
func (e editor) someAsset(root *yaml.Node) (kind, name, fields *yaml.Node) {
	if root == nil {
		return nil, nil, nil
	}
	entry := pick(e.random, slices.Collect(slices.Chunk(root.Content, 2)))
	if entry == nil || entry[1].Kind != yaml.MappingNode || len(entry[1].Content) == 0 {
		return nil, nil, nil
	}
	asset := pick(e.random, slices.Collect(slices.Chunk(entry[1].Content, 2)))
	return entry[0], asset[0], asset[1]
}

func (e editor) anyAsset() (kind, name, fields *yaml.Node) {
	return e.someAsset(e.parse(pick(e.random, e.named(".yaml"))))
}

func (e editor) changeNumber() string { return e.replaceInYAML(number, e.someNumber()) }

func (e editor) changeWord() string {
	if _, name, _ := e.anyAsset(); name != nil && e.random.IntN(3) > 0 {
		return e.replaceInYAML(word, name.Value)
	}
	return e.replaceInYAML(word, e.someWord())
}

func (e editor) removeEntry() string {
	return e.inYAML(func(root *yaml.Node) string {
		n, width := pick(e.random, nodesIn(root, func(n *yaml.Node) bool { return len(n.Content) > 0 })), 1
		if n == nil {
			return ""
		} else if n.Kind == yaml.MappingNode {
			width = 2
		}
		at := width * e.random.IntN(len(n.Content)/width)
		removed := n.Content[at].Value
		n.Content = slices.Delete(n.Content, at, at+width)
		return fmt.Sprintf("the entry %q goes", removed)
	})
}

func setField(fields, key, value *yaml.Node) {
	for entry := range slices.Chunk(fields.Content, 2) {
		if entry[0].Value == key.Value {
			entry[1] = value
			return
		}
	}
	fields.Content = append(fields.Content, key, value)
}

// borrowField gives an asset a field of another of its kind.
func (e editor) borrowField() string {
	return e.inYAML(func(root *yaml.Node) string {
		kind, name, fields := e.someAsset(root)
		for tries := 0; kind != nil && fields.Kind == yaml.MappingNode && tries < 20; tries++ {
			if otherKind, _, other := e.anyAsset(); otherKind != nil && otherKind.Value == kind.Value && other.Kind == yaml.MappingNode && len(other.Content) > 0 {
				field := pick(e.random, slices.Collect(slices.Chunk(other.Content, 2)))
				setField(fields, field[0], field[1])
				return fmt.Sprintf("%s gets another's %s", name.Value, field[0].Value)
			}
		}
		return ""
	})
}

// setFrom sets a field that is written in YAML.
func setFrom(fields *yaml.Node, text string) string {
	var document yaml.Node
	if fields == nil || fields.Kind != yaml.MappingNode || yaml.Unmarshal([]byte(text), &document) != nil {
		return ""
	}
	setField(fields, document.Content[0].Content[0], document.Content[0].Content[1])
	return text
}

func (e editor) addField() string {
	return e.inYAML(func(root *yaml.Node) string {
		kind, _, fields := e.someAsset(root)
		if kind == nil {
			return ""
		}
		common := []string{"only: [client]", "only: [server]", "disabled: true", "template: true", "allow: [implausible, unaffordable]", "title: New"}
		ofKind := map[string][]string{
			"attributes": {"default: 30", "max: 2", "default: 1 / (level - 2)", "min: " + e.someWord()},
			"effects":    {"let: {" + e.someWord() + ": 1}", "params: {" + e.someWord() + ": null}", "duration: infinite", "stacking: {limit: 2}"},
			"abilities":  {"passive: true", "max_rank: 1", "charges: 2"},
			"magnitudes": {"params: [" + e.someWord() + "]"},
		}[kind.Value]
		return setFrom(fields, pick(e.random, slices.Concat(common, ofKind, ofKind)))
	})
}

// addAsset copies one. The copy's name sorts first or last, or is a word that means something else already.
func (e editor) addAsset() string {
	kind, name, fields := e.anyAsset()
	if kind == nil {
		return ""
	}
	copied, file := pick(e.random, []string{"A" + name.Value, "z" + name.Value, e.someWord()}), fmt.Sprintf("data/new%d.yaml", e.random.IntN(1000))
	e.save(file, mapping(kind, mapping(scalar(copied), fields)))
	return fmt.Sprintf("%s: %s.%s is a copy of %s", file, kind.Value, copied, name.Value)
}

// renameAsset changes a name in all YAML files.
func (e editor) renameAsset() string {
	_, name, _ := e.anyAsset()
	if name == nil || !word.MatchString(name.Value) {
		return ""
	}
	pattern, renamed := regexp.MustCompile(`\b`+regexp.QuoteMeta(name.Value)+`\b`), pick(e.random, []string{"A", "z"})+name.Value
	for _, file := range e.named(".yaml") {
		e.write(file, pattern.ReplaceAllLiteralString(string(e.Files[file].Data), renamed))
	}
	return name.Value + " is renamed to " + renamed
}

func (e editor) someSource() string {
	return pick(e.random, slices.DeleteFunc(e.named(".yaml", ".csv", ".xlsx"), func(name string) bool { return name == loader.SettingsFile }))
}

func (e editor) moveFile() string {
	name := e.someSource()
	if !strings.HasSuffix(name, ".yaml") {
		return ""
	}
	moved := fmt.Sprintf("data/moved%d.yaml", e.random.IntN(1000))
	file := e.Files[name]
	delete(e.Files, name)
	e.Files[moved] = file
	return name + " moves to " + moved
}

func (e editor) removeFile() string {
	name := e.someSource()
	if name == "" {
		return ""
	}
	delete(e.Files, name)
	return name + " goes"
}

func (e editor) shiftLines() string {
	name := pick(e.random, e.named(".yaml"))
	e.write(name, "# A note.\n\n"+string(e.Files[name].Data))
	return name + " gets a comment"
}

func (e editor) breakSyntax() string {
	name := e.someSource()
	if name == "" {
		return ""
	}
	data := e.Files[name].Data
	e.write(name, string(data[:len(data)/2])+"\n: [\"")
	return name + " is cut off"
}

func (e editor) changeSetting() string {
	root := e.parse(loader.SettingsFile)
	what := setFrom(root, pick(e.random, []string{
		"groups: [client, server]", "groups: [client, server]", "name: other", "layers: [first, equipment, buff]", "life: " + e.someWord(),
		"warnings: {implausible: error}", "turns: {order: rounds, speed: " + e.someWord() + "}",
	}))
	if what != "" {
		e.save(loader.SettingsFile, root)
	}
	return what
}

func (e editor) changeCell() string {
	name := pick(e.random, e.named(".csv", ".xlsx"))
	text, known := e.books[name]
	if strings.HasSuffix(name, ".csv") {
		text, known = string(e.Files[name].Data), true
	}
	if !known {
		return ""
	}
	changed := e.replaceOne(number, text, e.someNumber())
	if e.random.IntN(3) == 0 {
		changed = e.replaceOne(word, text, e.someWord())
	}
	e.write(name, changed)
	return fmt.Sprintf("%s becomes\n%s", name, changed)
}
