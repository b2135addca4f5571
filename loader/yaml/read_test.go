package yaml

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"gasctl/diag"
	"gasctl/internal/testkit/testtree"
	"gasctl/loader/value"
)

func read(text string) (File, diag.Diagnostics) {
	var report diag.List
	file := Read("a.yaml", []byte(text), &report)
	return file, report.Sorted()
}

func TestValues(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("火球: 1\r\n")
	for text, want := range map[string]string{
		"a: 010\nb: no\nc: 1e3\nd: .inf":                       "{a:010 b:no c:1e3 d:.inf}",
		"a:\nb: ~\nc: null\nd: 'null'":                         "{a:~ b:~ c:~ d:null}",
		"\ufeffa: 1\r\nb: |\r\n  x\r\n  y\r\n":                 "{a:1 b:x\ny\n}",
		"a: 1\rb: 2\r":                                         "{a:1 b:2}",
		utf16:                                                  "{火球:1}",
		"a: 1\n---\na: 2\n...\n---\n":                          "{a:1}{a:2}~",
		"a: &x [1]\nb: *x":                                     "{a:[1] b:[1]}",
		"a: &x {p: 1, q: 1}\nb: {q: 2, <<: *x}":                "{a:{p:1 q:1} b:{q:2 p:1}}",
		"- &x {p: 1}\n- &y {p: 2, q: 2}\n- {<<: [*x, *y]}":     "[{p:1} {p:2 q:2} {p:1 q:2}]",
		"&k a: 1\nb: *k":                                       "{a:1 b:a}",
		"[[100,200,300], [1,2], [0,0.5], [10,20,\n  30,40]]":   "[[100 200 300] [1 2] [0 0.5] [10 20 30 40]]",
		"[Sword+Sharp:max, 'max(1, 2)', floor(x), !!str 5]":    "[Sword+Sharp:max max(1, 2) floor(x) 5]",
		"[{Attack, Armor}, {a: 1, b: }, {1: 80,5: 240}]":       "[{Attack:~ Armor:~} {a:1 b:~} {1:80 5:240}]",
		"a: Hello! World\nb: x != 1\nc: Quests(1).odds ?? 1\n": "{a:Hello! World b:x != 1 c:Quests(1).odds ?? 1}",
		"# nothing\n":                                          "",
	} {
		file, faults := read(text)
		got := ""
		for _, document := range file.Documents {
			got += testtree.Outline(document)
		}
		if got != want || len(faults) > 0 {
			t.Errorf("%q gave %q, want %q\n%v", text, got, want, faults)
		}
	}
}

