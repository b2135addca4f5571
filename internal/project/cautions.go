package project

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/loader/xlsx"
)

// Cautions says why editing the cells at some paths is not the same as a what-if on them: a mapping
// changes the number, or a workbook has formulas, which a what-if does not work out again. It reads
// those workbooks anew.
func (f *Folder) Cautions(paths ...string) (sentences []string) {
	if f == nil || len(paths) == 0 {
		return nil
	}
	values, cells := f.Values(), map[string][]diag.Pos{}
	var collect func(*value.Node)
	collect = func(n *value.Node) {
		for _, item := range n.Items {
			collect(item)
		}
		for _, field := range n.Fields {
			collect(field.Value)
		}
		if len(n.Items)+len(n.Fields) == 0 && n.Pos.Cell != (diag.Cell{}) {
			cells[n.Pos.File()] = append(cells[n.Pos.File()], n.Pos)
		}
	}
	for _, path := range paths {
		if node, err := values.Find(path); err == nil {
			collect(node)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(cells)) {
		slices.SortFunc(cells[file], diag.Pos.Compare)
		inFile := slices.Compact(cells[file])
		for _, pos := range inFile {
			for _, detour := range values.Detours(pos) {
				sentences = append(sentences, fmt.Sprintf("%s %s.", pos, detour))
			}
		}
		if inFile[0].Sheet() != "" {
			sentences = append(sentences, f.formulaCautions(file, inFile)...)
		}
	}
	return sentences
}

func (f *Folder) formulaCautions(file string, cells []diag.Pos) (sentences []string) {
	all, err := f.linksOf(file, cells)
	if err != nil {
		return []string{fmt.Sprintf("%s cannot be read just now, so it is not known whether its formulas use %s.", file, cells[0].Cell)}
	}
	for i, links := range all {
		if links.IsFormula {
			sentences = append(sentences, fmt.Sprintf("%s holds a formula, which a number would replace.", cells[i]))
		}
		if len(links.Readers) > 0 {
			sentences = append(sentences, fmt.Sprintf("%s is read by a formula in %s. A what-if does not recalculate formulas, "+
				"so editing the cell can change more than is shown here.", cells[i], listCells(links.Readers, cells[i].Sheet())))
		}
	}
	return sentences
}

func (f *Folder) linksOf(file string, cells []diag.Pos) ([]xlsx.Links, error) {
	data, err := fs.ReadFile(f.files, file)
	if err != nil {
		return nil, err
	}
	book, err := new(xlsx.Opener).Open(file, data)
	if err != nil {
		return nil, err
	}
	return book.LinksOf(cells...)
}

// listCells names the first few cells, as they are seen from a sheet.
func listCells(cells []diag.Pos, from string) string {
	const most = 8
	var names []string
	for _, pos := range cells[:min(len(cells), most)] {
		name := pos.Cell.String()
		if pos.Sheet() != from {
			name = "[" + pos.Sheet() + "]" + name
		}
		names = append(names, name)
	}
	if more := len(cells) - most; more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), more)
	}
	return strings.Join(names, ", ")
}
