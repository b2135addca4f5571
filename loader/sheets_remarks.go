package loader

import (
	"fmt"
	"slices"

	"gasctl/diag"
	"gasctl/loader/sheet"
	"gasctl/schema"
	"gasctl/table"
)

// remarks are what is kept of the sheets beside their values.
type remarks struct {
	leftOut     map[assetName]sheet.LeftOut
	conversions map[*diag.Source][]sheet.Conversion
	doubts      map[assetName][]diag.Diagnostic // warnings, which wait until it is known what the asset allows
}

func newRemarks() remarks {
	return remarks{map[assetName]sheet.LeftOut{}, map[*diag.Source][]sheet.Conversion{}, map[assetName][]diag.Diagnostic{}}
}

type assetName struct {
	kind schema.Kind
	name string
}

// reportDoubts reports the warnings about the cells of assets, unless those allow them.
func (p *Project) reportDoubts(report *diag.List) {
	for owner, doubts := range p.sources.remarks.doubts {
		assets := p.Assets[owner.kind]
		i, found := searchName(assets, owner.name)
		if !found {
			assets = p.Shelved[owner.kind]
			i, found = searchName(assets, owner.name)
		}
		for _, d := range doubts {
			if !found || !assets[i].Allows(d.Code) {
				report.Add(d)
			}
		}
	}
}

func (r remarks) addTablePart(part *tablePart) { r.addConversions(part.sheet.Source, part.conversions) }

func (r remarks) addConversions(source *diag.Source, conversions []sheet.Conversion) {
	r.conversions[source] = append(r.conversions[source], conversions...)
}

// Detours says how a mapping's `scale` or `set` makes the value that is read differ from a number
// that is written in a cell. Each text follows the cell's name.
func (p *Project) Detours(cell diag.Pos) (clauses []string) {
	for _, c := range p.sources.remarks.conversions[cell.Source] {
		switch {
		case c.Column != cell.Cell.Column:
		case c.Template != "" && c.TakesNumbers():
			clauses = append(clauses, fmt.Sprintf("goes through %q in `set`, so a number written there is not the field's value", c.Template))
		case c.Scale != 1:
			clauses = append(clauses, fmt.Sprintf("is divided by %s when it is read, so write %[1]s times the value there", table.FormatFloat(c.Scale)))
		}
	}
	return slices.Compact(clauses)
}
