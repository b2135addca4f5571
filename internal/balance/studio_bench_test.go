package balance_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"gasctl/diag"
	"gasctl/internal/balance"
	"gasctl/internal/project"
	"gasctl/internal/testkit/testbook"
	"gasctl/internal/testkit/workload"
	"gasctl/sim/sample"
)

// A save replaces the first match of a pattern in a file. In a workbook, that is in the XML of its first sheet.
type save struct{ name, file, pattern, replacement string }

const lastCellOfRow = `<v>[\d.]+</v></c></row>`

var (
	heroNumber = save{"hero-number", "data/heroes/H007.yaml", `keys: \{1: \d+`, "keys: {1: 99"}
	tableCell  = save{"table-cell", "data/tables/book003.xlsx", `(<row r="5".*?)` + lastCellOfRow, "${1}<v>777</v></c></row>"}
	unitCell   = save{"unit-cell", "data/units.xlsx", `(<row r="5".*?)` + lastCellOfRow, "${1}<v>7</v></c></row>"}
)

// A studio is the studio-sized project on the disk. With -short it is a tenth of that.
type studio struct {
	root  string
	files fs.FS // as it was written
}

func newStudio(b *testing.B) studio {
	scale := 1.0
	if testing.Short() {
		scale = 0.1
	}
	files, err := workload.Studio(scale)
	s := studio{b.TempDir(), files}
	if err == nil {
		err = os.CopyFS(s.root, files)
	}
	if err != nil {
		b.Fatal(err)
	}
	return s
}

func (s studio) validate(b *testing.B) (folder *project.Folder, p *project.Project, took time.Duration) {
	took = timed(b, func() error {
		var found diag.Diagnostics
		folder = project.Read(s.root)
		if p, found = folder.Check(nil); p == nil {
			return found
		}
		return nil
	})
	return folder, p, took
}

// versions returns a file before and after a save.
func (s studio) versions(b *testing.B, change save) (before, after []byte) {
	replace := func(text []byte) []byte {
		pattern := regexp.MustCompile(change.pattern)
		at := pattern.FindSubmatchIndex(text)
		if at == nil {
			b.Fatalf("%s has no %s", change.file, change.pattern)
		}
		return append(pattern.Expand(bytes.Clone(text[:at[0]]), []byte(change.replacement), text, at), text[at[1]:]...)
	}
	before, _ = fs.ReadFile(s.files, change.file)
	if !strings.HasSuffix(change.file, ".xlsx") {
		return before, replace(before)
	}
	book, err := zip.NewReader(bytes.NewReader(before), int64(len(before)))
	if err != nil {
		b.Fatal(err)
	}
	parts := map[string]string{}
	for _, file := range book.File {
		data, _ := fs.ReadFile(book, file.Name)
		if strings.HasSuffix(file.Name, "/sheet1.xml") {
			data = replace(data)
		}
		parts[file.Name] = string(data)
	}
	if after, err = testbook.Zip(parts); err != nil {
		b.Fatal(err)
	}
	return before, after
}

func (s studio) write(b *testing.B, file string, data []byte) {
	if err := os.WriteFile(filepath.Join(s.root, file), data, 0o600); err != nil {
		b.Fatal(err)
	}
}

// BenchmarkStudioSave is what `validate --watch` does after a save, beside a whole validation. Each round
// makes a change and takes it back. On one core, time is CPU time.
func BenchmarkStudioSave(b *testing.B) {
	s := newStudio(b)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	folder, _, whole := s.validate(b)
	for _, change := range []save{
		heroNumber, tableCell, unitCell,
		{"item-cell", "data/items.xlsx", `(<row r="5".*?)` + lastCellOfRow, "${1}<v>7</v></c></row>"},
		{"hero-formula", heroNumber.file, `source.Power`, "source.Attack"},
		{"hero-new-effect", heroNumber.file, `(?m)^effects:\n`, "effects:\n  H007_New: {heal: 1}\n"},
		{"hero-syntax-error", heroNumber.file, `(?m)^effects:\n`, "effects: [\n"},
		{"target", "data/targets.yaml", `\.\.\d+`, "..999"},
		{"shared-effect", "data/rules.yaml", `CritChance\), 2`, "CritChance), 3"},
		{"attribute", "data/rules.yaml", `max: 2\.5`, "max: 3"},
	} {
		b.Run(change.name, func(b *testing.B) {
			before, after := s.versions(b, change)
			var following time.Duration
			for b.Loop() {
				for _, data := range [][]byte{after, before} {
					s.write(b, change.file, data)
					following += timed(b, func() error {
						folder = folder.ReadAgain(os.DirFS(s.root))
						_, _ = folder.Check(nil) // Some of the saves have a fault on purpose.
						return nil
					})
				}
			}
			each := following / time.Duration(2*b.N)
			b.ReportMetric(float64(each.Milliseconds()), "ms/save")
			b.ReportMetric(float64(each)/float64(whole), "x-validate")
		})
	}
}

// BenchmarkStudioDiff is all that `diff` does for one changed value, beside a whole validation.
func BenchmarkStudioDiff(b *testing.B) {
	s := newStudio(b)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	targets, _ := fs.ReadFile(s.files, "data/targets.yaml")
	fighter := heroNumber // the first target is a duel
	fighter.file = "data/heroes/" + string(regexp.MustCompile(`H\d+`).Find(targets)) + ".yaml"
	for _, change := range []save{fighter, tableCell, unitCell} {
		b.Run(change.name, func(b *testing.B) {
			before, after := s.versions(b, change)
			s.write(b, change.file, after)
			defer s.write(b, change.file, before)
			var whole, comparing time.Duration
			for b.Loop() {
				folder, p, took := s.validate(b)
				whole += took
				comparing += took + timed(b, func() error {
					c := balance.Diff(balance.Version{Folder: folder.ReadAgain(s.files)}, p)
					if c.Changes.Len() != 1 {
						b.Fatalf("%d values have changed", c.Changes.Len())
					}
					c.CheckCompatibility()
					return c.Play(b.Context(), sample.Options{Seed: 1})
				})
			}
			b.ReportMetric(float64(comparing)/float64(whole), "x-validate")
		})
	}
}