func TestFaults(t *testing.T) {
	laughs := "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 30; i++ {
		laughs += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 10))
	}
	deep := func(n int, inner string) string { return strings.Repeat("[", n) + inner + strings.Repeat("]", n) }
	for _, c := range []struct{ text, want, says string }{
		{"a: 1\nb: 2\na: 3", "3:1 duplicate", "a.yaml:1:1"},
		{"a: &x [*x]", "1:8 cycle", "inside"},
		{"a: {<<: 1}", "1:9 wrong-type", "map"},
		{"a: {b: max(1, 2)}", "1:8 syntax", "quotes"},
		{"a: [1, max(b,c), 2]", "1:8 syntax", "quotes"},
		{"a: {title: Hello, world}", "1:19 syntax", "quotes"},
		{"x: 1\na: {b: T(1).c ?? 1}", "2:15 syntax", "quotes"},
		{"a: [T(1).c ?? 1]", "1:12 syntax", "quotes"},
		{"a: {1:80, 5:240}", "1:5 syntax", "1: 80"},
		{"a: {b：1}", "1:5 syntax", "b: 1"},
		{"a: !crit", "1:4 syntax", "not"},
		{"a: ! crit", "1:4 syntax", "not"},
		{"a: !has(target, X)", "1:4 syntax", "not"},
		{"a: [0, 1,000, 2,500]", "1:8 ambiguous", "1,000"},
		{"a: [0, 2,500]", "1:8 ambiguous", "2,500"},
		{"a: [1,000]", "1:5 ambiguous", "1,000"},
		{"a: {b: 1,5}", "1:8 ambiguous", "1,5"},
		{"a: {1: 1,000, 2: 2,000}", "1:8 ambiguous", "1,000"},
		{"a:\n  {b}: 1", "2:3 syntax", "key"},
		{"a:\n\tb: 1", "2:1 syntax", "tab"},
		{"a:\n  b: 1\n  c:\n    d: 1\n    e: 2\n   f: 3\ng: 1", "6:4 syntax", "indent"},
		{"a:\n  b: 1\n   c: 2", "3:4 syntax", "indent it like"},
		{"a: 1\nb: Note: this", "2:8 syntax", "quotes"},
		{"a: 1\nb: {c: 1\nd: 2\ne: 3", "2:4 syntax", "not closed"},
		{"a: [1, 2\nd: 2\ne: 3", "1:4 syntax", "not closed"},
		{"a: 1\nb: \"open\nc: 2\n", "2:4 syntax", "quote"},
		{"a: 1\nb: \"open\nc: 2\nd: \"x\"\n", "2:4 syntax", "quote"},
		{"a: 1\nb:2\nc: 3", "2:2 syntax", "space"},
		{"a: 1\nb：2\nc: 3", "2:2 syntax", "full-width"},
		{"a: 1\nb: `1001`(rank)", "2:4 syntax", "quotes"},
		{"a: 1\nb: 2\nc: *none\nd: 1", "3:4 syntax", "anchor"},
		{"a: [**/*.yaml]", "1:5 syntax", "quotes"},
		{"a: \"data\\units\"", "1:9 syntax", "single quotes"},
		{"```yaml\na: 1\n```", "1:1 syntax", "Markdown"},
		{"a: 1\nb: 'open\n" + strings.Repeat("c: 2\n", 50), "2:4 syntax", "quote"},
		{"a:\n  b:2\n  c: 3", "2:4 syntax", "space"},
		{"a:\u00a01\nb: 2", "1:2 syntax", "plain space"},
		{"a:\n  b：2\n  c: 3", "2:4 syntax", "full-width"},
		{"a: - 5", "1:4 syntax", "negative"},
		{"a: 1\nb: \x01\nc: 1", "2:4 syntax", "control"},
		{"a: 1\nb: \xb7\xa8\xca\xa6", "2:0 unreadable", "UTF-8"},
		{"a\x00:\x00 \x001\x00", "1:0 unreadable", "UTF-8"},
		{deep(101, ""), "1:101 limit", "100"},
		{deep(20000, ""), "1:1 limit", "100"},
		{"- &x " + deep(60, "") + "\n- " + deep(60, "*x"), "2:63 limit", "100"},
		{laughs, "6:45 limit", "1,000,000"},
	} {
		_, faults := read(c.text)
		if len(faults) != 1 {
			t.Errorf("%.60q gave %d faults:\n%v", c.text, len(faults), faults)
			continue
		}
		d := faults[0]
		if got := fmt.Sprintf("%d:%d %s", d.Pos.Line, d.Pos.Column, d.Code); got != c.want || !strings.Contains(d.Message+d.Help, c.says) {
			t.Errorf("%.60q gave %v (%s), want %s and %q", c.text, d, d.Help, c.want, c.says)
		}
	}
	if _, faults := read(deep(100, "1")); len(faults) > 0 {
		t.Errorf("nesting at the limit: %v", faults)
	}
}

func TestPlaces(t *testing.T) {
	file, _ := read("\ufeff火球: {伤害: \"a + b\"}\r\n")
	if got := file.Documents[0].Get("火球").Get("伤害").Pos.Within("a + b", 4).String(); got != "a.yaml:1:15" {
		t.Errorf("b is at %s", got)
	}
	argument := diag.InText("--set", "x=[1, 2]")
	argument.Column = 3
	if got := ReadValue("[1, 2]", argument, new(diag.List)).Items[1].Pos.String(); got != "--set:1:7" {
		t.Errorf("2 is at %s", got)
	}
	inCell := diag.Pos{Source: &diag.Source{File: "a.xlsx", Sheet: "s"}, Cell: diag.Cell{Row: 2, Column: 3}}
	if got := ReadValue("[1,\n 2]", inCell, new(diag.List)).Items[1].Pos; got != inCell {
		t.Errorf("2 is at %s", got)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"a: &x {b: [1,000, max(1, 2)], c}\nd: {<<: *x, 1:80}\n---\n- !t |\n  x\n", "\xff\xfea\x00", "&a a: *a\n? [*a]\n: 'x", "a: ! b\n\tc",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, faults := read(text)
		lost := file.Broken
		var walk func(n *value.Node)
		walk = func(n *value.Node) {
			lost = lost || n.Kind == value.Invalid
			keys := map[string]bool{}
			for _, field := range n.Fields {
				if keys[field.Key] {
					t.Fatalf("%q appears twice", field.Key)
				}
				keys[field.Key] = true
				walk(field.Value)
			}
			for _, item := range n.Items {
				walk(item)
			}
		}
		for _, document := range file.Documents {
			walk(document)
		}
		if lost && len(faults) == 0 {
			t.Fatal("something was dropped and nothing reported")
		}
		for _, d := range faults {
			if d.Message == "" || d.Pos.File() != "a.yaml" {
				t.Fatalf("%v has no message or no place", d)
			}
		}
	})
}
