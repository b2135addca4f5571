package main

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/shlex"
	"github.com/rogpeppe/go-internal/testscript"

	"gasctl/internal/testkit/testbook"
)

var update = flag.Bool("update", false, "rewrite the outputs in the docs and in the scripts")

// repository is the root of the checkout.
const repository = "../.."

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"gasctl": main, "gasctl-with-coins": mainWithCoins})
}

// An outcome is what one call of gasctl did.
type outcome struct {
	stdout, stderr string
	status         int
}

// call runs gasctl in this process, as if in a folder.
func call(tb testing.TB, folder string, args ...string) outcome {
	var stdout, stderr strings.Builder
	status := run(tb.Context(), folder, args, stream{Writer: &stdout}, stream{Writer: &stderr})
	return outcome{stdout.String(), stderr.String(), status}
}

func split(tb testing.TB, line string) []string {
	words, err := shlex.Split(line)
	if err != nil {
		tb.Fatalf("%s: %v", line, err)
	}
	return words
}

func writeFile(tb testing.TB, path string, data []byte) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		tb.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o666); err != nil {
		tb.Fatal(err)
	}
}

// writeSource writes a text file, or the workbook that the text describes.
func writeSource(tb testing.TB, path, text string) {
	data := []byte(text)
	if filepath.Ext(path) == ".xlsx" {
		var err error
		if data, err = testbook.FromText(text); err != nil {
			tb.Fatal(err)
		}
	}
	writeFile(tb, path, data)
}

func readFile(tb testing.TB, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

// forEachFile runs a parallel subtest for each file that a pattern matches, from the repository's root.
func forEachFile(t *testing.T, pattern string, test func(t *testing.T, path string)) {
	paths, err := filepath.Glob(filepath.Join(repository, pattern))
	if err != nil || len(paths) == 0 {
		t.Errorf("nothing matches %s: %v", pattern, err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), func(t *testing.T) {
			t.Parallel()
			test(t, path)
		})
	}
}
