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
	"gasctl/internal/present/report"
	"gasctl/internal/project"
	"gasctl/loader"
	"gasctl/loader/value"
)

var (
	//go:embed live.css
	style string
	//go:embed live.js
	script string
)

// The handlers ignore write errors. One means that the browser has disconnected, so it cannot be reported.

func servePage(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_ = report.Page("", "live", "", template.CSS(style), template.JS(script)).Write(w)
}

func writeJSON(w http.ResponseWriter, body any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(body)
}

// startTime is part of each version's ID, so that a page notices when the server has been restarted.
var startTime = time.Now()

func (v *version) id() string {
	return strconv.FormatInt(startTime.UnixNano(), 36) + "." + strconv.Itoa(v.number)
}

// serveVersion is a long poll. It responds once the current version differs from the parameter "after".
func (s *server) serveVersion(w http.ResponseWriter, r *http.Request) {
	v := s.current()
	for ; v.number == 0 || v.id() == r.FormValue("after"); v = s.current() {
		select {
		case <-v.replaced:
		case <-r.Context().Done():
			http.Error(w, "gasctl serve has stopped", http.StatusServiceUnavailable)
			return
		}
	}
	response := struct {
		Version string          `json:"version"`
		Errors  template.HTML   `json:"errors"`
		Catalog *report.Catalog `json:"catalog"`
	}{Version: v.id(), Errors: v.errors}
	if v.report != nil {
		response.Catalog = v.report.Catalog
	}
	writeJSON(w, response)
}

// serveValue responds with the saved value at a path, such as a cell of a table, or with the reason
// why there is none.
func (s *server) serveValue(w http.ResponseWriter, r *http.Request) {
	var response struct {
		Field    *report.Field `json:"field,omitempty"`
		Warnings []string      `json:"warnings,omitempty"`
		Error    string        `json:"error,omitempty"`
	}
	defer writeJSON(w, &response)
	p, path := s.current().project, r.FormValue("path")
	if p == nil {
		response.Error = "the project has errors"
		return
	}
	node, err := p.Values.Find(path)
	switch {
	case err == nil && !node.Is(value.Null):
		response.Field, response.Warnings = new(report.NewField(path, node, nil)), p.Folder.Cautions(path)
	case acceptsNumber(p, path):
		response.Field = &report.Field{Path: path, Holds: report.Number}
	case err == nil:
		response.Error = "that is no number"
		return
	default:
		if diagnostic, is := errors.AsType[diag.Diagnostic](err); is {
			response.Error = strings.TrimSuffix(diagnostic.Message+"; "+diagnostic.Help, "; ")
		}
	}
}

// acceptsNumber reports whether a what-if can set a number at a path. It tries the number 1, and
// ignores range and check errors, because another number might pass those.
func acceptsNumber(p *project.Project, path string) bool {
	_, err := p.With(loader.Override{Flag: whatIfLabel, Path: path, Value: "1"})
	diagnostics, _ := errors.AsType[diag.Diagnostics](err)
	return !slices.ContainsFunc(diagnostics, func(d diag.Diagnostic) bool { return d.Code != diag.OutOfRange && d.Code != diag.Check })
}

// whatIfLabel takes the place of a file name in the diagnostics of a what-if.
const whatIfLabel = "what-if"

// A studyRequest asks for the studies of some assets, with the page's what-ifs applied.
type studyRequest struct {
	Page    string // a random ID that the page generates when it loads
	Slots   []report.Slot
	WhatIfs []struct{ Path, Value string }
}

// A studyMessage is one line of the response to a studyRequest. It holds the errors of the what-ifs,
// or one study, or the advice on saving the what-ifs.
type studyMessage struct {
	Errors  template.HTML     `json:"errors,omitempty"`
	Path    string            `json:"path,omitempty"`
	HTML    template.HTML     `json:"html,omitempty"`
	Advice  map[string]advice `json:"advice,omitempty"`  // by the path of the what-if
	Preview bool              `json:"preview,omitempty"` // from a small sample; a more precise study will follow
}

