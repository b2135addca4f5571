package serve

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"gasctl/internal/testkit/testneed"
)

// A tab is a page in Chromium. Its test fails if it logs an error, or asks any other server for anything.
type tab struct {
	testing.TB
	ctx context.Context
}

func newTab(tb testing.TB, origin string) tab {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testneed.Program(tb, "chromium")),
		chromedp.DisableGPU, chromedp.WindowSize(1440, 900), chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stopAll := chromedp.NewExecAllocator(context.WithoutCancel(tb.Context()), options...)
	ctx, _ = chromedp.NewContext(ctx)

	var listeners sync.WaitGroup
	messages, requests := chromedp.Console(ctx), chromedp.Events(ctx, network.RequestWillBeSent)
	listeners.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			tb.Errorf("the page logged: %s", message)
		}
	})
	listeners.Go(func() {
		for event, err := range requests {
			if err != nil {
				return
			}
			if url := event.Request.URL; !strings.HasPrefix(url, origin+"/") && !strings.HasPrefix(url, "data:") {
				tb.Errorf("the page asked for %s", url)
			}
		}
	})
	tb.Cleanup(func() {
		_ = chromedp.Cancel(ctx)
		stopAll()
		listeners.Wait()
	})
	return tab{tb, ctx}
}

func (t tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	ctx, stop := context.WithTimeout(t.ctx, time.Minute)
	defer stop()
	if err := chromedp.Do(ctx, steps...); err != nil {
		t.Fatal(err)
	}
}

func (t tab) click(selector string) { t.do(chromedp.Click(chromedp.CSS(selector))) }

func (t tab) keys(selector, keys string) { t.do(chromedp.SendKeys(chromedp.CSS(selector), keys)) }

// eval runs a script, awaits its result, and returns that as text.
func (t tab) eval(script string) string {
	t.Helper()
	text, err := chromedp.Run(t.ctx, chromedp.Evaluate[string]("(async () => String(await ("+script+")))()", chromedp.EvalAwaitPromise))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// text returns the text of all matching elements, separated by "|".
func (t tab) text(selector string) string {
	t.Helper()
	return t.eval(fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.textContent).join('|')", selector))
}

// shows waits until the text of the matching elements contains every part.
func (t tab) shows(selector string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		t.waitFor(selector, fmt.Sprintf("to hold %q", part), func(text string) bool { return strings.Contains(text, part) })
	}
}

func (t tab) waitForEmpty(selector string) {
	t.Helper()
	t.waitFor(selector, "to be empty", func(text string) bool { return text == "" })
}

func (t tab) waitFor(selector, expectation string, met func(text string) bool) {
	t.Helper()
	for began := time.Now(); !met(t.text(selector)); time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > 30*time.Second {
			t.Fatalf("waited for %s %s, and it reads %q", selector, expectation, t.text(selector))
		}
	}
}

// set gives an input a value, as a user would.
func (t tab) set(selector, value string) { t.eval(setValueScript(selector, value)) }

func setValueScript(selector, value string) string {
	return fmt.Sprintf("Object.assign(document.querySelector(%q), {value: %q}).dispatchEvent(new Event('input'))", selector, value)
}
