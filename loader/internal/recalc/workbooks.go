package recalc

import (
	"path"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/loader/xlsx"
)

// workbooks holds the project's workbooks. Each is read when it is first needed.
type workbooks struct {
	read    func(file string) (*xlsx.Contents, error)
	byName  map[string][]string // the project's files, by their last part in lower case
	opened  map[string]opened
	linkers map[string][]string // by a file, those whose formulas read it
	scratch *scratchBook
}

type opened struct {
	book *workbook
	err  error
}

func (w *workbooks) open(file string) (*workbook, error) {
	o, done := w.opened[file]
	if !done {
		var contents *xlsx.Contents
		if contents, o.err = w.read(file); o.err == nil {
			o.book = newWorkbook(file, contents)
		}
		w.opened[file] = o
	}
	return o.book, o.err
}

// find returns the project's file that a link in another file names, or "". Excel often saves the
// full path from a designer's own disk, so the file whose path ends most like it is taken.
func (w *workbooks) find(from, target string) (file string) {
	wanted := strings.Split(strings.ToLower(path.Join(path.Dir(from), strings.ReplaceAll(target, `\`, "/"))), "/")
	best := 0
	for _, candidate := range w.byName[wanted[len(wanted)-1]] {
		parts, shared := strings.Split(strings.ToLower(candidate), "/"), 0
		for shared < min(len(parts), len(wanted)) && parts[len(parts)-1-shared] == wanted[len(wanted)-1-shared] {
			shared++
		}
		score := 2 * shared
		if shared == len(parts) || path.Dir(candidate) == path.Dir(from) {
			score++
		}
		if score > best {
			file, best = candidate, score
		}
	}
	return file
}

// linked returns the workbook that a formula calls [1] or [stats.xlsx]. For one that is not the
// project's, that is the copy which the link has saved. It returns nil if there is neither.
func (w *workbooks) linked(from *workbook, name string) *workbook {
	var saved *workbook
	if n, err := strconv.Atoi(name); err == nil && n == 0 {
		return from
	} else if err == nil && n >= 1 && n <= len(from.Links) {
		name, saved = from.Links[n-1].Target, from.copies[n-1]
	}
	file := w.find(from.file, name)
	if file == "" {
		return saved
	}
	book, _ := w.open(file)
	return book
}

// compileReaders compiles a workbook and those that link to it. It returns their dynamic formulas.
func (w *workbooks) compileReaders(book *workbook) (dynamic []*formula, err error) {
	for _, file := range append([]string{book.file}, w.linkers[book.file]...) {
		reader, err := w.open(file)
		if err != nil {
			return nil, err
		}
		w.compile(reader)
		dynamic = append(dynamic, reader.dynamic...)
	}
	return dynamic, nil
}

// compile parses a workbook's formulas, and lists each as a reader of the cells that it refers to.
func (w *workbooks) compile(book *workbook) {
	if book.compiled {
		return
	}
	book.compiled = true
	type written struct {
		sheet *worksheet
		at    diag.Cell
	}
	parsed := map[written]*node{}
	for _, f := range book.formulas {
		if f.root = parsed[written{f.sheet, f.Origin}]; f.root == nil {
			f.root = parse(f.Text, scope{w, book, f.sheet, f.Origin}, new(int))
			parsed[written{f.sheet, f.Origin}] = f.root
		}
		if f.inputs(func(a area) { a.sheet.readers.add(a, f) }) {
			book.dynamic = append(book.dynamic, f)
		}
	}
}

// inputs calls visit with each area that the formula names. It reports whether the formula may read other cells too.
func (f *formula) inputs(visit func(area)) (dynamic bool) {
	f.root.walk(func(n *node) {
		if n.reference != nil {
			visit(n.reference.from(f.anchor()))
		}
		switch n.name {
		case "INDIRECT", "OFFSET", "ANCHORARRAY", rangeCall, unreadable:
			dynamic = true
		}
	})
	return dynamic
}
