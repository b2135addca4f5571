package report

import (
	"context"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"time"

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
	studies, leftOut, err := r.studiesThatFit(ctx, roomForStudies, progress)
	if err != nil {
		return err
	}
	catalog := *r.Catalog
	if catalog.Diagnostics, err = Diagnostics(slices.Concat(r.StudyFaults(), r.warnings)); err != nil {
		return err
	}
	body, err := fill("file", map[string]any{"Catalog": catalog, "Studies": studies, "LeftOut": leftOut, "Call": title})
	if err != nil {
		return err
	}
	return Page(r.Catalog.Name, body, "", "load(JSON.parse($('catalog').textContent));\n").Write(w)
}

// studiesThatFit runs the studies that a file holds, and says which it does not.
func (r *Report) studiesThatFit(ctx context.Context, room int, progress func(done, total int64)) (kept []keptStudy, leftOut string, _ error) {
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
			return nil, "", err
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
	if len(r.project.Targets) == 0 {
		return kept, leftOut, nil
	}
	all, err := study(ctx, allTargets) // last, so that it has the verdicts of the others
	return append(kept, all), leftOut, err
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
func (c *Catalog) describeLeftOut(paths []string, kept int) string {
	all, drawn := map[schema.Kind]int{}, map[schema.Kind]int{}
	for i, path := range paths {
		if all[c.byPath[path].Kind]++; i < kept {
			drawn[c.byPath[path].Kind]++
		}
	}
	var parts []string
	for _, kind := range schema.Kinds {
		if drawn[kind] < all[kind] {
			parts = append(parts, fmt.Sprintf("the first %d of %d %s", drawn[kind], all[kind], kind))
		}
	}
	return "This file lists every asset, and has charts for " + strings.Join(parts, ", ") + ". gasctl serve draws the others."
}
