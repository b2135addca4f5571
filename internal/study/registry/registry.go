// Package registry lists the studies. The command line, targets, sweeps, shards and pages know no others.
package registry

import (
	"encoding/gob"
	"slices"

	"gasctl/internal/study"
	"gasctl/internal/study/affixes"
	"gasctl/internal/study/container"
	"gasctl/internal/study/curve"
	"gasctl/internal/study/damage"
	"gasctl/internal/study/eval"
	"gasctl/internal/study/explain"
	"gasctl/internal/study/fight"
	"gasctl/internal/study/levels"
	"gasctl/internal/study/loot"
	"gasctl/internal/study/matrix"
	"gasctl/internal/study/progress"
	"gasctl/internal/study/search"
	"gasctl/internal/study/trace"
	"gasctl/internal/study/until"
	"gasctl/internal/study/weights"
	"gasctl/schema"
)

// Studies is in the order that a page shows them.
var Studies []*study.Definition

func init() {
	for _, d := range []*study.Definition{
		curve.Study, levels.Study, damage.Study, fight.Study, trace.Study, matrix.Study, weights.Study, search.Gear, search.Teams,
		loot.Study, until.Study, affixes.Study, container.Study, progress.Study, eval.Study, explain.Study,
	} {
		Register(d)
	}
}

// Register adds a study. It must be called before any project is read.
func Register(d *study.Definition) {
	Studies = append(Studies, d)
	if d.Reporter != nil {
		gob.RegisterName(d.Name(), d.Reporter)
	}
	if d.Target != nil && d.Target.Schema != "" {
		schema.AddFields(schema.Targets, d.Target.Schema)
	}
}

// Named returns the study of that name, or nil.
func Named(name string) *study.Definition {
	return find(func(d *study.Definition) bool { return d.Name() == name })
}

// OfTarget returns the study that a field of a target names, or nil.
func OfTarget(field string) *study.Definition {
	return find(func(d *study.Definition) bool { return d.Target != nil && d.Target.Field == field })
}

func find(matches func(*study.Definition) bool) *study.Definition {
	if i := slices.IndexFunc(Studies, matches); i >= 0 {
		return Studies[i]
	}
	return nil
}
