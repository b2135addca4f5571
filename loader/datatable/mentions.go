package datatable

import (
	"gasctl/diag"
	"gasctl/loader/internal/decode"
	"gasctl/loader/value"
	"gasctl/schema"
)

// A Mention is the name of an asset in a row that is disabled. An asset that only such rows name does not ship.
type Mention struct {
	Kind schema.Kind
	Name string
	Pos  diag.Pos
}

// appendMentions finds the names in a raw row. The row may be unfinished, so its faults are ignored.
func (t *Table) appendMentions(mentions []Mention, row *value.Node) []Mention {
	return appendMentions(mentions, decode.Quiet().Value(row, t.rowType, decode.Subject{}), t.rowType)
}

func appendMentions(mentions []Mention, typed *value.Node, t *schema.Type) []Mention {
	add := func(t *schema.Type, name string, pos diag.Pos) {
		if t != nil && t.Refers != "" && t.Refers != schema.Tables {
			mentions = append(mentions, Mention{t.Refers, name, pos})
		}
	}
	if typed.Is(value.Text) || typed.Is(value.Raw) { // the parts of a faulty record may still be raw
		add(t, typed.Text, typed.Pos)
	}
	for _, item := range typed.Elements() {
		mentions = appendMentions(mentions, item, t.Element)
	}
	for _, field := range typed.Entries() {
		add(t.Key, field.Key, field.Pos)
		if inner := decode.EntryType(t, typed, field.Key); inner != nil {
			mentions = appendMentions(mentions, field.Value, inner)
		}
	}
	return mentions
}

// EachAssetName visits the text of each cell that refers to an asset.
func (t *Table) EachAssetName(visit func(name string)) { eachAssetName(t.Columns, visit) }

func eachAssetName(columns []*Column, visit func(name string)) {
	for _, c := range columns {
		if kind := c.Element.Refers; kind != "" && kind != schema.Tables && c.Data.Strings != nil {
			for i := range c.Data.Strings.Len() {
				visit(c.Data.Strings.At(int32(i)))
			}
		}
		eachAssetName(c.Fields, visit)
	}
}
