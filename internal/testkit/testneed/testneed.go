// Package testneed finds the outside programs that some tests need.
package testneed

import (
	"os"
	"os/exec"
	"testing"
)

// Program returns the path of a program on PATH. Without it the test is skipped, or in CI, where
// .ci/run has installed it, fails.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	switch {
	case err == nil:
	case os.Getenv("CI") == "true":
		tb.Fatalf("%s is not installed, and CI must run every test", name)
	default:
		tb.Skipf("skipped, because %s is not installed", name)
	}
	return path
}
