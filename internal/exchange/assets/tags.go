package assets

import (
	"strings"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/schema"
)

// A tagNode is one part of a dotted tag. As in Unreal, letter case does not tell two parts apart.
type tagNode struct {
	original string
	name     string // the whole dotted name, once nameChildren has run
	children []*tagNode
	byLower  map[string]*tagNode
	asset    *Asset        // nil while the tag is only a parent
	uses     []*value.Node // cells that refer to the tag, and get its name
}

// Tag declares a tag, unless that has been done. The text of each of the uses becomes the tag's
// name, which is known only when all the files have been read.
func (s *Set) Tag(original, description string, pos diag.Pos, uses ...*value.Node) {
	node := &s.tagRoot
	for part := range strings.SplitSeq(original, ".") {
		if node.byLower == nil {
			node.byLower = map[string]*tagNode{}
		}
		lower := strings.ToLower(part)
		if node.byLower[lower] == nil {
			node.byLower[lower] = &tagNode{original: part}
			node.children = append(node.children, node.byLower[lower])
		}
		node = node.byLower[lower]
	}
	if node.asset == nil {
		node.asset = &Asset{Kind: schema.Tags, Original: original, Pos: pos, KeepsOriginal: true}
		s.tags = append(s.tags, node)
	}
	node.uses = append(node.uses, uses...)
	switch tag := node.asset; {
	case description == "":
	case tag.Fields == nil:
		tag.Fields = append(tag.Fields, Field("description", Text(description)))
	case tag.Fields[0].Value.Text != description:
		s.Notes.Add(pos, "the tag %s has a comment already, so this one is left out", original)
	}
}

// nameChildren names all the tags below a node.
func (n *tagNode) nameChildren(prefix string) {
	parts := make([]string, len(n.children))
	for i, child := range n.children {
		parts[i] = Name(child.original)
	}
	Names{}.TakeAll(parts, func(i int) bool { return parts[i] == n.children[i].original })
	for i, child := range n.children {
		child.name = prefix + parts[i]
		for _, use := range child.uses {
			use.Text = child.name
		}
		child.nameChildren(child.name + ".")
	}
}
