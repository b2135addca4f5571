package xlsx

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/klauspost/compress/zip"
	"github.com/xuri/excelize/v2"

	"gasctl/loader/cell"
)

// The outline is the parts that excelize reads: the list of sheets, and the styles.
const (
	sheetsPart = "xl/workbook.xml"
	stylesPart = "xl/styles.xml"

	maxOutline = 64 << 20 // bytes of each, since excelize holds it whole and many times over

	topRelationships = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
		`<Relationship Id="a" Type="` + excelize.SourceRelationshipOfficeDocument + `" Target="` + sheetsPart + `"/></Relationships>`
)

var (
	errOutline     = errors.New("its list of sheets or of styles is broken")
	errHugeOutline = limitError{"the workbook's styles, or its list of sheets and names, take more than 64 MB", "copy the values into a new workbook"}
)

func (o *Opener) readOutline(w *Workbook, main string, related relationships) (err error) {
	parts := map[string][]byte{"_rels/.rels": []byte(topRelationships)}
	if parts[sheetsPart], err = w.readPart(main); err != nil {
		return err
	}
	if styles := related.first("styles"); styles != "" {
		if parts[stylesPart], err = w.readPart(styles); err != nil {
			return err
		}
		if len(parts[stylesPart]) == 0 {
			return errOutline
		}
	}
	digest := sha256.Sum256(parts[stylesPart])
	if known, found := o.forms.Load(digest); found {
		w.forms = known.([]cell.Form)
		delete(parts, stylesPart)
	}
	book, err := openParts(parts)
	if err != nil || len(book.GetSheetList()) == 0 || parts[stylesPart] != nil && book.Styles.XMLName.Local == "" {
		return errOutline
	}
	defer func() { _ = book.Close() }() // it has no temporary files
	if w.forms == nil {
		w.forms = numberForms(book)
		o.forms.Store(digest, w.forms)
	}
	return w.takeSheets(book, related)
}

func (w *Workbook) readPart(name string) ([]byte, error) {
	input, err := w.openPart(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = input.Close() }()
	if w.part(name).UncompressedSize64 > maxOutline {
		return nil, errHugeOutline
	}
	text := bytes.NewBuffer(make([]byte, 0, w.sizeOf(name)+bytes.MinRead))
	if _, err := text.ReadFrom(input); err != nil {
		return nil, errDamaged
	}
	return text.Bytes(), nil
}

// openParts hands excelize an archive of some parts alone. Given the whole, it inflates every part
// into memory, pictures included, and passes over a wrong checksum.
func openParts(parts map[string][]byte) (*excelize.File, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, text := range parts {
		part, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		if err == nil {
			_, err = part.Write(text)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	return excelize.OpenReader(&packed, excelize.Options{UnzipXMLSizeLimit: maxUnzipped})
}

func (w *Workbook) takeSheets(book *excelize.File, related relationships) error {
	w.names = book.GetDefinedName()
	w.date1904 = book.WorkBook.WorkbookPr != nil && book.WorkBook.WorkbookPr.Date1904
	calculation := book.WorkBook.CalcPr
	w.uncomputed = calculation != nil && calculation.FullCalcOnLoad != nil && *calculation.FullCalcOnLoad
	taken := map[string]bool{}
	for _, sheet := range book.WorkBook.Sheets.Sheet {
		target, found := related[sheet.ID]
		if !found || taken[target.part] || sheet.Name == "" {
			return fmt.Errorf("its sheet %q is missing", sheet.Name)
		}
		if taken[target.part] = true; target.sort == "worksheet" { // and not a chart
			w.Sheets = append(w.Sheets, Sheet{sheet.Name, sheet.State == "hidden" || sheet.State == "veryHidden", target.part})
		}
	}
	return nil
}
