package csv

import (
	"encoding/csv"
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"gasctl/diag"
	"gasctl/loader/sheet"
	"gasctl/schema"
)

func read(data, encoding string) (*sheet.Grid, error) {
	shape := &sheet.Shape{Keys: []string{"name"}, Type: new(schema.Type)}
	return Read("a.csv", []byte(data), encoding, func(g *sheet.Grid) (int32, int) {
		return sheet.FindHeader(g, shape, new(sheet.Mapping))
	})
}

func TestRead(t *testing.T) {
	for _, c := range []struct{ data, encoding, want string }{
		{"name,n\r\n法,1", "", "1:A1=name 1:B1=n 2:A2=法 2:B2=1"},
		{"\ufeffa, b, c\nname;n\nx;1,5\n", "", "1:A1=a, b, c 2:A2=name 2:B2=n 3:A3=x 3:B3=1,5"},
		{"name\tn\rx\t1\r", "", "1:A1=name 1:B1=n 2:A2=x 2:B2=1"},
		{"name,n\rx,1\ry,2\n", "", "1:A1=name 1:B1=n 2:A2=x 2:B2=1 3:A3=y 3:B3=2"},
		{"name\n\n\"a\r\n\"\"b\"\"\"\nc", "", "1:A1=name 3:A3=a\n\"b\" 5:A4=c"},
		{"name,n\n5\" blade,\"a,b\"\nx", "", "1:A1=name 1:B1=n 2:A2=5\" blade 2:B2=a,b 3:A3=x"},
		{"\xff\xfen\x00a\x00m\x00e\x00\n\x00\xd5\x6c", "gbk", "1:A1=name 2:A2=法"},
		{"name\n\xb7\xa8", "GBK", "1:A1=name 2:A2=法"},
		{"name\n\xb7\xa8", "", "a.csv:2 unreadable"},
		{"name\n\xb7", "gbk", "a.csv:2 unreadable"},
		{"n\x00a\x00", "", "a.csv:1 unreadable"},
		{"name, n\nx, \"a,b\"", "", "1:A1=name 1:B1=n 2:A2=x 2:B2=a,b"},
		{"\ufeff\n", "", "a.csv unreadable"},
		{"PK\x03\x04", "", "a.csv unreadable"},
		{"name,n\nx,\"open\ny,2\n", "", "a.csv:2:B2 unreadable"},
		{"name,n\n5\",\"open\ny,2\n", "", "a.csv:2:A2 unreadable"},
		{"name,n\nx, \"a,b\"\n", "", "a.csv:2:B2 unreadable"},
		{strings.Repeat(",", sheet.MaxColumns) + "x", "", "a.csv:1 limit"},
	} {
		var got []string
		grid, err := read(c.data, c.encoding)
		if fault, ok := errors.AsType[diag.Diagnostic](err); ok {
			got = []string{fault.Pos.String(), string(fault.Code)}
		} else {
			for at, field := range grid.All {
				got = append(got, fmt.Sprintf("%d:%s=%s", grid.Pos(at).Line, at, field.Text))
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%.40q: got %q, want %q", c.data, got, c.want)
		}
	}
}

func TestPointsInAFileWithSemicolons(t *testing.T) {
	for other, want := range map[string]string{"2.5": "1.125", "0.250": "1.125", "2,5": "ambiguous", "35.000": "ambiguous"} {
		grid, err := read("name;a;b\nx;1.125;"+other, "")
		if err != nil {
			t.Fatal(err)
		}
		x, fault := grid.At(diag.Cell{Row: 2, Column: 2}).Float()
		if fault == nil && fmt.Sprint(x) != want || fault != nil && string(fault.Code) != want {
			t.Errorf("beside %s: got %v and %v, want %s", other, x, fault, want)
		}
	}
}

// FuzzRead reads any bytes as a file and, if they are text, as a field that is properly quoted.
func FuzzRead(f *testing.F) {
	f.Add("name;n\n\"a\nb\";1\n\n5\";x")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := read(text, ""); err != nil {
			if _, ok := errors.AsType[diag.Diagnostic](err); !ok {
				t.Fatalf("%v is no diagnostic", err)
			}
		}
		if !utf8.ValidString(text) || strings.ContainsAny(text, "\x00\r") || strings.Contains(schema.Fold(text), "name") {
			return
		}
		var file strings.Builder
		if err := csv.NewWriter(&file).WriteAll([][]string{{"name", "n"}, {"x", text}}); err != nil {
			t.Fatal(err)
		}
		grid, err := read(file.String(), "")
		if err != nil || grid.At(diag.Cell{Row: 2, Column: 2}).Text != text {
			t.Fatalf("%q is not read back: %v", text, err)
		}
	})
}
