package serve

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"html/template"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"gasctl/diag"
	"gasctl/internal/project"
	"gasctl/internal/report"
	"gasctl/loader"
	"gasctl/loader/value"
)

var (
	//go:embed live.css
	style string
	//go:embed live.js
	script string
)

// A failure to write an answer means that the page has gone, so there is nobody to tell.

func servePage(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_ = report.Page("live", "", template.CSS(style), template.JS(script)).Write(w)
}

func answer(w http.ResponseWriter, with any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(with)
}

// started tells this server's versions from those of one that a page knew before it.
var started = time.Now()

func (v *version) name() string {
	return strconv.FormatInt(started.UnixNano(), 36) + "." + strconv.Itoa(v.number)
}

// serveVersion waits until there is a version other than the one that the page has.
func (s *server) serveVersion(w http.ResponseWriter, r *http.Request) {
	v := s.current()
	for ; v.number == 0 || v.name() == r.FormValue("after"); v = s.current() {
		select {
		case <-v.replaced:
		case <-r.Context().Done():
			http.Error(w, "gasctl serve has stopped", http.StatusServiceUnavailable)
			return
		}
	}
	reply := struct {
		Version string          `json:"version"`
		Errors  template.HTML   `json:"errors"`
		Catalog *report.Catalog `json:"catalog"`
	}{Version: v.name(), Errors: v.errors}
	if v.report != nil {
		reply.Catalog = v.report.Catalog
	}
	answer(w, reply)
}

// serveValue gives the saved value at a path, such as a cell of a table, or says why there is none.
func (s *server) serveValue(w http.ResponseWriter, r *http.Request) {
	var reply struct {
		Field    *report.Field `json:"field,omitempty"`
		Cautions []string      `json:"cautions,omitempty"`
		Fault    string        `json:"fault,omitempty"`
	}
	defer answer(w, &reply)
	p, path := s.current().project, r.FormValue("path")
	if p == nil {
		reply.Fault = "the project has errors"
		return
	}
	node, err := p.Values.Find(path)
	switch {
	case err == nil && !node.Is(value.Null):
		reply.Field, reply.Cautions = new(report.NewField(path, node, nil)), p.Folder.Cautions(path)
	case takesANumber(p, path):
		reply.Field = &report.Field{Path: path, Holds: report.Number}
	case err == nil:
		reply.Fault = "that is no number"
		return
	default:
		if fault, is := errors.AsType[diag.Diagnostic](err); is {
			reply.Fault = strings.TrimSuffix(fault.Message+"; "+fault.Help, "; ")
		}
	}
}

// takesANumber reports whether a what-if can put one at a path, be it only another than the one tried.
func takesANumber(p *project.Project, path string) bool {
	_, err := p.With(loader.Override{Flag: whatIfLabel, Path: path, Value: "1"})
	found, _ := errors.AsType[diag.Diagnostics](err)
	return !slices.ContainsFunc(found, func(d diag.Diagnostic) bool { return d.Code != diag.OutOfRange && d.Code != diag.Check })
}

// whatIfLabel stands for the file in the faults of a what-if.
const whatIfLabel = "what-if"

// A question asks for the studies of some assets.
type question struct {
	Page    string // any name that the page has chosen for itself
	Slots   []report.Slot
	WhatIfs []struct{ Path, Value string }
}

// A reply is one line of the answer to a question: the faults of its what-if, or one study.
type reply struct {
	Faults template.HTML     `json:"faults,omitempty"`
	Path   string            `json:"path,omitempty"`
	HTML   template.HTML     `json:"html,omitempty"`
	Advice map[string]advice `json:"advice,omitempty"` // by the path of the what-if
	Rough  bool              `json:"rough,omitempty"`  // whether a more thorough one will follow
}

// serveStudy sends each study as soon as it has it: first all of them roughly, and then thoroughly.
func (s *server) serveStudy(w http.ResponseWriter, r *http.Request) {
	var q question
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 1<<20)).Decode(&q); err != nil {
		http.Error(w, "the request is not one that gasctl's page makes", http.StatusBadRequest)
		return
	}
	ctx, done := s.takeTurn(r.Context(), q.Page)
	defer done()
	v := s.current()
	if v.project == nil || ctx.Err() != nil {
		return
	}
	send := func(line reply) {
		answer(w, line)
		_ = http.NewResponseController(w).Flush()
	}
	whatIf, err := q.tryOn(v.project)
	if err != nil {
		faults, _ := report.Faults(err)
		send(reply{Faults: cmp.Or(faults, plainly(err))})
		return
	}
	for _, effort := range []report.Effort{report.Quick, report.Thorough} {
		for _, slot := range q.Slots {
			study, err := v.report.Study(ctx, slot, whatIf, effort)
			if ctx.Err() != nil {
				return
			}
			if err != nil {
				study = plainly(err)
			}
			send(reply{Path: slot.Path, HTML: study, Rough: effort == report.Quick})
		}
		if effort == report.Quick {
			if whatIf != nil {
				send(reply{Advice: q.advise(v.project)})
			}
			// The slider may be moving still, and the browser needs a processor to draw with.
			select {
			case <-time.After(200 * time.Millisecond):
			case <-ctx.Done():
			}
		}
	}
}

func plainly(err error) template.HTML { return template.HTML(template.HTMLEscapeString(err.Error())) }

// tryOn returns the project with the question's what-if, or nil if it has none.
func (q *question) tryOn(saved *project.Project) (*project.Project, error) {
	if len(q.WhatIfs) == 0 {
		return nil, nil
	}
	overrides := make([]loader.Override, len(q.WhatIfs))
	for i, w := range q.WhatIfs {
		overrides[i] = loader.Override{Flag: whatIfLabel, Path: w.Path, Value: loader.WithPoint(w.Value)} // a slider shows its units
	}
	return saved.With(overrides...)
}

// advice says how to write a what-if into the files.
type advice struct {
	Steps [][]string `json:"steps"` // each as loader.Edit.Instruction gives it
	Notes []string   `json:"notes"`
}

func (q *question) advise(saved *project.Project) map[string]advice {
	byPath := map[string]advice{}
	for _, w := range q.WhatIfs {
		given := saved.Values.Advise(loader.Override{Flag: whatIfLabel, Path: w.Path, Value: w.Value})
		a := advice{Notes: given.Notes}
		for _, edit := range given.Edits {
			a.Steps = append(a.Steps, edit.Instruction())
		}
		byPath[w.Path] = a
	}
	return byPath
}

// A work is the answering of one question.
type work struct {
	cancel context.CancelFunc
	over   chan struct{}
}

// takeTurn cancels the work on a page's last question, and waits for it to stop. Validation cannot
// be stopped midway, so without the wait a dragged slider would start one for each of its steps.
func (s *server) takeTurn(ctx context.Context, page string) (_ context.Context, done func()) {
	ctx, cancel := context.WithCancel(ctx)
	own := &work{cancel, make(chan struct{})}
	s.mutex.Lock()
	older := s.working[page]
	s.working[page] = own
	s.mutex.Unlock()
	if older != nil {
		older.cancel()
		<-older.over
	}
	return ctx, func() {
		cancel()
		close(own.over)
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if s.working[page] == own {
			delete(s.working, page)
		}
	}
}
