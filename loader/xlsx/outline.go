package xlsx

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"

	"github.com/klauspost/compress/zip"
	"github.com/xuri/excelize/v2"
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
	if known, found := o.formats.Load(digest); found {
		w.formats = known.([]numberFormat)
		delete(parts, stylesPart)
	}
	book, err := openParts(parts)
	if err != nil || len(book.GetSheetList()) == 0 || parts[stylesPart] != nil && book.Styles.XMLName.Local == "" {
		return errOutline
	}
	defer func() { _ = book.Close() }() // it has no temporary files
	if w.formats == nil {
		w.formats = numberFormats(book)
		o.formats.Store(digest, w.formats)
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
	// openPart gives UTF-8, whatever the declaration says.
	if declared := xmlDeclaration.FindIndex(text.Bytes()); declared != nil {
		text.Next(declared[1])
	}
	return text.Bytes(), nil
}

var xmlDeclaration = regexp.MustCompile(`^<\?xml [^>]*>`)

// openParts hands excelize an archive of some parts alone. Given the whole, it inflates every part
// into memory, pictures included, and skips a wrong checksum.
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
	if c := book.WorkBook.CalcPr; c != nil {
		is := func(flag *bool, value bool) bool { return flag != nil && *flag == value }
		w.MayBeStale = c.CalcMode == "manual" || is(c.FullCalcOnLoad, true) || is(c.CalcCompleted, false)
		w.rounds = is(c.FullPrecision, false)
	}
	if links := book.WorkBook.ExternalReferences; links != nil {
		for _, link := range links.ExternalReference {
			w.linkParts = append(w.linkParts, related[link.RID].part)
		}
	}
	taken := map[string]bool{}
	for _, sheet := range book.WorkBook.Sheets.Sheet {
		if sheet.ID == "" { // a module of macros, which has no cells
			continue
		}
		target, found := related[sheet.ID]
		if !found || taken[target.part] || sheet.Name == "" {
			return fmt.Errorf("its sheet %q is missing", sheet.Name)
		}
		if taken[target.part] = true; target.kind == "worksheet" { // and not a chart
			w.Sheets = append(w.Sheets, Sheet{sheet.Name, sheet.State == "hidden" || sheet.State == "veryHidden", target.part})
		}
	}
	return nil
}
