package serve

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"gasctl/diag"
	"gasctl/internal/present/report"
	"gasctl/internal/project"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/loader/writeback"
	"gasctl/loader/xlsx"
	"gasctl/schema"
	"gasctl/table"
)

// madeBySet matches the numbers of the squad example that `set` makes, and that no cell can change.
var madeBySet = regexp.MustCompile(`^(activities\.Clear\d+\.if|scenarios\.Stage\d+\.duration)$`)

func TestTheAdviceOfEverySliderOfTheExamplesGivesItsWhatIf(t *testing.T) {
	for _, root := range examples(t) {
		t.Run(filepath.Base(root), func(t *testing.T) {
			t.Parallel()
			followAllAdvice(t, filesOf(t, root), nil, madeBySet)
		})
	}
}

// forms returns a project that has every way to write a number, and the paths that have no slider to click.
func forms(t *testing.T) (_ fstest.MapFS, typed []string) {
	archive, err := txtar.ParseFile("testdata/forms.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for _, file := range archive.Files {
		files[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	return files, strings.Fields(string(files["typed"].Data))
}

func TestTheAdviceForEveryWayToWriteANumberGivesItsWhatIf(t *testing.T) {
	files, typed := forms(t)
	followAllAdvice(t, files, typed, nil)
}

func TestAdviceTakesAValueOfAnyShapeAtAnyPath(t *testing.T) {
	files, typed := forms(t)
	values := project.ReadFS(files).Values()
	for _, path := range append(typed, "name", "warnings.implausible", "tables.Y.key", "effects.Form.damage.curve.x", "units.Row.stats.Attack.x") {
		for parts := strings.Split(path, "."); len(parts) > 0; parts = parts[:len(parts)-1] {
			for _, text := range []string{"1", "x", "[]", "{}", "[1, [2]]", "{x: {y: 1}}", "[{count: 1, x: 2}]", "null", "["} {
				advice := values.Advise(loader.Override{Flag: whatIfLabel, Path: loader.FormatPath(parts...), Value: text})
				for _, edit := range advice.Edits {
					if files[edit.Place.File()] == nil {
						t.Errorf("%s=%s: %q names no file of the project", parts, text, edit.Instruction())
					}
				}
			}
		}
	}
}

// filesOf reads a project, and puts a CSV file in place of each sheet of a workbook. Those hold the
// saved results of formulas, and are quick to edit and to read again.
func filesOf(t *testing.T, root string) fstest.MapFS {
	files := fstest.MapFS{}
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(root, name))
		if err != nil || filepath.Ext(name) != ".xlsx" {
			files[name] = &fstest.MapFile{Data: data}
			return err
		}
		book, err := new(xlsx.Opener).Open(name, data)
		if err != nil {
			return err
		}
		for _, sheet := range book.Sheets {
			grid, err := book.Read(sheet)
			if err != nil {
				return err
			}
			var rows [][]string
			for at, c := range grid.All {
				if x, fault := c.Float(); c.IsPercent() && fault == nil {
					c.Text = table.FormatPercent(x)
				}
				rows = setCell(rows, at, c.Text)
			}
			files["data/"+sheet.Name+".csv"] = &fstest.MapFile{Data: writeCSV(rows, ',')}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	settings := files[loader.SettingsFile]
	settings.Data = mappedSheet.ReplaceAll(settings.Data, []byte("file: data/${1}.csv"))
	return files
}

// mappedSheet finds the workbook and the sheet that an item of `sheets` names.
var mappedSheet = regexp.MustCompile(`file: \S+\.xlsx\s+sheet: (\S+)`)

// firstNumber finds a number in a formula, and not a digit of a name or of dice.
var firstNumber = regexp.MustCompile(`(?:^|[^\pL\pN_.])(\d+)(?:$|[^\pL\pN_])`)

// followAllAdvice moves the slider of each field, and of each path that is typed. It makes the edits
// that are advised in a copy of the files, which must then have just the values of the what-if.
// The paths that noCell matches must get a note and no edit.
func followAllAdvice(t *testing.T, files fstest.MapFS, typed []string, noCell *regexp.Regexp) {
	p, found := project.ReadFS(files).Check(nil)
	if p == nil {
		t.Fatal(found)
	}
	r, err := report.New(p, nil, "")
	if err != nil {
		t.Fatal(err)
	}
	moves := map[string]string{}
	for _, asset := range r.Catalog.Assets {
		for _, field := range asset.Fields {
			at := firstNumber.FindStringSubmatchIndex(field.Text)
			if field.Holds == "" || at == nil {
				continue
			}
			moved := field.Text[:at[2]] + "1" + field.Text[at[2]:]
			if field.Holds == report.Formula {
				moved = strconv.Quote(moved)
			}
			moves[loader.FormatPath(string(asset.Kind), asset.Name)+"."+field.Path] = moved
		}
	}
	for _, path := range typed {
		moves[path] = "9"
	}
	if len(moves) < 100 {
		t.Fatalf("there are only %d sliders", len(moves))
	}
	for _, path := range slices.Sorted(maps.Keys(moves)) {
		var faults diag.List
		move := loader.Override{Flag: whatIfLabel, Path: path, Value: moves[path]}
		want := p.Values.With([]loader.Override{move}, &faults)
		advice := p.Values.Advise(move)
		got := loader.Read(edited(t, files, advice.Edits), &faults).Resolve(nil, &faults)
		switch lost, added := differences(want, got); {
		case noCell != nil && noCell.MatchString(path):
			if len(advice.Edits) > 0 || len(advice.Notes) == 0 {
				t.Errorf("%s has no cell, but gets %+v", path, advice)
			}
		case len(advice.Edits) == 0:
			t.Errorf("%s has no edits: %v", path, advice.Notes)
		case faults.Sorted().Count(diag.Error) > 0:
			t.Errorf("%s: %q gives %v", path, advice.Edits[0].Instruction(), faults.Sorted())
		case len(lost)+len(added) > 0:
			t.Errorf("%s: %q gives %v, and not %v", path, advice.Edits[0].Instruction(), added, lost)
		}
	}
}

// edited makes the edits from last to first, so that none moves the place of another.
func edited(t *testing.T, files fstest.MapFS, edits []writeback.Edit) fstest.MapFS {
	files = maps.Clone(files)
	edits = slices.SortedFunc(slices.Values(edits), func(a, b writeback.Edit) int { return b.Place.Compare(a.Place) })
	for _, edit := range edits {
		text := string(files[edit.Place.File()].Data)
		if edit.Action == writeback.WriteCell || edit.Action == writeback.AddColumn {
			files[edit.Place.File()] = &fstest.MapFile{Data: editCSV(t, text, edit)}
			continue
		}
		lines := strings.SplitAfter(text, "\n")
		head, tail := strings.Join(lines[:edit.Place.Line-1], ""), []rune(strings.Join(lines[edit.Place.Line-1:], ""))
		if edit.Action == writeback.InsertLine {
			text = head + edit.New + "\n" + string(tail)
		} else if rest, found := strings.CutPrefix(string(tail[edit.Place.Column-1:]), edit.Old); found {
			text = head + string(tail[:edit.Place.Column-1]) + edit.New + rest
		} else {
			t.Errorf("%s does not hold %q", edit.Place, edit.Old)
		}
		files[edit.Place.File()] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

func editCSV(t *testing.T, text string, edit writeback.Edit) []byte {
	reader := csv.NewReader(strings.NewReader(text))
	if reader.FieldsPerRecord = -1; strings.HasPrefix(text, "id;") {
		reader.Comma = ';'
	}
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	at := edit.Place.Cell
	if edit.Action == writeback.AddColumn {
		header := slices.IndexFunc(rows, func(row []string) bool { return slices.Contains(row, "name") || slices.Contains(row, "id") })
		header = max(header, 0) // the first row, if the key has another header
		at.Column = int32(len(slices.MaxFunc(rows, func(a, b []string) int { return len(a) - len(b) })) + 1)
		rows = setCell(rows, diag.Cell{Row: int32(header + 1), Column: at.Column}, edit.Header)
	}
	return writeCSV(setCell(rows, at, edit.New), reader.Comma)
}

func setCell(rows [][]string, at diag.Cell, text string) [][]string {
	for len(rows) < int(at.Row) {
		rows = append(rows, []string{"", ""})
	}
	for len(rows[at.Row-1]) < int(at.Column) {
		rows[at.Row-1] = append(rows[at.Row-1], "")
	}
	rows[at.Row-1][at.Column-1] = text
	return rows
}

func writeCSV(rows [][]string, separator rune) []byte {
	var text bytes.Buffer
	writer := csv.NewWriter(&text)
	writer.Comma = separator
	_ = writer.WriteAll(rows) // a buffer takes all
	return text.Bytes()
}

// differences lists the values that only the first project has, and those that only the second has.
func differences(a, b *loader.Project) (lost, added []string) {
	first, second := valuesOf(a), valuesOf(b)
	for each := range first {
		if !second[each] {
			lost = append(lost, each)
		}
	}
	for each := range second {
		if !first[each] {
			added = append(added, each)
		}
	}
	return lost, added
}

// valuesOf gives each value of a project as PATH=VALUE. A percentage differs from the plain number.
func valuesOf(p *loader.Project) map[string]bool {
	values := map[string]bool{}
	var walk func(path string, n *value.Node)
	walk = func(path string, n *value.Node) {
		for i, item := range n.Items {
			walk(path+"."+strconv.Itoa(i+1), item)
		}
		for _, field := range n.Fields {
			walk(path+"."+field.Key, field.Value)
		}
		switch n.Kind {
		case value.Number:
			values[fmt.Sprint(path, "=", n.Number, n.IsPercent())] = true
		case value.Bool:
			values[fmt.Sprint(path, "=", n.Bool)] = true
		case value.Text:
			values[path+"="+strings.TrimSpace(n.Text)] = true
		default:
		}
	}
	for _, kind := range schema.Kinds {
		for _, asset := range slices.Concat(p.Assets[kind], p.Inactive[kind]) {
			walk(asset.Path(), asset.Value)
		}
	}
	for name, t := range p.Tables {
		for _, column := range t.Columns {
			for row := range t.Len() {
				values[fmt.Sprint(name, ".", row, ".", column.Name, "=", column.Data.Value(row))] = true
			}
		}
	}
	return values
}
