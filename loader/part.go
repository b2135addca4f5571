package loader

import (
	"cmp"
	"io/fs"
	"slices"

	"gasctl/diag"
	"gasctl/schema"
)

// A Question says what a result is about. The part of a project that it depends on is found by
// names alone, before anything is compiled; see partFinder.
type Question struct {
	Texts []string      // such as arguments; every asset whose name is a word in one is wanted
	Kinds []schema.Kind // whose assets are all wanted

	// KindsReadBy, which may be nil, returns the kinds whose assets another one may read without naming them.
	KindsReadBy func(*Asset) []schema.Kind
}

// A question is a Question, with what is needed to apply its overrides again after reading more tables.
type question struct {
	Question
	base      *Sources // with no override; nil if there has been none
	overrides []Override
}

// ReadPart is Read for one question. It learns the names in every file, but reads only the tables that the
// question depends on. As far as it can, it also parses only such YAML files. Sheets of assets are all read.
//
// It reports nothing. Resolve gives only the part that the question depends on, and reports the faults of that.
func ReadPart(fsys fs.FS, q Question) *Sources {
	s := read(fsys, nil, true)
	s.question = &question{Question: q}
	return s.Resolve(nil, new(diag.List)).sources // so that its tables are read once for all what-ifs
}

// maxRounds limits how often a few more YAML files are parsed, since each round puts all assets together again.
// After that, all files are.
const maxRounds = 8

func (s *Sources) resolvePart(overrides []Override, report *diag.List) *Project {
	q := question{s.question.Question, cmp.Or(s.question.base, s), slices.Concat(s.question.overrides, overrides)}
	for round := 1; ; round++ {
		var found diag.List
		whole := s.resolveAll(overrides, &found)
		wanted := findPart(whole, q.Question, q.overrides)
		if unread := slices.DeleteFunc(wanted.names(schema.Tables), s.sheets.HasRead); len(unread) > 0 || len(wanted.skimmed) > 0 {
			// An override may be about what is read now, or change its formulas. So all are applied again.
			s, overrides = q.base.clone(), q.overrides
			if len(wanted.skimmed) > 0 {
				s = s.withParsed(func(file *yamlFile) bool { return wanted.skimmed[file] || round >= maxRounds })
			}
			if len(unread) > 0 {
				s.sheets = s.sheets.WithTables(unread)
			}
			s.tables, s.question, q.base = s.sheets.Tables, &question{Question: q.Question}, s
			continue
		}
		if len(q.overrides) == 0 {
			q.base = nil
		}
		whole.sources.question = &q
		part := wanted.project()
		s.report(&found, func(table string) bool { return part.Asset(schema.Tables, table) != nil })
		report.Add(part.ownFaults(found.Sorted(), wanted)...)
		return part
	}
}

// WithSimilarNames returns a larger part, which also has the assets whose names are close to a word of the
// question. If that word names nothing, the larger part gives the same hint as the whole project.
func (p *Project) WithSimilarNames(report *diag.List) *Project {
	q := *p.sources.question
	s := cmp.Or(q.base, p.sources).withParsed(func(*yamlFile) bool { return true }) // for the titles
	var words []string
	for _, text := range q.Texts {
		eachWord(text, func(word string) { words = append(words, word) })
	}
	words, q.Texts = slices.Compact(slices.Sorted(slices.Values(words))), slices.Clip(q.Texts)
	for _, set := range s.kinds {
		var suggester diag.Suggester
		names := assetNames(set.active)
		for i := 0; i < len(words) && suggester.Allows(); i++ {
			if nearest, found := diag.Nearest(words[i], names); found {
				q.Texts = append(q.Texts, nearest)
			}
		}
	}
	s.question = &question{Question: q.Question}
	return s.Resolve(q.overrides, report)
}
