package loader

import (
	"cmp"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/schema"
)

// An assetSet is the assets of one kind, before and after `extends`.
type assetSet struct {
	written          []*Asset // as the files have them, in nameOrder
	joinRows         []*Asset // the rows of sheets with `join`
	declared         []*Asset // those that are written, with such rows and the overrides
	active, inactive []*Asset
	extended         map[*Asset]extension // by the declared asset, for those that extend another
	faults           []diag.Diagnostic
	suggester        diag.Suggester
}

// An extension is an asset merged with its parents.
type extension struct {
	parents   []*Asset    // themselves extended; nil for one that is not known
	inherited *value.Node // what they give together; nil if one is not known
	depth     int         // the length of its longest line of ancestors
	result    *Asset
}

// activeAssets takes a nil set as empty, because a formula also names things that are no kind of asset.
func (f *assetSet) activeAssets() []*Asset {
	if f == nil {
		return nil
	}
	return f.active
}

// result returns a declared asset with all that it inherits.
func (f *assetSet) result(asset *Asset) *Asset {
	if done, found := f.extended[asset]; found {
		return done.result
	}
	return asset
}

// inherited returns what a declared asset gets from its parents, or nil.
func (f *assetSet) inherited(asset *Asset) *value.Node { return f.extended[asset].inherited }

// extend applies `extends` to the assets of one kind. It reuses the results of an earlier set where neither the
// asset nor its parents have changed, so that an unchanged asset keeps its pointer.
func (s *Sources) extend(declared []*Asset, earlier *assetSet) *assetSet {
	f := &assetSet{declared: declared, extended: map[*Asset]extension{}, active: make([]*Asset, 0, len(declared))}
	e := extender{assetSet: f}
	if earlier != nil {
		f.written, f.joinRows, e.earlier = earlier.written, earlier.joinRows, earlier.extended
	}
	for _, asset := range declared {
		if asset.Value.Get("extends") != nil {
			e.incomplete = s.incomplete[asset.Kind]
			e.extend(asset)
		}
		if result := f.result(asset); result.Template || result.Disabled {
			f.inactive = append(f.inactive, result)
		} else {
			f.active = append(f.active, result)
		}
	}
	return f
}

type extender struct {
	*assetSet
	earlier    map[*Asset]extension
	incomplete bool     // a parent may be in a file that could not be read
	chain      []*Asset // the assets being extended, each a child of the next
}

// extend merges an asset with its parents, after them. It returns nil for an asset that is its own ancestor.
func (e *extender) extend(asset *Asset) *Asset {
	names := asset.Value.Get("extends")
	if done, found := e.extended[asset]; found || names == nil {
		if found && done.result == nil {
			e.reportCycle(e.chain[slices.Index(e.chain, asset):])
		}
		return e.result(asset)
	}
	e.extended[asset], e.chain = extension{}, append(e.chain, asset)
	var parents []*Asset
	depth := 0
	if names.Kind != value.List {
		parents = []*Asset{nil}
	}
	for _, name := range names.Items {
		parent := e.parentNamed(asset.Kind, name)
		if parent != nil {
			declared := parent
			parent = e.extend(declared)
			depth = max(depth, e.extended[declared].depth+1)
		}
		parents = append(parents, parent)
	}
	done := e.earlier[asset]
	if done.result == nil || !slices.Equal(done.parents, parents) {
		done = inherit(parents, asset)
	}
	done.depth = depth
	e.extended[asset], e.chain = done, e.chain[:len(e.chain)-1]
	return done.result
}

// parentNamed returns the declared asset that another extends, or nil.
func (e *extender) parentNamed(kind schema.Kind, name *value.Node) *Asset {
	if name.Kind != value.Text {
		return nil
	}
	i, found := searchName(e.declared, name.Text)
	switch {
	case found && !e.declared[i].Disabled:
		return e.declared[i]
	case !e.incomplete:
		e.faults = append(e.faults, e.notFound(kind, name.Text, name.Pos, &e.suggester))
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

func inherit(parents []*Asset, child *Asset) extension {
	result, shape := *child, schema.Of(child.Kind)
	done := extension{parents: parents, result: &result}
	if slices.Contains(parents, nil) {
		result.Faulty, result.Partial = true, true
		return done
	}
	for _, parent := range parents {
		if result.Faulty, result.Partial = result.Faulty || parent.Faulty, result.Partial || parent.Partial; done.inherited == nil {
			done.inherited = inheritable(parent)
		} else {
			done.inherited = mergeValues(done.inherited, inheritable(parent), shape)
		}
	}
	if done.inherited != nil {
		result.Value = mergeValues(done.inherited, child.Value, shape)
	}
	return done
}

func inheritable(parent *Asset) *value.Node {
	return parent.Value.With(value.Field{Key: "template"}).With(value.Field{Key: "disabled"})
}

func mergeValues(parent, child *value.Node, shape *schema.Type) *value.Node {
	if !shape.Form.HasKeys() || child.Kind != value.Map {
		return child
	}
	// A word such as `target: self` is a whole choice, so it keeps nothing of an inherited selector.
	if shape.Short == "from" && child.IsShortForm() {
		return child
	}
	if shape.OrFormula && parent.Is(value.Text) || shape.ShortIsList() && cmp.Or(child.Get(shape.Short), parent.Get(shape.Short)) != nil {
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
