package testbrowser

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"gasctl/internal/testkit/testneed"
)

// firefoxPreferences lets Firefox pick a free port, prints the errors of scripts, and sends what
// Firefox itself asks of the internet to a proxy that refuses it. Pages on 127.0.0.1 bypass a proxy.
const firefoxPreferences = `
user_pref("marionette.port", 0);
user_pref("browser.dom.window.dump.enabled", true);
user_pref("devtools.console.stdout.content", true);
user_pref("focusmanager.testmode", true);
user_pref("dom.ipc.processPrelaunch.enabled", false);
user_pref("network.proxy.type", 1);
user_pref("network.proxy.failover_direct", false);
user_pref("network.proxy.allow_bypass", false);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.http_port", %[1]d);
user_pref("network.proxy.ssl_port", %[1]d);
user_pref("network.dns.disabled", true);
`

// A firefox is the running browser.
type firefox struct {
	mutex sync.Mutex // a session has one current tab, so tabs take turns
	marionette
	current string // the handle of that tab
	home    string // the handle of the first tab, which stays open
	logPath string
}

var sharedFirefox = sync.OnceValues(func() (*firefox, error) {
	profile, err := os.MkdirTemp("", "gasctl-firefox")
	if err != nil {
		return nil, err
	}
	proxy := httptest.NewServer(http.NotFoundHandler())
	ctx, kill := context.WithCancel(context.Background())
	process := exec.CommandContext(ctx, "firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", profile)
	stops <- func() {
		kill()
		_ = process.Wait() // it reports the kill
		proxy.Close()
		_ = os.RemoveAll(profile) // a child process may still be writing its last file
	}
	f := &firefox{logPath: filepath.Join(profile, "output.log")}
	log, err := os.Create(f.logPath)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	process.Env, process.Stdout, process.Stderr = append(os.Environ(), "HOME="+profile), log, log
	preferences := fmt.Appendf(nil, firefoxPreferences, proxy.Listener.Addr().(*net.TCPAddr).Port)
	if err := errors.Join(os.WriteFile(filepath.Join(profile, "user.js"), preferences, 0o666), process.Start()); err != nil {
		return nil, err
	}
	return f, f.connect(ctx, profile)
})

// connect waits until Firefox has written its port into the profile, and starts a session.
func (f *firefox) connect(ctx context.Context, profile string) (err error) {
	var port []byte
	for began := time.Now(); len(port) == 0; time.Sleep(50 * time.Millisecond) {
		if port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort")); time.Since(began) > 2*patience {
			return fmt.Errorf("firefox-esr did not start: %s", f.log())
		}
	}
	if f.conn, err = new(net.Dialer).DialContext(ctx, "tcp", "127.0.0.1:"+strings.TrimSpace(string(port))); err != nil {
		return err
	}
	f.reader = bufio.NewReader(f.conn)
	if err := f.read(new(object)); err != nil { // the greeting
		return err
	}
	var first struct{ Value string }
	err = errors.Join(f.call("WebDriver:NewSession", object{}, nil), f.call("WebDriver:GetWindowHandle", object{}, &first))
	f.home = first.Value
	return err
}

func (f *firefox) log() string {
	text, _ := os.ReadFile(f.logPath) // without it, there is nothing to report
	return string(text)
}

type firefoxTab struct {
	browser *firefox
	handle  string
}

func newFirefoxTab(tb testing.TB, url string) driver {
	testneed.Program(tb, "firefox-esr")
	f, err := sharedFirefox()
	if err != nil {
		tb.Fatal(err)
	}
	var opened struct{ Handle string }
	if err := (firefoxTab{f, f.home}).call("WebDriver:NewWindow", object{"type": "tab"}, &opened); err != nil {
		tb.Fatal(err)
	}
	t, logged := firefoxTab{f, opened.Handle}, len(f.log())
	address, _, _ := strings.Cut(url, "#")
	tb.Cleanup(func() {
		if err := t.call("WebDriver:CloseWindow", object{}, nil); err != nil {
			tb.Error(err)
		}
		for line := range strings.Lines(f.log()[logged:]) {
			if strings.HasPrefix(line, "JavaScript error: "+address) {
				tb.Errorf("the page logged: %s", line)
			}
		}
	})
	return t
}

func (t firefoxTab) call(name string, parameters object, result any) error {
	f := t.browser
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.current != t.handle {
		if err := f.call("WebDriver:SwitchToWindow", object{"handle": t.handle}, nil); err != nil {
			return err
		}
		f.current = t.handle
	}
	return f.call(name, parameters, result)
}

func (t firefoxTab) navigate(url string) error {
	return t.call("WebDriver:Navigate", object{"url": url}, nil)
}

func (t firefoxTab) eval(expression string) (string, error) {
	var result struct{ Value string }
	err := t.call("WebDriver:ExecuteScript", object{"script": "return " + expression, "args": []any{}}, &result)
	return result.Value, err
}

func (t firefoxTab) click(selector string) error {
	var found struct{ Value map[string]string }
	err := t.call("WebDriver:FindElement", object{"using": "css selector", "value": selector}, &found)
	for _, id := range found.Value { // its one field has the element's id
		err = t.call("WebDriver:ElementClick", object{"id": id}, nil)
	}
	return err
}

// webDriverKeys replaces keys with the code points that WebDriver has for them.
var webDriverKeys = strings.NewReplacer(Enter, "\uE006", TabKey, "\uE004", Escape, "\uE00C", Backspace, "\uE003",
	ArrowLeft, "\uE012", ArrowUp, "\uE013", ArrowRight, "\uE014", ArrowDown, "\uE015")

func (t firefoxTab) press(keys string) error {
	var actions []object
	for _, key := range webDriverKeys.Replace(keys) {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	return t.call("WebDriver:PerformActions", object{"actions": []object{{"type": "key", "id": "keyboard", "actions": actions}}}, nil)
}

func (t firefoxTab) resize(width, height int) error {
	var frame struct{ Value [2]int }
	script := object{"script": "return [outerWidth - innerWidth, outerHeight - innerHeight]", "args": []any{}}
	if err := t.call("WebDriver:ExecuteScript", script, &frame); err != nil {
		return err
	}
	return t.call("WebDriver:SetWindowRect", object{"width": width + frame.Value[0], "height": height + frame.Value[1]}, nil)
}
