package render

import (
	"bytes"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"gasctl/internal/results"
	"gasctl/internal/testkit/testgame"
)

func TestEveryFormatShowsEveryType(t *testing.T) {
	tables := testgame.Tables(t, testgame.Typed)
	for _, format := range []string{"text", "csv", "markdown", "html"} {
		for name, want := range map[string][]string{
			"Skills": {"Land, Air", "{Void: 2, Fire: 0.25, Water: -0.5}", "2027-03-04T10:09:09", "{type: Damage, delay: 1, amount: 9}"},
			"Trees":  {"Leaf", "Void", "{type: Leaf, id: 4, element: Fire}"},
		} {
			// The report shows a copy of the first rows.
			for _, rows := range []*results.Table{results.Wrap(tables.Table(name)), results.Wrap(tables.Table(name)).Head(2)} {
				text := written(t, format, &results.Result{Tables: []*results.Table{rows}, Exact: true}, Options{})
				for _, part := range want {
					if !strings.Contains(text, part) {
						t.Errorf("%s does not have %s in\n%.2000s", format, part, text)
					}
				}
			}
		}
	}

	book, err := excelize.OpenReader(bytes.NewBufferString(written(t, "xlsx", results.Verbatim(tables.Table("Events")), Options{})))
	if err != nil {
		t.Fatal(err)
	}
	shown, _ := book.GetCellValue("Events", "A2")
	if raw, _ := book.GetCellValue("Events", "A2", excelize.Options{RawCellValue: true}); shown != "2027-03-04 10:09:09" || !strings.HasPrefix(raw, "46450.42") {
		t.Errorf("a datetime is %s, shown as %s", raw, shown)
	}
}
