package testbook

import (
	"fmt"
	"slices"
	"strings"

	"gasctl/diag"
)

func (b *builder) addTable(sheet Sheet, id int) {
	for _, option := range sheet.values("table") {
		name, cells, _ := strings.Cut(option, ":")
		columns := ""
		for i, header := range sheet.Rows[0] {
			columns += fmt.Sprintf(`<tableColumn id="%d" name="%s"/>`, i+1, escape(header))
		}
		b.parts[fmt.Sprintf("xl/tables/table%d.xml", id)] = prolog +
			fmt.Sprintf(`<table %s id="%d" displayName="%s" ref="%s"><tableColumns>%s</tableColumns></table>`, mainSpace, id, name, cells, columns)
		b.parts[fmt.Sprintf("xl/worksheets/_rels/sheet%d.xml.rels", id)] = linkPart(link(1, "table", fmt.Sprintf("../tables/table%d.xml", id)))
	}
}

// addLinks adds a part for each linked workbook, and returns the element that lists them.
func (b *builder) addLinks(targets []string, sheets []Sheet) string {
	list := ""
	for i, target := range targets {
		names, data, count := "", "", 0
		for _, sheet := range sheets {
			if slices.Contains(sheet.values("saved"), fmt.Sprint(i+1)) {
				names += `<sheetName val="` + escape(sheet.Name) + `"/>`
				data += fmt.Sprintf(`<sheetData sheetId="%d">%s</sheetData>`, count, savedRows(sheet))
				count++
			}
		}
		id := b.add("externalLink", fmt.Sprintf("externalLinks/externalLink%d.xml", i+1), "<externalLink "+mainSpace+` xmlns:r="`+relations+`">`+
			`<externalBook r:id="rId1"><sheetNames>`+names+"</sheetNames><sheetDataSet>"+data+"</sheetDataSet></externalBook></externalLink>")
		b.parts[fmt.Sprintf("xl/externalLinks/_rels/externalLink%d.xml.rels", i+1)] =
			linkPart(strings.Replace(link(1, "externalLinkPath", escape(target)), "/>", ` TargetMode="External"/>`, 1))
		list += fmt.Sprintf(`<externalReference r:id="rId%d"/>`, id)
	}
	if list == "" {
		return ""
	}
	return "<externalReferences>" + list + "</externalReferences>"
}

func savedRows(sheet Sheet) (rows string) {
	for y, row := range sheet.Rows {
		rows += fmt.Sprintf(`<row r="%d">`, y+1)
		for x, text := range row {
			kind := ` t="str"`
			if number.MatchString(text) {
				kind = ""
			}
			rows += fmt.Sprintf(`<cell r="%s"%s><v>%s</v></cell>`, diag.Cell{Row: int32(y + 1), Column: int32(x + 1)}, kind, escape(text))
		}
		rows += "</row>"
	}
	return rows
}
