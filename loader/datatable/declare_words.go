package datatable

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/internal/decode"
	"gasctl/loader/value"
	"gasctl/schema"
)

// words are the values of an enum or of flags, or the cases of a union.
type words struct {
	schema.Type
	descriptions []string
	faulty       bool

	report  *diag.List
	where   string         // what messages call them
	taken   map[string]int // the word of each name and alias, by lower case
	aliases []string
}

func newWords(report *diag.List, where string) *words {
	return &words{report: report, where: where, taken: map[string]int{}}
}

func copyWords(t, from *schema.Type) {
	t.Words, t.Index, t.Numbers, t.Aliases, t.Aliased = from.Words, from.Index, from.Numbers, from.Aliases, from.Aliased
}

// add adds a word, and its typed aliases.
func (w *words) add(word string, pos diag.Pos, aliases *value.Node) {
	index := len(w.Words)
	isNew := func(name string, pos diag.Pos) bool {
		other, taken := w.taken[strings.ToLower(name)]
		if !taken {
			w.taken[strings.ToLower(name)] = index
		} else if other != index {
			w.report.Add(diag.New(pos, diag.Duplicate, "%q appears twice in %s", name, w.where))
		}
		return !taken
	}
	isNew(word, pos)
	w.Words = append(w.Words, word)
	for _, alias := range aliases.Elements() {
		if alias.Is(value.Text) && isNew(alias.Text, alias.Pos) {
			w.aliases, w.Aliased = append(w.aliases, alias.Text), append(w.Aliased, index)
		}
	}
}

func (w *words) finish() *words {
	if w.Index = schema.NewNames(w.Words); w.aliases != nil {
		w.Aliases = schema.NewNames(w.aliases)
	}
	w.faulty = w.faulty || len(w.Words) == 0
	return w
}

var (
	textType  = &schema.Type{Form: schema.Text}
	textsType = &schema.Type{Form: schema.List, Element: textType}

	// numberedType is that of `values` as a map.
	numberedType = &schema.Type{Form: schema.Map, Key: textType, Element: &schema.Type{
		Form: schema.Record, Short: "number", KeepsBlank: true,
		Fields: []schema.Field{{Name: "number", Type: &schema.Type{Form: schema.Integer}}, {Name: "aliases", Type: textsType}, {Name: "description", Type: textType}},
	}}
)

// readWords reads the raw `values` of an enum or of flags.
func (d *declarer) readWords(raw *value.Node, form schema.Form, name string) *words {
	w := d.words[raw]
	if w != nil && w.Form == form {
		return w
	}
	w = newWords(d.report, "the values of "+name)
	if w.Form, d.words[raw] = form, w; raw == nil {
		return w.finish()
	}
	decoder, shape := decode.New(d.report), textsType
	if decoder.Row = func() string { return name }; raw.Kind == value.Map {
		shape = numberedType
	}
	typed := decoder.Value(raw, shape, decode.Subject{Name: "values"})
	entries := typed.Fields
	for _, item := range typed.Items {
		if item.Is(value.Text) {
			entries = append(entries, value.Field{Key: item.Text, Pos: item.Pos})
		}
	}
	if w.faulty = typed.HasInvalid(); len(entries) == 0 && !w.faulty {
		d.report.Add(diag.New(raw.Pos, diag.MissingField, "values of %s is empty", name))
	}
	for _, entry := range entries {
		w.add(entry.Key, entry.Pos, entry.Value.Get("aliases"))
		w.descriptions = append(w.descriptions, entry.Value.Get("description").TextOr(""))
	}
	if !slices.ContainsFunc(w.descriptions, func(text string) bool { return text != "" }) {
		w.descriptions = nil
	}
	// A plain list declares no numbers. In its cells, a number may as well be counted from 1 as from 0.
	if raw.Kind == value.Map || form == schema.Flags {
		w.number(entries)
	}
	return w.finish()
}

// number gives each word its number. Without one, an enum's is one more than the last, and a flag is the next bit.
func (w *words) number(entries []value.Field) {
	var next, allBits int64
	first := map[int64]string{}
	for _, entry := range entries {
		number, pos := next, entry.Pos
		if w.Form == schema.Flags {
			number = 1 << bits.Len64(uint64(allBits))
		}
		if written := entry.Value.Get("number"); written.Is(value.Number) {
			number, pos = written.Integer, written.Pos
		}
		fault := diag.Diagnostic{}
		switch other, taken := first[number]; {
		case w.faulty:
		case taken:
			fault = diag.New(pos, diag.Duplicate, "%s and %s both have the number %d, in %s", other, entry.Key, number, w.where)
		case w.Form == schema.Flags && number < 0:
			fault = diag.New(pos, diag.OutOfRange, "the number of %s is %d, but a flag is from 0 to %d", entry.Key, number, int64(math.MaxInt64))
		case w.Form == schema.Enum && number != int64(int32(number)):
			fault = diag.New(pos, diag.OutOfRange, "the number of %s is %d, which does not fit in the 32 bits of an enum", entry.Key, number)
		}
		if fault.Code != "" {
			w.report.Add(fault)
			defer func() { w.faulty = true }()
		}
		w.Numbers, first[number] = append(w.Numbers, number), entry.Key
		next, allBits = number+1, allBits|max(number, 0)
	}
}
