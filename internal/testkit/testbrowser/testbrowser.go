// Package testbrowser opens pages in real browsers, for tests.
//
// All tests of a package share one process of each browser, which starts when it is first needed.
// The package's TestMain must call Main, which stops them.
package testbrowser

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
)

// Keys that Tab.Keys and Tab.Press understand, besides plain text.
const (
	Enter      = kb.Enter
	TabKey     = kb.Tab
	Escape     = kb.Escape
	Backspace  = kb.Backspace
	ArrowLeft  = kb.ArrowLeft
	ArrowRight = kb.ArrowRight
	ArrowUp    = kb.ArrowUp
	ArrowDown  = kb.ArrowDown
)

// patience is how long a test waits for a browser. It is long because CI machines are busy.
const patience = time.Minute

// A Browser opens tabs.
type Browser struct {
	Name   string
	newTab func(tb testing.TB, url string) driver
}

// The browsers.
var (
	Chromium = Browser{"Chromium", newChromiumTab}
	Firefox  = Browser{"Firefox", newFirefoxTab}
)

// A driver controls one tab with the protocol of its browser.
type driver interface {
	navigate(url string) error
	eval(expression string) (string, error) // of an expression that gives a promise of a string
	click(selector string) error
	press(keys string) error
	resize(width, height int) error
}

// stops holds a function for each browser that has been started.
var stops = make(chan func(), 2)

// Main runs the tests of a package, and then stops the browsers.
func Main(m *testing.M) {
	m.Run()
	for len(stops) > 0 {
		(<-stops)()
	}
}

// Each runs a subtest for each browser.
func Each(t *testing.T, test func(*testing.T, Browser)) {
	for _, b := range []Browser{Chromium, Firefox} {
		t.Run(b.Name, func(t *testing.T) { test(t, b) })
	}
}

// A Tab is an open page. Its test fails if the page logs an error or, in Chromium, asks another server for anything.
type Tab struct {
	tb     testing.TB
	driver driver
}

// Open opens an address in a new tab of 1440 by 900 pixels, which is closed when the test ends.
func (b Browser) Open(tb testing.TB, url string) Tab {
	tb.Helper()
	t := Tab{tb, b.newTab(tb, url)}
	t.Resize(1440, 900)
	t.Navigate(url)
	return t
}

func (t Tab) must(err error) {
	t.tb.Helper()
	if err != nil {
		t.tb.Fatal(err)
	}
}

// Navigate loads an address. To change only the part after "#", set location.hash with Eval.
func (t Tab) Navigate(url string) {
	t.tb.Helper()
	t.must(t.driver.navigate(url))
}

// Resize sets the size of the viewport. Firefox's is at least 500 pixels wide.
func (t Tab) Resize(width, height int) {
	t.tb.Helper()
	t.must(t.driver.resize(width, height))
}

// Eval runs an expression, awaits its result, and returns that as text.
// In Firefox it sees the page's functions, but not its top-level const and let.
func (t Tab) Eval(expression string) string {
	t.tb.Helper()
	text, err := t.driver.eval("(async () => String(await (" + expression + ")))()")
	t.must(err)
	return text
}

// Click waits for an element, and clicks it with the mouse.
func (t Tab) Click(selector string) {
	t.tb.Helper()
	t.waitForElement(selector)
	t.must(t.driver.click(selector))
}

// Keys waits for an element, gives it the focus, and types.
func (t Tab) Keys(selector, keys string) {
	t.tb.Helper()
	t.waitForElement(selector)
	t.Eval(fmt.Sprintf("document.querySelector(%q).focus()", selector))
	t.Press(keys)
}

// Press types into the element that has the focus.
func (t Tab) Press(keys string) {
	t.tb.Helper()
	t.must(t.driver.press(keys))
}

// Set gives an input or a list a value, and sends the events that a user would cause.
func (t Tab) Set(selector, value string) {
	t.tb.Helper()
	t.waitForElement(selector)
	t.Eval(SetScript(selector, value))
}

// SetScript is the expression that Set runs.
func SetScript(selector, value string) string {
	return fmt.Sprintf(`(node => ['input', 'change'].forEach(type => node.dispatchEvent(new Event(type, {bubbles: true}))))(
		Object.assign(document.querySelector(%q), {value: %q}))`, selector, value)
}

func textScript(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.textContent).join('|')", selector)
}

// Shows waits until the text of the matching elements contains every part.
func (t Tab) Shows(selector string, parts ...string) {
	t.tb.Helper()
	for _, part := range parts {
		t.WaitFor(selector, fmt.Sprintf("to hold %q", part), func(text string) bool { return strings.Contains(text, part) })
	}
}

// Reads waits until the text of the matching elements is exactly the wanted one.
func (t Tab) Reads(selector, want string) {
	t.tb.Helper()
	t.Becomes(textScript(selector), want)
}

// WaitForEmpty waits until the matching elements have no text, or there are none.
func (t Tab) WaitForEmpty(selector string) {
	t.tb.Helper()
	t.Reads(selector, "")
}

// WaitFor waits until the text of the matching elements meets a condition.
func (t Tab) WaitFor(selector, expectation string, met func(text string) bool) {
	t.tb.Helper()
	t.poll(textScript(selector), selector+" "+expectation, met)
}

// Becomes waits until an expression has a value.
func (t Tab) Becomes(expression, want string) {
	t.tb.Helper()
	t.poll(expression, fmt.Sprintf("%s to be %q", expression, want), func(got string) bool { return got == want })
}

func (t Tab) waitForElement(selector string) {
	t.tb.Helper()
	t.Becomes(fmt.Sprintf("document.querySelector(%q)?.checkVisibility()", selector), "true")
}

func (t Tab) poll(expression, expectation string, met func(string) bool) {
	t.tb.Helper()
	for began := time.Now(); ; time.Sleep(15 * time.Millisecond) {
		got := t.Eval(expression)
		if met(got) {
			return
		}
		if time.Since(began) > patience/2 {
			t.tb.Fatalf("waited for %s, and it is %.2000q", expectation, got)
		}
	}
}
