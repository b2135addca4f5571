// Package unity reads the AnimationCurves in the YAML that Unity saves.
//
// A file is a list of YAML documents. Each is one object, with an id that is unique in the file. A
// prefab variant, or a prefab nested in another, is saved as a PrefabInstance object, which names its
// base prefab and lists only the values that it overrides. So all the files are read together.
package unity

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/internal/exchange/assets"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/loader/yaml"
	"gasctl/schema"
)

// Files are the .asset and .prefab files of one import. The zero Files is empty.
type Files struct{ list []*file }

type file struct {
	source    *diag.Source
	guid      string    // from its .meta file, or ""
	own       []*object // its documents
	inherited []*object // from the base prefabs of its instances, with the overrides applied
	resolved  bool      // whether inherited has been, or is being, filled in
	missing   string    // the guid of a base prefab, at any depth, that is not among the files

	placeholders map[placeholder]int64 // their ids
}

type object struct {
	id   int64
	pos  diag.Pos
	text string      // the document
	node *value.Node // its fields, once they have been parsed
	base *object     // what it is inherited from

	// hidden is set for an object of a nested prefab whose curves are not overridden. They are
	// imported from the base prefab alone.
	hidden bool
}

// A curveField is an AnimationCurve in an object.
type curveField struct {
	pos          diag.Pos
	object, path string // the two parts of its name
	key          string // the last field of the path
	node, parent *value.Node
}

var (
	documentStart = regexp.MustCompile(`(?m)^--- !u!\d*(?: &(-?\d+))?.*`)
	metaGUID      = regexp.MustCompile(`(?m)^guid: *(\w+)`)
)

// Add takes a file and the content of its .meta file, which may be nil. An error is a diag.Diagnostic.
func (fs *Files) Add(source *diag.Source, meta []byte) error {
	f := &file{source: source, placeholders: map[placeholder]int64{}}
	if match := metaGUID.FindSubmatch(meta); match != nil {
		f.guid = string(match[1])
	}
	starts := documentStart.FindAllStringSubmatch(source.Text, -1)
	if starts == nil && !strings.Contains(source.Text, "m_Curve") {
		return diag.New(diag.Pos{Source: source}, diag.Unreadable, "this is not an asset that Unity saved as text")
	}
	// A YAML parser rejects the whole file, because Unity declares the tag !u! only for the first document.
	line := int32(1)
	for i, text := range documentStart.Split(source.Text, -1) {
		o := &object{text: text, pos: diag.Pos{Source: source, Line: line, Column: 1}}
		if i > 0 {
			o.id, _ = strconv.ParseInt(starts[i-1][1], 10, 64)
		}
		if i > 0 && strings.Contains(starts[i-1][0], "stripped") {
			f.addPlaceholder(o)
		} else {
			f.own = append(f.own, o)
		}
		line += int32(strings.Count(text, "\n"))
	}
	fs.list = append(fs.list, f)
	return nil
}

// Import adds the AnimationCurves of all the files.
func (fs *Files) Import(wrap Wrap, into *assets.Set) {
	for _, f := range fs.list {
		fs.inherit(f, into)
		var curves []curveField
		for _, o := range slices.Concat(f.own, f.inherited) {
			if !o.hidden && o.mayHaveCurves() {
				curves = append(curves, o.curves(into)...)
			}
		}
		if len(curves) == 0 {
			into.Notes.Add(diag.Pos{Source: f.source}, "the file has no AnimationCurve, and nothing else in it is imported")
		}
		count := map[string]int{}
		for _, field := range curves {
			count[field.object]++
		}
		for _, field := range curves {
			r := curveReader{Set: into, name: field.object}
			if count[field.object] > 1 {
				r.name += field.path
			}
			if c, ok := r.readField(field, wrap); ok {
				into.Add(assets.Asset{Kind: schema.Curves, Original: r.name, Pos: field.pos, Fields: assets.CurveFields(c)})
			}
		}
	}
}

// mayHaveCurves is false for most objects of a prefab, which then need not be parsed.
func (o *object) mayHaveCurves() bool {
	return o.node != nil || strings.Contains(o.text, "m_Curve") || o.base != nil && o.base.mayHaveCurves()
}

// fields parses the object when it is first needed. The result is nil if the YAML is broken.
func (o *object) fields(into *assets.Set) *value.Node {
	if o.node == nil && o.base != nil {
		o.node = o.base.fields(into)
	}
	if o.text == "" {
		return o.node
	}
	var report diag.List
	root := yaml.ReadValue(o.text, o.pos, &report)
	faults := report.Sorted()
	if o.text = ""; root.Is(value.Invalid) {
		into.Faults.Add(faults...)
	} else if entries := root.Entries(); len(entries) > 0 {
		o.node, o.pos = entries[0].Value, entries[0].Pos
	}
	// The parser also reports what is only risky in a designer's YAML. Outside a curve, that does no harm.
	for _, field := range findCurves(nil, curveField{node: o.node}) {
		first, _ := slices.BinarySearchFunc(faults, field.node.Pos, func(d diag.Diagnostic, pos diag.Pos) int { return d.Pos.Compare(pos) })
		last := field.node.Fields[len(field.node.Fields)-1].Pos.Line
		for i := first; i < len(faults) && faults[i].Pos.Line <= last; i++ {
			into.Faults.Add(faults[i])
		}
	}
	return o.node
}

// curves finds the object's curves. If it has some, a note names the fields that hold none.
func (o *object) curves(into *assets.Set) []curveField {
	fields := o.fields(into)
	name := cmp.Or(text(fields.Get("m_Name")), sheet.FileStem(o.pos.File()))
	var curves []curveField
	var others []string
	for _, field := range fields.Entries() {
		before := len(curves)
		curves = findCurves(curves, curveField{object: name, path: "_" + field.Key, key: field.Key, node: field.Value, parent: fields})
		if len(curves) == before && !strings.HasPrefix(field.Key, "m_") && field.Key != "serializedVersion" {
			others = append(others, field.Key)
		}
	}
	for i := range curves {
		if curves[i].pos = curves[i].node.Pos; curves[i].pos.Source != o.pos.Source {
			curves[i].pos = o.pos // an inherited curve belongs to the file of the variant
		}
	}
	if len(curves) > 0 && len(others) > 0 {
		into.Notes.Add(o.pos, "only the curves of %s are imported, and not %s", name, strings.Join(others, ", "))
	}
	return curves
}

// findCurves appends the curves at or below a field.
func findCurves(curves []curveField, at curveField) []curveField {
	// A script's own field may be called m_Curve too, and then holds a curve in place of its keys.
	if keys := at.node.Get("m_Curve"); keys != nil && !keys.Is(value.Map) &&
		(at.node.Get("m_PreInfinity") != nil || len(keys.Items) > 0 && keys.Items[0].Get("time") != nil) {
		return append(curves, at)
	}
	child := func(key string, node *value.Node) curveField {
		return curveField{object: at.object, path: at.path + "_" + key, key: key, node: node, parent: at.node}
	}
	for _, field := range at.node.Entries() {
		curves = findCurves(curves, child(field.Key, field.Value))
	}
	for i, item := range at.node.Elements() {
		curves = findCurves(curves, child(strconv.Itoa(i+1), item))
	}
	return curves
}

// text returns a scalar as it is written, or "" if there is none.
func text(n *value.Node) string {
	if n == nil {
		return ""
	}
	return n.Text
}
