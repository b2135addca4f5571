package shell

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"gasctl/internal/testkit/testneed"
)

func TestQuotes(t *testing.T) {
	for _, c := range []struct{ word, posix, powerShell string }{
		{"Pyra@6+Staff", "Pyra@6+Staff", ""},
		{"--levels", "--levels", ""},
		{"1..12", "1..12", ""},
		{"法师", "法师", ""},
		{"1,6,11", `"1,6,11"`, ""},
		{"-0.5", `"-0.5"`, ""},
		{"Gold >= 100", `"Gold >= 100"`, ""},
		{"Drops('A')", `"Drops('A')"`, ""},
		{"`1001` != 1", "'`1001` != 1'", ""},
		{"`1`('A')", "'`1`('\\''A'\\'')'", "'`1`(''A'')'"},
	} {
		if c.powerShell == "" {
			c.powerShell = c.posix
		}
		if posix, powerShell := POSIX([]string{c.word}), PowerShell([]string{c.word}); posix != c.posix || powerShell != c.powerShell {
			t.Errorf("%s is %s in sh and %s in PowerShell", c.word, posix, powerShell)
		}
	}
}

var awkward = []string{
	"Pyra@6+Staff", "Tank,Hunter@40", "@6", "1,6,11", "1..12", "0..1:0.25", "0.10", "007", "1e3", "1kb", "0.5%", "-0.5", "--set", "a.b=1",
	"Gold >= 100 and Gems != 0", "`1001` < 2", "$HOME", "$(echo x)", "a;b|c&d", "*", "~", "#1", "{a,b}", "[a]", `a\`, `a\b`, "two\nlines",
	"it's", `say "hi"`, "`1`('A')", "法师，骑士", "“火”", "‘冰’", "“火” ‘冰’", "a\u3000b", "–dash",
}

func checkWordsArrive(t *testing.T, program string, quote func([]string) string) {
	printf := testneed.Program(t, "printf")
	command := printf + " " + quote(append([]string{`%s\0`}, awkward...))
	out, err := exec.CommandContext(t.Context(), program, "-c", command).Output()
	if got := strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00"); err != nil || !slices.Equal(got, awkward) {
		t.Errorf("%s\ngives %q, %v", command, got, err)
	}
}

func TestShPassesEveryWordOn(t *testing.T) { checkWordsArrive(t, testneed.Program(t, "sh"), POSIX) }

func TestPowerShellPassesEveryWordOn(t *testing.T) {
	pwsh, err := exec.LookPath("pwsh")
	if err != nil {
		t.Skip("skipped, because pwsh is not installed")
	}
	checkWordsArrive(t, pwsh, PowerShell)
}
