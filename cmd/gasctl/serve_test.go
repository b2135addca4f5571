package main

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"gasctl/diag"
	"gasctl/internal/locale"
	"gasctl/internal/present/serve"
	"gasctl/internal/testkit/testneed"
)

// A pageMessage has the fields of those messages of the live page's server that the test reads.
type pageMessage struct{ Snapshot, POSIX, PowerShell, HTML string }

// livePage serves a project, and returns a function that makes a request as its page does.
func livePage(t *testing.T, root string) func(call string, body, whatIfs any) pageMessage {
	listener, err := serve.Listen(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	go func() {
		options := serve.Options{Root: root, OnLoad: func(diag.Diagnostics, locale.Language) error { return nil }}
		if err := serve.Run(t.Context(), listener, options); !errors.Is(err, context.Canceled) {
			panic(err)
		}
	}()
	socket, _, err := websocket.Dial(t.Context(), "ws://"+listener.Addr().String()+"/socket", nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.CloseNow() })
	socket.SetReadLimit(-1)
	id, snapshot := 0, ""
	request := func(call string, body, whatIfs any) (last pageMessage) {
		id++
		err := wsjson.Write(t.Context(), socket, map[string]any{"id": id, "call": call, "snapshot": snapshot, "body": body, "whatIfs": whatIfs})
		for err == nil && last.Snapshot == "" {
			var reply struct {
				Message pageMessage
				Done    bool
				Error   string
			}
			if err = wsjson.Read(t.Context(), socket, &reply); reply.Error != "" {
				err = errors.New(reply.Error)
			} else if reply.Done {
				break
			}
			last = reply.Message
		}
		if err != nil {
			t.Fatal(err)
		}
		return last
	}
	snapshot = request("versions", nil, nil).Snapshot
	return request
}

func TestTheLivePagesCommandGivesItsFigures(t *testing.T) {
	type whatIf struct{ Path, Value, Holds string }
	type question struct {
		words   string // separated by "|"
		whatIfs []whatIf
	}
	sh := testneed.Program(t, "sh")
	for example, questions := range map[string][]question{
		"moba": {
			{"fight|Sable,Footman@2|Pyra+Staff|--levels|1,6|--runs|200|--seed|3", nil},
			{"fight|Pyra|Brann|--runs|200", []whatIf{
				{"curves.FireballDamage", "1.3", "curve"},
				{"effects.Strike.damage", "source.Attack * if(critical, 3.5, (-1) + 2)", "formula"},
				{"effects.FlashpointHit.damage", "plain = `FlashpointDamage`(rank) + 90% * source.Power\nplain * 2", "formula"},
			}},
			{"matrix|tags.Role@3|--vs|Brann|--vs|Footman|--runs|100", nil},
			{"gear|Pyra@6|--from|Staff|--vs|Brann@6|--by|dps|--runs|100", nil},
			{"teams|--pick|1|--from|Sable,Pyra|--vs|Brann|--runs|100", nil},
		},
		"squad": {
			{"until|Enhance|Plus == 5|--start|Plus=2", nil},
			{"progress|Free|--days|2|--runs|10", []whatIf{{"Rules.daily_stamina", "30", "whole"}}},
		},
	} {
		root := filepath.Join(repository, "examples", example)
		request := livePage(t, root)
		for _, q := range questions {
			words := strings.Split(q.words, "|")
			body := map[string]any{"study": words[0], "words": words[1:]}
			command, page := request("command", body, q.whatIfs), request("ask", body, q.whatIfs).HTML
			if command.POSIX != command.PowerShell {
				t.Errorf("the shells need different commands:\n%s\n%s", command.POSIX, command.PowerShell)
			}
			split, err := exec.CommandContext(t.Context(), sh, "-c", `gasctl() { printf '%s\0' "$@"; }; `+command.POSIX).Output()
			if err != nil {
				t.Fatal(err)
			}
			var stdout, stderr strings.Builder
			args := strings.Split(string(split)+"--format=html", "\x00")
			status := run(t.Context(), root, args, stream{Writer: &stdout}, stream{Writer: &stderr})
			// Only the command has notes on the cells of --set, so the comparison starts at the first table.
			_, figures, _ := strings.Cut(page, "<details")
			if status != exitFine || figures == "" || !strings.Contains(stdout.String(), figures) {
				t.Errorf("%s\ngives other figures than the page; status %d\n%s", command.POSIX, status, &stderr)
			}
		}
	}
}
