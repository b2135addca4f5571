package serve

import (
	"context"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gasctl/internal/present/report"
	"gasctl/internal/project"
	"gasctl/loader"
	"gasctl/model/formula"
)

// whatIfLabel takes the place of a file name in the diagnostics of a what-if.
const whatIfLabel = "what-if"

// A whatIf is a value that a page tries.
type whatIf struct {
	Path  string
	Value string       // a number, a formula, or the factor of a curve
	Holds report.Holds // which of those it is
}

// An edit gives one value of the project another text. A what-if is one edit, or one for each key of a curve.
type edit struct {
	whatIf     string // its path
	path, text string
}

// appliedWhatIfs is a project with a page's what-ifs applied.
type appliedWhatIfs struct {
	tried     *project.Project // the saved project if there are no what-ifs
	edits     []edit
	overrides []loader.Override // of the edits, as --set takes them
}

// applyWhatIfs applies what-ifs to a snapshot. A curve is scaled last, so that a key with a what-if of its own is scaled too.
func applyWhatIfs(saved *snapshot, whatIfs []whatIf) (*appliedWhatIfs, error) {
	t := &appliedWhatIfs{tried: saved.project}
	var single, scaled []edit
	for _, w := range whatIfs {
		if w.Holds != holdsCurve {
			single = append(single, edit{w.Path, w.Path, w.Value})
		}
	}
	if err := t.apply(single); err != nil {
		return nil, err
	}
	for _, w := range whatIfs {
		if w.Holds == holdsCurve {
			edits, err := scaleCurve(t.tried.Values, w)
			if err != nil {
				return nil, err
			}
			scaled = append(scaled, edits...)
		}
	}
	if err := t.apply(scaled); err != nil {
		return nil, err
	}
	return t, nil
}

// whatIf returns the project as a report takes it, which is nil if there are no what-ifs.
func (t *appliedWhatIfs) whatIf() *project.Project {
	if len(t.edits) == 0 {
		return nil
	}
	return t.tried
}

func (t *appliedWhatIfs) apply(edits []edit) (err error) {
	if len(edits) == 0 {
		return nil
	}
	overrides := make([]loader.Override, len(edits))
	for i, e := range edits {
		overrides[i] = loader.Override{Flag: whatIfLabel, Path: e.path, Value: asYAML(oneLine(e.text))}
		// A slider starts from the value after any scale, so its number is never ambiguous.
		if t.tried.Values.CheckScale(overrides[i]) != nil {
			overrides[i].Value = loader.WithPoint(e.text)
		}
	}
	t.edits, t.overrides = append(t.edits, edits...), append(t.overrides, overrides...)
	t.tried, err = t.tried.With(overrides...)
	return err
}

// oneLine joins the steps of a formula with semicolons, unless a line ends in the middle of a step.
func oneLine(text string) string {
	if joined := strings.ReplaceAll(text, "\n", "; "); joined != text && formula.Parse(joined, nil) != nil {
		return joined
	}
	return text
}

var plainYAML = regexp.MustCompile(`^-?[\pL\pN_(.][^:#\pC]*$`)

// asYAML quotes a number or a formula if YAML would read it as something else. It avoids double
// quotes, because Windows PowerShell drops those from a command.
func asYAML(text string) string {
	switch {
	case plainYAML.MatchString(text):
		return text
	case strings.Contains(text, "\n"):
		quoted, _ := json.Marshal(text) // a string cannot fail
		return string(quoted)
	}
	return "'" + strings.ReplaceAll(text, "'", "''") + "'"
}

// A whatIfCache remembers the latest what-ifs that a page has applied, which all requests after the move of a slider share.
type whatIfCache struct {
	mutex   sync.Mutex
	saved   *snapshot
	whatIfs []whatIf
	applied *appliedWhatIfs
	err     error
}

// get applies one set of what-ifs at a time. Validation cannot be interrupted, so without the lock, dragging
// a slider would run one validation for each step at the same time.
func (c *whatIfCache) get(ctx context.Context, saved *snapshot, whatIfs []whatIf) (*appliedWhatIfs, error) {
	if len(whatIfs) == 0 {
		return applyWhatIfs(saved, nil)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if saved != c.saved || !slices.Equal(whatIfs, c.whatIfs) {
		c.applied, c.err = applyWhatIfs(saved, whatIfs)
		c.saved, c.whatIfs = saved, whatIfs
	}
	return c.applied, c.err
}
