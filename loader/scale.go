package loader

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// A scale divides the numbers of a column as they are read. A table's column can have one, and so
// can a column in an item of `sheets`. Overrides and results both use the number after the division.

// WithPoint turns "12" into "12.0", and leaves any other text alone. The point tells checkScale that the number is
// meant as it is, and is not a cell's number before its scale.
func WithPoint(number string) string {
	if _, err := strconv.ParseInt(number, 10, 64); err != nil {
		return number
	}
	return number + ".0"
}

// project returns the sources as they are, with no further override.
func (s *Sources) project() *Project { return s.resolveAll(nil, new(diag.List)) }

// CheckScale returns the error that an override with one number would get for looking like a cell of
// a scaled column, or nil.
func (p *Project) CheckScale(o Override) error {
	var report diag.List
	if path, err := ParsePath(o.Path); err == nil {
		number := &value.Node{Kind: value.Raw, Pos: diag.InFile(o.Flag), Cell: cell.Cell{Text: o.Value, Form: cell.Typed}}
		p.sources.checkScale(path, number, &report)
	}
	if found := report.Sorted(); len(found) > 0 {
		return found
	}
	return nil
}

// checkScale reports the numbers of an override that look like those of a scaled column's cells,
// such as 3000 where 0.3 is meant.
func (s *Sources) checkScale(path []string, raw *value.Node, report *diag.List) {
	for i, item := range raw.Items {
		s.checkScale(append(slices.Clip(path), strconv.Itoa(i+1)), item, report)
	}
	for _, field := range raw.Fields {
		s.checkScale(append(slices.Clip(path), field.Key), field.Value, report)
	}
	if raw.Kind != value.Raw {
		return
	}
	const smallest, percent = 10, 100
	numbers, _ := raw.SplitFloats()
	for _, number := range numbers {
		x, fault := number.Float()
		if fault != nil || math.Abs(x) < smallest || x != math.Trunc(x) || number.IsPercent() || strings.Contains(number.Text, ".") {
			continue
		}
		p := s.project()
		conversion := p.conversionAt(path)
		scale := conversion.Scale
		if c := p.tableTarget(path).Column; c != nil {
			scale *= c.Innermost().Element.Scale
		}
		if scale <= percent || conversion.Template != "" || p.isUsualInColumn(path, conversion, math.Abs(x)) {
			continue
		}
		given := table.FormatFloat(x)
		report.Add(diag.New(raw.Pos, diag.Ambiguous, "%s is %s, but the cells of its column are divided by %s, and a what-if takes the divided value",
			FormatPath(path...), given, table.FormatFloat(scale)).
			WithHelp("write %s for a cell of %s, or %s if the value really is that large", table.FormatFloat(x/scale), given, WithPoint(given)))
	}
}

// isUsualInColumn reports whether a number of this size is plausible in the column of a path. It is if the
// column's bounds allow it, or if the column has a value that is at least 10 and at least a tenth of it.
func (p *Project) isUsualInColumn(path []string, conversion sheet.Conversion, size float64) bool {
	isAsLarge := func(x float64) bool { return math.Abs(x) >= max(10, size/10) }
	if c := p.tableTarget(path).Column; c != nil {
		c = c.Innermost()
		allows := func(bound *schema.Bound) bool {
			return bound != nil && math.Abs(cmp.Or(bound.Number, float64(bound.Int))) >= size
		}
		return allows(c.Element.Max) || allows(c.Element.Min) || slices.ContainsFunc(c.Data.Floats, isAsLarge) ||
			slices.ContainsFunc(c.Data.Ints, func(n int64) bool { return isAsLarge(float64(n)) })
	}
	found := false
	p.walk(func(n *value.Node) {
		found = found || n.Kind == value.Number && conversion.Reads(n.Pos) && isAsLarge(n.Number)
	})
	return found
}

// conversionAt finds the sheet's column that holds the value at a path, or that would hold it if
// the cell were not blank. If there is none, the scale is 1.
func (p *Project) conversionAt(path []string) sheet.Conversion {
	owner, field := p.ownerOf(path)
	node, _ := p.Find(FormatPath(path...))
	if node != nil && node.Pos.Cell.Column > 0 {
		for _, c := range p.sources.sheets.Conversions[node.Pos.Source] {
			// A cell may feed several fields, and a row's default is placed at a cell that does not feed it.
			feeds := c.Field == nil || c.Field.Holds(c.Field.Renumber(field)) || c.IsCurve(owner)
			if c.Reads(node.Pos) && (feeds || c.Field.IsInPair()) {
				return c
			}
		}
	}
	for _, c := range p.sources.sheets.Conversions[owner.Source] {
		if c.IsCurve(owner) {
			return c
		}
	}
	if c, found := sheet.ColumnFor(p.sources.sheets.Conversions.At(owner, false), field); found && c.Column > 0 {
		return c
	}
	return sheet.Conversion{Scale: 1}
}

// A CellTransform is a change that a sheet mapping makes to the number in a cell when it is read.
type CellTransform struct {
	Template string  // of `set`; "" if the number is only scaled
	Scale    float64 // what it is divided by
}

// CellTransforms lists the changes that the mappings make to a cell.
func (p *Project) CellTransforms(cell diag.Pos) (transforms []CellTransform) {
	for _, c := range p.sources.sheets.Conversions[cell.Source] {
		switch {
		case !c.Reads(cell):
		case c.Template != "" && c.TakesNumbers():
			transforms = append(transforms, CellTransform{Template: c.Template})
		case c.Scale != 1:
			transforms = append(transforms, CellTransform{Scale: c.Scale})
		}
	}
	return slices.Compact(transforms)
}
