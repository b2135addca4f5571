package testbrowser

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestMain(m *testing.M) { Main(m) }

func TestFaultyControlsAreFound(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
			<input><button>×</button><button>Stop</button><button>Stop</button><span onclick="0">Run</span>
			<a href="#a">Same</a><a href="#a">Same</a><a href="#a">Other</a><a href="#b">Other</a><button hidden></button>`)
	}))
	defer server.Close()
	faults := Chromium.Open(t, server.URL+"/").controlFaults()
	wanted := []string{"cannot reach <span", `textbox "" has no name`, `button "×" has no name`, `button "Stop" has the name`, `link "Other" has the name`}
	for _, want := range wanted {
		if len(faults) != len(wanted) || !strings.Contains(strings.Join(faults, "\n"), want) {
			t.Errorf("wanted %s among %d faults, and got %q", want, len(wanted), faults)
		}
	}
}
