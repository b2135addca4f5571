package testbook

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gasctl/diag"
)

const (
	prolog    = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\r\n"
	schemas   = "http://schemas.openxmlformats.org/"
	mainSpace = `xmlns="` + schemas + `spreadsheetml/2006/main"`
	relations = schemas + "officeDocument/2006/relationships"
	mediaType = "application/vnd.openxmlformats-officedocument.spreadsheetml."
)

// formats are the number formats, in the order of the styles that use them.
var formats = []struct {
	name string
	id   int
}{{"general", 0}, {"percent", 9}, {"date", 14}, {"rounded", 1}, {"thousands", 3}, {"time", 20}}

var escape = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\r", "&#13;").Replace

// Parts returns the XML parts of a workbook, by their paths in the archive.
func Parts(sheets ...Sheet) map[string]string {
	b := builder{parts: map[string]string{}, indexes: map[string]int{}}
	var list, before, after string
	var targets []string
	for _, sheet := range sheets {
		if targets = append(targets, sheet.values("link")...); sheet.values("saved") != nil {
			continue
		}
		id := b.add("worksheet", fmt.Sprintf("worksheets/sheet%d.xml", b.count+1), b.sheet(sheet))
		b.addTable(sheet, id)
		state := "visible"
		if sheet.has("hidden") {
			state = "hidden"
		}
		list += fmt.Sprintf(`<sheet name="%s" sheetId="%d" state="%s" r:id="rId%[2]d"/>`, escape(sheet.Name), id, state)
		if sheet.has("1904") {
			before = `<workbookPr date1904="1"/>`
		}
		if sheet.has("calc-on-load") {
			after = `<calcPr fullCalcOnLoad="1"/>`
		}
		if sheet.has("manual-calc") {
			after = `<calcPr calcMode="manual" calcOnSave="0"/>`
		}
		if sheet.has("macro-module") {
			list += `<sheet name="Module1" sheetId="99" state="veryHidden" r:id=""/>`
		}
	}
	links := b.addLinks(targets, sheets)
	b.add("styles", "styles.xml", styles())
	b.add("sharedStrings", "sharedStrings.xml", "<sst "+mainSpace+">"+b.texts.String()+"</sst>")
	b.parts["xl/workbook.xml"] = prolog + "<workbook " + mainSpace + ` xmlns:r="` + relations + `">` +
		before + "<sheets>" + list + "</sheets>" + links + after + "</workbook>"
	b.parts["xl/_rels/workbook.xml.rels"] = linkPart(b.links)
	b.parts["_rels/.rels"] = linkPart(link(1, "officeDocument", "xl/workbook.xml"))
	b.parts["[Content_Types].xml"] = prolog + `<Types xmlns="` + schemas + `package/2006/content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		`<Default Extension="xml" ContentType="application/xml"/>` + contentType("sheet.main", "workbook.xml") + b.types + "</Types>"
	return b.parts
}

type builder struct {
	parts        map[string]string
	count        int // of the parts that the workbook links to
	links, types string
	texts        strings.Builder // the shared texts
	indexes      map[string]int
}

// add adds a part that the workbook links to, and returns the number of the link.
func (b *builder) add(sort, path, content string) int {
	b.parts["xl/"+path] = prolog + content
	b.count++
	b.links += link(b.count, sort, path)
	b.types += contentType(sort, path)
	return b.count
}

func link(id int, sort, path string) string {
	return fmt.Sprintf(`<Relationship Id="rId%d" Type="%s/%s" Target="%s"/>`, id, relations, sort, path)
}

func linkPart(links string) string {
	return prolog + `<Relationships xmlns="` + schemas + `package/2006/relationships">` + links + "</Relationships>"
}

func contentType(sort, path string) string {
	return `<Override PartName="/xl/` + path + `" ContentType="` + mediaType + sort + `+xml"/>`
}

func styles() string {
	const plain = `fontId="0" fillId="0" borderId="0"`
	text := "<styleSheet " + mainSpace + `><fonts><font><sz val="11"/></font></fonts>` +
		`<fills><fill><patternFill patternType="none"/></fill></fills><borders><border/></borders>` +
		`<cellStyleXfs><xf numFmtId="0" ` + plain + `/></cellStyleXfs><cellXfs>`
	for _, format := range formats {
		text += fmt.Sprintf(`<xf numFmtId="%d" %s xfId="0" applyNumberFormat="1"/>`, format.id, plain)
	}
	return text + "</cellXfs></styleSheet>"
}

var (
	reference = regexp.MustCompile(` r="\w+"`)
	tagStart  = regexp.MustCompile(`(</?)(\w)`)
	number    = regexp.MustCompile(`^-?\d+(\.\d+)?(E[+-]\d+)?$`)
)

func (b *builder) sheet(sheet Sheet) string {
	var rows strings.Builder
	last := diag.Cell{Row: 1, Column: 1}
	for y, row := range sheet.Rows {
		if !slices.ContainsFunc(row, func(text string) bool { return text != "" }) {
			continue
		}
		fmt.Fprintf(&rows, `<row r="%d" spans="1:%d">`, y+1, len(row))
		for x, text := range row {
			if text != "" {
				fmt.Fprintf(&rows, `<c r="%s"%s`, diag.Cell{Row: int32(y + 1), Column: int32(x + 1)}, b.cell(text))
			}
		}
		rows.WriteString("</row>")
		last = diag.Cell{Row: int32(y + 1), Column: max(last.Column, int32(len(row)))}
	}
	dimension, merges := "A1:"+last.String(), ""
	if sheet.has("wrong-dimension") {
		dimension = "A1"
	}
	for _, cells := range sheet.values("merge") {
		merges += `<mergeCell ref="` + cells + `"/>`
	}
	if merges != "" {
		merges = "<mergeCells>" + merges + "</mergeCells>"
	}
	text := fmt.Sprintf(`<worksheet %s><dimension ref="%s"/><sheetData>%s</sheetData>%s</worksheet>`, mainSpace, dimension, &rows, merges)
	if sheet.has("no-references") {
		text = reference.ReplaceAllString(text, "")
	}
	if sheet.has("prefixed") {
		text = strings.Replace(tagStart.ReplaceAllString(text, "${1}x:$2"), "xmlns=", "xmlns:x=", 1)
	}
	return text
}

// cell returns all of a <c> element that follows its r attribute.
func (b *builder) cell(text string) string {
	if sort, rest, found := strings.Cut(text, ":"); found {
		switch sort {
		case "xml":
			return rest
		case "text":
			return b.text(rest)
		case "error":
			return ` t="e"` + saved(rest)
		case "formula":
			formula, result, _ := strings.Cut(rest, "=")
			if result != "" {
				result = "<v>" + result + "</v>"
			}
			return "><f>" + escape(formula) + "</f>" + result + "</c>"
		}
		for style, format := range formats {
			if format.name == sort {
				return fmt.Sprintf(` s="%d"`, style) + saved(rest)
			}
		}
	}
	switch {
	case text == "TRUE":
		return ` t="b"` + saved("1")
	case text == "FALSE":
		return ` t="b"` + saved("0")
	case number.MatchString(text):
		return saved(text)
	}
	return b.text(text)
}

func saved(value string) string { return "><v>" + value + "</v></c>" }

func (b *builder) text(text string) string {
	index, known := b.indexes[text]
	if !known {
		index = len(b.indexes)
		b.indexes[text] = index
		space := ""
		if text != strings.TrimSpace(text) {
			space = ` xml:space="preserve"`
		}
		b.texts.WriteString("<si><t" + space + ">" + escape(text) + "</t></si>")
	}
	return ` t="s"` + saved(fmt.Sprint(index))
}
