package loader

import (
	"gasctl/diag"
	"gasctl/loader/sheet"
	"gasctl/schema"
)

// remarks are what is kept of the sheets only to explain things by.
type remarks struct {
	leftOut map[assetName]sheet.LeftOut
	detours map[sheetColumn][]string // see Project.Detours
}

type assetName struct {
	kind schema.Kind
	name string
}

type sheetColumn struct {
	source *diag.Source
	number int32
}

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
