package main

// The output that README.md and docs/ show is gasctl's own. This test runs every ```console block,
// and `go test ./cmd/gasctl -run TestDocs -update` rewrites what follows each command.
//
// A block runs in a fresh copy of examples/moba. Words after ```console change that:
//
//	example=arpg   in a copy of another example
//	example=none   in an empty folder
//	continue       in the folder that the page's block before it left
//	lines=N        showing only the first N lines of each command's result, and then "..."
//
// A block of any language whose opening line has file=PATH, such as ```yaml file=data/burn.yaml,
// is written into the folder of the next console block. A gasctl.yaml given so makes example=none
// the default. A workbook is given in the notation of internal/testkit/testbook.
//
// A command is "$ gasctl ...", or "$ go run ./cmd/gasctl ...", which runs in the folder that holds
// examples/. It has no pipes, so that it works in any shell. Commands that are not to be run go in a
// ```sh block.

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestDocs(t *testing.T) {
	forEachPage(t, checkPage)
}

var (
	fencedBlock = regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```$")
	commandLine = regexp.MustCompile(`^\$ (gasctl|go run \./cmd/gasctl)\b([^|]*)$`)
)

// A page is a document that is being run.
type page struct {
	t           *testing.T
	top, folder string            // the copy of the repository, and where commands run in it
	files       map[string]string // for the next console block
}

func checkPage(t *testing.T, path string) {
	p := page{t: t, files: map[string]string{}}
	written := readFile(t, path)
	fresh := fencedBlock.ReplaceAllStringFunc(written, func(block string) string {
		parts := fencedBlock.FindStringSubmatch(block)
		opening, body := parts[1], parts[2]
		words := map[string]string{}
		for word := range strings.FieldsSeq(opening) {
			key, value, _ := strings.Cut(word, "=")
			words[key] = value
		}
		if file := words["file"]; file != "" {
			p.files[file] = body
		}
		if _, isConsole := words["console"]; !isConsole {
			return block
		}
		p.prepare(words)
		maxLines, _ := strconv.Atoi(words["lines"]) // 0 if it is not given
		transcript := p.run(body, maxLines)
		if transcript != body && !*update {
			t.Errorf("the page shows\n%s\nbut the output is\n%s", body, transcript)
		}
		return "```" + opening + "\n" + transcript + "```"
	})
	if *update && fresh != written {
		writeFile(t, path, []byte(fresh))
	}
}

func (p *page) prepare(words map[string]string) {
	if _, continues := words["continue"]; !continues || p.top == "" {
		example := words["example"]
		if _, isWhole := p.files["gasctl.yaml"]; example == "" && isWhole {
			example = "none"
		} else if example == "" {
			example = "moba"
		}
		p.top = p.t.TempDir()
		p.folder = p.top
		if example != "none" {
			p.folder = filepath.Join(p.top, "examples", example)
			copyExample(p.t, example, p.folder)
		}
	}
	for name, text := range p.files {
		writeSource(p.t, filepath.Join(p.folder, name), text)
	}
	clear(p.files)
}

func copyExample(tb testing.TB, name, to string) {
	if err := os.CopyFS(to, os.DirFS(filepath.Join(repository, "examples", name))); err != nil {
		tb.Fatal(err)
	}
}

// run returns a block's commands, each followed by what it prints. A maxLines of 0 shows it all.
func (p *page) run(block string, maxLines int) string {
	var transcript strings.Builder
	for line := range strings.SplitSeq(block, "\n") {
		if !strings.HasPrefix(line, "$ ") {
			continue
		}
		parts := commandLine.FindStringSubmatch(line)
		if parts == nil {
			p.t.Fatalf("%s: a console block holds only calls of gasctl", line)
		}
		folder := p.folder
		if parts[1] != "gasctl" {
			folder = p.top
		}
		done := call(p.t, folder, split(p.t, parts[2])...)
		if done.status > exitContent {
			p.t.Errorf("%s: %s", line, done.stderr)
		}
		if lines := slices.Collect(strings.Lines(done.stdout)); maxLines > 0 && len(lines) > maxLines {
			done.stdout = strings.Join(lines[:maxLines], "") + "...\n"
		}
		transcript.WriteString(line + "\n" + done.stderr + done.stdout)
	}
	return transcript.String()
}
