package loader

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/table"
)

// A scale divides the numbers of a column as they are read. A table's column can have one, and so
// can a column in an item of `sheets`. Overrides and results both use the number after the division.

// multiply returns the exact product of two numbers as they are printed: 0.07 times 100 is 7.
func multiply(x, scale float64) string {
	a, _ := new(big.Rat).SetString(strconv.FormatFloat(x, 'e', -1, 64))
	b, _ := new(big.Rat).SetString(strconv.FormatFloat(scale, 'e', -1, 64))
	if a == nil || b == nil {
		return table.FormatFloat(x * scale)
	}
	digits, _ := a.Mul(a, b).FloatPrec()
	return a.FloatString(digits)
}

// WithPoint writes a whole number as 12.0, which an override never takes for a number before its scale.
// It returns any other text as it is.
func WithPoint(number string) string {
	if _, err := strconv.ParseInt(number, 10, 64); err != nil {
		return number
	}
	return number + ".0"
}

// project returns the sources as they are, with no further override.
func (s *Sources) project() *Project { return s.Resolve(nil, new(diag.List)) }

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
		scale := conversion.Scale * p.Tables.scale(path)
		if scale <= percent || conversion.Template != "" || p.columnReaches(path, conversion, math.Abs(x)) {
			continue
		}
		given := table.FormatFloat(x)
		report.Add(diag.New(raw.Pos, diag.Ambiguous, "%s is %s, in a column whose cells are divided by %s; a what-if takes the value after that",
			FormatPath(path...), given, table.FormatFloat(scale)).
			WithHelp("write %s for a cell of %s, or %s if the value really is that large", table.FormatFloat(x/scale), given, WithPoint(given)))
	}
}

// columnReaches reports whether a size is usual in the column of a path: its bounds allow it, or it
// has a value of 10 or more that is at least a tenth of it.
func (p *Project) columnReaches(path []string, conversion placedConversion, size float64) bool {
	isAsLarge := func(x float64) bool { return math.Abs(x) >= max(10, size/10) }
	if c := p.Tables.column(path); c != nil {
		allows := func(bound *table.Value) bool {
			return bound != nil && math.Abs(float64(bound.Int)+bound.Float) >= size
		}
		return allows(c.max) || allows(c.min) || slices.ContainsFunc(c.Data.Floats, isAsLarge) ||
			slices.ContainsFunc(c.Data.Ints, func(n int64) bool { return isAsLarge(float64(n)) })
	}
	found := false
	p.walk(func(n *value.Node) {
		found = found || n.Kind == value.Number && n.Pos.Source == conversion.source && n.Pos.Cell.Column == conversion.Column && isAsLarge(n.Number)
	})
	return found
}

// A placedConversion is a conversion and the sheet that it belongs to.
type placedConversion struct {
	sheet.Conversion
	source *diag.Source
}

// conversionAt finds the sheet's column that holds the value at a path, or that would hold it if
// the cell were not blank. If there is none, the source is nil and the scale is 1.
func (p *Project) conversionAt(path []string) placedConversion {
	owner, field := p.ownerOf(path)
	node, _ := p.Find(FormatPath(path...))
	if node != nil && node.Pos.Cell.Column > 0 {
		for _, c := range p.sources.remarks.conversions[node.Pos.Source] {
			// A cell may feed several fields, and a row's default is placed at a cell that does not feed it.
			feeds := c.Field == nil || c.Field.Holds(c.Field.Renumber(field)) || isCurveColumn(c, owner)
			if c.Column == node.Pos.Cell.Column && feeds {
				return placedConversion{c, node.Pos.Source}
			}
		}
	}
	for _, c := range p.sources.remarks.conversions[owner.Source] {
		if isCurveColumn(c, owner) {
			return placedConversion{c, owner.Source}
		}
	}
	if c, found := columnFor(p.sources.remarks.conversions[owner.Source], field); found && c.Column > 0 {
		return placedConversion{c, owner.Source}
	}
	return placedConversion{Conversion: sheet.Conversion{Scale: 1}}
}
