package workbook

import (
	"maps"
	"slices"
	"sort"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/internal/decode"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/schema"
)

// An AssetSheet is a sheet that holds assets of one kind. Versions of a project share one whose file has not changed.
type AssetSheet struct {
	Kind   schema.Kind
	Assets []Asset // by row; whoever decodes them may clear this, to free the raw trees

	*usedSheet
	grid        *sheet.Grid // until it is read, which waits until all attributes are known
	names       []string    // of its assets
	complete    bool        // all its assets could be read
	conversions []sheet.Conversion
	omitted     map[AssetName]sheet.OmittedRow
	warnings    map[AssetName][]diag.Diagnostic
	found       diag.Diagnostics
}

// readAssets reads the attributes first, since the headers of other sheets name them.
func (data *Data) readAssets() {
	r := data.reader
	attributes, guesses := r.declared.Attributes, new(diag.Suggester)
	for _, ofAttributes := range []bool{true, false} {
		names := slices.Clone(attributes.List())
		for _, s := range data.Assets {
			if (s.Kind == schema.Attributes) != ofAttributes {
				continue
			}
			if s.grid != nil {
				shape := r.shapeFor(s.grid, s.use, attributes)
				shape.Partial, shape.Guesses = s.Kind == schema.Units && (r.declared.Partial || data.Incomplete[schema.Attributes]), guesses
				s.read(shape, r.groups)
			}
			data.Incomplete[s.Kind] = data.Incomplete[s.Kind] || !s.complete
			maps.Copy(data.Omitted, s.omitted)
			for owner, warnings := range s.warnings {
				data.Warnings[owner] = append(data.Warnings[owner], warnings...)
			}
			if ofAttributes {
				names = append(names, s.names...)
			}
		}
		slices.Sort(names)
		attributes = schema.NewNames(slices.Compact(names))
	}
}

func (s *AssetSheet) read(shape *sheet.Shape, groups []string) {
	var report diag.List
	s.omitted, s.warnings = map[AssetName]sheet.OmittedRow{}, map[AssetName][]diag.Diagnostic{}
	s.Assets, s.complete = s.readRows(shape, groups, &report)
	for _, asset := range s.Assets {
		s.names = append(s.names, asset.Name)
	}
	s.grid, s.found = nil, report.Sorted()
}

// shapeFor says what the headers of a sheet can be.
func (r *reader) shapeFor(grid *sheet.Grid, use sheetUse, attributes *schema.Names) *sheet.Shape {
	if use.kind == "" {
		return r.tableShape(use)
	}
	shape := &sheet.Shape{
		Name: string(use.kind), Type: schema.Of(use.kind), Attributes: attributes,
		Keys: []string{"name"}, KeyAliases: []string{"---"}, Absent: use.absent,
	}
	switch size := shape.Type.Field("size"); {
	case use.kind == schema.Curves:
		return curveShape(grid, shape, use.Mapping)
	case use.kind == schema.Units:
		shape.Shorthands = attributes.List()
		shape.Shorthand = func(header cell.Cell) []string {
			text, _ := header.Name()
			if name, found := attributes.Match(text); found && (name == text || shape.Type.Field(text) == nil) {
				return []string{"stats", name}
			}
			return nil
		}
	case size != nil:
		shape.Shorthand = func(header cell.Cell) []string {
			if side := size.Type.Field(header.Text); side != nil {
				return []string{size.Name, side.Name}
			}
			return nil
		}
	}
	return shape
}

