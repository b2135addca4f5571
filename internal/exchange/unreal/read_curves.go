package unreal

import (
	"cmp"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/internal/exchange/assets"
	"gasctl/loader/cell"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/model/curve"
	"gasctl/schema"
)

// readCurves adds the rows of a CurveTable, as curves that are flat beyond their ends. A cubic one
// needs no tangents, because the editor's automatic tangents are the same as curve.AutoTangent.
func readCurves(source *diag.Source, rows []row, interps Interps, into *assets.Set) {
	interp, given := interps.of(source.File)
	var interpField []value.Field
	if interp != curve.Linear {
		interpField = []value.Field{textField("interp", interp.Words()[interp])}
	}
	var extra []value.Field
	if stem := sheet.FileStem(source.File); stem != curvesFile {
		extra = []value.Field{assets.Field(assets.TableKey, assets.Text(stem))}
	}
	if len(rows) == 0 {
		into.Notes.Add(diag.Pos{Source: source}, "the file has key times, and no curves")
	} else if !given {
		into.Notes.Add(diag.Pos{Source: source}, "the curves are taken as linear; if the table is constant or cubic in the editor, give --interp constant or --interp cubic")
	}
	for _, r := range namedRows(rows, into) {
		if len(r.cells) == 0 {
			into.Notes.Add(r.pos, "%s has no keys, and is left out", r.name)
		} else if keys := keysOf(r, into); keys != nil {
			into.Add(assets.Asset{
				Kind: schema.Curves, Original: r.name, Pos: r.pos, KeepsOriginal: true,
				Fields: slices.Concat(interpField, assets.CurveFields(curve.Curve{Keys: keys})), Extra: extra,
			})
		}
	}
}

// fillBlanks gives each blank cell of a CSV file the 0 that the editor reads there. A row that stops
// short has no such cells: that is how the editor exports a curve with fewer keys than the longest.
func fillBlanks(source *diag.Source, headings []value.Field, rows []row, into *assets.Set) {
	lines := strings.Split(source.Text, "\n")
	column := func(pos diag.Pos) int { return int(pos.Cell.Column) }
	for i := range rows {
		r := &rows[i]
		if len(r.cells) == len(headings) || r.name == "" {
			continue
		}
		last := column(r.pos)
		if len(r.cells) > 0 {
			last = column(r.cells[len(r.cells)-1].Pos)
		}
		if end := column(headings[len(headings)-1].Pos); last+blanksAtEnd(lines[r.pos.Line-1]) >= end {
			last = end
		} else {
			noteShortRow(*r, into)
		}
		filled, blanks := r.cells, []value.Field(nil)
		for j := 0; j < len(headings) && column(headings[j].Pos) <= last; j++ {
			if blank := headings[j]; len(filled) > 0 && filled[0].Pos == blank.Pos {
				filled = filled[1:]
			} else {
				blank.Value = &value.Node{Kind: value.Raw, Pos: r.pos, Cell: cell.Cell{Text: "0", Form: blank.Value.Form}}
				blanks = append(blanks, blank)
			}
		}
		if len(blanks) > 0 {
			r.cells = append(r.cells, blanks...)
			into.Notes.Add(r.pos, "%s is 0 where its cell is blank, as in the Unreal editor; the first is at %s", r.name, blanks[0].Key)
		}
	}
}

// noteShortRow warns that the editor exports every curve under the key times of the longest one.
func noteShortRow(r row, into *assets.Set) {
	if len(r.cells) > 0 {
		into.Notes.Add(r.pos, "%s is shorter than the header row; if the editor exported it, check its key times, "+
			"because the file has only those of the longest curve", r.name)
	}
}

// blanksAtEnd counts the cells that follow the last filled one of a line.
func blanksAtEnd(line string) int {
	end := line[len(strings.TrimRight(line, ",;\t\" \r")):]
	return max(strings.Count(end, ","), strings.Count(end, ";"), strings.Count(end, "\t"))
}

// namedRows returns the rows that have a name, and reports the others.
func namedRows(rows []row, into *assets.Set) []row {
	return slices.DeleteFunc(rows, func(r row) bool {
		switch {
		case r.name == "":
			into.Faults.Add(diag.New(r.pos, diag.MissingField, "this row has no name").WithHelp("give it a name, or delete it"))
		case cell.IsErrorValue(r.name):
			into.Fail(r.pos, diag.CellError, "the name of this row is %s", r.name)
		}
		return r.name == ""
	})
}

func keysOf(r row, into *assets.Set) []curve.Key {
	var keys []curve.Key
	headings := map[float64]string{}
	for _, field := range r.cells {
		heading := &value.Node{Pos: field.Pos, Cell: cell.Cell{Text: field.Key, Form: field.Value.Form}}
		x, isTime := into.Float32(heading, "a key time")
		if !isTime {
			continue
		}
		y, isValue := into.Float32(field.Value, r.name+" at "+field.Key)
		if first, twice := headings[x]; twice && first != field.Key {
			into.Fail(field.Pos, diag.Duplicate, "%s is the same key time as %s", field.Key, first)
		} else if isValue {
			headings[x], keys = field.Key, append(keys, curve.Key{X: x, Value: y})
		}
	}
	slices.SortFunc(keys, func(a, b curve.Key) int { return cmp.Compare(a.X, b.X) })
	return keys
}
