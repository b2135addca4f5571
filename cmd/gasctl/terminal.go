package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mattn/go-colorable"
	"golang.org/x/term"

	"gasctl/internal/present/render"
)

// A stream is standard output or standard error.
type stream struct {
	io.Writer
	terminal bool // whether someone watches it, and it can redraw a line
	options  render.Options
}

func newStream(file *os.File) stream {
	if !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		return stream{Writer: file}
	}
	width, _, _ := term.GetSize(int(file.Fd())) // 0, the default, if it will not say
	return stream{colorable.NewColorable(file), true, render.Options{Width: width, Color: os.Getenv("NO_COLOR") == ""}}
}

// A progress shows on a terminal, once a second has passed, that work goes on.
type progress struct {
	done, total atomic.Int64

	mutex   sync.Mutex
	out     io.Writer
	began   time.Time
	timer   *time.Timer // nil if there is no terminal, and once it has stopped
	showing bool
}

func startProgress(out stream) *progress {
	p := &progress{out: out, began: time.Now()}
	if out.terminal {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.timer = time.AfterFunc(time.Second, p.draw)
	}
	return p
}

// Set says how much of the work is done. It is cheap, and any goroutine may call it.
func (p *progress) Set(done, total int64) {
	p.done.Store(done)
	p.total.Store(total)
}

func (p *progress) draw() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.timer == nil {
		return
	}
	state := "working"
	if total := p.total.Load(); total > 0 {
		state = fmt.Sprintf("%d%% done", 100*p.done.Load()/total)
	}
	fmt.Fprintf(p.out, "\r%s after %d s; Ctrl-C stops\x1b[K", state, int(time.Since(p.began).Seconds()))
	p.showing = true
	p.timer.Reset(200 * time.Millisecond)
}

// pause clears the line, so that something else can be written to the terminal.
func (p *progress) pause(write func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.showing {
		fmt.Fprint(p.out, "\r\x1b[K")
		p.showing = false
	}
	write()
}

func (p *progress) stop() { p.pause(func() { p.timer = nil }) }
