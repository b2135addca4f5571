package results

import (
	"bytes"
	"encoding/gob"
	"errors"
	"slices"

	"gasctl/table"
)

// A storedTable is a Table in a shard file. It is rebuilt cell by cell, so that a faulty file cannot
// make a table whose columns do not fit together.
type storedTable struct {
	Name string
	Description
	Columns []Column // without data
	Cells   []Cell   // row by row
}

// GobEncode writes the table for a shard file.
func (t *Table) GobEncode() ([]byte, error) {
	stored := storedTable{Name: t.Name, Description: t.Description}
	for i, c := range t.Columns {
		stored.Columns = append(stored.Columns, *c)
		stored.Columns[i].Data, stored.Columns[i].Errors = nil, nil
	}
	for row := range t.Len() {
		for _, c := range t.Columns {
			stored.Cells = append(stored.Cells, c.Cell(row))
		}
	}
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(stored)
	return data.Bytes(), err
}

// GobDecode reads what GobEncode wrote.
func (t *Table) GobDecode(data []byte) error {
	var stored storedTable
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&stored); err != nil {
		return err
	}
	if len(stored.Columns) == 0 || len(stored.Cells)%len(stored.Columns) != 0 || slices.ContainsFunc(stored.Cells, func(c Cell) bool { return malformed(c.Value) }) {
		return errors.New("the cells do not fit the columns")
	}
	*t = *NewTable(stored.Name, stored.Columns...)
	t.Description = stored.Description
	for row := range slices.Chunk(stored.Cells, len(t.Columns)) {
		t.Add(row...)
	}
	return nil
}

func malformed(v table.Value) bool {
	return v.Kind > table.RecordKind || v.Kind == table.RecordKind && len(v.Names) != len(v.Items) || slices.ContainsFunc(v.Items, malformed)
}
