package main

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"
)

const scriptsFolder = "testdata/scripts"

// TestScripts runs the real program on testdata/scripts. Beside testscript's own commands, there is:
//
//	exits N ARGS...      run gasctl, which must end with that status
//	workbook TEXT FILE   make a workbook from the file that describes it
//	await FILE TEXT      wait until a file holds a text
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           scriptsFolder,
		Setup:         refuseUncheckedFailures,
		UpdateScripts: *update,
		Cmds: map[string]func(ts *testscript.TestScript, negated bool, args []string){
			"exits": exits,
			"await": await,
			"workbook": func(ts *testscript.TestScript, _ bool, args []string) {
				writeSource(t, ts.MkAbs(args[1]), ts.ReadFile(args[0]))
			},
		},
	})
}

// These match lines of a script, after an optional condition such as [symlink].
var (
	runsProgram     = regexp.MustCompile(`^(\[\S+\] )*(exits|exec|! exec) `)
	expectsFailure  = regexp.MustCompile(`^(\[\S+\] )*(exits [1-9]|! exec )`)
	checksOutput    = regexp.MustCompile(`^(\[\S+\] )*(stdout|stderr|cmp(env)? std(out|err)) `)
	checksFile      = regexp.MustCompile(`^(\[\S+\] )*(grep|cmp) `)
	writesItsErrors = regexp.MustCompile(`exits 1 .*\b(validate|test) .*-o (\S+)`) // their result is the list of errors
)

// uncheckedFailures returns the numbers of the lines that expect a command to fail, and are not
// followed by a check of what it said. Such a line would pass on a failure for any other reason.
func uncheckedFailures(script string) (unchecked []int) {
	lines := strings.Split(script, "\n")
	for i, line := range lines {
		if !expectsFailure.MatchString(line) {
			continue
		}
		checks := lines[i+1:]
		if next := slices.IndexFunc(checks, runsProgram.MatchString); next >= 0 {
			checks = checks[:next]
		}
		result := writesItsErrors.FindStringSubmatch(line)
		if !slices.ContainsFunc(checks, func(check string) bool {
			return checksOutput.MatchString(check) || result != nil && checksFile.MatchString(check) && strings.Contains(check, result[2])
		}) {
			unchecked = append(unchecked, i+1)
		}
	}
	return unchecked
}

// refuseUncheckedFailures runs before each script.
func refuseUncheckedFailures(env *testscript.Env) error {
	name := strings.TrimPrefix(filepath.Base(env.WorkDir), "script-")
	archive, err := txtar.ParseFile(filepath.Join(scriptsFolder, name+".txtar"))
	if err != nil {
		return err
	}
	if lines := uncheckedFailures(string(archive.Comment)); lines != nil {
		return fmt.Errorf("the lines %v expect a failure, and no stdout or stderr after them checks its message", lines)
	}
	return nil
}

func TestAnExpectedFailureMustCheckItsMessage(t *testing.T) {
	script := `exits 2 show
exits 2 show
stderr 'checked'
! exec gasctl show
! stdout .
[symlink] exits 1 show -o kept.csv
cmp kept.csv before.csv
exits 1 validate -o found.txt
grep 'checked' found.txt
exits 0 show
exits 1 build`
	if got := uncheckedFailures(script); !slices.Equal(got, []int{1, 4, 6, 11}) {
		t.Errorf("got the lines %v", got)
	}
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec("gasctl", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the status is %d", status)
	}
}

func await(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(30 * time.Second); !strings.Contains(ts.ReadFile(args[0]), args[1]); {
		if time.Now().After(deadline) {
			ts.Fatalf("the file still holds %q", ts.ReadFile(args[0]))
		}
		time.Sleep(20 * time.Millisecond)
	}
}
