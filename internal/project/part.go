package project

import (
	"slices"

	"gasctl/diag"
	"gasctl/internal/study"
	"gasctl/internal/study/registry"
	"gasctl/loader"
	"gasctl/schema"
)

// A Question says what a command's result is about.
type Question struct {
	Texts []string      // the arguments and the values of flags, in which any word may be a name
	Kinds []schema.Kind // whose assets it may read without naming them
}

// ReadPart is Read for a command that answers one question. Check then compiles only the assets that the
// question depends on, and reports only their faults. The answer is the same as from the whole project.
func ReadPart(root string, q Question) *Folder {
	return &Folder{Root: root, sources: loader.ReadPart(disk(root), loader.Question{Texts: q.Texts, Kinds: q.Kinds, KindsReadBy: kindsReadBy})}
}

// UnnamedKinds returns the kinds whose assets a study may read though nothing names them. isGiven reports
// whether the call has a flag, or for "", any argument.
func UnnamedKinds(d *study.Definition, isGiven func(flag string) bool) (kinds []schema.Kind) {
	if !d.ReadsNamed {
		return slices.DeleteFunc(slices.Clone(schema.Kinds), func(kind schema.Kind) bool {
			return kind == schema.Tables || kind == schema.Types || kind == schema.Targets
		})
	}
	for flag, kind := range d.Candidates {
		if !isGiven(flag) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// kindsReadBy is UnnamedKinds for the study of a target. A target may choose its candidates by a tag, so
// all of them count, whatever it gives.
func kindsReadBy(asset *loader.Asset) (kinds []schema.Kind) {
	if asset.Kind != schema.Targets {
		return nil
	}
	for _, field := range asset.Value.Fields {
		if d := registry.OfTarget(field.Key); d != nil {
			kinds = append(kinds, UnnamedKinds(d, func(string) bool { return !d.Target.ReadsAll })...)
		}
	}
	return kinds
}

// Ask runs some work on the project. A part cannot suggest a name that it lacks. So if the work fails on an
// unknown name in an argument, the error comes from a second run, on a part that has the similar names too.
func Ask[R any](p *Project, work func(*Project) (R, error)) (R, error) {
	result, err := work(p)
	faults, _ := diag.Of(err)
	isUnknownArgument := func(d diag.Diagnostic) bool {
		return d.Code == diag.UnknownName && !slices.Contains(p.Folder.Files(), d.Pos.File())
	}
	if !p.Values.IsPart() || !slices.ContainsFunc(faults, isUnknownArgument) {
		return result, err
	}
	var report diag.List
	values := p.Values.WithSimilarNames(&report)
	if larger, _ := p.Folder.accept(p.ReviseForErrors(values, &report), values, &report); larger != nil {
		_, again := work(larger)
		if better, isFault := diag.Of(again); isFault {
			err = better
		}
	}
	return result, err
}
