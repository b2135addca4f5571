package compile

import (
	"gasctl/diag"
	"gasctl/loader"
	"gasctl/validate/internal/index"
)

// Revise compiles another version of p's project. The game and the diagnostics are those that Project
// would give, but it takes from p each asset that would compile to the same. Either version may have
// errors. Goroutines may share p, once it has been checked.
//
// An asset is compiled again if:
//
//   - it is new, or has been read again, since its positions may have moved;
//   - it had a diagnostic;
//   - it uses an asset whose structure has changed, directly or indirectly;
//   - it has a copy of a number or an id that has changed;
//   - it is only for studies. Those are few, and copy from many.
//
// The Changes are nil if the settings differ. Everything depends on those, so nothing is reused.
func (p *Program) Revise(project *loader.Project, report *diag.List) (*Program, *Changes) {
	if !SameValue(p.Project.Settings, project.Settings) {
		return Project(project, report), nil
	}
	c := newProjectCompiler(project, p.Index, report)
	changes := findChanges(p, c)
	if p.isMostlyUnused() {
		c.due = c.Definitions
	} else {
		c.reuse(p, changes.stale())
	}
	c.compileProject()
	return c.Program, changes
}

// isMostlyUnused reports whether revisions have replaced most of the formulas. Compiling everything
// then drops those, so that memory stays bounded.
func (p *Program) isMostlyUnused() bool {
	used := 0
	for _, d := range p.All() {
		used += len(d.Formulas)
	}
	return len(p.Game.Formulas) > 2*used+1000
}

// reuse takes from an earlier program all but its stale assets.
func (c *compiler) reuse(base *Program, stale map[*index.Definition]bool) {
	*c.Game, c.sites, c.base, c.revised = *base.Game, base.sites, base, true
	var due []*index.Definition
	for _, d := range c.Assets() {
		old := base.Counterpart(d)
		if old == nil || old.Asset != d.Asset || old.Recheck || stale[old] || d.Kind.IsForStudies() {
			due = append(due, d)
		} else {
			d.Dependencies, d.Formulas = old.Dependencies, old.Formulas
		}
	}
	c.setDue(due)
}
