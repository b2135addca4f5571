package codegen

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"gasctl/table"
)

// Lua limits each function: LuaJIT to 65,536 constants, and every version to about 250 registers and
// 200 levels of nesting. So a value that is large or deep is built first, by functions of its own,
// and the value around it refers to it as parts[n].
const (
	maxLuaEntries = 20000 // in one function; each takes up to two constants
	maxLuaHeight  = 30    // of the tables in one expression

	// A list keeps up to 50 items in registers while the next is built, unless they have their index written.
	maxLuaListHeight = 3
)

const luaParts = `
local parts = {}

local function add(n, build)
  local part = parts[n] or {}
  for key, value in pairs(build()) do part[key] = value end
  parts[n] = part
end
`

// A luaValue is an expression.
type luaValue struct {
	text    string
	entries int // of all its tables
	height  int // how deep its tables lie in each other
}

type luaEntry struct {
	key   string // such as "id" or "[1]"; empty in a list
	value luaValue
}

type luaWriter struct {
	statements bytes.Buffer // that build the parts
	parts      int
	names      map[*table.Column]string // of the fields, as keys
}

// writeLuaRows writes the statements that return a table's rows by key, with a level for each column of
// the key. Without a key, the rows are numbered from 0, as references to them are.
func writeLuaRows(out *bytes.Buffer, t *table.Table, isSingle bool, annotation string) {
	w := &luaWriter{names: map[*table.Column]string{}}
	var rows luaValue
	if isSingle {
		rows = w.table(w.fields(t.Columns, 0), "\n")
	} else {
		rows = w.rows(t, t.Key, 0, t.Len())
	}
	if w.parts > 0 {
		out.WriteString(luaParts)
		out.Write(w.statements.Bytes())
	}
	fmt.Fprintf(out, "\n---@type %s\nlocal rows = %s\n\nreturn rows\n", annotation, rows.text)
}

func (w *luaWriter) rows(t *table.Table, key []int, start, end int) luaValue {
	var entries []luaEntry
	for row := start; row < end; {
		entry := luaEntry{key: "[" + strconv.Itoa(row) + "]"}
		next := row + 1
		if len(key) > 0 {
			c := t.Columns[key[0]]
			entry.key = "[" + luaScalar(c.Value(row)) + "]"
			for next < end && table.Compare(c, row, c, next) == 0 {
				next++
			}
		}
		if len(key) > 1 {
			entry.value = w.rows(t, key[1:], row, next)
		} else {
			entry.value = w.table(w.fields(t.Columns, row), "")
		}
		entries, row = append(entries, entry), next
	}
	return w.table(entries, "\n")
}

// fields lists the fields of a record that are not null, and for a union those of its case.
func (w *luaWriter) fields(columns []*table.Column, row int) []luaEntry {
	var entries, own []luaEntry
	for _, c := range columns {
		if c.IsNull(row) {
			continue
		}
		if w.names[c] == "" {
			w.names[c] = luaName(c.Name)
		}
		entries = append(entries, luaEntry{w.names[c], w.cell(c, row)})
		if c.Type == table.Union {
			record, caseRow := c.Case(row)
			own = w.fields(record.Fields, caseRow)
		}
	}
	return append(entries, own...)
}

func (w *luaWriter) cell(c *table.Column, row int) luaValue {
	if !c.List {
		return w.element(c, row)
	}
	var entries []luaEntry
	for i, end := c.Span(row); i < end; i++ {
		if c.Type == table.Map {
			entries = append(entries, luaEntry{"[" + luaScalar(c.Fields[0].Value(i)) + "]", w.cell(c.Fields[1], i)})
		} else {
			entries = append(entries, luaEntry{value: w.element(c, i)})
		}
	}
	return w.table(entries, "")
}

func (w *luaWriter) element(c *table.Column, i int) luaValue {
	switch c.Type {
	case table.Record:
		return w.table(w.fields(c.Fields, i), "")
	case table.Nested:
		return w.cell(c.Fields[0], i)
	case table.Flags:
		var entries []luaEntry
		for _, word := range c.FlagWords(c.Ints[i]) {
			entries = append(entries, luaEntry{value: luaValue{text: luaString(word)}})
		}
		return w.table(entries, "")
	default:
		return luaValue{text: luaScalar(c.Element(i))}
	}
}

func luaScalar(v table.Value) string {
	text := v.String()
	switch {
	case v.Kind == table.FloatKind && !strings.ContainsAny(text, ".e"):
		return text + ".0" // so that it is a float in Lua 5.4
	case v.Kind == table.IntKind, v.Kind == table.FloatKind, v.Kind == table.BoolKind:
		return text
	}
	return luaString(text)
}

// table is a constructor, with lineEnd after each entry, or else a part that has been built.
func (w *luaWriter) table(entries []luaEntry, lineEnd string) luaValue {
	whole := luaValue{height: 1}
	for _, e := range entries {
		whole.entries, whole.height = whole.entries+1+e.value.entries, max(whole.height, 1+e.value.height)
	}
	fits := whole.entries < maxLuaEntries && whole.height <= maxLuaHeight
	for i := range entries {
		if entries[i].key == "" && (!fits || whole.height > maxLuaListHeight) {
			entries[i].key = "[" + strconv.Itoa(i+1) + "]"
		}
	}
	if fits {
		whole.text = luaConstructor(entries, lineEnd)
		return whole
	}
	w.parts++
	for len(entries) > 0 {
		count := 0
		for size := 0; count < len(entries) && size+1+entries[count].value.entries <= maxLuaEntries; count++ {
			size += 1 + entries[count].value.entries
		}
		fmt.Fprintf(&w.statements, "\nadd(%d, function() return %s end)\n", w.parts, luaConstructor(entries[:count], lineEnd))
		entries = entries[count:]
	}
	return luaValue{text: fmt.Sprintf("parts[%d]", w.parts)}
}

func luaConstructor(entries []luaEntry, lineEnd string) string {
	var out strings.Builder
	out.WriteString("{" + lineEnd)
	for i, e := range entries {
		if lineEnd != "" {
			out.WriteString("  ")
		} else if i > 0 {
			out.WriteString(", ")
		}
		if e.key != "" {
			out.WriteString(e.key + " = ")
		}
		if out.WriteString(e.value.text); lineEnd != "" {
			out.WriteString("," + lineEnd)
		}
	}
	out.WriteByte('}')
	return out.String()
}
