package yaml

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gasctl/diag"
	"gasctl/internal/testkit/seeded"
	"gasctl/loader/cell"
	"gasctl/loader/value"
)

func TestWrittenTextReadsBack(t *testing.T) {
	awkward := rapid.SampledFrom([]string{"", "null", "~", "<<", "007", "1,000", "! x", "- a", "-", "---", "a: b", "f(x", " a\n b ", "\u2028", "-1", strings.Repeat("long", 300)})
	seeded.Check(t, func(t *rapid.T) {
		text := rapid.OneOf(awkward, rapid.String()).Draw(t, "text")
		leaf := &value.Node{Kind: value.Text, Cell: cell.Cell{Text: text}}
		list := &value.Node{Kind: value.List, Items: []*value.Node{leaf, leaf}}
		row := &value.Node{Kind: value.Map, Fields: []value.Field{{Key: text, Value: list}}}
		rows := &value.Node{Kind: value.List, Items: []*value.Node{row}}
		data := Write(&value.Node{Kind: value.Map, Fields: []value.Field{{Key: text, Value: rows}}})
		var report diag.List
		file := Read("a.yaml", data, &report)
		if faults := report.Sorted(); len(faults) > 0 {
			t.Fatalf("%v in\n%s", faults, data)
		}
		if items := file.Documents[0].Get(text).Items[0].Get(text).Elements(); len(items) != 2 || !items[1].Is(value.Raw) || items[1].Text != text {
			t.Fatalf("%q is written as\n%s", text, data)
		}
	})
}
