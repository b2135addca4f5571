package unity

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/internal/exchange/assets"
	"gasctl/loader/value"
)

// These keep a small file from asking for a huge result.
const (
	maxInheritedObjects = 100_000
	maxArraySize        = 10_000
)

// curveProperty matches the path of an override that changes an AnimationCurve or a MinMaxCurve.
var curveProperty = regexp.MustCompile(`\.(m_Curve\.Array\.|(m_PreInfinity|m_PostInfinity|minMaxState|scalar|minScalar|m_CurveMultiplier|m_ConstantMin|m_ConstantMax)$)`)

// An override is one entry of a PrefabInstance's m_Modifications.
type override struct {
	target int64  // the id of an object of the base prefab
	path   string // such as speed.m_Curve.Array.data[1].value
	value  *value.Node
	pos    diag.Pos
}

// A placeholder is a document marked "stripped". It gives an id to an object that an instance inherits.
type placeholder struct{ instance, source int64 }

var placeholderFields = regexp.MustCompile(`(?s)m_CorrespondingSourceObject: \{fileID: (-?\d+).*m_PrefabInstance: \{fileID: (-?\d+)`)

func (f *file) addPlaceholder(o *object) {
	if match := placeholderFields.FindStringSubmatch(o.text); match != nil {
		source, _ := strconv.ParseInt(match[1], 10, 64)
		instance, _ := strconv.ParseInt(match[2], 10, 64)
		f.placeholders[placeholder{instance, source}] = o.id
	}
}

// inherit fills in the objects that a file's prefab instances take from their bases.
func (fs *Files) inherit(f *file, into *assets.Set) {
	if f.resolved {
		return
	}
	f.resolved = true
	for _, o := range f.own {
		if strings.Contains(o.text, "m_SourcePrefab:") {
			o.fields(into)
		}
		if o.node.Get("m_SourcePrefab") != nil {
			fs.instantiate(f, o, into)
		}
	}
}

func (fs *Files) instantiate(f *file, instance *object, into *assets.Set) {
	modification, guid := instance.node.Get("m_Modification"), text(instance.node.Get("m_SourcePrefab").Get("guid"))
	overrides := overridesOf(modification)
	base := fs.findBase(f, guid, overrides)
	fs.inherit(base, into)
	f.missing = cmp.Or(f.missing, base.missing)
	if len(f.inherited)+len(base.own)+len(base.inherited) > maxInheritedObjects {
		into.Fail(instance.pos, diag.Limit, "the prefab inherits more than %d objects", maxInheritedObjects)
		return
	}
	byTarget, removed := map[int64][]override{}, map[int64]bool{}
	for _, each := range overrides {
		byTarget[each.target] = append(byTarget[each.target], each)
	}
	for _, reference := range slices.Concat(modification.Get("m_RemovedComponents").Elements(), modification.Get("m_RemovedGameObjects").Elements()) {
		removed[fileID(reference)] = true
	}
	isVariant := fileID(modification.Get("m_TransformParent")) == 0
	for _, original := range slices.Concat(base.own, base.inherited) {
		changes := byTarget[original.id]
		delete(byTarget, original.id)
		// A variant of this file refers to the object by the id of its placeholder, or else by one that Unity derives.
		id := cmp.Or(f.placeholders[placeholder{instance.id, original.id}], (original.id^instance.id)&math.MaxInt64)
		o := &object{id: id, pos: instance.pos, base: original, hidden: original.hidden || !isVariant}
		if o.mayHaveCurves() || slices.ContainsFunc(changes, override.changesCurve) {
			o.fields(into)
		}
		if removed[original.id] || o.node.Get("m_GameObject") != nil && removed[fileID(o.node.Get("m_GameObject"))] {
			continue
		}
		for _, each := range changes {
			o.apply(each, into)
		}
		f.inherited = append(f.inherited, o)
	}
	for _, each := range overrides {
		switch {
		case byTarget[each.target] == nil || !each.changesCurve():
		case base.missing != "":
			into.Faults.Add(diag.New(each.pos, diag.UnknownName, "this overrides %s of a base prefab that is not among the files", each.path).
				WithHelp("import them together, each with its .meta file beside it; the base prefab's .meta file has the guid %s", base.missing))
			return
		default:
			into.Notes.Add(each.pos, "%s is left out, because the base prefab no longer has its object", each.path)
		}
	}
}

