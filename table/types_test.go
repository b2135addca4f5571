package table

import (
	"slices"
	"testing"
)

func list(items ...Value) Value { return ListOf(items) }

func wantRows(t *testing.T, c *Column, want ...string) {
	t.Helper()
	var got []string
	for row := range c.Len() {
		got = append(got, c.Value(row).String())
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s has %q, want %q", c.Name, got, want)
	}
}

func TestFlagsAreListedAsSingleBitsInDeclaredOrder(t *testing.T) {
	moves := &Column{Type: Flags, Words: []string{"None", "Air", "Land", "Both", "Deep"}, Numbers: []int64{0, 4, 1, 5, 24}}
	for _, sum := range []int{0, 5, 25} {
		moves.Append(IntOf(sum))
	}
	wantRows(t, moves, "", "Air, Land", "Land, Deep")
}

func TestAMapIsInTheOrderOfItsEnumsNumbers(t *testing.T) {
	keys := &Column{Type: Enum, Words: []string{"Fire", "Water", "Air"}, Numbers: []int64{4, 1, 9}}
	resist := NewMap("resist", keys, NewNested("", NewList("", Int)))
	resist.Append(list())
	resist.Append(list(RecordOf(IntOf(1), list(list(IntOf(1), IntOf(2)), list())), RecordOf(IntOf(0), list())))
	wantRows(t, resist, "{}", "{Water: [[1, 2], []], Fire: []}")
	if CompareMapKeys(keys, 0, 1) >= 0 {
		t.Error("Water should come before Fire")
	}
	for word, want := range map[string]int{"Water": 0, "Fire": 1, "Air": -1, "Earth": -1} {
		if i, found := resist.FindEntry(1, TextOf(word)); found != (want >= 0) || found && i != want {
			t.Errorf("%s is at %d, %v", word, i, found)
		}
	}
	if _, found := resist.FindEntry(0, TextOf("Water")); found {
		t.Error("an empty map has a key")
	}
}

func TestADateTimeIsAKey(t *testing.T) {
	events := New("events", NewColumn("opens", DateTime))
	events.Key = []int{0}
	events.Append(DateTimeOf(-1))
	events.Append(DateTimeOf(20881*86400 + 10*3600 + 9*60 + 9))
	wantRows(t, events.Columns[0], "1969-12-31T23:59:59", "2027-03-04T10:09:09")
	if row, found := events.Find(events.Columns[0].Value(1)); row != 1 || !found {
		t.Errorf("got %d, %v", row, found)
	}
}

func TestARecursiveUnionGrowsWithItsData(t *testing.T) {
	record := func(name string, fields ...*Column) *Column { return &Column{Name: name, Type: Record, Fields: fields} }
	children := &Column{Name: "children", Type: Record, TypeName: "Node", List: true}
	otherwise := &Column{Name: "otherwise", Type: Record, TypeName: "Node", Optional: true}
	root := record("root", NewUnion(record("Idle"), record("Each", children, otherwise)), NewColumn("id", Int))
	root.TypeName = "Node"
	idle := func(id int) Value { return RecordOf(CaseOf(0), IntOf(id)) }
	root.Append(RecordOf(CaseOf(1, list(), Null), IntOf(1)))
	root.Append(Null)
	root.Append(RecordOf(CaseOf(1, list(RecordOf(CaseOf(1, list(idle(4)), Null), IntOf(3))), idle(5)), IntOf(2)))
	wantRows(t, root, "{type: Each, id: 1, children: [], otherwise: }", "",
		"{type: Each, id: 2, children: [{type: Each, id: 3, children: [{type: Idle, id: 4}], otherwise: }], otherwise: {type: Idle, id: 5}}")
	if !otherwise.Fields[0].Fields[1].Field("children").IsCollapsed() {
		t.Error("a level that has no values should stay collapsed")
	}
}

func TestATableOfAUnionIsShownWithEveryCasesFields(t *testing.T) {
	circle := &Column{Name: "Circle", Type: Record, Fields: []*Column{NewColumn("size", Int)}}
	label := &Column{Name: "Label", Type: Record, Fields: []*Column{NewColumn("text", Text), NewColumn("size", Float)}}
	shapes := New("Shapes", NewUnion(circle, label), NewColumn("id", Int))
	shapes.Append(CaseOf(1, TextOf("a"), FloatOf(0.5)), IntOf(1))
	shapes.Append(CaseOf(0, IntOf(3)), IntOf(2))
	if got := shapes.Record(1).String(); got != "{type: Circle, id: 2, size: 3}" {
		t.Errorf("got %s", got)
	}
	shown := shapes.WithCaseFields()
	wantRows(t, shown.Column("size"), "0.5", "3")
	wantRows(t, shown.Column("text"), "a", "")
}
