package testbrowser

import (
	"context"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"gasctl/internal/testkit/testneed"
)

var sharedChromium = sync.OnceValues(func() (context.Context, error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium"),
		chromedp.DisableGPU, chromedp.WSURLReadTimeout(2*patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, _ = chromedp.NewContext(ctx)
	stops <- func() {
		_ = chromedp.Cancel(ctx) // stop kills it if it does not close
		stop()
	}
	return ctx, chromedp.Do(ctx)
})

type chromiumTab struct{ ctx context.Context }

func newChromiumTab(tb testing.TB, address string) driver {
	testneed.Program(tb, "chromium")
	browser, err := sharedChromium()
	if err != nil {
		tb.Fatal(err)
	}
	page, err := url.Parse(address)
	if err != nil {
		tb.Fatal(err)
	}
	origin := page.Scheme + "://" + page.Host + "/"
	// A tab behind another gets no animation frames, so each has a window.
	ctx, _ := chromedp.NewContext(browser, chromedp.WithNewWindow(true))

	var listeners sync.WaitGroup
	messages, requests := chromedp.Console(ctx), chromedp.Events(ctx, network.RequestWillBeSent)
	listeners.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			// A test may stop its server on purpose.
			if !strings.Contains(message.String(), "net::ERR_") {
				tb.Errorf("the page logged: %s", message)
			}
		}
	})
	listeners.Go(func() {
		for event, err := range requests {
			if err != nil {
				return
			}
			if asked := event.Request.URL; !strings.HasPrefix(asked, origin) && !strings.HasPrefix(asked, "data:") {
				tb.Errorf("the page asked for %s", asked)
			}
		}
	})
	tb.Cleanup(func() {
		_ = chromedp.Cancel(ctx) // the tab ends with the browser at the latest
		listeners.Wait()
	})
	if err := chromedp.Do(ctx); err != nil {
		tb.Fatal(err)
	}
	return chromiumTab{ctx}
}

func run[T any](t chromiumTab, action chromedp.Action[T]) (T, error) {
	ctx, stop := context.WithTimeout(t.ctx, patience)
	defer stop()
	return chromedp.Run(ctx, action)
}

func (t chromiumTab) do(action chromedp.Action[chromedp.Void]) error {
	_, err := run(t, action)
	return err
}

func (t chromiumTab) navigate(url string) error { return t.do(chromedp.Navigate(url)) }

func (t chromiumTab) click(selector string) error {
	return t.do(chromedp.Click(chromedp.CSS(selector)))
}

func (t chromiumTab) press(keys string) error { return t.do(chromedp.KeyEvent(keys)) }

func (t chromiumTab) resize(width, height int) error {
	return t.do(chromedp.EmulateViewport(int64(width), int64(height)))
}

func (t chromiumTab) eval(expression string) (string, error) {
	return run(t, chromedp.Evaluate[string](expression, chromedp.EvalAwaitPromise))
}
