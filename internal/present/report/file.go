package report

import (
	"context"
	"html/template"
	"io"
	"slices"
	"strings"
	"time"

	"gasctl/internal/locale"
	"gasctl/schema"
	"gasctl/sim/sample"
)

// A file gets no more studies once they fill so many bytes, or have taken so long.
const (
	roomForStudies = 16_000_000
	timeLimit      = time.Minute
)

type keptStudy struct {
	Path string
	HTML template.HTML
}

// Write writes the report as one file. The title says how it was made.
func (r *Report) Write(ctx context.Context, w io.Writer, title string, progress func(done, total int64)) error {
	// The targets go first, because the home page opens with their verdicts.
	outcomes, err := r.saved[Thorough].checkAll(ctx)
	if err != nil {
		return err
	}
	catalog := *r.Catalog
	catalog.Verdicts = map[string]string{}
	for _, o := range outcomes {
		if verdict := o.verdict(); verdict != "" {
			catalog.Verdicts[o.name] = verdict
		}
	}
	studies, leftOut, err := r.studiesThatFit(ctx, roomForStudies, progress)
	if err != nil {
		return err
	}
	if len(outcomes) > 0 {
		overview, err := r.overviewOf(outcomes, nil, nil, Thorough)
		if err != nil {
			return err
		}
		studies = append(studies, keptStudy{allTargets, overview})
	}
	if catalog.Diagnostics, err = Diagnostics(slices.Concat(r.StudyFaults(), r.warnings), r.Language); err != nil {
		return err
	}
	body, err := fill(r.Language, "file", struct {
		Catalog Catalog
		Studies []keptStudy
		LeftOut locale.Message
		Call    string
		Changed bool
	}{catalog, studies, leftOut, title, strings.Contains(title, " --set")})
	if err != nil {
		return err
	}
	const start = "load(JSON.parse($('catalog').textContent));\nsetVerdicts(catalog.verdicts);\n"
	return Page(r.Language, r.Catalog.Name, body, "", start).Write(w)
}

// studiesThatFit runs the studies that a file holds, and says which it does not.
func (r *Report) studiesThatFit(ctx context.Context, room int, progress func(done, total int64)) (kept []keptStudy, leftOut locale.Message, _ error) {
	const atOnce = 64
	inTime, stop := context.WithTimeout(ctx, timeLimit)
	defer stop()
	study := func(_ context.Context, path string) (keptStudy, error) {
		defer r.saved[Thorough].panels.Delete(path) // a file has no what-ifs to compare it with
		html, err := r.Study(inTime, Slot{Path: path}, nil, Thorough)
		return keptStudy{path, html}, err
	}
	paths := r.Catalog.studiedInTurns()
	for some := range slices.Chunk(paths, atOnce) {
		if room <= 0 || inTime.Err() != nil {
			break
		}
		done, err := sample.Map(ctx, some, sample.Options{}, study)
		if err != nil {
			return nil, leftOut, err
		}
		for _, each := range done {
			room -= len(each.HTML)
		}
		kept = append(kept, done...)
		progress(int64(len(kept)), int64(len(paths)))
	}
	if len(kept) < len(paths) {
		leftOut = r.Catalog.describeLeftOut(paths, len(kept))
	}
	return kept, leftOut, nil
}

// studiedInTurns lists the assets that have a study, round-robin by kind. So a kind with thousands
// of assets does not crowd out the others.
func (c *Catalog) studiedInTurns() []string {
	var turns [][]string
	counts := map[schema.Kind]int{}
	for _, e := range c.Assets {
		if turn := counts[e.Kind]; e.Studied {
			if counts[e.Kind]++; turn == len(turns) {
				turns = append(turns, nil)
			}
			turns[turn] = append(turns[turn], e.path())
		}
	}
	return slices.Concat(turns...)
}

// describeLeftOut says which kinds lack studies, if only the first paths have theirs.
func (c *Catalog) describeLeftOut(paths []string, kept int) locale.Message {
	all, drawn := map[schema.Kind]int{}, map[schema.Kind]int{}
	for i, path := range paths {
		if all[c.byPath[path].Kind]++; i < kept {
			drawn[c.byPath[path].Kind]++
		}
	}
	var parts []locale.Message
	for _, kind := range schema.Kinds {
		if drawn[kind] < all[kind] {
			parts = append(parts, locale.Msg("the first {0} of {1} {2}", drawn[kind], all[kind], kind))
		}
	}
	return locale.Msg("This file lists every asset, and has charts for {0}. gasctl serve draws the others.", locale.List(parts))
}
