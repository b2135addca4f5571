package adopt

import (
	"regexp"

	"gasctl/loader/yaml"
)

// An object builds a YAML map. Its methods leave out a value that is empty.
type object struct{ *yaml.Element }

func block() object { return object{&yaml.Element{Kind: yaml.Map}} }
func flow() object  { return object{&yaml.Element{Kind: yaml.Map, Flow: true}} }

func (o object) put(key string, value *yaml.Element) object {
	if value.Value != "" || len(value.Content) > 0 {
		o.Content = append(o.Content, scalar(key), value)
	}
	return o
}

func (o object) text(key, text string) object { return o.put(key, scalar(text)) }

// bare adds a number or a fixed word.
func (o object) bare(key, text string) object {
	return o.put(key, &yaml.Element{Kind: yaml.Bare, Value: text})
}

// value adds what is written like a cell.
func (o object) value(key, text string) object { return o.put(key, literal(text)) }

var plainLiteral = regexp.MustCompile(`^(true|false|-?(0|[1-9]\d*)(\.\d+)?)$`)

func scalar(text string) *yaml.Element { return &yaml.Element{Kind: yaml.Text, Value: text} }

// literal is scalar, but without quotes around a number or a boolean.
func literal(text string) *yaml.Element {
	if plainLiteral.MatchString(text) {
		return &yaml.Element{Kind: yaml.Bare, Value: text}
	}
	return scalar(text)
}

func texts(items []string) *yaml.Element {
	node := &yaml.Element{Kind: yaml.List, Flow: true}
	for _, item := range items {
		node.Content = append(node.Content, scalar(item))
	}
	return node
}
