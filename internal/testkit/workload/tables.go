package workload

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing/fstest"

	"gasctl/internal/testkit/testbook"
)

// tableColumns are twelve mixed columns, with a range check and a reference among them.
var tableColumns = [][2]string{
	{"id", "int"}, {"name", "string"}, {"text", "string"}, {"kind", "string"}, {"level", "{type: int, min: 1, max: 100}"},
	{"hp", "int"}, {"attack", "float"}, {"rate", "float"}, {"flag", "bool"}, {"big", "int"},
	{"codes", "{type: int, list: true}"}, {"link", "{type: ref, to: Table0}"},
}

// Tables returns a project of so many tables, each in a workbook of so many rows.
func Tables(books, rows int) (fstest.MapFS, error) {
	return tables(books, rows, ".xlsx", 17, func(name string, rows [][]string) ([]byte, error) {
		return testbook.Zip(testbook.Parts(testbook.Sheet{Name: name, Rows: rows}))
	})
}

// TablesAsCSV returns the same project as Tables, in CSV files.
func TablesAsCSV(files, rows int) (fstest.MapFS, error) {
	return tables(files, rows, ".csv", 15, func(_ string, rows [][]string) ([]byte, error) {
		var text bytes.Buffer
		err := csv.NewWriter(&text).WriteAll(rows)
		return text.Bytes(), err
	})
}

// tables writes fractions with as many digits as Excel does in that format.
func tables(count, rows int, ending string, digits int, save func(string, [][]string) ([]byte, error)) (fstest.MapFS, error) {
	random := rand.New(rand.NewPCG(1, 1))
	between := func(low, high int64) string { return strconv.FormatInt(low+random.Int64N(high-low+1), 10) }
	fraction := func(steps int, per float64) string {
		return strconv.FormatFloat(float64(100+random.IntN(steps))/per, 'g', digits, 64)
	}
	kinds := []string{"Fire", "Ice", "Poison", "Holy", "Physical"}
	var settings strings.Builder
	settings.WriteString("gasctl: 1\ntables:\n")
	project := fstest.MapFS{}
	for t := range count {
		name := "Table" + strconv.Itoa(t)
		fmt.Fprintf(&settings, "  %s:\n    key: id\n    columns:\n", name)
		sheet := make([][]string, 1, rows+1)
		for _, column := range tableColumns {
			fmt.Fprintf(&settings, "      %s: %s\n", column[0], column[1])
			sheet[0] = append(sheet[0], column[0])
		}
		for id := 1; id <= rows; id++ {
			sheet = append(sheet, []string{
				strconv.Itoa(id), fmt.Sprintf("item_%d_%d", t, id), "Deals damage over time, variant " + between(0, 499),
				kinds[random.IntN(len(kinds))], between(1, 100), between(1, 99999), fraction(99800, 100), fraction(9900, 10000),
				[]string{"TRUE", "FALSE"}[random.IntN(2)], between(3e9, 9e9),
				between(1, 999) + ";" + between(1, 999) + ";" + between(1, 999), between(1, int64(rows)),
			})
		}
		data, err := save(name, sheet)
		if err != nil {
			return nil, err
		}
		project["data/"+name+ending] = &fstest.MapFile{Data: data}
	}
	project["gasctl.yaml"] = &fstest.MapFile{Data: []byte(settings.String())}
	return project, nil
}
