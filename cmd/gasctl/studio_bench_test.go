package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"gasctl/internal/testkit/workload"
)

var studioScale = flag.Float64("studio", 1, "the scale of the project of BenchmarkStudio")

// getRowsTime is the baseline: excelize only reading the workbooks of the tables, on one core.
func getRowsTime(b *testing.B, root string) time.Duration {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	names, _ := filepath.Glob(filepath.Join(root, "data", "tables", "*.xlsx"))
	began := time.Now()
	for _, name := range names {
		book, err := excelize.OpenFile(name)
		for i := 0; err == nil && i < book.SheetCount; i++ {
			_, err = book.GetRows(book.GetSheetName(i), excelize.Options{RawCellValue: true})
		}
		if err != nil || book.Close() != nil {
			b.Fatal(name, err)
		}
	}
	return time.Since(began)
}

// BenchmarkStudio runs the real program on a studio-sized project. It gives each command's CPU time, also as a
// share of the baseline's and of that of validate, and on Linux its peak memory.
func BenchmarkStudio(b *testing.B) {
	root, program := b.TempDir(), filepath.Join(b.TempDir(), "gasctl.exe")
	files, err := workload.Studio(*studioScale)
	if err != nil || os.CopyFS(root, files) != nil {
		b.Fatal("cannot write the project", err)
	}
	if out, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	run := func(b *testing.B, line string) (cpu time.Duration, peakMB float64) {
		command := exec.Command(program, strings.Fields(line)...)
		command.Dir = root
		if err := command.Start(); err != nil {
			b.Fatal(err)
		}
		peakMB = peakMemory(command.Process.Pid)
		if err := command.Wait(); err != nil {
			b.Fatal(line, err)
		}
		return command.ProcessState.UserTime() + command.ProcessState.SystemTime(), peakMB
	}
	baseline := getRowsTime(b, root)
	validation, _ := run(b, "validate")
	for _, c := range [][2]string{
		{"validate", "validate"},
		{"build", "build"},
		{"damage", "simulate damage H001 H001_S0 H002"},
		{"eval", "eval T003(7).gold*source.Attack --source H001@50"},
		{"explain", "explain H001@50 Attack"},
		{"show", "show T003"},
		{"test", "test G002"},
		{"complete-unit", "__complete simulate fight H0"},
		{"complete-ability", "__complete simulate damage H001 H0"},
		{"complete-path", "__complete eval --set abilities.H001_S0."},
	} {
		b.Run(c[0], func(b *testing.B) {
			var cpu time.Duration
			var peak float64
			for b.Loop() {
				once, memory := run(b, c[1])
				cpu, peak = cpu+once, max(peak, memory)
			}
			each := cpu.Seconds() / float64(b.N)
			b.ReportMetric(each, "CPU-s")
			b.ReportMetric(each/baseline.Seconds(), "of-GetRows")
			b.ReportMetric(each/validation.Seconds(), "of-validate")
			b.ReportMetric(peak, "peak-MB")
		})
	}
}

// peakMemory watches a process until it ends, and returns the most megabytes that it held. Off Linux it returns 0.
// The figure that the system gives after the end would include what the parent held when it started the process.
func peakMemory(pid int) (peak float64) {
	for ; ; time.Sleep(5 * time.Millisecond) {
		status, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/status")
		_, rest, found := strings.Cut(string(status), "VmHWM:")
		if !found {
			return peak
		}
		kilobytes, _ := strconv.ParseFloat(strings.Fields(rest)[0], 64)
		peak = kilobytes / 1024
	}
}
