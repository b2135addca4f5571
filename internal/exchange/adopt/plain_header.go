package adopt

import (
	"regexp"
	"slices"
	"strings"

	"gasctl/loader/sheet"
)

// headerDepth is how many filled rows at the top of a plain sheet may be titles, names, types and labels.
const headerDepth = 12

var (
	identifier = regexp.MustCompile(`^#?\w*[A-Za-z][!-~]*$`)
	rowLabel   = regexp.MustCompile(`^(?i:desc|description|comment|notes?|描述|说明|备注|注释)$`)
)

// splitHeader drops the titles, and returns the rows of the header and those below it.
func splitHeader(rows []row) (head, data []row) {
	widest := 0
	for _, r := range rows[:min(len(rows), headerDepth)] {
		widest = max(widest, len(r.cells))
	}
	start := slices.IndexFunc(rows, func(r row) bool { return len(r.cells)*2 > widest || len(r.cells) > 2 && isIdentifiers(r) })
	if start < 0 || !isAllText(rows[start]) && !isIdentifiers(row{cells: rows[start].cells[:1]}) {
		return nil, nil
	}
	rows = rows[start:]
	sample := rows[len(rows)-min(max(1, (len(rows)-1)/2), 100):] // the last rows are surely data
	end := 1
	for i := 1; i < min(len(rows), headerDepth); i++ {
		typed := slices.ContainsFunc(rows[1:i], isTypeRow)
		marks := isMarkRow(rows[i]) && sheet.MarksSeveral(rows[i].cells[0].Cell) // a row of data may hold grades, such as S
		if isTypeRow(rows[i]) || i == end && (marks || isLabelRow(rows[i], rows[0], sample, typed)) || typed && rowLabel.MatchString(textOf(rows[i].cells[0].Cell)) {
			end = i + 1
		}
	}
	return rows[:end], rows[end:]
}

func isAllText(r row) bool {
	return !slices.ContainsFunc(r.cells, func(c filledCell) bool { return !c.IsText() || isNumber(c.Cell) })
}

func isIdentifiers(r row) bool {
	return !slices.ContainsFunc(r.cells, func(c filledCell) bool { return !c.IsText() || !identifier.MatchString(textOf(c.Cell)) })
}

// isTypeRow is true for a row that is mostly names of types.
func isTypeRow(r row) bool {
	types := 0
	for _, c := range r.cells {
		if parsePlainType(strings.TrimPrefix(strings.TrimSuffix(textOf(c.Cell), "?"), "[]")) != nil {
			types++
		}
	}
	return types*2 > len(r.cells) && isAllText(r)
}

// isLabelRow is true for a row of text that is unlike the data in at least two ways.
func isLabelRow(r, top row, sample []row, afterTypes bool) bool {
	if !isAllText(r) {
		return false
	}
	signs := 0
	if afterTypes || isIdentifiers(r) && !isIdentifiers(top) {
		signs++
	}
	for i, c := range r.cells {
		numbers, ascii, others := 0, 0, 0
		for _, data := range sample {
			switch below := data.cell(c.column); {
			case below.IsBlank():
			case isNumber(below) || !below.IsText():
				numbers++
			case isASCII(below.Text):
				ascii++
			default:
				others++
			}
		}
		if numbers > 0 && ascii+others == 0 || i == 0 && ascii > 0 && others == 0 && !isASCII(c.Text) {
			if signs++; i == 0 { // a key says more than any other column
				signs++
			}
		}
	}
	return signs >= 2
}

// headerRows are the rows of a header. All but names may be empty.
type headerRows struct{ names, types, labels, marks row }

func headerRoles(head []row) (h headerRows) {
	top := head[0]
	if i := slices.IndexFunc(head, func(r row) bool { return !isMarkRow(r) && !isTypeRow(r) }); i > 0 && isOnlyMarkRow(top) {
		top = head[i]
	}
	// A column of remarks often has a label and no name.
	namesTop := func(r row) bool {
		return len(r.cells) >= len(top.cells) || len(r.cells)*2 > len(top.cells) && r.cells[0].column == top.cells[0].column
	}
	h.names = top
	if i := slices.IndexFunc(head, func(r row) bool { return isIdentifiers(r) && !isTypeRow(r) && !isOnlyMarkRow(r) && namesTop(r) }); i >= 0 {
		h.names = head[i]
	}
	for _, r := range head {
		switch {
		case r.number == h.names.number:
		case isTypeRow(r):
			h.types = r
		case isMarkRow(r):
			h.marks = r
		default:
			h.labels = r
		}
	}
	return h
}