// serveStudy streams the studies as lines of JSON. It runs all of them on a small sample first, so that
// the page responds quickly, and then again on the full sample.
func (s *server) serveStudy(w http.ResponseWriter, r *http.Request) {
	var request studyRequest
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 1<<20)).Decode(&request); err != nil {
		http.Error(w, "the request is not one that gasctl's page makes", http.StatusBadRequest)
		return
	}
	ctx, finish := s.startJob(r.Context(), request.Page)
	defer finish()
	v := s.current()
	if v.project == nil || ctx.Err() != nil {
		return
	}
	send := func(line studyMessage) {
		writeJSON(w, line)
		_ = http.NewResponseController(w).Flush()
	}
	whatIf, err := request.apply(v.project)
	if err != nil {
		rendered, _ := report.Faults(err, "")
		send(studyMessage{Errors: cmp.Or(rendered, errorHTML(err))})
		return
	}
	for _, effort := range []report.Effort{report.Quick, report.Thorough} {
		for _, slot := range request.Slots {
			study, err := v.report.Study(ctx, slot, whatIf, effort)
			if ctx.Err() != nil {
				return
			}
			if err != nil {
				study = errorHTML(err)
			}
			send(studyMessage{Path: slot.Path, HTML: study, Preview: effort == report.Quick})
		}
		if effort == report.Quick {
			if whatIf != nil {
				send(studyMessage{Advice: request.advise(v.project)})
			}
			// Pause before the slow pass: the slider may still be moving, and the browser needs CPU time to draw.
			select {
			case <-time.After(200 * time.Millisecond):
			case <-ctx.Done():
			}
		}
	}
}

func errorHTML(err error) template.HTML { return template.HTML(template.HTMLEscapeString(err.Error())) }

// apply returns the project with the request's what-ifs applied, or nil if there are none.
func (request *studyRequest) apply(saved *project.Project) (*project.Project, error) {
	if len(request.WhatIfs) == 0 {
		return nil, nil
	}
	overrides := make([]loader.Override, len(request.WhatIfs))
	for i, w := range request.WhatIfs {
		// A slider starts from the value after any scale, so its number is never ambiguous.
		overrides[i] = loader.Override{Flag: whatIfLabel, Path: w.Path, Value: loader.WithPoint(w.Value)}
	}
	return saved.With(overrides...)
}

// advice says how to write a what-if into the files.
type advice struct {
	Steps [][]string `json:"steps"` // each as writeback.Edit.Instruction gives it
	Notes []string   `json:"notes"`
}

func (request *studyRequest) advise(saved *project.Project) map[string]advice {
	byPath := map[string]advice{}
	for _, w := range request.WhatIfs {
		given := saved.Values.Advise(loader.Override{Flag: whatIfLabel, Path: w.Path, Value: w.Value})
		a := advice{Notes: given.Notes}
		for _, edit := range given.Edits {
			a.Steps = append(a.Steps, edit.Instruction())
		}
		byPath[w.Path] = a
	}
	return byPath
}

// A job is a studyRequest that is being handled.
type job struct {
	cancel context.CancelFunc
	done   chan struct{} // closed when the handler has returned
}

// startJob cancels the page's previous job and waits for it to end. Validation cannot be interrupted,
// so without the wait, dragging a slider would run one validation for each step at the same time.
func (s *server) startJob(ctx context.Context, page string) (_ context.Context, finish func()) {
	ctx, cancel := context.WithCancel(ctx)
	current := &job{cancel, make(chan struct{})}
	s.mutex.Lock()
	previous := s.running[page]
	s.running[page] = current
	s.mutex.Unlock()
	if previous != nil {
		previous.cancel()
		<-previous.done
	}
	return ctx, func() {
		cancel()
		close(current.done)
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if s.running[page] == current {
			delete(s.running, page)
		}
	}
}
