// Package testtree writes a value tree in one line, for tests to compare.
package testtree

import (
	"fmt"
	"strconv"
	"strings"

	"gasctl/loader/value"
)

// Outline gives {a:[1 b] c:~ d:!}, where ~ is Null and ! is Invalid. A Text is in single quotes if
// it could be taken for a Number or a Bool.
func Outline(n *value.Node) string {
	var parts []string
	for _, item := range n.Items {
		parts = append(parts, Outline(item))
	}
	for _, field := range n.Fields {
		parts = append(parts, field.Key+":"+Outline(field.Value))
	}
	switch _, notNumber := strconv.ParseFloat(n.Text, 64); {
	case n.Kind == value.List:
		return "[" + strings.Join(parts, " ") + "]"
	case n.Kind == value.Map:
		return "{" + strings.Join(parts, " ") + "}"
	case n.Kind == value.Null:
		return "~"
	case n.Kind == value.Invalid:
		return "!"
	case n.Kind == value.Number:
		return fmt.Sprint(n.Number)
	case n.Kind == value.Bool:
		return fmt.Sprint(n.Bool)
	case n.Kind == value.Text && (notNumber == nil || n.Text == "true" || n.Text == "false"):
		return "'" + n.Text + "'"
	}
	return n.Text
}
