package serve

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gasctl/diag"
	"gasctl/internal/testkit/testbook"
)

const unsafeTitle = `士兵 </script><script>hacked=1</script><img src=x><b class=x>=1+1`

const settings = `gasctl: 1
name: arena
attributes: {MaxHealth: {default: 100}, Health: {pool: MaxHealth}, Attack: {}}
profiles: {Hero: {max_level: 3}}
effects:
  Blow: {template: true, damage: source.Attack * 100% * rank}
  火球: {extends: Blow, description: "<img src=x><!--"}
abilities: {Swing: {max_rank: 2, cooldown: 1 / rank, effects: [火球]}}
scenarios: {Duel: {attackers: [Soldier@1], defenders: [Post]}}
targets: {Pace: {fight: [Soldier, Post], levels: 1..3, expect: {time_to_kill: 2..3}}}
tables: {Quests: {key: id, columns: {id: int, level: {type: int, max: 100}}, rows: [{id: 1, level: 5}]}}
`

func sampleProject(tb testing.TB) string {
	root := tb.TempDir()
	if err := errors.Join(os.Mkdir(filepath.Join(root, "data"), 0o777), os.WriteFile(filepath.Join(root, "gasctl.yaml"), []byte(settings), 0o666)); err != nil {
		tb.Fatal(err)
	}
	saveUnits(tb, root, "20")
	return root
}

// saveUnits saves the workbook as Excel does: it writes a temporary file and renames it.
func saveUnits(tb testing.TB, root, attack string) {
	book, err := testbook.FromText("[units]\nname | title | profile | Attack | growth.Attack | abilities\n" +
		"Soldier | " + unsafeTitle + " | Hero | " + attack + " | 5 | Swing\nPost\n")
	draft := filepath.Join(root, "data", "A1B2C3D4")
	if err = errors.Join(err, os.WriteFile(draft, book, 0o666), os.Rename(draft, filepath.Join(root, "data", "units.xlsx"))); err != nil {
		tb.Fatal(err)
	}
}

func examples(tb testing.TB) []string {
	files, _ := filepath.Glob("../../../examples/*/gasctl.yaml")
	if len(files) == 0 {
		tb.Fatal("there are no examples")
	}
	for i, file := range files {
		files[i], _ = filepath.Abs(filepath.Dir(file))
	}
	return files
}

// start serves a project until the test is over, and returns the origin once the project has been read.
func start(tb testing.TB, root string) string {
	listener, err := Listen(tb.Context(), 0)
	if err != nil {
		tb.Fatal(err)
	}
	// The server outlives the test's context, so that browser tabs are closed before it stops.
	ctx, stop := context.WithCancel(context.WithoutCancel(tb.Context()))
	read, wasRead := context.WithCancel(ctx)
	ended := make(chan error)
	go func() {
		err := Run(ctx, listener, root, false, func(diag.Diagnostics) error { wasRead(); return nil })
		wasRead()
		ended <- err
	}()
	tb.Cleanup(func() {
		stop()
		if err := <-ended; !errors.Is(err, context.Canceled) {
			tb.Errorf("the server ended with %v", err)
		}
	})
	<-read.Done()
	return "http://" + listener.Addr().String()
}

func send(t *testing.T, method, url, body string, change func(*http.Request)) (int, string) {
	request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	change(request)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

func unchanged(*http.Request) {}

func TestOnlyThisComputersOwnPageIsAnswered(t *testing.T) {
	origin := start(t, sampleProject(t))
	if !strings.HasPrefix(origin, "http://127.0.0.1:") {
		t.Errorf("it listens on %s", origin)
	}
	for name, want := range map[string]int{
		"localhost:7420": 200, "LOCALHOST": 200, "127.0.0.1:7420": 200,
		"game.example:7420": 403, "localhost.game.example": 403, "127.0.0.1.game.example": 403,
	} {
		for _, path := range []string{"/", "/version"} {
			if got, _ := send(t, "GET", origin+path, "", func(r *http.Request) { r.Host = name }); got != want {
				t.Errorf("%s with the host %s gives %d, not %d", path, name, got, want)
			}
		}
	}
	if got, _ := send(t, "POST", origin+"/study", "{}", func(r *http.Request) { r.Header.Set("Sec-Fetch-Site", "cross-site") }); got != 403 {
		t.Errorf("another site's request gives %d", got)
	}
}

func TestNoFileIsServed(t *testing.T) {
	origin := start(t, sampleProject(t))
	for _, path := range []string{"/gasctl.yaml", "/data/", "/data/units.xlsx", "/../gasctl.yaml", "/live.js"} {
		if got, _ := send(t, "GET", origin+path, "", unchanged); got != 404 {
			t.Errorf("%s gives %d", path, got)
		}
	}
}

func TestInvalidRequestsGetClearErrors(t *testing.T) {
	origin := start(t, sampleProject(t))
	for body, want := range map[string]string{
		`[`: "not one that gasctl's page makes",
		`{"slots": [{"path": "units.Nobody"}, {"path": "units"}, {"path": ""}, {"path": "effects.Blow"}]}`:                          `{"path":"units.Nobody"}`,
		`{"whatIfs": [{"path": "units.Soldier.stats.Atack", "value": "1"}]}`:                                                        "unknown-name",
		`{"whatIfs": [{"path": "abilities.Swing.cooldown", "value": "1 / 0"}], "slots": [{"path": "scenarios.Duel"}]}`:              "diagnostic error",
		`{"whatIfs": [{"path": "scenarios.Duel.disabled", "value": "true"}], "slots": [{"path": "scenarios.Duel"}]}`:                `{"path":"scenarios.Duel"}`,
		`{"whatIfs": [{"path": "units.Soldier.abilities", "value": "[]"}], "slots": [{"path": "targets"}, {"path": "units.Post"}]}`: "0 passed, 3 failed",
	} {
		if _, got := send(t, "POST", origin+"/study", body, unchanged); !strings.Contains(got, want) {
			t.Errorf("%s gives %.300s", body, got)
		}
	}
	if _, got := send(t, "GET", origin+"/value?path=units.Soldeir", "", unchanged); !strings.Contains(got, `did you mean \"Soldier\"`) {
		t.Errorf("a misspelt path gives %s", got)
	}
}

func TestABusyPortIsExplained(t *testing.T) {
	first, err := Listen(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	defer first.Close()
	if _, err := Listen(t.Context(), uint16(first.Addr().(*net.TCPAddr).Port)); err == nil || !strings.Contains(err.Error(), "is in use") {
		t.Errorf("the second server gives %v", err)
	}
}

func TestANewRequestCancelsThePagesPreviousOne(t *testing.T) {
	s := &server{running: map[string]*job{}}
	older, olderDone := s.startJob(t.Context(), "one")
	other, otherDone := s.startJob(t.Context(), "two")
	context.AfterFunc(older, olderDone)
	newer, newerDone := s.startJob(t.Context(), "one")
	if older.Err() == nil || newer.Err() != nil || other.Err() != nil {
		t.Errorf("the older has %v, the newer %v, and that of another page %v", older.Err(), newer.Err(), other.Err())
	}
	otherDone()
	newerDone()
}
