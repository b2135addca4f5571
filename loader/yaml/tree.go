package yaml

import (
	"slices"
	"strings"

	yamlv3 "gopkg.in/yaml.v3"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/value"
)

// The limits of one file.
const (
	maxNesting    = 100
	maxAliasNodes = 1_000_000
)

// maxMerges keeps a file that repeats one key endlessly from taking quadratic time.
const maxMerges = 100

// A builder makes value trees from one text.
type builder struct {
	text   string
	origin diag.Pos // where the text starts; in a cell, which has no columns, everything is there
	report *diag.List

	nodes   value.Pool
	anchors map[*yamlv3.Node]*anchor
	bangs   map[[2]int]bool // the line and column of each lone "!"
	source  *diag.Source    // the text, indexed by line once a trap needs it
	lines   map[int][]rune
	count   int // nodes so far, with those that aliases add
	aliased int // nodes that aliases have added
	deepest int
	repeats int  // keys that have stood twice
	stopped bool // a limit has been passed, or the nesting cannot be trusted
}

// An anchor is a value that aliases share. Its node is nil while it is being built.
type anchor struct {
	node         *value.Node
	size, height int
}

func (b *builder) documents() (documents []*value.Node, ok bool) {
	parsed, err := parse(strings.NewReader(b.text))
	if err != nil {
		b.report.Add(b.syntaxError(err))
	}
	b.bangs = loneBangs(b.text)
	for _, document := range parsed {
		documents = append(documents, b.node(document, 0))
	}
	if b.stopped {
		return nil, false
	}
	return documents, err == nil
}

func (b *builder) at(line, column int) diag.Pos {
	pos := b.origin
	if pos.Column == 0 {
		return pos
	}
	if line == 1 {
		column += int(pos.Column) - 1
	}
	pos.Line, pos.Column = pos.Line+int32(line)-1, int32(column)
	return pos
}

func (b *builder) pos(n *yamlv3.Node) diag.Pos { return b.at(n.Line, n.Column) }

func (b *builder) fail(d diag.Diagnostic) *value.Node {
	b.report.Add(d)
	return &value.Node{Pos: d.Pos}
}

func (b *builder) stop(d diag.Diagnostic) *value.Node {
	if b.stopped {
		return &value.Node{Pos: d.Pos}
	}
	b.stopped = true
	return b.fail(d)
}

func tooDeep(pos diag.Pos) diag.Diagnostic {
	return diag.New(pos, diag.Limit, "lists and maps are nested more than %d deep", maxNesting)
}

// node builds a value that stands inside depth lists and maps.
func (b *builder) node(n *yamlv3.Node, depth int) *value.Node {
	if n.Kind == yamlv3.AliasNode {
		return b.alias(n, depth)
	}
	if n.Anchor == "" {
		return b.content(n, depth)
	}
	if b.anchors == nil {
		b.anchors = map[*yamlv3.Node]*anchor{}
	}
	shared, count, deepest := new(anchor), b.count, b.deepest
	b.anchors[n], b.deepest = shared, depth
	node := b.content(n, depth)
	*shared = anchor{node, b.count - count, b.deepest - depth}
	b.deepest = max(b.deepest, deepest)
	return node
}

func (b *builder) alias(n *yamlv3.Node, depth int) *value.Node {
	shared := b.anchors[n.Alias]
	if shared == nil { // the anchor is on a key, or inside something that was refused
		b.node(n.Alias, depth)
		shared = b.anchors[n.Alias]
	}
	if shared.node == nil {
		return b.fail(diag.New(b.pos(n), diag.Cycle, "*%s is inside the value that &%s marks, so that value would contain itself", n.Value, n.Value))
	}
	if b.aliased += shared.size; b.aliased > maxAliasNodes {
		b.aliased = maxAliasNodes
		return b.stop(diag.New(b.pos(n), diag.Limit, "aliases add more than 1,000,000 values to the file").
			WithHelp("share assets with `extends` instead"))
	}
	b.count += shared.size
	if b.deepest = max(b.deepest, depth+shared.height); depth+shared.height > maxNesting {
		return b.stop(tooDeep(b.pos(n)))
	}
	return shared.node
}