// findBase returns the prefab that has a guid. If no .meta file has it, the base is the one file
// without a .meta file that has an overridden object. Failing that, it returns an empty file.
func (fs *Files) findBase(of *file, guid string, overrides []override) *file {
	targets := map[int64]bool{}
	for _, each := range overrides {
		targets[each.target] = each.target != 0
	}
	var candidates []*file
	for _, f := range fs.list {
		switch {
		case f == of:
		case f.guid != "" && f.guid == guid:
			return f
		case f.guid == "" && slices.ContainsFunc(f.own, func(o *object) bool { return targets[o.id] }):
			candidates = append(candidates, f)
		}
	}
	if len(candidates) != 1 {
		return &file{missing: guid}
	}
	return candidates[0]
}

// overridesOf lists the overrides with the sizes of arrays first, outermost first, so that each
// element exists before its values are set.
func overridesOf(modification *value.Node) []override {
	var overrides []override
	for _, n := range modification.Get("m_Modifications").Elements() {
		if path := n.Get("propertyPath"); path != nil && n.Get("value") != nil {
			overrides = append(overrides, override{fileID(n.Get("target")), path.Text, n.Get("value"), path.Pos})
		}
	}
	order := func(o override) int {
		if strings.HasSuffix(o.path, ".Array.size") {
			return len(o.path)
		}
		return math.MaxInt32
	}
	slices.SortStableFunc(overrides, func(a, b override) int { return order(a) - order(b) })
	return overrides
}

func (o override) changesCurve() bool { return curveProperty.MatchString(o.path) }

func fileID(reference *value.Node) int64 {
	id, _ := strconv.ParseInt(text(reference.Get("fileID")), 10, 64)
	return id
}

// managedReference matches the start of a path into a [SerializeReference] field.
var managedReference = regexp.MustCompile(`^managedReferences\[(-?\d+)\]`)

func (o *object) apply(change override, into *assets.Set) {
	path := change.path
	if match := managedReference.FindStringSubmatch(path); match != nil {
		i := slices.IndexFunc(o.node.Get("references").Get("RefIds").Elements(), func(n *value.Node) bool { return text(n.Get("rid")) == match[1] })
		path = "references.RefIds.Array.data[" + strconv.Itoa(i) + "].data" + path[len(match[0]):]
	}
	changed := withValue(o.node, strings.Split(path, "."), change.value, false)
	if changed != nil {
		o.node, o.hidden = changed, o.hidden && !change.changesCurve()
	} else if change.changesCurve() {
		into.Notes.Add(change.pos, "%s is left out, because the base prefab has no such value", change.path)
	}
}

// fillAddedKeys gives the keys that an override has added their default of 0, which Unity need not list.
func fillAddedKeys(keys *value.Node) {
	for i, key := range keys.Items {
		if len(key.Fields) > 0 {
			continue
		}
		keys.Items[i] = assets.Map()
		zero := assets.Bare("0")
		keys.Items[i].Pos, zero.Pos = key.Pos, key.Pos
		for _, field := range []string{"time", "value", "inSlope", "outSlope", "inWeight", "outWeight"} {
			keys.Items[i].Fields = append(keys.Items[i].Fields, assets.Field(field, zero))
		}
	}
}

// withValue returns a copy of a tree with the value at a path replaced, or nil if the tree has no
// such place. Inside an array it adds missing fields, because an override may have added the element.
func withValue(n *value.Node, path []string, leaf *value.Node, inArray bool) *value.Node {
	switch {
	case len(path) == 0:
		return leaf
	case n == nil && !inArray:
		return nil
	case n == nil:
		n = &value.Node{Pos: leaf.Pos}
	}
	copied := *n
	if path[0] != "Array" || len(path) == 1 {
		child := withValue(n.Get(path[0]), path[1:], leaf, inArray)
		if child == nil {
			return nil
		}
		if copied.Kind, copied.Fields = value.Map, slices.Clone(n.Fields); n.Field(path[0]) == nil {
			copied.Fields = append(copied.Fields, value.Field{Key: path[0], Pos: leaf.Pos})
		}
		if copied.Field(path[0]).Value = child; path[0] == "m_Curve" {
			fillAddedKeys(child)
		}
		return &copied
	}
	copied.Kind, copied.Items = value.List, slices.Clone(n.Items)
	if path[1] == "size" {
		size, err := strconv.Atoi(leaf.Text)
		if err != nil || size < 0 || size > maxArraySize {
			return nil
		}
		added := &value.Node{Kind: value.Map, Pos: leaf.Pos}
		copied.Items = append(copied.Items, slices.Repeat([]*value.Node{added}, max(size-len(n.Items), 0))...)[:size]
		return &copied
	}
	i, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(path[1], "data["), "]"))
	if err != nil || i < 0 || i >= len(n.Items) {
		return nil
	}
	if copied.Items[i] = withValue(n.Items[i], path[2:], leaf, true); copied.Items[i] == nil {
		return nil
	}
	return &copied
}
