package loader

import (
	"cmp"
	"slices"

	"gasctl/diag"
	"gasctl/loader/internal/decode"
	"gasctl/loader/value"
	"gasctl/schema"
)

// An Asset is one named thing of a kind.
type Asset struct {
	Kind     schema.Kind
	Name     string
	Pos      diag.Pos    // of its name
	Value    *value.Node // a typed Map, never nil
	Template bool
	Disabled bool
	Faulty   bool // the loader has reported an error in it, or in what it extends
	Partial  bool // it, or what it extends, could not be read at all, so any field may seem missing

	Joined []*Asset // the rows of sheets with `join` that have its name; those that `skip` leaves out are Disabled

	skimmedIn *yamlFile    // if only its name has been read
	extent    value.Extent // zero for a tag in a list
	joins     bool         // it is such a row
	raw       *value.Node  // of a disabled asset, which is typed only if an override enables it
}

// Path names the asset: "effects.Burn".
func (a *Asset) Path() string { return string(a.Kind) + "." + a.Name }

// Written returns the asset's fields. Those of a disabled asset are raw, and may have any shape.
func (a *Asset) Written() *value.Node { return cmp.Or(a.raw, a.Value) }

// Parents returns the names that the asset extends, however they are written.
func (a *Asset) Parents() []*value.Node {
	written := looseValue(a.Written(), "extends")
	if a.raw == nil || written == nil {
		return written.Elements()
	}
	return decode.Quiet().Value(written, schema.Of(a.Kind).Field("extends").Type, decode.Subject{Name: "extends"}).Items
}

// Allows reports whether the asset accepts a diagnostic.
func (a *Asset) Allows(code diag.Code) bool {
	return slices.ContainsFunc(a.Value.Get("allow").Texts(), func(name string) bool { return slices.Contains(code.AcceptedAs(), name) })
}

// looseValue returns the value of a raw Map's field, however its name is spelt, or nil.
func looseValue(n *value.Node, name string) *value.Node {
	for _, field := range n.Entries() {
		if len(field.Key) >= len(name) && schema.Fold(field.Key) == name {
			return field.Value
		}
	}
	return nil
}

// decodeAsset decodes one asset, unless it is disabled.
func decodeAsset(d *decode.Decoder, kind schema.Kind, shape *schema.Type, name string, pos diag.Pos, raw *value.Node) *Asset {
	asset := &Asset{Kind: kind, Name: name, Pos: pos}
	if flag := looseValue(raw, "disabled"); flag.Is(value.Raw) && !flag.IsBlank() {
		if disabled, _ := flag.Cell.Bool(); disabled {
			field := value.Field{Key: "disabled", Pos: flag.Pos, Value: &value.Node{Kind: value.Bool, Pos: flag.Pos, Bool: true}}
			asset.Value = &value.Node{Kind: value.Map, Pos: raw.Pos, Fields: []value.Field{field}}
			asset.Disabled, asset.raw = true, raw
			return asset
		}
	}
	asset.decode(d, shape, raw)
	return asset
}

// readFlags sets Template and Disabled from the asset's value. A flag with a misspelt name still counts. A flag
// with an unreadable value makes the asset Partial. Both keep one typo from causing more errors.
func (a *Asset) readFlags() {
	read := func(name string) bool {
		flag := a.Value.Get(name)
		if !flag.Is(value.Invalid) {
			return flag.BoolOr(false)
		}
		meant, fault := flag.Cell.Bool()
		a.Partial = a.Partial || fault != nil
		return meant
	}
	a.Template, a.Disabled = read("template"), read("disabled")
}

func (a *Asset) decode(d *decode.Decoder, shape *schema.Type, raw *value.Node) {
	d.Owner, d.Faulty = a.Name, false
	d.CheckName(a.Name, a.Pos, a.Kind == schema.Tags)
	a.Value = d.Optional(raw, shape, decode.Subject{})
	if !a.Value.Is(value.Map) {
		a.Partial = a.Value != nil
		a.Value = &value.Node{Kind: value.Map, Pos: a.Pos}
	}
	a.readFlags()
	a.Faulty = d.Faulty
}
