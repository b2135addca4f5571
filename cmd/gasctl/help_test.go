package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"gasctl/internal/project/starter"
	"gasctl/internal/testkit/testneed"
)

func allCommands(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, sub := range cmd.Commands() {
		all = append(all, allCommands(sub)...)
	}
	return all
}

// cannotRun matches the examples that go on until Ctrl-C, or need files or settings that no template has.
var cannotRun = regexp.MustCompile(`^gasctl (serve|import|adopt)\b|--watch|--group`)

// setsRuns matches the examples that say how much to sample. The others are given few runs.
var setsRuns = regexp.MustCompile(`--(runs|error|log)\b`)

// The examples of each command run in order, in a new project of each template. Each must succeed in one.
func TestTheExamplesInTheHelpWork(t *testing.T) {
	testneed.Program(t, "git") // for diff
	templates := map[string]string{"moba": projectForExamples(t, "moba"), "arpg": projectForExamples(t, "arpg")}
	for _, cmd := range allCommands(newRoot(new(app))) {
		t.Run(cmd.CommandPath(), func(t *testing.T) {
			t.Parallel()
			path := strings.Fields(cmd.CommandPath())
			help := call(t, ".", append(path[1:], "--help")...)
			if cmd.Short == "" || !strings.Contains(cmd.Example, cmd.CommandPath()) || !strings.Contains(help.stdout, cmd.Example) {
				t.Fatal("the help lacks a summary or an example")
			}
			projects := map[string]string{}
			for line := range strings.Lines(cmd.Example) {
				if line = strings.TrimSpace(line); strings.ContainsAny(line, `'\`) {
					t.Errorf("%s\nWindows' shells read it in another way", line)
				}
				args := split(t, line)[1:]
				if cannotRun.MatchString(line) {
					checkCall(t, args)
					continue
				}
				if called, _, _ := newRoot(new(app)).Find(args); called.Flag("runs") != nil && called.Parent().Name() == "simulate" && !setsRuns.MatchString(line) {
					args = append(args, "--runs", "100")
				}
				var faults []outcome
				for _, template := range []string{"moba", "arpg"} {
					if projects[template] == "" {
						projects[template] = filepath.Join(t.TempDir(), "game")
						if err := os.CopyFS(projects[template], os.DirFS(templates[template])); err != nil {
							t.Fatal(err)
						}
					}
					done := call(t, projects[template], args...)
					if done.status == exitFine {
						faults = nil
						break
					}
					faults = append(faults, done)
				}
				if faults != nil {
					t.Errorf("%s\n%v", line, faults)
				}
			}
		})
	}
}

// checkCall checks the flags and the number of arguments of a call, without making it.
func checkCall(t *testing.T, args []string) {
	cmd, rest, err := newRoot(new(app)).Find(args)
	if err == nil {
		err = cmd.ParseFlags(rest)
	}
	if err == nil {
		err = cmd.ValidateArgs(cmd.Flags().Args())
	}
	if err != nil {
		t.Errorf("%v: %v", args, err)
	}
}

// projectForExamples makes a project called game, with a bundle, shards, a commit, and another project in games/arena.
func projectForExamples(t *testing.T, template string) string {
	root := filepath.Join(t.TempDir(), "game")
	for _, folder := range []string{root, filepath.Join(root, "games", "arena")} {
		if _, err := starter.Create(t.Context(), folder, template); err != nil {
			t.Fatal(err)
		}
	}
	const players = "activities: {Rest: {limit: 1}}\nplayers: {Free: {routine: [Rest]}, Payer: {extends: Free}}\n" // these templates have none
	if err := os.WriteFile(filepath.Join(root, "data", "players.yaml"), []byte(players), 0o600); err != nil {
		t.Fatal(err)
	}
	call(t, root, "build")
	for _, part := range []string{"1", "2", "parts/1", "parts/2"} {
		call(t, root, "simulate", "matrix", "Pyra", "Brann", "--runs", "1", "--shard", filepath.Base(part)+"/2", "-o", part+".shard")
	}
	for _, line := range []string{
		"init -q -b main", "add gasctl.yaml data", "-c user.name=a -c user.email=a@b.c -c commit.gpgsign=false commit -qm a",
		"update-ref refs/remotes/origin/main HEAD",
	} {
		if out, err := exec.Command("git", append([]string{"-C", root}, strings.Fields(line)...)...).CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v: %s", line, err, out)
		}
	}
	return root
}

func TestHelpRefusesACommandThatThereIsNot(t *testing.T) {
	if done := call(t, ".", "help", "simulate", "figth"); done.status != exitCall || !strings.Contains(done.stderr, `did you mean "fight"?`) {
		t.Error(done)
	}
	if got, want := call(t, ".", "help", "simulate", "fight"), call(t, ".", "simulate", "fight", "--help"); got != want {
		t.Error(got)
	}
}

func TestOnlyATerminalGetsColour(t *testing.T) {
	terminal, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil {
		t.Skip("there are no pseudo-terminals:", err)
	}
	defer terminal.Close()
	reader, pipe, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	defer pipe.Close()
	for _, test := range []struct {
		file          *os.File
		term, noColor string
		coloured      bool
	}{{terminal, "xterm", "", true}, {terminal, "xterm", "1", false}, {terminal, "dumb", "", false}, {pipe, "xterm", "", false}} {
		t.Setenv("TERM", test.term)
		t.Setenv("NO_COLOR", test.noColor)
		var text strings.Builder
		out := newStream(test.file)
		out.Writer = &text
		run(t.Context(), filepath.Join(repository, "examples", "moba"), []string{"validate", "--set", "units.Nobody.title=x"}, out, out)
		if strings.Contains(text.String(), "\x1b") != test.coloured {
			t.Errorf("%s, TERM=%s, NO_COLOR=%s: %q", test.file.Name(), test.term, test.noColor, text.String())
		}
	}
}
