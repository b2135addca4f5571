package yaml

import (
	"bytes"
	"regexp"

	"gopkg.in/yaml.v3"
)

// An Element is a part of a file that people will go on to edit, so its author chooses the layout
// and adds comments. For data of any size, use Write.
type Element struct {
	Kind    ElementKind
	Value   string     // of a scalar
	Content []*Element // the items of a list; the keys and values of a map, in turn
	Flow    bool       // a list or a map is written on one line

	HeadComment, LineComment string
}

// ElementKind says what an Element is.
type ElementKind uint8

// The kinds.
const (
	Text ElementKind = iota // quoted if that is needed for it to stay text
	Bare                    // a number or a fixed word
	List
	Map
)

var plainText = regexp.MustCompile(`^[\pL\pN_$][\pL\pN\pM_./ -]*$`)

// Format returns an element as a YAML file.
func Format(root *Element) ([]byte, error) {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(len(indentation))
	err := encoder.Encode(root.node())
	return text.Bytes(), err
}

func (e *Element) node() *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: e.Value, HeadComment: e.HeadComment, LineComment: e.LineComment}
	switch e.Kind {
	case Text:
		if node.Tag = "!!str"; !plainText.MatchString(e.Value) {
			node.Style = yaml.DoubleQuotedStyle
		}
	case List:
		node.Kind = yaml.SequenceNode
	case Map:
		node.Kind = yaml.MappingNode
	case Bare:
	}
	if e.Flow {
		node.Style = yaml.FlowStyle
	}
	for _, inner := range e.Content {
		node.Content = append(node.Content, inner.node())
	}
	return node
}
