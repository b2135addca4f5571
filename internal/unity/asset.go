// Package unity reads the AnimationCurves in the YAML that Unity saves.
//
// A file is a run of documents, each of them one object. A piece is the part of a curve between two keys.
package unity

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/internal/incoming"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/loader/yaml"
	"gasctl/schema"
)

// A found is an AnimationCurve and where it is.
type found struct {
	asset, field string
	node         *value.Node
}

// Read adds each AnimationCurve of a file. An error is a diag.Diagnostic.
func (w Wrap) Read(source *diag.Source, into *incoming.Assets) error {
	if !strings.Contains(source.Text, "m_Curve") {
		into.Notes.Add(diag.Pos{Source: source}, "the file has no AnimationCurve, and nothing else in it is imported")
		return checkIsAsset(source)
	}
	var curves []found
	line := int32(1)
	// Only the first document could be read whole: the tag in each one's opening line is declared once.
	for _, document := range opening.Split(source.Text, -1) {
		if strings.Contains(document, "m_Curve") {
			curves = append(curves, readObject(document, diag.Pos{Source: source, Line: line, Column: 1}, into)...)
		}
		line += int32(strings.Count(document, "\n"))
	}
	inAsset := map[string]int{}
	for _, each := range curves {
		inAsset[each.asset]++
	}
	for _, each := range curves {
		name := each.asset
		if inAsset[name] > 1 {
			name += each.field
		}
		if c, ok := w.curve(each.node, name, into); ok {
			into.Add(incoming.Asset{Kind: schema.Curves, Original: name, Pos: each.node.Pos, Fields: incoming.CurveFields(c)})
		}
	}
	return nil
}

var opening = regexp.MustCompile(`(?m)^--- !u!.*`)

func checkIsAsset(source *diag.Source) error {
	if opening.MatchString(source.Text) {
		return nil
	}
	return diag.New(diag.Pos{Source: source}, diag.Unreadable, "this is not an asset that Unity saved as text")
}

// readObject finds the curves of one document, and notes the fields that hold none.
func readObject(document string, start diag.Pos, into *incoming.Assets) []found {
	// What would be a trap in a designer's YAML does no harm outside a curve.
	var report diag.List
	root := yaml.ReadValue(document, start, &report)
	faults := report.Sorted()
	if root.Is(value.Invalid) {
		into.Faults.Add(faults...)
		return nil
	}
	var curves []found
	for _, object := range root.Entries() {
		var others []string
		asset := loader.FileStem(start.File())
		if name := object.Value.Get("m_Name"); name != nil {
			asset = cmp.Or(name.Text, asset)
		}
		for _, field := range object.Value.Entries() {
			before := len(curves)
			curves = search(curves, found{asset, "_" + field.Key, field.Value})
			if len(curves) == before && !strings.HasPrefix(field.Key, "m_") && field.Key != "serializedVersion" {
				others = append(others, field.Key)
			}
		}
		if len(others) > 0 {
			into.Notes.Add(object.Pos, "only the curves of %s are imported, and not %s", asset, strings.Join(others, ", "))
		}
	}
	for _, each := range curves {
		first, _ := slices.BinarySearchFunc(faults, each.node.Pos, func(d diag.Diagnostic, pos diag.Pos) int { return d.Pos.Compare(pos) })
		last := each.node.Fields[len(each.node.Fields)-1].Pos.Line
		for i := first; i < len(faults) && faults[i].Pos.Line <= last; i++ {
			into.Faults.Add(faults[i])
		}
	}
	return curves
}

func search(curves []found, at found) []found {
	// A script's own field may be called m_Curve too, and then holds a curve in place of its keys.
	if keys := at.node.Get("m_Curve"); keys != nil && !keys.Is(value.Map) &&
		(at.node.Get("m_PreInfinity") != nil || len(keys.Items) > 0 && keys.Items[0].Get("time") != nil) {
		return append(curves, at)
	}
	for _, field := range at.node.Entries() {
		curves = search(curves, found{at.asset, at.field + "_" + field.Key, field.Value})
	}
	for i, item := range at.node.Elements() {
		curves = search(curves, found{at.asset, at.field + "_" + strconv.Itoa(i+1), item})
	}
	return curves
}
