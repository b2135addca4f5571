package decode

import (
	"regexp"
	"testing"

	"gasctl/diag"
	"gasctl/internal/testkit/testtree"
	"gasctl/loader/cell"
	"gasctl/loader/value"
	"gasctl/loader/yaml"
	"gasctl/schema"
)

func TestAPlainCellAllocatesNothing(t *testing.T) {
	words := []string{"main", "side"}
	for text, of := range map[string]schema.Type{
		"42":         {Form: schema.Integer, Max: &schema.Bound{Int: 50, Number: 50}},
		"2500":       {Form: schema.Number, Scale: 10000},
		"true":       {Form: schema.Bool},
		"2027-03-04": {Form: schema.Date},
		"a text":     {Form: schema.Text},
		"side":       {Form: schema.Enum, Words: words, Index: schema.NewNames(words)},
		"Potion":     {Form: schema.Name, Refers: schema.Items},
	} {
		of.InTable = true
		var d Decoder
		allocations := testing.AllocsPerRun(10, func() {
			n := value.Node{Cell: cell.Cell{Text: text, Form: cell.Field}}
			if fault := d.Scalar(&n, &of); fault != nil {
				t.Fatalf("%q %s", text, fault.Message)
			}
		})
		if allocations > 0 {
			t.Errorf("%q takes %v allocations", text, allocations)
		}
	}
}

func TestTypesNestToAnyDepth(t *testing.T) {
	number := &schema.Type{Form: schema.Integer, InTable: true, Min: &schema.Bound{Int: 1, Number: 1, Text: "1"}}
	listOf := func(element *schema.Type) *schema.Type {
		return &schema.Type{Form: schema.List, Element: element, InTable: true}
	}
	tree := &schema.Type{Form: schema.Record, InTable: true}
	tree.Fields = []schema.Field{{Name: "n", Type: number}, {Name: "children", Type: listOf(tree)}}
	prices := &schema.Type{Form: schema.Map, Key: &schema.Type{Form: schema.Enum, Words: []string{"Gold"}}, Element: number}
	code := &schema.Type{Form: schema.Text, InTable: true, Pattern: regexp.MustCompile("^Q")}
	for _, c := range []struct {
		of         *schema.Type
		text, want string
		fault      diag.Code
	}{
		{listOf(listOf(number)), "[[1, 2], 3;4]", "[[1 2] [3 4]]", ""},
		{tree, "{N: 1, children: {n: 2, children: [{n: 3}]}}", "{n:1 children:[{n:2 children:[{n:3}]}]}", ""},
		{prices, "{gold: 5}", "{Gold:5}", ""},
		{tree, "{children: [{n: 0}]}", "", diag.OutOfRange},
		{tree, "{children: [{children: [null]}]}", "", diag.MissingField},
		{listOf(code), "Q1; R2", "", diag.OutOfRange},
	} {
		var report diag.List
		typed := New(&report).Value(yaml.ReadValue(c.text, diag.InText("", c.text), &report), c.of, Subject{Name: "c"})
		switch faults := report.Sorted(); {
		case c.fault == "" && (len(faults) > 0 || testtree.Outline(typed) != c.want):
			t.Errorf("%s gives %s with %v, want %s", c.text, testtree.Outline(typed), faults, c.want)
		case c.fault != "" && (len(faults) != 1 || faults[0].Code != c.fault || !typed.HasInvalid()):
			t.Errorf("%s gives %v, want one %s", c.text, faults, c.fault)
		}
	}
}
