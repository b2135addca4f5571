package loader

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/schema"
)

// A family is the assets of one kind, before and after `extends`.
type family struct {
	declared      []*Asset // as written, in nameOrder
	live, shelved []*Asset
	extended      map[*Asset]extension // by the declared asset, for those that extend another
	faults        []diag.Diagnostic
	suggester     diag.Suggester
}

// An extension is what an asset comes to on top of a parent.
type extension struct {
	parent *Asset // itself extended; nil if it is not known
	result *Asset
}

// result returns a declared asset with all that it inherits.
func (f *family) result(asset *Asset) *Asset {
	if done, found := f.extended[asset]; found {
		return done.result
	}
	return asset
}

// extend applies `extends` to the assets of one kind. What an earlier family has worked out from
// the very same assets is used again, so an asset that has not changed keeps its pointer.
func (s *Sources) extend(declared []*Asset, earlier *family) *family {
	f := &family{declared: declared, extended: map[*Asset]extension{}, live: make([]*Asset, 0, len(declared))}
	for _, asset := range declared {
		if asset.Value.Get("extends") != nil {
			f.extendChain(asset, earlier, s.incomplete[asset.Kind])
		}
		if result := f.result(asset); result.Template || result.Disabled {
			f.shelved = append(f.shelved, result)
		} else {
			f.live = append(f.live, result)
		}
	}
	return f
}

// extendChain goes up from an asset to an ancestor that is worked out, and then back down.
func (f *family) extendChain(asset *Asset, earlier *family, incomplete bool) {
	var chain []*Asset
	for asset != nil && asset.Value.Get("extends") != nil {
		if done, found := f.extended[asset]; found {
			if done.result == nil {
				f.reportCycle(chain[slices.Index(chain, asset):])
				asset = nil
			}
			break
		}
		f.extended[asset] = extension{}
		chain, asset = append(chain, asset), f.parentOf(asset, incomplete)
	}
	parent := f.result(asset)
	for _, child := range slices.Backward(chain) {
		var done extension
		if earlier != nil {
			done = earlier.extended[child]
		}
		if done.result == nil || done.parent != parent {
			done = extension{parent, inherit(parent, child)}
		}
		f.extended[child], parent = done, done.result
	}
}

// parentOf returns the declared asset that one extends, or nil.
func (f *family) parentOf(asset *Asset, incomplete bool) *Asset {
	name := asset.Value.Get("extends")
	if name.Kind != value.Text {
		return nil
	}
	i, found := searchName(f.declared, name.Text)
	switch {
	case found && !f.declared[i].Disabled:
		return f.declared[i]
	case !incomplete:
		f.faults = append(f.faults, f.notFound(asset.Kind, name.Text, name.Pos, &f.suggester))
	}
	return nil
}

func (f *family) notFound(kind schema.Kind, name string, pos diag.Pos, suggester *diag.Suggester) diag.Diagnostic {
	fault := diag.New(pos, diag.UnknownName, "no %s is named %q", kind.Noun(), name)
	if i, found := searchName(f.declared, name); found {
		return f.declared[i].refusing(fault)
	}
	return suggester.Suggest(fault, name, func() []string { return assetNames(f.declared) })
}

func (f *family) reportCycle(loop []*Asset) {
	first := slices.Index(loop, slices.MinFunc(loop, readingOrder))
	names := assetNames(slices.Concat(loop[first:], loop[:first+1]))
	f.faults = append(f.faults, diag.New(loop[first].Value.Get("extends").Pos, diag.Cycle,
		"the %s %q extends itself: %s", loop[first].Kind.Noun(), names[0], strings.Join(names, " -> ")))
}

func inherit(parent, child *Asset) *Asset {
	result := *child
	if parent == nil {
		result.Faulty, result.Partial = true, true
		return &result
	}
	result.Value = mergeValues(inheritable(parent), child.Value, schema.Of(child.Kind))
	result.Faulty, result.Partial = child.Faulty || parent.Faulty, child.Partial || parent.Partial
	return &result
}

func inheritable(parent *Asset) *value.Node {
	return withEntry(withEntry(parent.Value, value.Field{Key: "template"}), value.Field{Key: "disabled"})
}

// merges is true of the types whose entries are inherited one by one.
func merges(shape *schema.Type) bool {
	return shape.Form == schema.Record || shape.Form == schema.Map || shape.Form == schema.Size
}

func mergeValues(parent, child *value.Node, shape *schema.Type) *value.Node {
	if !merges(shape) || child.Kind != value.Map {
		return child
	}
	if parent.Kind != value.Map {
		return parent // it is Invalid, so what the two make is not known
	}
	fields := value.NewFields(len(parent.Fields) + len(child.Fields))
	for _, field := range parent.Fields {
		fields.Add(field)
	}
	for _, field := range child.Fields {
		if inherited := fields.Add(field); inherited != nil {
			field.Value = mergeValues(inherited.Value, field.Value, shape.Entry(field.Key))
			*inherited = field
		}
	}
	return &value.Node{Kind: value.Map, Pos: child.Pos, Fields: fields.List}
}

// withEntry returns a Map like n with an entry set, or taken out if its Value is nil.
func withEntry(n *value.Node, entry value.Field) *value.Node {
	i := slices.IndexFunc(n.Fields, func(field value.Field) bool { return field.Key == entry.Key })
	if i < 0 && entry.Value == nil {
		return n
	}
	fields := slices.Clone(n.Fields)
	switch {
	case i < 0:
		fields = append(fields, entry)
	case entry.Value == nil:
		fields = slices.Delete(fields, i, i+1)
	default:
		fields[i].Value = entry.Value
	}
	return &value.Node{Kind: value.Map, Pos: n.Pos, Fields: fields}
}
