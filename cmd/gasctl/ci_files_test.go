package main

// The commands in the files of docs/ci are run here as local processes, on the moba example.

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"gasctl/internal/testkit/testneed"
)

const fewRuns = "300"

func TestWorkflowsPassActionlint(t *testing.T) {
	actionlint := testneed.Program(t, "actionlint")
	for _, pattern := range []string{"docs/ci/*.yml", ".github/workflows/*.yml", "internal/project/starter/files/github/workflows/*.yml"} {
		forEachFile(t, pattern, func(t *testing.T, path string) {
			if out, err := exec.Command(actionlint, path).CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
}

func readCIFile(t *testing.T, name string, into any) {
	if err := yaml.Unmarshal([]byte(readFile(t, filepath.Join(repository, "docs", "ci", name))), into); err != nil {
		t.Fatal(err)
	}
}

// runProcess runs a program in a folder, with the gasctl of this test on its PATH.
func runProcess(t *testing.T, folder string, env map[string]string, words ...string) (string, error) {
	cmd := exec.CommandContext(t.Context(), testneed.Program(t, words[0]), words[1:]...)
	cmd.Dir = folder
	cmd.Env = cmd.Environ()
	for name, value := range env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	out, err := cmd.CombinedOutput()
	return string(out), err
}

type workflowFile struct {
	Env  map[string]string
	Jobs map[string]struct {
		Strategy struct{ Matrix struct{ Part []string } }
		Steps    []struct {
			Name, Run string
			Env       map[string]string
		}
	}
}

var workflowExpression = regexp.MustCompile(`\$\{\{ (.*?) \}\}`)

// play runs every script of a job but the one that installs gasctl, and returns what those that
// fail have printed, by name. The runner has GitHub's variables and the values of its expressions.
func (w *workflowFile) play(t *testing.T, job, folder string, runner map[string]string) (failed map[string]string) {
	failed = map[string]string{}
	for _, step := range w.Jobs[job].Steps {
		if step.Run == "" || step.Name == "Install gasctl" {
			continue
		}
		env := maps.Clone(w.Env)
		maps.Copy(env, runner)
		for name, value := range step.Env {
			env[name] = workflowExpression.ReplaceAllStringFunc(value, func(e string) string { return runner[strings.Trim(e, "${} ")] })
		}
		if out, err := runProcess(t, folder, env, "bash", "-ec", step.Run); err != nil {
			failed[step.Name] = out
		}
	}
	return failed
}

func checkMergedMatrix(t *testing.T, game, merged string) {
	for _, name := range []string{"matrix.json", "matrix.html"} {
		whole := filepath.Join(t.TempDir(), name)
		if done := call(t, game, "simulate", "matrix", "--runs", fewRuns, "-o", whole); done.status != exitFine {
			t.Fatal(done.stderr)
		}
		if readFile(t, filepath.Join(merged, name)) != readFile(t, whole) {
			t.Errorf("%s differs from that of one machine", name)
		}
	}
}

func TestTheMatrixWorkflowGivesWhatOneMachineDoes(t *testing.T) {
	t.Parallel()
	var w workflowFile
	readCIFile(t, "matrix.yml", &w)
	game, merged, parts := t.TempDir(), t.TempDir(), w.Jobs["play"].Strategy.Matrix.Part
	copyExample(t, "moba", game)
	runner := map[string]string{"RUNS": fewRuns, "RUNNER_TEMP": t.TempDir(), "strategy.job-total": strconv.Itoa(len(parts))}
	for _, runner["matrix.part"] = range parts {
		if failed := w.play(t, "play", game, runner); len(failed) > 0 {
			t.Fatal(failed)
		}
	}
	if failed := w.play(t, "merge", merged, runner); len(failed) > 0 {
		t.Fatal(failed)
	}
	checkMergedMatrix(t, game, merged)
}

func TestTheKubernetesJobsGiveWhatOneMachineDoes(t *testing.T) {
	t.Parallel()
	volume := t.TempDir()
	copyExample(t, "moba", filepath.Join(volume, "game"))
	for _, name := range []string{"play-job.yaml", "merge-job.yaml"} {
		var job struct {
			Spec struct {
				Completions int
				Template    struct {
					Spec struct {
						Containers []struct {
							Command []string
							Env     []struct{ Name, Value string }
						}
					}
				}
			}
		}
		readCIFile(t, name, &job)
		container, env := job.Spec.Template.Spec.Containers[0], map[string]string{}
		for _, variable := range container.Env {
			env[variable.Name] = variable.Value
		}
		for index := range max(1, job.Spec.Completions) {
			env["RUNS"], env["JOB_COMPLETION_INDEX"] = fewRuns, strconv.Itoa(index)
			if out, err := runProcess(t, volume, env, container.Command...); err != nil {
				t.Fatalf("%s: %v\n%s", name, err, out)
			}
		}
	}
	checkMergedMatrix(t, filepath.Join(volume, "game"), volume)
}

func TestTheBalanceWorkflowCommentsOnAMissedTarget(t *testing.T) {
	testneed.Program(t, "git")
	t.Parallel()
	var w workflowFile
	readCIFile(t, "balance.yml", &w)
	game, temp := t.TempDir(), t.TempDir()
	for _, attack := range []string{"20", "50"} {
		writeSource(t, filepath.Join(game, "gasctl.yaml"), strings.Replace(duelProject, "Attack: 20", "Attack: "+attack, 1)+
			"targets: {Pace: {fight: [Soldier, Post], expect: {time_to_kill: 3..4}}}\n")
		commit := "git init -q && git add . && git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm change"
		if out, err := runProcess(t, game, nil, "sh", "-c", commit); err != nil {
			t.Fatal(out, err)
		}
	}
	// This gh lists the ids in OWN_COMMENTS, and saves a comment under its method and the end of its address.
	const gh = `#!/bin/sh
[ "$3" = --paginate ] && exec printf '%s' "$OWN_COMMENTS"
for body; do :; done
cp "${body#body=@}" "$RUNNER_TEMP/$4-$(echo "${2#*/issues/}" | tr / -)"
`
	if err := os.WriteFile(filepath.Join(temp, "gh"), []byte(gh), 0o777); err != nil {
		t.Fatal(err)
	}
	for own, request := range map[string]string{"": "POST-7-comments", "31\n42\n": "PATCH-comments-42"} {
		summary := filepath.Join(t.TempDir(), "summary")
		failed := w.play(t, "balance", game, map[string]string{
			"RUNNER_TEMP": temp, "GITHUB_STEP_SUMMARY": summary, "github.event.pull_request.number": "7", "OWN_COMMENTS": own,
			"PATH": temp + string(os.PathListSeparator) + os.Getenv("PATH"),
		})
		if len(failed) != 1 || !strings.Contains(failed["Test the targets"], "::error") {
			t.Fatalf("only the targets should fail: %v", failed)
		}
		comment := readFile(t, filepath.Join(temp, request))
		if !strings.Contains(comment, "units.Soldier.stats.Attack") || !strings.Contains(comment, "Pace") ||
			comment != "<!-- gasctl balance . -->\n\n"+readFile(t, summary) {
			t.Errorf("the comment is\n%s", comment)
		}
	}
}
