package serve

import (
	"cmp"
	"context"
	"crypto/rand"
	"html/template"
	"sync/atomic"

	"gasctl/diag"
	"gasctl/internal/locale"
	"gasctl/internal/present/report"
	"gasctl/internal/project"
)

// A version is the state of the project after one save. It is immutable once published.
type version struct {
	*snapshot // the most recent state without errors; nil if there has been none
	errors    template.HTML
	language  locale.Language

	replaced chan struct{} // closed when a newer version is published
}

// A snapshot is a project without errors, and its report.
type snapshot struct {
	id      string // random, so that a page also notices a server that has been restarted
	project *project.Project
	report  *report.Report
}

// versions holds the current version. One goroutine publishes, and any may read.
type versions struct {
	latest atomic.Pointer[version]
	none   *version // stands in until the project has been read
}

func newVersions() *versions {
	vs := &versions{none: &version{replaced: make(chan struct{})}}
	vs.latest.Store(vs.none)
	return vs
}

func (vs *versions) current() *version { return vs.latest.Load() }

// after waits until a version has been replaced, and returns the current one. With nil, it waits for the first.
func (vs *versions) after(ctx context.Context, old *version) (*version, error) {
	select {
	case <-cmp.Or(old, vs.none).replaced:
		return vs.current(), nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// publish makes a new version current. If the files have errors, p is nil, and the new version keeps
// the previous snapshot.
func (vs *versions) publish(p *project.Project, diagnostics diag.Diagnostics, language locale.Language) (err error) {
	old := vs.current()
	next := &version{snapshot: old.snapshot, language: language, replaced: make(chan struct{})}
	if p == nil {
		next.language = cmp.Or(old.language, language) // the settings may be what cannot be read
		next.errors, err = report.Diagnostics(diagnostics, next.language)
	} else {
		newReport := report.New
		if old.snapshot != nil {
			newReport = old.report.Next
		}
		next.snapshot = &snapshot{id: rand.Text(), project: p}
		next.report, err = newReport(p, diagnostics, language)
	}
	vs.latest.Store(next)
	close(old.replaced)
	return err
}

// A versionMessage tells a page of a save.
type versionMessage struct {
	Snapshot string          `json:"snapshot"`          // "" if there is none
	Catalog  *report.Catalog `json:"catalog,omitempty"` // unless the page has it from the previous message
	Errors   template.HTML   `json:"errors"`
	Language string          `json:"language"`
}

// stream sends the current version, and then each new one, until the context ends.
func (vs *versions) stream(ctx context.Context, send func(any)) error {
	var v *version
	var sent *report.Catalog
	for {
		var err error
		if v, err = vs.after(ctx, v); err != nil {
			return err
		}
		message := versionMessage{Errors: v.errors, Language: v.language.Tag()}
		if v.snapshot != nil {
			if message.Snapshot = v.id; v.report.Catalog != sent {
				message.Catalog, sent = v.report.Catalog.Since(sent), v.report.Catalog
			}
		}
		send(message)
	}
}
