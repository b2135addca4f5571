package loader

import (
	"fmt"

	"gasctl/diag"
	"gasctl/loader/sheet"
	"gasctl/schema"
)

// remarks are what is kept of the sheets beside their values.
type remarks struct {
	leftOut map[assetName]sheet.LeftOut
	detours map[sheetColumn][]string        // see Project.Detours
	doubts  map[assetName][]diag.Diagnostic // warnings, which wait until it is known what the asset allows
}

func newRemarks() remarks {
	return remarks{map[assetName]sheet.LeftOut{}, map[sheetColumn][]string{}, map[assetName][]diag.Diagnostic{}}
}

// conversionsOf lists how the mappings change the columns of a sheet.
func (r remarks) conversionsOf(source *diag.Source) (conversions []sheet.Conversion) {
	for column, detours := range r.detours {
		if column.source == source {
			c := sheet.Conversion{Column: column.number, Scale: 1}
			if _, err := fmt.Sscanf(detours[0], "is divided by %g", &c.Scale); err != nil {
				_, _ = fmt.Sscanf(detours[0], "goes through %q", &c.Template)
			}
			conversions = append(conversions, c)
		}
	}
	return conversions
}

type assetName struct {
	kind schema.Kind
	name string
}

type sheetColumn struct {
	source *diag.Source
	number int32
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
		if !found || !assets[i].Allows(diag.Implausible) {
			report.Add(doubts...)
		}
	}
}

func (r remarks) addTablePart(part *tablePart) { r.addDetours(part.sheet.Source, part.detours) }

func (r remarks) addDetours(source *diag.Source, detours map[int32][]string) {
	for number, each := range detours {
		column := sheetColumn{source, number}
		r.detours[column] = append(r.detours[column], each...)
	}
}

// Detours says how a number that is written in a cell comes to differ from the value that is read,
// as by `scale` or `set`. Each text follows the cell's name.
func (p *Project) Detours(cell diag.Pos) []string {
	return p.sources.remarks.detours[sheetColumn{cell.Source, cell.Cell.Column}]
}
