package compile

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/validate/internal/index"
)

// revisions is what the revisions of one program share.
type revisions struct {
	restricted map[*index.Definition]bool // the assets that some group does not get

	// Revisions append their formulas to one list, in turn, so that none has to copy the original's.
	mutex    sync.Mutex
	formulas []formula.Formula
}

// Revise compiles a revision: a project that differs from p's only in numbers. Every id stays the
// same, so only the changed assets and those that copy from them are compiled again. In the result,
// Due lists the assets whose checks the changes can affect.
//
// It returns nil if there is an error, or if the project is no revision. p must have no errors.
// Goroutines may share p.
func (p *Program) Revise(project *loader.Project, report *diag.List) *Program {
	changed, onlyNumbers := p.changedAssets(project)
	if !onlyNumbers {
		return nil
	}
	// Scenarios and targets copy from many assets, and are few.
	stale := p.Dependents(slices.Concat(changed, p.Definitions[schema.Scenarios], p.Definitions[schema.Targets]), func(r *index.Reference) bool { return r.Copies })
	if slices.ContainsFunc(p.Settings.References, func(r index.Reference) bool { return r.Copies && slices.Contains(stale, r.To) }) {
		return nil // a revision keeps the settings, and their speed of turns has a copy of what has changed
	}
	due := map[schema.Kind][]*index.Definition{}
	for _, old := range stale {
		due[old.Kind] = append(due[old.Kind], &index.Definition{Asset: cmp.Or(project.Asset(old.Kind, old.Name), old.Asset), ID: old.ID})
	}
	game := *p.Game
	revision := &Program{Index: p.With(due), Project: project, Game: &game, Report: report, due: due}
	c := newCompiler(revision)
	c.original = p
	for _, old := range changed {
		checkSchema(c.asset(c.Definitions[old.Kind][old.ID]))
	}
	if report.HasErrors() {
		return nil
	}
	p.revisions.compile(c, p.Game.Formulas)
	if report.HasErrors() || slices.ContainsFunc(stale, func(old *index.Definition) bool { return p.changesGroups(old, revision) }) {
		return nil
	}

	// Every unit has every attribute, though it need not name any.
	revision.due = map[schema.Kind][]*index.Definition{}
	for _, old := range p.Dependents(stale, func(r *index.Reference) bool { return p.affectsUser(r) && r.To.Kind != schema.Attributes }) {
		revision.due[old.Kind] = append(revision.due[old.Kind], revision.Definitions[old.Kind][old.ID])
	}
	if revision.due[schema.Attributes] != nil {
		revision.due[schema.Units] = revision.Definitions[schema.Units]
	}
	return revision
}

// owns reports whether the compiler may write to a definition. A revision shares most with its original.
func (c *compiler) owns(d *index.Definition) bool {
	return c.original == nil || c.original.Definitions[d.Kind][d.ID] != d
}

func (r *revisions) compile(c *compiler, original []formula.Formula) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.formulas == nil || len(r.formulas) > 2*len(original) { // start again, so that memory stays bounded
		r.formulas = slices.Clip(original)
	}
	c.Game.Formulas, c.firstSite = r.formulas, model.FormulaID(len(r.formulas))
	c.compileGame()
	c.compileUnshipped()
	r.formulas, c.Game.Formulas = c.Game.Formulas, slices.Clip(c.Game.Formulas)
}

// changesGroups reports whether a revised asset gains or loses a reference to one that some group
// does not get, as a new stat can. Only compiling the groups can tell whether that is an error.
func (p *Program) changesGroups(old *index.Definition, revision *Program) bool {
	restricted := func(d *index.Definition) (found []string) {
		for _, r := range d.References {
			if p.revisions.restricted[p.Definitions[r.To.Kind][r.To.ID]] {
				found = append(found, fmt.Sprint(r.To.Path(), r.Groups))
			}
		}
		return found
	}
	return !slices.Equal(restricted(old), restricted(revision.Definitions[old.Kind][old.ID]))
}

// changedAssets lists the assets that differ in another project, and reports whether they differ
// only in numbers and in the cells of tables.
func (p *Program) changedAssets(after *loader.Project) (changed []*index.Definition, onlyNumbers bool) {
	before := p.Project
	for _, kind := range schema.Kinds {
		if len(after.Assets[kind]) != len(before.Assets[kind]) {
			return nil, false
		}
		for i, is := range after.Assets[kind] {
			was := before.Assets[kind][i]
			if is == was && (kind != schema.Tables || before.Tables[is.Name] == after.Tables[is.Name]) {
				continue
			}
			if is.Name != was.Name || !onlyNumbersDiffer(was.Value, is.Value) {
				return nil, false
			}
			changed = append(changed, p.Lookup(kind, is.Name))
		}
	}
	return changed, before.Settings == after.Settings
}

// onlyNumbersDiffer reports whether everything that is new in a value is a number.
func onlyNumbersDiffer(was, is *value.Node) bool {
	switch {
	case is == was, is.Is(value.Number):
		return true
	case is.Is(value.List):
		old := was.Elements()
		for i, item := range is.Items {
			if i < len(old) && !onlyNumbersDiffer(old[i], item) || i >= len(old) && !onlyNumbersDiffer(nil, item) {
				return false
			}
		}
		return len(is.Items) >= len(old)
	case is.Is(value.Map):
		kept, old := 0, was.Entries()
		for i, field := range is.Fields {
			var previous *value.Node
			if i < len(old) && old[i].Key == field.Key { // avoids a search among a curve's thousands of keys
				previous = old[i].Value
			} else {
				previous = was.Get(field.Key)
			}
			if !onlyNumbersDiffer(previous, field.Value) {
				return false
			}
			if previous != nil {
				kept++
			}
		}
		// Setting a named magnitude to a number removes the fields that it had, such as `curve`.
		return kept == len(old) || is.Get("formula").Is(value.Number) && is.Get("only") == was.Get("only")
	}
	return false
}