func (b *builder) content(n *yamlv3.Node, depth int) *value.Node {
	b.count++
	if fault, found := b.tagTrap(n); found {
		return b.fail(fault)
	}
	if fault, found := b.indentTrap(n); found {
		return b.stop(fault)
	}
	if fault, found := b.colourTrap(n); found {
		b.report.Add(fault)
	}
	if n.Kind == yamlv3.ScalarNode {
		node := b.nodes.New(value.Raw, b.pos(n))
		node.Cell = cell.Cell{Text: n.Value, Form: cell.Typed}
		if n.Tag == "!!null" {
			node.Kind = value.Null
		}
		return node
	}
	depth++
	if b.deepest = max(b.deepest, depth); depth > maxNesting || b.stopped {
		return b.stop(tooDeep(b.pos(n)))
	}
	if n.Kind == yamlv3.MappingNode {
		return b.mapping(n, depth)
	}
	if fault, found := b.listTrap(n); found {
		return b.fail(fault)
	}
	list := b.nodes.New(value.List, b.pos(n))
	list.Items = make([]*value.Node, len(n.Content))
	for i, item := range n.Content {
		list.Items[i] = b.node(item, depth)
	}
	return list
}

func (b *builder) mapping(n *yamlv3.Node, depth int) *value.Node {
	if fault, found := b.mapTrap(n); found {
		return b.fail(fault)
	}
	fields := value.NewFields(len(n.Content) / 2)
	var merged []*value.Node
	for pair := range slices.Chunk(n.Content, 2) {
		key := pair[0]
		if key.Tag == "!!merge" {
			merged = append(merged, b.merged(pair[1], depth)...)
			continue
		}
		if key.Kind == yamlv3.AliasNode {
			key = key.Alias
		}
		if fault, found := b.indentTrap(key); found {
			return b.stop(fault)
		}
		if fault, found := b.keyTrap(key); found {
			return b.fail(fault)
		}
		field := value.Field{Key: key.Value, Pos: b.pos(pair[0]), Value: b.node(pair[1], depth)}
		if first := fields.Add(field); first != nil {
			b.report.Add(diag.New(field.Pos, diag.Duplicate, "%q appears twice; the first is at %s", field.Key, first.Pos))
			if b.repeats++; b.repeats <= maxMerges {
				first.Value = mergeRepeated(first.Value, field.Value)
			}
		}
	}
	for _, other := range merged {
		if other.Kind != value.Map {
			return &value.Node{Pos: b.pos(n)}
		}
		for _, field := range other.Fields {
			fields.Add(field)
		}
	}
	node := b.nodes.New(value.Map, b.pos(n))
	node.Fields = fields.List
	return node
}

// merged returns the maps that a merge key names, the one that wins first.
func (b *builder) merged(n *yamlv3.Node, depth int) []*value.Node {
	node := b.node(n, depth)
	maps := []*value.Node{node}
	if node.Kind == value.List {
		maps = node.Items
	}
	for _, other := range maps {
		if other.Kind != value.Map && other.Kind != value.Invalid {
			return []*value.Node{b.fail(diag.New(b.pos(n), diag.WrongType, `"<<" must be followed by a map, or a list of maps`).
				WithHelp("mark a map with &name, and write <<: *name"))}
		}
	}
	return maps
}

// mergeRepeated keeps what both values of a repeated key hold, so that the names in a second `effects:`
// are not also reported as unknown.
func mergeRepeated(first, second *value.Node) *value.Node {
	if first.Kind != value.Map || second.Kind != value.Map {
		return first
	}
	both := *first
	fields := value.NewFields(len(first.Fields) + len(second.Fields))
	for _, field := range slices.Concat(first.Fields, second.Fields) {
		fields.Add(field)
	}
	both.Fields = fields.List
	return &both
}
