package serve

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"sync"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// maxRequest is the size of the largest request, in bytes.
const maxRequest = 1 << 22

// A session is the WebSocket of one page. A browser opens at most six HTTP connections to a server
// for all its tabs together, but WebSockets do not count, so no tab can hold up another.
type session struct {
	*server
	socket  *websocket.Conn
	whatIfs whatIfCache
	running sync.Map // the context.CancelFunc of each request, by its ID
}

// A request comes from the page. It gets any number of replies, the last of which is Done.
type request struct {
	ID       int
	Call     string // "versions", "cancel", or one of calls
	Snapshot string // that the page shows
	WhatIfs  []whatIf
	Body     json.RawMessage
}

type reply struct {
	ID       int           `json:"id"`
	Message  any           `json:"message,omitempty"`
	Done     bool          `json:"done,omitempty"`
	Error    template.HTML `json:"error,omitempty"`
	Outdated bool          `json:"outdated,omitempty"` // the files have been saved since the page made the request
}

// A job is a request that is being answered.
type job struct {
	*version
	*appliedWhatIfs
	keepSaved bool
	send      func(message any)
}

// calls are the requests about a project, by name.
var calls = map[string]func(context.Context, *job, json.RawMessage) error{
	"values":  withBody(describeValues),
	"studies": withBody(runStudies),
	"advice":  withBody(adviseOnWhatIfs),
	"tally":   withBody(tallyTargets),
	"forms":   withBody(listForms),
	"choices": withBody(listChoices),
	"command": withBody(writeCommand),
	"ask":     withBody(ask),
}

var (
	errBadRequest = errors.New("the request is not one that gasctl's page makes")
	errOutdated   = errors.New("the files have changed")
)

func withBody[Body any](call func(context.Context, *job, Body) error) func(context.Context, *job, json.RawMessage) error {
	return func(ctx context.Context, j *job, raw json.RawMessage) error {
		var body Body
		if json.Unmarshal(raw, &body) != nil {
			return errBadRequest
		}
		return call(ctx, j, body)
	}
}

// serveSocket answers a page's requests, several at once, until the page closes. That stops them all.
func (s *server) serveSocket(w http.ResponseWriter, r *http.Request) {
	// Accept refuses a page of any other origin, so no web site can use the socket.
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = socket.CloseNow() }()
	socket.SetReadLimit(maxRequest)
	ctx, stop := context.WithCancel(r.Context())
	defer stop()
	page := &session{server: s, socket: socket}
	for {
		var next request
		if wsjson.Read(ctx, socket, &next) != nil {
			return
		}
		if cancel, isRunning := page.running.Load(next.ID); isRunning {
			cancel.(context.CancelFunc)()
		} else if next.Call != "cancel" {
			page.start(ctx, next)
		}
	}
}

// start answers a request in the background.
func (s *session) start(open context.Context, r request) {
	ctx, cancel := context.WithCancel(open)
	s.running.Store(r.ID, cancel)
	write := func(next reply) {
		if next.ID = r.ID; ctx.Err() == nil {
			// Ending the context of a write would close the socket. An error here means that the page has gone.
			_ = wsjson.Write(open, s.socket, next)
		}
	}
	go func() {
		defer cancel()
		defer s.running.Delete(r.ID)
		switch err := s.answer(ctx, r, func(message any) { write(reply{Message: message}) }); {
		case err == nil:
			write(reply{Done: true})
		case errors.Is(err, errOutdated):
			write(reply{Done: true, Outdated: true})
		default:
			write(reply{Done: true, Error: errorHTML(err, s.versions.current().language)})
		}
	}()
}

func (s *session) answer(ctx context.Context, r request, send func(any)) (err error) {
	// net/http recovers from a panic only in its own goroutine.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	if r.Call == "versions" {
		return s.versions.stream(ctx, send)
	}
	v, call := s.versions.current(), calls[r.Call]
	switch {
	case call == nil:
		return errBadRequest
	case v.snapshot == nil || v.id != r.Snapshot:
		return errOutdated // a path with the number of a list's entry may mean another entry now
	}
	t, err := s.whatIfs.get(ctx, v.snapshot, r.WhatIfs)
	if err != nil {
		return err
	}
	return call(ctx, &job{v, t, s.KeepSaved, send}, r.Body)
}
