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

// timeLimit is how long a file's targets may take together, and then its charts.
const timeLimit = time.Minute

// A budget is how many bytes and how much time some slots of a file may take.
type budget struct {
	bytes int
	time  time.Duration
}

var (
	studyBudget = budget{16_000_000, timeLimit}
	// Each way to compare has its own, so that abilities, which are slow, leave time for units.
	axisBudget = budget{1_000_000, 10 * time.Second}
)

// maxCompared is how many assets of one kind a file can compare.
const maxCompared = 500

type filledSlot struct {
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
	studies, leftOut, err := r.allStudies(ctx, progress)
	if err != nil {
		return err
	}
	if len(outcomes) > 0 {
		overview, err := r.overviewOf(outcomes, nil, nil, Thorough)
		if err != nil {
			return err
		}
		studies = append(studies, filledSlot{allTargets, overview})
	}
	if catalog.Diagnostics, err = Diagnostics(slices.Concat(r.StudyFaults(), r.warnings), r.Language); err != nil {
		return err
	}
	body, err := fill(r.Language, "file", struct {
		Catalog Catalog
		Studies []filledSlot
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

// allStudies fills the slots of the assets and of the page "Compare", and says which assets have no charts.
func (r *Report) allStudies(ctx context.Context, progress func(done, total int64)) (all []filledSlot, leftOut locale.Message, _ error) {
	groups := [][]string{r.Catalog.studyPaths()}
	for _, axis := range r.Catalog.Axes {
		groups = append(groups, r.Catalog.comparePaths(axis))
	}
	before, total := 0, len(slices.Concat(groups...))
	for i, paths := range groups {
		limit := axisBudget
		if i == 0 {
			limit = studyBudget
		}
		kept, err := r.studiesThatFit(ctx, paths, limit, func(done int) { progress(int64(before+done), int64(total)) })
		if err != nil {
			return nil, leftOut, err
		}
		if i == 0 {
			leftOut = r.Catalog.describeLeftOut(paths, len(kept))
		}
		all, before = append(all, kept...), before+len(paths)
	}
	return all, leftOut, nil
}

// studiesThatFit fills the first of some slots, until they have used up their budget.
func (r *Report) studiesThatFit(ctx context.Context, paths []string, left budget, progress func(done int)) (kept []filledSlot, _ error) {
	const atOnce = 64
	inTime, stop := context.WithTimeout(ctx, left.time)
	defer stop()
	study := func(_ context.Context, path string) (filledSlot, error) {
		defer r.saved[Thorough].panels.Delete(path) // a file has no what-ifs to compare it with
		html, err := r.Study(inTime, Slot{Path: path}, nil, Thorough)
		return filledSlot{path, html}, err
	}
	for some := range slices.Chunk(paths, atOnce) {
		if left.bytes <= 0 || inTime.Err() != nil {
			break
		}
		done, err := sample.Map(ctx, some, sample.Options{}, study)
		if err != nil {
			return nil, err
		}
		for _, each := range done {
			left.bytes -= len(each.HTML)
		}
		kept = append(kept, done...)
		progress(len(kept))
	}
	return kept, nil
}

// studyPaths lists the assets that have a study, round-robin by kind. So a kind with thousands
// of assets does not crowd out the others.
func (c *Catalog) studyPaths() []string {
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

func (c *Catalog) comparePaths(axis Axis) (paths []string) {
	for _, e := range c.Assets {
		if e.Compared && e.Kind == axis.Kind && len(paths) < maxCompared {
			paths = append(paths, comparePrefix+axis.Name+"/"+e.path())
		}
	}
	return paths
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
