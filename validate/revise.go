package validate

import (
	"maps"
	"slices"
	"sync"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model/formula"
	"gasctl/schema"
)

// A revision is a valid project with other numbers in it. A number gives no asset a new name, a new
// group or a new reference to follow, so every id stays, and only the assets that depend on the
// number are compiled and checked again.

// An original is a whole validation, kept for its revisions, which share all that they do not reach.
type original struct {
	*compiler
	users     func() map[*asset][]*asset
	shipments func() []Shipment

	// Revisions take turns to add their formulas to one list, so that none has to copy the original's.
	turn     sync.Mutex
	formulas []formula.Formula
	blanks   []site // as many; a revision asks only for the sites that it has added
}

func (c *compiler) keep() *original { return &original{compiler: c, users: sync.OnceValue(c.users)} }

// Revise does the work of Project for a what-if of the project that r was made from, in a time
// that goes with what the what-if reaches. It looks for errors alone, and returns nil unless it is
// sure that there are none: only Project says what they are. Goroutines may share r.
//
// The game plays as that of Project does, but has formulas that nothing uses, so it is not for
// shipping.
func (r *Result) Revise(project *loader.Project) *Result {
	if r.original == nil {
		return nil
	}
	changed, onlyNumbers := changedAssets(r.original.project, project)
	if !onlyNumbers || failsOnWarnings(project) {
		return nil
	}
	var report diag.List
	sound := func() bool { return report.Sorted().Count(diag.Error) == 0 }
	if checkSchemas(&loader.Project{Settings: project.Settings, Assets: changed}, &report); !sound() {
		return nil
	}
	whole, result := r.original.compileRevision(project, changed, &report)
	if r.original.changesShipments(whole) {
		return nil
	}
	if sound() {
		r.original.recheck(whole, changed)
	}
	if !sound() {
		return nil
	}
	return result
}

func (o *original) compileRevision(project *loader.Project, changed map[schema.Kind][]*loader.Asset, report *diag.List) (*compiler, *Result) {
	o.turn.Lock()
	defer o.turn.Unlock()
	whole := o.recompile(project, changed, report)
	result := whole.result()
	result.original = o
	o.takeFormulas(whole)
	return whole, result
}

// changesShipments reports whether a revision adds or removes a reference to an asset that some
// group does not get. Only compiling the groups again can tell whether that is an error.
func (o *original) changesShipments(c *compiler) bool {
	restricted := func(a *asset) (paths []string) {
		for _, used := range slices.Concat(a.uses, a.pointedTo(func(*value.Node) bool { return true })) {
			if o.restricted[used.Path()] {
				paths = append(paths, used.Path())
			}
		}
		return paths
	}
	for kind, assets := range c.revised {
		for _, a := range assets {
			if len(o.restricted) > 0 && !slices.Equal(restricted(a), restricted(o.assets[kind][a.id])) {
				return true
			}
		}
	}
	return false
}

// takeFormulas ends a revision's turn. Once the list is twice the original's, the next starts a new one.
func (o *original) takeFormulas(c *compiler) {
	clear(c.sites[len(o.blanks):]) // they would keep the whole revision in memory
	o.formulas, o.blanks = c.game.Formulas, c.sites
	c.game.Formulas, c.sites = slices.Clip(c.game.Formulas), nil
	if len(o.formulas) > 2*len(o.game.Formulas) {
		o.formulas = nil
	}
}

// failsOnWarnings reports whether the project takes some warning for an error. Warnings are about
// the game as a whole, so they take a whole validation.
func failsOnWarnings(project *loader.Project) bool {
	return slices.ContainsFunc(project.Settings.Get("warnings").Entries(), func(f value.Field) bool { return f.Value.TextOr("") == "error" })
}

// changedAssets lists the assets of after that are not those of before, and reports whether the
// two projects differ in nothing but numbers.
func changedAssets(before, after *loader.Project) (changed map[schema.Kind][]*loader.Asset, onlyNumbers bool) {
	changed = map[schema.Kind][]*loader.Asset{}
	for _, kind := range schema.Kinds {
		if len(after.Assets[kind]) != len(before.Assets[kind]) {
			return nil, false
		}
		for i, is := range after.Assets[kind] {
			if was := before.Assets[kind][i]; is != was {
				if is.Name != was.Name || !renumbered(was.Value, is.Value) {
					return nil, false
				}
				changed[kind] = append(changed[kind], is)
			}
		}
	}
	if !maps.Equal(before.Tables, after.Tables) {
		changed[schema.Tables] = after.Assets[schema.Tables] // any of them may point into the one that has changed
	}
	return changed, before.Settings == after.Settings
}

// renumbered reports whether all that is new in a value is numbers.
func renumbered(was, is *value.Node) bool {
	switch {
	case is == was, is.Is(value.Number):
		return true
	case is.Is(value.List):
		old := was.Elements()
		for i, item := range is.Items {
			if i < len(old) && !renumbered(old[i], item) || i >= len(old) && !renumbered(nil, item) {
				return false
			}
		}
		return len(is.Items) >= len(old)
	case is.Is(value.Map):
		// A number for a magnitude takes out the fields of the form that it had.
		replacesForm := is.Get("formula").Is(value.Number) && is.Get("only") == was.Get("only")
		kept := 0
		for i, field := range is.Fields {
			old := fieldNear(was, i, field.Key)
			if old != nil {
				kept++
			}
			if !renumbered(old, field.Value) {
				return false
			}
		}
		return kept == len(was.Entries()) || replacesForm
	}
	return false
}

