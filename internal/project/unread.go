package project

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/internal/study/registry"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model/graph"
	"gasctl/schema"
	"gasctl/validate"
)

// localKinds are those whose assets act only where something names them. An attribute, a profile or
// a setting can act on a fight that never mentions it, and an affix on any item that drops.
var localKinds = []schema.Kind{
	schema.Curves, schema.Magnitudes, schema.Effects, schema.Abilities, schema.Units, schema.Items,
	schema.Loot, schema.Counters, schema.Tables, schema.Scenarios, schema.Activities, schema.Players, schema.Targets,
}

// ReadOnlyFor says that the result reads only the assets whose names appear in some words, and what
// those use. A what-if then goes on if an Excel formula of some other asset cannot be recalculated.
func (f *Folder) ReadOnlyFor(words []string) { f.subjects = words }

// dropUnread returns the values of a what-if. If its only errors are formulas that cannot be
// recalculated and that the result does not read, it clears the report, and those keep their saved results.
func (f *Folder) dropUnread(values *loader.Project, report *diag.List) *loader.Project {
	if f.subjects == nil || !report.HasErrors() {
		return values
	}
	unknown := map[diag.Pos]bool{}
	for _, d := range report.Sorted() {
		if d.Severity == diag.Error && d.Code != diag.CannotRecalculate {
			return values
		} else if d.Severity == diag.Error {
			unknown[d.Pos] = true
		}
	}
	var second diag.List
	saved := values.WithSavedForUnknown(&second)
	read := f.assetsRead(validate.Project(saved, new(diag.List)))
	if read == nil {
		return values
	}
	// Every error must be found in an asset that is not read. One in a name or in `skip` is in none.
	for _, asset := range slices.Concat(assetLists(values)...) {
		t := values.Tables[asset.Name]
		isTable := asset.Kind == schema.Tables && t != nil && t.Faulty
		switch {
		case !asset.Faulty && !isTable:
		case read[asset.Path()]:
			return values
		case isTable:
			for pos := range unknown {
				unknown[pos] = unknown[pos] && !t.HasSheet(pos.Source)
			}
		default:
			asset.Value.Leaves(func(leaf *value.Node) { delete(unknown, leaf.Pos) })
		}
	}
	for _, unexplained := range unknown {
		if unexplained {
			return values
		}
	}
	*report = diag.List{}
	report.Add(second.Sorted()...)
	return saved
}

func assetLists(values *loader.Project) (lists [][]*loader.Asset) {
	for _, kind := range schema.Kinds {
		lists = append(lists, values.Assets[kind], values.Inactive[kind])
	}
	return lists
}

// assetsRead returns the paths of the assets that the result may read. It returns nil if that may be any.
func (f *Folder) assetsRead(result *validate.Result) map[string]bool {
	var named, global []string
	uses, words := map[string][]string{}, strings.Join(f.subjects, " ")
	result.Uses(func(user *loader.Asset, used []*loader.Asset) {
		for _, other := range used {
			uses[user.Path()] = append(uses[user.Path()], other.Path())
		}
		if !slices.Contains(localKinds, user.Kind) {
			global = append(global, user.Path())
		} else if strings.Contains(words, user.Name) {
			named = append(named, user.Path())
		}
	})
	if named == nil {
		return nil
	}
	read := map[string]bool{}
	for _, path := range graph.Reachable(append(named, global...), func(path string) []string { return uses[path] }) {
		read[path] = true
	}
	for _, t := range result.Targets {
		if d := registry.OfTarget(t.Study); read[string(schema.Targets)+"."+t.Name] && (d == nil || !d.ReadsNamed) {
			return nil
		}
	}
	return read
}
