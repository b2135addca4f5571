package adopt

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/internal/exchange/assets"
	"gasctl/loader"
	"gasctl/loader/csv"
	"gasctl/loader/sheet"
	"gasctl/loader/xlsx"
)

var (
	workbookEndings = []string{".xlsx", ".xlsm"}
	csvEndings      = []string{".csv", ".tsv"}
	unreadEndings   = []string{".xls", ".xlsb", ".ods"}
)

func hasEnding(file string, endings ...[]string) bool {
	return slices.Contains(slices.Concat(endings...), strings.ToLower(path.Ext(file)))
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// A folder reads each file once, and remembers which ones a layout has taken.
type folder struct {
	fsys    fs.FS
	files   []string
	byLower map[string]string // Windows finds a file in any letter case, so other tools' settings may have the wrong one
	books   map[string]workbook
	taken   map[string]bool
	opener  xlsx.Opener
}

// A workbook is the sheets of a file. A CSV file has one, with no name.
type workbook struct {
	sheets []*worksheet
	err    error
}

func listFolder(fsys fs.FS, notes *assets.Notes) (*folder, error) {
	f := &folder{fsys: fsys, byLower: map[string]string{}, books: map[string]workbook{}, taken: map[string]bool{}}
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == ".":
			return err
		case err != nil:
			notes.Add(diag.InFile(name), "the folder is left out, because it cannot be opened")
		case strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "~$"):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir():
			f.files, f.byLower[strings.ToLower(name)] = append(f.files, name), name
		}
		return nil
	})
	return f, err
}

// spreadsheets lists the workbooks and CSV files that no layout has taken.
func (f *folder) spreadsheets() []string {
	return slices.DeleteFunc(slices.Clone(f.files), func(file string) bool {
		return f.taken[file] || !hasEnding(file, workbookEndings, csvEndings, unreadEndings)
	})
}

// under lists the files in a folder at any depth, or the one file that has this path.
func (f *folder) under(name string) []string {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if slices.Contains(f.files, name) {
		return []string{name}
	}
	if file, found := f.byLower[strings.ToLower(name)]; found {
		return []string{file}
	}
	return slices.DeleteFunc(slices.Clone(f.files), func(file string) bool {
		return name != "." && !strings.HasPrefix(strings.ToLower(file), strings.ToLower(name)+"/")
	})
}

// text reads a file that is in UTF-8 or has a byte-order mark.
func (f *folder) text(file string) (string, error) {
	data, err := loader.ReadSource(f.fsys, file)
	if err != nil {
		return "", asPlacedError(err)
	}
	source, err := csv.Decode(file, data, guessEncoding(data))
	if err != nil {
		return "", asPlacedError(err)
	}
	return source.Text, nil
}

func (f *folder) sheets(file string) ([]*worksheet, error) {
	book, found := f.books[file]
	if !found {
		book.sheets, book.err = f.read(file)
		book.err = asPlacedError(book.err)
		for _, s := range book.sheets {
			s.siblings = book.sheets
		}
		f.books[file] = book
	}
	return book.sheets, book.err
}

func (f *folder) read(file string) ([]*worksheet, error) {
	data, err := loader.ReadSource(f.fsys, file)
	switch {
	case err != nil:
		return nil, err
	case hasEnding(file, unreadEndings):
		return nil, errorAt(diag.InFile(file), "gasctl cannot read %s files; save it as .xlsx", path.Ext(file))
	case hasEnding(file, csvEndings):
		return readCSV(file, data)
	}
	book, err := f.opener.Open(file, data)
	if err != nil {
		return nil, err
	}
	var sheets []*worksheet
	for _, listed := range book.Sheets {
		grid, err := book.Read(listed)
		if err != nil {
			return nil, err
		}
		s := newWorksheet(file, grid)
		s.name, s.hidden = listed.Name, listed.Hidden
		sheets = append(sheets, s)
	}
	return sheets, nil
}

func readCSV(file string, data []byte) ([]*worksheet, error) {
	encoding := guessEncoding(data)
	grid, err := csv.Read(file, data, encoding, widestRow)
	if err != nil {
		return nil, err
	}
	s := newWorksheet(file, grid)
	s.encoding = encoding
	return []*worksheet{s}, nil
}

// widestRow stands for the header while the separator is chosen. It looks at the first rows only,
// and passes over those with numbers, since data may have more separators in it than the header has.
func widestRow(grid *sheet.Grid) (number int32, width int) {
	s := newWorksheet("", grid)
	for i, r := range s.rows[:min(len(s.rows), 5)] {
		if len(r.cells) > width && (i == 0 || !slices.ContainsFunc(r.cells, func(c filledCell) bool { return isNumber(c.Cell) })) {
			number, width = int32(r.number), len(r.cells)
		}
	}
	return number, width
}

// asPlacedError turns the loader's fault into a reason to leave a table out.
func asPlacedError(err error) error {
	if d, is := errors.AsType[diag.Diagnostic](err); is {
		return placedError{d.Pos, d.Message}
	}
	return err
}
