// Package serve is the HTTP server behind `gasctl serve`. It shows a project's report to a browser
// on the same computer, and updates it whenever a source file is saved.
//
// A version is the state of the project after one save. A what-if is a value that a page tries in
// place of the saved one. The page keeps its what-ifs and sends them with each request, so they
// outlive the server. A session is the WebSocket of one page, which carries all of its requests.
package serve

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"gasctl/diag"
	"gasctl/internal/locale"
	"gasctl/internal/present/report"
	"gasctl/internal/project"
)

var (
	//go:embed js css
	pageFiles embed.FS
	//go:embed serve.tmpl
	templates string

	fill = locale.Templates(templates)
)

// Listen opens a port that only this computer can reach. Port 0 picks a free port.
func Listen(ctx context.Context, port uint16) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
	if err != nil {
		return nil, fmt.Errorf("port %d is in use or not allowed; perhaps gasctl serve is running already. Choose another with --port, or any free one with --port 0", port)
	}
	return listener, nil
}

// Options say what is served, and how.
type Options struct {
	Root      string          // the project's folder
	KeepSaved bool            // whether what-ifs leave Excel's formulas at their saved results
	Language  locale.Language // "" is that of the project's settings

	// OnLoad is called with the diagnostics of each version, and the language that they are shown in.
	OnLoad func(diag.Diagnostics, locale.Language) error
}

type server struct {
	Options
	versions *versions
}

// Run serves a project until the context ends.
func Run(ctx context.Context, listener net.Listener, options Options) error {
	s := &server{options, newVersions()}
	group, ctx := errgroup.WithContext(ctx)
	httpServer := &http.Server{Handler: s.handler(), ReadHeaderTimeout: 10 * time.Second, BaseContext: func(net.Listener) context.Context { return ctx }}
	group.Go(func() error {
		defer httpServer.Close()
		return project.Watch(ctx, s.Root, s.load)
	})
	group.Go(func() error {
		if err := httpServer.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	return group.Wait()
}

func (s *server) load(folder *project.Folder) error {
	if s.KeepSaved {
		folder.KeepSaved()
	}
	p, diagnostics := folder.Check(nil)
	err := s.versions.publish(p, diagnostics, cmp.Or(s.Language, folder.Language()))
	return errors.Join(err, s.OnLoad(diagnostics, s.versions.current().language))
}

// handler serves the page and its socket. Neither reads a file that the request names.
func (s *server) handler() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{$}", s.servePage)
	routes.HandleFunc("GET /socket", s.serveSocket)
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
		routes.ServeHTTP(w, r)
	})
}

// servePage waits for the first version, because the project's settings choose the page's language.
func (s *server) servePage(w http.ResponseWriter, r *http.Request) {
	v, err := s.versions.after(r.Context(), nil)
	if err != nil {
		http.Error(w, "gasctl serve has stopped", http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	page := report.Page(v.language, "live", "", template.CSS(joinFiles("css")), template.JS(joinFiles("js")+"start();\n"))
	_ = page.Write(w) // an error means that the browser has gone
}

// joinFiles returns the text of all embedded files of a folder, in the order of their names.
func joinFiles(folder string) string {
	var all strings.Builder
	names, _ := fs.Glob(pageFiles, folder+"/*")
	for _, name := range names {
		text, _ := pageFiles.ReadFile(name)
		all.Write(text)
	}
	return all.String()
}

// errorHTML returns any error as a part of the page.
func errorHTML(err error, language locale.Language) template.HTML {
	if faults, _ := report.Faults(err, language); faults != "" {
		return faults
	}
	plain, _ := fill(language, "error", err.Error())
	return plain
}
