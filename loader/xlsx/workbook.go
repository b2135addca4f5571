// Package xlsx reads the cells of an Excel workbook as they are stored.
//
// A workbook is a zip archive of XML parts. excelize reads the small ones, which list the sheets
// and the number formats. The cells are lexed here, because excelize's row readers cannot tell an
// error or an unsaved formula from text, and take broken XML for the end of a sheet.
package xlsx

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"sync"

	"github.com/klauspost/compress/zip"
	"github.com/xuri/excelize/v2"

	"gasctl/diag"
)

// maxUnzipped is the limit on the bytes of all parts together.
const maxUnzipped = 1 << 30

// A limitError says that a workbook is too large, and not damaged.
type limitError struct{ message, help string }

func (e limitError) Error() string { return e.message }

// A Workbook is an open workbook. One goroutine at a time may use it.
type Workbook struct {
	Sheets []Sheet

	// MayBeStale is set if the workbook says that the saved results of its formulas may be old:
	// calculation is manual, or Excel is told to recalculate when it opens the file.
	MayBeStale bool

	file        string
	parts       map[string]*zip.File // by lower-case path
	formats     []numberFormat       // of each style
	names       []excelize.DefinedName
	date1904    bool
	rounds      bool     // Excel's option "Set precision as displayed" is on
	linkParts   []string // of the other workbooks that formulas read, which they call [1], [2] and so on
	results     Results  // of the sheets read so far
	textsPart   string   // of the shared texts, until they are read
	textsError  error
	shared      string
	sharedEnds  []uint32
	sharedBytes int // how much shared text the cells read so far stand for
}

// A Sheet is a worksheet that has not been read yet.
type Sheet struct {
	Name   string
	Hidden bool
	part   string
}

// Results counts the saved results of formulas.
type Results struct {
	Formulas int // with a result or without
	Zeros    int
	Others   int
}

// Results counts those of the sheets that Read has read so far.
func (w *Workbook) Results() Results { return w.results }

var (
	errDamaged  = errors.New("its bytes are damaged")
	errTooLarge = limitError{"the workbook holds more than 1 GB when it is unzipped", "split it into several workbooks"}
)

// An Opener opens workbooks. Those that one script or one template has made often have the very
// same styles, which it reads once. The zero Opener is ready, and goroutines may share one.
type Opener struct {
	formats sync.Map // Workbook.formats, by the digest of the styles
}

// Open opens the bytes of a workbook, and reads only its list of sheets and its styles. An error is a diag.Diagnostic.
func (o *Opener) Open(file string, data []byte) (*Workbook, error) {
	w, err := o.OpenAt(file, bytes.NewReader(data), int64(len(data)))
	if errors.Is(err, errNoArchive) {
		return nil, notAWorkbook(file, data)
	}
	return w, err
}

var errNoArchive = errors.New("it is no zip archive")

// OpenAt is Open for a file whose bytes are read as they are needed. Its error need not be a diagnostic.
func (o *Opener) OpenAt(file string, data io.ReaderAt, size int64) (*Workbook, error) {
	archive, err := zip.NewReader(data, size)
	if archive == nil || err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errNoArchive
	}
	w := &Workbook{file: file, parts: map[string]*zip.File{}}
	if err := o.open(w, archive); err != nil {
		return nil, unreadable(diag.InFile(file), "the workbook", err)
	}
	return w, nil
}

func unreadable(pos diag.Pos, what string, err error) diag.Diagnostic {
	if limit, is := errors.AsType[limitError](err); is {
		return diag.New(pos, diag.Limit, "%s", limit.message).WithHelp("%s", limit.help)
	}
	return diag.New(pos, diag.Unreadable, "%s cannot be read: %v", what, err).
		WithHelp("open it in Excel or WPS and save it again as .xlsx, or go back to an earlier copy")
}

// notAWorkbook names what a file is, when it is no zip archive.
func notAWorkbook(file string, data []byte) diag.Diagnostic {
	fault := func(message, help string) diag.Diagnostic {
		return diag.New(diag.InFile(file), diag.Unreadable, "%s", message).WithHelp("%s", help)
	}
	const saveAs = "open it in Excel or WPS and save it as .xlsx"
	compound := bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0"))
	switch {
	case compound && bytes.Contains(data, []byte("E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00")):
		return fault("the workbook is encrypted", "save a copy that needs no password to open")
	case compound:
		return fault("this is a workbook in the old .xls format", saveAs)
	case len(data) == 0:
		return fault("the file is empty", "save it again, or go back to an earlier copy")
	case bytes.HasPrefix(data, []byte("PK")):
		return fault("the workbook is damaged or cut short", "save it again, or go back to an earlier copy")
	}
	return fault("this is not an .xlsx workbook", saveAs)
}

func (o *Opener) open(w *Workbook, archive *zip.Reader) error {
	var size uint64
	for _, part := range archive.File {
		if size += min(part.UncompressedSize64, maxUnzipped+1); size > maxUnzipped {
			return errTooLarge
		}
		w.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
	}
	if w.parts["content.xml"] != nil && w.parts["_rels/.rels"] == nil {
		return errors.New("it is an OpenDocument file")
	}
	top, err := w.relationships("")
	if err != nil {
		return err
	}
	main := top.first("officeDocument")
	if strings.HasSuffix(main, ".bin") {
		return errors.New("it is in the binary .xlsb format")
	}
	related, err := w.relationships(main)
	if err != nil {
		return err
	}
	w.textsPart = related.first("sharedStrings")
	return o.readOutline(w, main, related)
}
