package loader

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/schema"
)

// An assetSet is the assets of one kind, before and after `extends`.
type assetSet struct {
	declared         []*Asset // as written, in nameOrder
	active, inactive []*Asset
	extended         map[*Asset]extension // by the declared asset, for those that extend another
	faults           []diag.Diagnostic
	suggester        diag.Suggester
}

// An extension is an asset merged with its parent.
type extension struct {
	parent *Asset // itself extended; nil if it is not known
	result *Asset
}

// result returns a declared asset with all that it inherits.
func (f *assetSet) result(asset *Asset) *Asset {
	if done, found := f.extended[asset]; found {
		return done.result
	}
	return asset
}

// inherited returns the value of a declared asset's parent, or nil.
func (f *assetSet) inherited(asset *Asset) *value.Node {
	if parent := f.extended[asset].parent; parent != nil {
		return parent.Value
	}
	return nil
}

// extend applies `extends` to the assets of one kind. It reuses the results of an earlier set where neither the
// asset nor its parent has changed, so that an unchanged asset keeps its pointer.
func (s *Sources) extend(declared []*Asset, earlier *assetSet) *assetSet {
	f := &assetSet{declared: declared, extended: map[*Asset]extension{}, active: make([]*Asset, 0, len(declared))}
	for _, asset := range declared {
		if asset.Value.Get("extends") != nil {
			f.extendChain(asset, earlier, s.incomplete[asset.Kind])
		}
		if result := f.result(asset); result.Template || result.Disabled {
			f.inactive = append(f.inactive, result)
		} else {
			f.active = append(f.active, result)
		}
	}
	return f
}

// extendChain follows `extends` up to an ancestor that needs no merging, and then merges each child on the way
// back.
func (f *assetSet) extendChain(asset *Asset, earlier *assetSet, incomplete bool) {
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
func (f *assetSet) parentOf(asset *Asset, incomplete bool) *Asset {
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

func (f *assetSet) notFound(kind schema.Kind, name string, pos diag.Pos, suggester *diag.Suggester) diag.Diagnostic {
	fault := diag.New(pos, diag.UnknownName, "no %s is named %q", kind.Noun(), name)
	if i, found := searchName(f.declared, name); found {
		return f.declared[i].explainInactive(fault)
	}
	return suggester.Suggest(fault, name, func() []string { return assetNames(f.declared) })
}

func (f *assetSet) reportCycle(loop []*Asset) {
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
	return parent.Value.With(value.Field{Key: "template"}).With(value.Field{Key: "disabled"})
}

func mergeValues(parent, child *value.Node, shape *schema.Type) *value.Node {
	if !shape.Form.HasKeys() || child.Kind != value.Map {
		return child
	}
	if parent.Kind != value.Map {
		return parent // it is Invalid, so the merged value is unknown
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