// fieldNear is Node.Get for a key that is probably at an index. A curve may have thousands.
func fieldNear(n *value.Node, index int, key string) *value.Node {
	if fields := n.Entries(); index < len(fields) && fields[index].Key == key {
		return fields[index].Value
	}
	return n.Get(key)
}

// recompile makes the game of a revision.
func (o *original) recompile(project *loader.Project, changed map[schema.Kind][]*loader.Asset, report *diag.List) *compiler {
	c := newCompiler(project, nil, report)
	*c.game = *o.game
	if o.formulas == nil {
		o.formulas, o.blanks = slices.Clip(o.game.Formulas), make([]site, len(o.game.Formulas))
	}
	c.game.Formulas, c.sites = o.formulas, o.blanks
	c.assets, c.byName, c.revised = maps.Clone(o.assets), maps.Clone(o.byName), map[schema.Kind][]*asset{}
	reached := o.reached(changed, func(used, user *asset) bool { return holdsFigures(used, user, project) })
	for _, kind := range schema.Kinds {
		if len(reached[kind]) > 0 || slices.Contains(compiledEachTime, kind) {
			c.renew(kind, reached[kind], changed[kind])
		}
	}
	c.compileKinds()
	return c
}

// compiledEachTime are the kinds whose assets any revision may write to: a magnitude is checked
// when it is first asked for, and the others are compiled by result.
var compiledEachTime = []schema.Kind{schema.Magnitudes, schema.Scenarios, schema.Targets}

// renew makes some assets due. The revision gets its own in their place, since an asset reports its
// faults to its compiler.
func (c *compiler) renew(kind schema.Kind, reached []*asset, changed []*loader.Asset) {
	renewed, assets, byName := reached, slices.Clone(c.assets[kind]), maps.Clone(c.byName[kind])
	if slices.Contains(compiledEachTime, kind) {
		renewed = c.assets[kind]
	}
	for _, old := range renewed {
		a := &asset{Asset: assets[old.id].Asset, c: c, id: old.id}
		assets[a.id], byName[a.Name] = a, a
	}
	for _, source := range changed {
		if a := byName[source.Name]; a != nil { // a group may not have it
			a.Asset = source
		}
	}
	for _, old := range reached {
		c.revised[kind] = append(c.revised[kind], assets[old.id])
	}
	c.assets[kind], c.byName[kind] = assets, byName
}

// holdsFigures reports whether an asset may compile to something else if the numbers of one that it
// uses change. Most hold nothing of the kinds that are named here but an id.
func holdsFigures(used, user *asset, project *loader.Project) bool {
	switch used.Kind {
	case schema.Attributes, schema.DamageTypes, schema.HealTypes:
		return false
	case schema.Curves:
		return user.Kind == schema.Curves || user.Kind == schema.Profiles
	case schema.Effects:
		return project.Asset(used.Kind, used.Name).Value.Get("params") != nil
	default:
		return true
	}
}

// recheck runs the rules that find errors, on what the changes reach.
func (o *original) recheck(c *compiler, changed map[schema.Kind][]*loader.Asset) {
	reached := o.reached(changed, func(used, _ *asset) bool { return used.Kind != schema.Attributes })
	if len(reached[schema.Attributes]) > 0 {
		reached[schema.Units] = o.assets[schema.Units] // every unit has every attribute
	}
	if len(reached[schema.Tables])+len(reached[schema.Curves])+len(reached[schema.Magnitudes]) > 0 {
		reached[schema.Tables] = o.assets[schema.Tables] // what a check uses is not known
	}
	clear(c.revised)
	for kind, assets := range reached {
		for _, old := range assets {
			c.revised[kind] = append(c.revised[kind], &asset{Asset: c.assets[kind][old.id].Asset, c: c, id: old.id})
		}
	}
	for _, rule := range errorRules {
		rule(c)
	}
}

// reached lists the assets that have changed, and those that use them, near or far, by the uses that count.
func (o *original) reached(changed map[schema.Kind][]*loader.Asset, counts func(used, user *asset) bool) map[schema.Kind][]*asset {
	var pending []*asset
	seen := map[*asset]bool{nil: true}
	meet := func(a *asset) {
		if !seen[a] {
			seen[a], pending = true, append(pending, a)
		}
	}
	for kind, sources := range changed {
		for _, source := range sources {
			meet(o.byName[kind][source.Name])
		}
	}
	direct, reached := len(pending), map[schema.Kind][]*asset{}
	for i := 0; len(pending) > 0; i++ {
		a := pending[0]
		pending = pending[1:]
		reached[a.Kind] = append(reached[a.Kind], a)
		// What an ability does when it is used is nothing to the unit that has it, until it fights.
		if i >= direct && a.Kind == schema.Abilities && !o.game.Abilities[a.id].Passive {
			continue
		}
		for _, user := range o.users()[a] {
			if counts(a, user) {
				meet(user)
			}
		}
	}
	return reached
}

// due lists the assets of a kind that are to be compiled or checked: all, unless this is a revision.
func (c *compiler) due(kind schema.Kind) []*asset {
	if c.revised != nil {
		return c.revised[kind]
	}
	return c.assets[kind]
}

// compileDue fills a slice of the game. A revision changes a copy of the original's.
func compileDue[T any](c *compiler, kind schema.Kind, compiled *[]T, compile func(*asset) T) {
	due := c.due(kind)
	if len(due) == 0 {
		return
	}
	fresh := make([]T, len(c.assets[kind]))
	copy(fresh, *compiled)
	for _, a := range due {
		fresh[a.id] = compile(a)
	}
	*compiled = fresh
}
