package workload

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"testing/fstest"
	"time"

	"github.com/xuri/excelize/v2"

	"gasctl/internal/project"
	"gasctl/internal/testkit/testneed"
	"gasctl/loader"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func onDisk(tb testing.TB, files fstest.MapFS) string {
	root := tb.TempDir()
	must(0, os.CopyFS(root, files))
	return root
}

func workbooksIn(root string) []string {
	return must(filepath.Glob(filepath.Join(root, "data", "*.xlsx")))
}

// savedByLibreOffice opens a project's workbooks, and saves them as another project.
func savedByLibreOffice(tb testing.TB, files fstest.MapFS) string {
	root := onDisk(tb, fstest.MapFS{loader.SettingsFile: files[loader.SettingsFile]})
	command := exec.CommandContext(tb.Context(), testneed.Program(tb, "soffice"),
		"-env:UserInstallation=file:///"+filepath.ToSlash(tb.TempDir()), "--headless", "--convert-to", "xlsx", "--outdir", filepath.Join(root, "data"))
	command.Args = append(command.Args, workbooksIn(onDisk(tb, files))...)
	if output, err := command.CombinedOutput(); err != nil {
		tb.Fatalf("%v: %s", err, output)
	}
	return root
}

// build does what a cold `gasctl build` does, and returns the bundle's path.
func build(tb testing.TB, root string) string {
	checked, found := project.Read(root).Check(nil)
	if len(found) > 0 {
		tb.Fatal(found)
	}
	out := filepath.Join(root, project.BuildFolder)
	must(checked.Build(tb.Context(), "", out, root))
	return filepath.Join(out, "game.gasb")
}

func TestTablesAreTheSameInEveryShape(t *testing.T) {
	bundleOf := func(root string) string { return string(must(os.ReadFile(build(t, root)))) }
	books := must(Tables(2, 200))
	want := bundleOf(onDisk(t, books))
	if bundleOf(onDisk(t, must(TablesAsCSV(2, 200)))) != want {
		t.Error("CSV gives another bundle")
	}
	t.Run("saved by LibreOffice", func(t *testing.T) {
		if bundleOf(savedByLibreOffice(t, books)) != want {
			t.Error("it gives another bundle")
		}
	})
}

// getRows is the baseline: excelize only reading the workbooks.
func getRows(root string) {
	for _, name := range workbooksIn(root) {
		book := must(excelize.OpenFile(name))
		must(book.GetRows(book.GetSheetName(0), excelize.Options{RawCellValue: true}))
		must(0, book.Close())
	}
}

// BenchmarkBuildTables builds 1.2 million cells in five shapes. It runs on one core, so that the
// time is CPU time, and gives it as a share of the baseline's on the same files; for CSV, on the
// twenty workbooks.
func BenchmarkBuildTables(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	books := func(count, rows int) func(*testing.B) (string, string) {
		return func(b *testing.B) (string, string) {
			root := onDisk(b, must(Tables(count, rows)))
			return root, root
		}
	}
	for _, shape := range []struct {
		name  string
		write func(*testing.B) (ours, baseline string)
	}{
		{"20-workbooks", books(20, 5000)},
		{"one-sheet", books(1, 100_000)},
		{"2000-workbooks", books(2000, 50)},
		{"csv", func(b *testing.B) (string, string) {
			return onDisk(b, must(TablesAsCSV(20, 5000))), onDisk(b, must(Tables(20, 5000)))
		}},
		{"libreoffice", func(b *testing.B) (string, string) {
			root := savedByLibreOffice(b, must(Tables(20, 5000)))
			return root, root
		}},
	} {
		b.Run(shape.name, func(b *testing.B) {
			ours, theirs := shape.write(b)
			runtime.GOMAXPROCS(1)
			start := time.Now()
			getRows(theirs)
			baseline := time.Since(start).Seconds()
			for b.Loop() {
				build(b, ours)
			}
			b.ReportMetric(baseline, "GetRows-s")
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)/baseline, "of-GetRows")
		})
	}
}
