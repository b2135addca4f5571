package serve

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"gasctl/diag"
	"gasctl/internal/locale"
	"gasctl/internal/testkit/testbook"
	"gasctl/internal/testkit/testbrowser"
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
curves: {Might: {keys: {1: 10, 2: 20}}}
items: {Gold: {}, Gem: {}}
loot:
  Chest:
    entries:
      - {item: Gold, weight: 3, count: 2}
      - {item: Gem, weight: 3}
tables: {Quests: {key: id, columns: {id: int, level: {type: int, max: 100}}, rows: [{id: 1, level: 5}]}}
`

func TestMain(m *testing.M) { testbrowser.Main(m) }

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

// writeFile saves a file of a project in one step, so that the server never sees half of it.
func writeFile(tb testing.TB, root, name, text string) {
	draft := filepath.Join(root, "draft")
	if err := errors.Join(os.WriteFile(draft, []byte(text), 0o666), os.Rename(draft, filepath.Join(root, name))); err != nil {
		tb.Fatal(err)
	}
}

func example(name string) string {
	root, _ := filepath.Abs("../../../examples/" + name)
	return root
}

// start serves a project until the test is over, and returns the origin once the project has been read.
func start(tb testing.TB, root string) string {
	origin, _ := startOn(tb, 0, Options{Root: root})
	return origin
}

// startOn is start on a port. It also returns a function that stops the server early.
func startOn(tb testing.TB, port uint16, options Options) (origin string, stop func()) {
	listener, err := Listen(tb.Context(), port)
	if err != nil {
		tb.Fatal(err)
	}
	// The server outlives the test's context, so that browser tabs are closed before it stops.
	ctx, cancel := context.WithCancel(context.WithoutCancel(tb.Context()))
	read, wasRead := context.WithCancel(ctx)
	options.OnLoad = func(diag.Diagnostics, locale.Language) error { wasRead(); return nil }
	ended := make(chan error)
	go func() {
		err := Run(ctx, listener, options)
		wasRead()
		ended <- err
	}()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; !errors.Is(err, context.Canceled) {
			tb.Errorf("the server ended with %v", err)
		}
	})
	tb.Cleanup(stop)
	<-read.Done()
	return "http://" + listener.Addr().String(), stop
}

func get(t *testing.T, url, host string) (int, string) {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	request.Host = host
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

// A client makes the requests of a page, one at a time.
type client struct {
	*testing.T
	socket   *websocket.Conn
	snapshot string
	lastID   int
}

type rawReply struct {
	reply
	Message json.RawMessage `json:"message"`
}

func connect(t *testing.T, origin string) *client {
	socket, _, err := websocket.Dial(t.Context(), origin+"/socket", nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = socket.CloseNow() })
	socket.SetReadLimit(-1)
	c := &client{T: t, socket: socket}
	var first struct{ Snapshot string }
	c.send("versions", nil)
	_ = json.Unmarshal(c.next().Message, &first)
	c.snapshot = first.Snapshot
	return c
}

func (c *client) send(call string, body any, whatIfs ...whatIf) {
	c.lastID++
	raw, err := json.Marshal(body)
	if err = errors.Join(err, wsjson.Write(c.Context(), c.socket, request{c.lastID, call, c.snapshot, whatIfs, raw})); err != nil {
		c.Fatal(err)
	}
}

// next returns the next reply to the latest request.
func (c *client) next() (r rawReply) {
	for r.ID != c.lastID {
		r = rawReply{}
		if err := wsjson.Read(c.Context(), c.socket, &r); err != nil {
			c.Fatal(err)
		}
	}
	return r
}

// call decodes the last message of a request into a value, and returns the request's error.
func (c *client) call(into any, call string, body any, whatIfs ...whatIf) string {
	c.send(call, body, whatIfs...)
	for {
		r := c.next()
		if r.Outdated {
			return "outdated"
		} else if r.Done {
			return string(r.Error)
		} else if err := json.Unmarshal(r.Message, into); err != nil {
			c.Fatal(err)
		}
	}
}

func TestOnlyThisComputersOwnPageIsAnswered(t *testing.T) {
	origin := start(t, sampleProject(t))
	if !strings.HasPrefix(origin, "http://127.0.0.1:") {
		t.Errorf("it listens on %s", origin)
	}
	for name, want := range map[string]int{
		"localhost:7420": 200, "LOCALHOST": 200, "127.0.0.1:7420": 200,
		"game.example:7420": 403, "localhost.game.example": 403, "127.0.0.1.game.example": 403,
	} {
		if got, _ := get(t, origin+"/", name); got != want {
			t.Errorf("the host %s gives %d, not %d", name, got, want)
		}
	}
	// Every request of a page goes through the socket, so its handshake is all that needs a guard.
	for _, c := range []struct {
		host, origin string
		want         int
	}{
		{"", origin, 101},
		{"", "https://game.example", 403},
		{"", "http://127.0.0.1:1", 403},
		{"", "null", 403},
		{"game.example", "http://game.example", 403},
	} {
		socket, response, _ := websocket.Dial(t.Context(), origin+"/socket", &websocket.DialOptions{Host: c.host, HTTPHeader: http.Header{"Origin": {c.origin}}})
		if response == nil || response.StatusCode != c.want {
			t.Errorf("a socket from %s to the host %q gives %v, not %d", c.origin, c.host, response, c.want)
		}
		if socket != nil {
			_ = socket.CloseNow()
		}
	}
}

func TestNoFileIsServed(t *testing.T) {
	origin := start(t, sampleProject(t))
	for _, path := range []string{"/gasctl.yaml", "/data/", "/data/units.xlsx", "/../gasctl.yaml", "/js/ask.js"} {
		if got, _ := get(t, origin+path, ""); got != 404 {
			t.Errorf("%s gives %d", path, got)
		}
	}
}

// The scripts of a page share one scope, in which a second function of a name would silently replace the first.
func TestThePagesScriptsDeclareNoNameTwice(t *testing.T) {
	_, page := get(t, start(t, sampleProject(t)), "")
	seen := map[string]bool{}
	for _, found := range regexp.MustCompile(`(?m)^(?:async )?(?:function|class|const|let) (\w+)`).FindAllStringSubmatch(page, -1) {
		if seen[found[1]] {
			t.Errorf("%s is declared twice", found[1])
		}
		seen[found[1]] = true
	}
	if !seen["splitAtNumbers"] || !seen["el"] {
		t.Error("the page lacks its scripts")
	}
}

func TestInvalidRequestsGetClearErrors(t *testing.T) {
	page := connect(t, start(t, sampleProject(t)))
	const refused = "not one that gasctl"
	for _, c := range []struct {
		call, body string
		whatIf     []whatIf
		want       string // in the last message or the error
	}{
		{"remove", `{}`, nil, refused},
		{"studies", `"x"`, nil, refused},
		{"studies", `[{"path": "units"}, {"path": ""}, {"path": "effects.Blow"}, {"path": "units.Nobody"}]`, nil, `{"path":"units.Nobody","html":""}`},
		{"studies", `[]`, []whatIf{{Path: "units.Soldier.stats.Atack", Value: "1"}}, "unknown-name"},
		{"studies", `[{"path": "scenarios.Duel"}]`, []whatIf{{Path: "abilities.Swing.cooldown", Value: "1 / 0"}}, "diagnostic error"},
		{"studies", `[{"path": "scenarios.Duel"}]`, []whatIf{{Path: "scenarios.Duel.disabled", Value: "true"}}, `"html":""`},
		{"tally", `{}`, []whatIf{{Path: "units.Post", Value: "2", Holds: holdsCurve}}, refused},
		{"values", `[{"path": "units.Soldeir"}]`, nil, `did you mean \"Soldier\"`},
		{"values", `[{"path": "units.Soldier.profile"}]`, nil, "not a number"},
		{"values", `[{"path": "", "anchors": [{"step": 7}]}]`, nil, "no longer in the list"},
		{"choices", `{"study": "fight", "input": 9}`, nil, refused},
		{"choices", `{"study": "until", "input": 1, "args": ["Nothing"]}`, nil, "[]"},
		{"ask", `{"study": "eval", "words": ["1"]}`, nil, refused},
		{"ask", `{"study": "fight"}`, nil, refused},
		{"ask", `{"study": "fight", "words": ["Soldier", "Psot"]}`, nil, "Post"},
		{"ask", `{"study": "fight", "words": ["Duel", "--levels", "<b>"]}`, nil, "&lt;b&gt;"},
		{"ask", `{"study": "fight", "words": ["Duel", "--output", "result.csv"]}`, nil, "unknown flag"},
		{"ask", `{"study": "fight", "words": ["Duel", "--bundle", "game.bin"]}`, nil, "unknown flag"},
	} {
		var message json.RawMessage
		failure := page.call(&message, c.call, json.RawMessage(c.body), c.whatIf...)
		if got := string(message) + failure; !strings.Contains(got, c.want) {
			t.Errorf("%s %s %v gives %.300s", c.call, c.body, c.whatIf, got)
		}
	}
	page.snapshot = "older"
	if got := page.call(nil, "tally", struct{}{}); got != "outdated" {
		t.Errorf("a request about an older version gives %q", got)
	}
}

func TestWorkEndsWhenThePageCancelsItOrCloses(t *testing.T) {
	ended := make(chan struct{}, 1)
	calls["wait"] = func(ctx context.Context, j *job, _ json.RawMessage) error {
		j.send("started")
		<-ctx.Done()
		ended <- struct{}{}
		return ctx.Err()
	}
	t.Cleanup(func() { delete(calls, "wait") })
	origin := start(t, sampleProject(t))
	for how, end := range map[string]func(*client) error{
		"cancelling": func(c *client) error {
			return wsjson.Write(t.Context(), c.socket, request{ID: c.lastID, Call: "cancel"})
		},
		"closing": func(c *client) error { return c.socket.CloseNow() },
	} {
		page := connect(t, origin)
		page.send("wait", nil)
		page.next()
		if err := end(page); err != nil {
			t.Fatal(err)
		}
		select {
		case <-ended:
		case <-time.After(time.Minute):
			t.Errorf("the work goes on after %s", how)
		}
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
