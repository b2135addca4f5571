package xlsx

import (
	"net/url"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/sheet"
)

// A Link is another workbook that formulas read.
type Link struct {
	Target string // its path, with "/": from this workbook's folder, or as it was on the designer's disk

	// Saved is Excel's copy of the cells that the formulas read, as they were when the link was last updated.
	Saved *Contents
}

// LinkTargets returns the Target of each link, without reading any cell.
func (w *Workbook) LinkTargets() (targets []string) {
	for _, part := range w.linkParts {
		targets = append(targets, w.linkTarget(part))
	}
	return targets
}

// linkTarget takes the shortest path, because Excel may save an absolute one beside the relative one.
func (w *Workbook) linkTarget(part string) (target string) {
	related, _ := w.relationships(part)
	for _, r := range related {
		if target == "" || len(r.part) < len(target) {
			target = r.part
		}
	}
	if decoded, err := url.PathUnescape(target); err == nil {
		return decoded
	}
	return target
}

// readLink gives a link that cannot be read no saved cells.
func (w *Workbook) readLink(part string) Link {
	saved := new(Contents)
	err := w.scan(part, "externalLink", func(s *scanner) {
		for s.child() {
			for list := string(s.name); s.child(); {
				switch index := parseDigits(s.attribute("sheetId")); {
				case list == "sheetNames":
					name := s.attributeText("val")
					saved.Sheets = append(saved.Sheets, &SheetContents{Name: name, Grid: sheet.NewGrid(&diag.Source{Sheet: name})})
					s.skip()
				case list == "definedNames" && s.attribute("sheetId") == nil:
					saved.Names = append(saved.Names, DefinedName{Name: s.attributeText("name"), Formula: s.attributeText("refersTo")})
					s.skip()
				case list == "sheetDataSet" && index >= 0 && index < len(saved.Sheets):
					r := cellReader{scanner: s, book: w, grid: saved.Sheets[index].Grid}
					r.linkedRows()
				default:
					s.skip()
				}
			}
		}
	})
	if err != nil {
		saved = new(Contents)
	}
	return Link{Target: w.linkTarget(part), Saved: saved}
}

func (r *cellReader) linkedRows() {
	for r.child() {
		for r.child() {
			next, kind := address(r.attribute("r")), r.cellType()
			if next.Row < max(r.at.Row, 1) || next.Row > maxRows || next.Column < 1 || next.Row == r.at.Row && next.Column <= r.at.Column {
				r.fail(errPlace)
			}
			for r.at = next; r.child(); {
				if r.value = r.text(r.value[:0]); kind == numberCell {
					r.add(r.value, cell.Number)
				} else {
					r.addValue(kind, 0)
				}
			}
		}
	}
}