// readRows returns a sheet's assets, and whether all of them could be read.
func (s *AssetSheet) readRows(shape *sheet.Shape, groups []string, report *diag.List) (assets []Asset, complete bool) {
	if s.use.kind == schema.Tables {
		report.Add(diag.New(s.grid.Pos(diag.Cell{}), diag.Conflict, "a sheet cannot declare tables").
			WithHelp("declare the table in YAML, and give its sheet the same name"))
		return nil, false
	}
	faults := &sheet.Reporter{Report: report}
	defer faults.Close()
	layout := sheet.NewLayout(s.grid, shape, s.use.Mapping, faults)
	if layout == nil {
		return nil, false
	}
	s.choice = layout.Choice
	layout.CheckGroups(groups, func(*sheet.Field) []string { return groupsSetBy(s.use.Mapping, groups) })
	checkAssetsAboveHeader(layout, s.use.kind, shape)
	s.conversions = layout.Conversions()
	if shape.Type.Form == schema.Map {
		assets = tallCurves(layout, faults)
		report.Add(layout.Warnings...)
		return assets, true
	}
	for key, row := range layout.AboveFirst {
		if name, fault := key[0].Name(); fault == nil {
			s.omitted[AssetName{s.use.kind, name}] = row
		}
	}
	complete = true
	key, disabledColumn := layout.Keys[0], layout.Find("disabled")
	var spans []rowSpan
	for entry := range layout.Entries {
		reporter, disabled := faults, entry.Skipped
		if disabledColumn >= 0 && !disabled {
			disabled, _ = entry.Rows[0][disabledColumn].Bool()
		}
		if disabled {
			reporter = &sheet.Reporter{Report: new(diag.List)}
		}
		before := reporter.Count
		asset := Asset{Pos: layout.ValuePos(key, &entry.Rows[0][key]), Value: layout.Tree(entry, "", reporter), Joins: s.use.Join}
		asset.Extent = layout.RowExtent(entry.Row, entry.LastRow)
		var fault *cell.Fault
		if asset.Name, fault = entry.Rows[0][key].Name(); fault != nil {
			reporter.Add(asset.Pos, fault, "the name")
			complete = complete && disabled
			continue
		}
		spans = append(spans, rowSpan{entry.Row, asset.Name, disabled && !entry.Skipped})
		if entry.Skipped {
			disable(asset.Value)
		}
		if asset.Name != "" {
			asset.Faulty = reporter.Count > before
			assets = append(assets, asset)
		}
	}
	for _, d := range layout.Warnings {
		if after := sort.Search(len(spans), func(i int) bool { return spans[i].first > layout.Address(d.Pos).Row }); after == 0 {
			report.Add(d)
		} else if !spans[after-1].isDisabled {
			owner := AssetName{s.use.kind, spans[after-1].name}
			s.warnings[owner] = append(s.warnings[owner], d)
		}
	}
	return assets, complete
}

// A rowSpan is the rows of one asset, which run down to the next.
type rowSpan struct {
	first      int32
	name       string
	isDisabled bool // by its own `disabled`
}

// groupsSetBy returns the groups that get a sheet's assets, as far as its mapping says.
func groupsSetBy(m *sheet.Mapping, groups []string) []string {
	var listed []cell.Cell
	for _, entry := range m.Set {
		if field, _, _ := strings.Cut(entry.Key, "."); schema.Fold(field) == "only" && !strings.Contains(entry.Value.Text, "{") {
			listed, _ = entry.Value.AppendSplit(listed, false)
		}
	}
	return slices.DeleteFunc(slices.Clone(groups), func(group string) bool {
		return listed != nil && !slices.Contains(listed, cell.Cell{Text: group, Form: cell.Typed})
	})
}

func disable(asset *value.Node) {
	yes := &value.Node{Kind: value.Raw, Pos: asset.Pos, Cell: cell.Cell{Text: "true", Form: cell.Typed}}
	asset.Fields = slices.DeleteFunc(asset.Fields, func(f value.Field) bool { return f.Key == "disabled" })
	asset.Fields = append(asset.Fields, value.Field{Key: "disabled", Pos: asset.Pos, Value: yes})
}

// checkAssetsAboveHeader reports assets, or the points of curves, that are above a sheet's header.
func checkAssetsAboveHeader(layout *sheet.Layout, kind schema.Kind, shape *sheet.Shape) {
	faults := &sheet.Reporter{Report: new(diag.List)}
	layout.CheckAboveHeader(func(entry *sheet.Entry) bool {
		before := faults.Count
		key, tree := entry.Rows[0][layout.Keys[0]], layout.Tree(entry, "", faults)
		if shape.Type.Form == schema.Map { // curves, with a column for each
			_, fault := key.Float()
			return fault == nil && !slices.ContainsFunc(tree.Fields, func(point value.Field) bool {
				_, fault := point.Value.Float()
				return fault != nil
			})
		}
		name, fault := key.Name()
		trial := decode.New(new(diag.List))
		trial.CheckName(name, tree.Pos, kind == schema.Tags)
		disabled := trial.Value(tree, shape.Type, decode.Subject{}).Get("disabled").BoolOr(false)
		return fault == nil && faults.Count == before && !trial.Faulty && !disabled
	})
}
