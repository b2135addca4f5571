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
	roomForStudies     = 16_000_000
	roomForComparisons = 4_000_000
	timeLimit          = time.Minute
)

// mostCompared is how many assets of one kind a file can compare.
const mostCompared = 500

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
	studied, compared := catalog.studyPaths(), catalog.comparePaths()
	total := int64(len(studied) + len(compared))
	studies, err := r.studiesThatFit(ctx, studied, roomForStudies, func(done int) { progress(int64(done), total) })
	if err != nil {
		return err
	}
	leftOut := catalog.describeLeftOut(studied, len(studies))
	measurements, err := r.studiesThatFit(ctx, compared, roomForComparisons, func(done int) { progress(int64(len(studied)+done), total) })
	if err != nil {
		return err
	}
	studies = append(studies, measurements...)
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

// studiesThatFit fills the first of some slots, until they have used up their room or their time.
func (r *Report) studiesThatFit(ctx context.Context, paths []string, room int, progress func(done int)) (kept []keptStudy, _ error) {
	const atOnce = 64
	inTime, stop := context.WithTimeout(ctx, timeLimit)
	defer stop()
	study := func(_ context.Context, path string) (keptStudy, error) {
		defer r.saved[Thorough].panels.Delete(path) // a file has no what-ifs to compare it with
		html, err := r.Study(inTime, Slot{Path: path}, nil, Thorough)
		return keptStudy{path, html}, err
	}
	for some := range slices.Chunk(paths, atOnce) {
		if room <= 0 || inTime.Err() != nil {
			break
		}
		done, err := sample.Map(ctx, some, sample.Options{}, study)
		if err != nil {
			return nil, err
		}
		for _, each := range done {
			room -= len(each.HTML)
		}
		kept = append(kept, done...)
		progress(len(kept))
	}
	return kept, nil
}

// inTurns lists the paths of some assets round-robin by kind, at most so many of each. So a kind with
// thousands of assets does not crowd out the others.
func (c *Catalog) inTurns(most int, pathsOf func(*Entry) []string) []string {
	var turns [][]string
	counts := map[schema.Kind]int{}
	for _, e := range c.Assets {
		if paths, turn := pathsOf(e), counts[e.Kind]; paths != nil && turn < most {
			if counts[e.Kind]++; turn == len(turns) {
				turns = append(turns, nil)
			}
			turns[turn] = append(turns[turn], paths...)
		}
	}
	return slices.Concat(turns...)
}

func (c *Catalog) studyPaths() []string {
	return c.inTurns(len(c.Assets), func(e *Entry) []string {
		if !e.Studied {
			return nil
		}
		return []string{e.path()}
	})
}

func (c *Catalog) comparePaths() []string {
	return c.inTurns(mostCompared, func(e *Entry) (paths []string) {
		for _, axis := range c.Axes {
			if e.Compared && axis.Kind == e.Kind {
				paths = append(paths, comparePrefix+axis.Name+"/"+e.path())
			}
		}
		return paths
	})
}

// describeLeftOut says which kinds lack studies, if only the first paths have theirs.
func (c *Catalog) describeLeftOut(paths []string, kept int) locale.Message {
	if kept == len(paths) {
		return locale.Message{}
	}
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
