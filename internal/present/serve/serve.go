// Package serve is the HTTP server behind `gasctl serve`. It shows a project's report to a browser
// on the same computer, and updates it whenever a source file is saved.
//
// A version is the state of the project after one save. A what-if is a value that a page tries in
// place of the saved one. The server does not store what-ifs: the page sends them with each request.
package serve

import (
	"context"
	"errors"
	"fmt"
	"html/template"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"gasctl/diag"
	"gasctl/internal/present/report"
	"gasctl/internal/project"
)

// Listen opens a port that only this computer can reach. Port 0 picks a free port.
func Listen(ctx context.Context, port uint16) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
	if err != nil {
		return nil, fmt.Errorf("port %d is in use or not allowed; perhaps gasctl serve is running already. Choose another with --port, or any free one with --port 0", port)
	}
	return listener, nil
}

// A version is the state of the project after one save. It is immutable once published.
type version struct {
	number  int
	project *project.Project // the most recent one without errors, or nil
	report  *report.Report   // the report of that project
	errors  template.HTML    // the errors in the saved files, or ""

	replaced chan struct{} // closed when a newer version is published
}

type server struct {
	mutex   sync.Mutex
	latest  *version
	running map[string]*job // each page's current study request, by page ID
}

// Run serves the project in a folder until the context ends. It calls onLoad with the
// diagnostics of each version.
func Run(ctx context.Context, listener net.Listener, root string, keepSaved bool, onLoad func(diag.Diagnostics) error) error {
	s := &server{latest: &version{replaced: make(chan struct{})}, running: map[string]*job{}}
	group, ctx := errgroup.WithContext(ctx)
	httpServer := &http.Server{Handler: s.handler(), ReadHeaderTimeout: 10 * time.Second, BaseContext: func(net.Listener) context.Context { return ctx }}
	group.Go(func() error {
		defer httpServer.Close()
		return project.Watch(ctx, root, func(folder *project.Folder) error {
			if keepSaved {
				folder.KeepSaved()
			}
			p, diagnostics := folder.Check(nil)
			return errors.Join(s.publish(p, diagnostics), onLoad(diagnostics))
		})
	})
	group.Go(func() error {
		if err := httpServer.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	return group.Wait()
}

func (s *server) current() *version {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.latest
}

// publish makes a new version current. If the files have errors, p is nil, and the new version keeps
// the previous project and report.
func (s *server) publish(p *project.Project, diagnostics diag.Diagnostics) (err error) {
	old := s.current()
	next := &version{number: old.number + 1, project: old.project, report: old.report, replaced: make(chan struct{})}
	if p == nil {
		next.errors, err = report.Diagnostics(diagnostics, "")
	} else {
		next.project = p
		next.report, err = report.New(p, diagnostics, "")
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.latest = next
	close(old.replaced)
	return err
}

// handler serves a fixed set of routes. None of them reads a file that the request names.
func (s *server) handler() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{$}", servePage)
	routes.HandleFunc("GET /version", s.serveVersion)
	routes.HandleFunc("GET /value", s.serveValue)
	routes.HandleFunc("POST /study", s.serveStudy)
	guarded := http.NewCrossOriginProtection().Handler(routes)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Checking the host prevents DNS rebinding: a web site that points its own name at 127.0.0.1
		// would otherwise pass the same-origin check.
		if host, _, _ := strings.Cut(strings.ToLower(r.Host), ":"); !slices.Contains([]string{"127.0.0.1", "localhost"}, host) {
			http.Error(w, "gasctl serve answers only to 127.0.0.1 and localhost", http.StatusForbidden)
			return
		}
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("X-Frame-Options", "DENY")
		guarded.ServeHTTP(w, r)
	})
}
