package assets

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"gasctl/model/formula"
	"gasctl/schema"
)

// Name puts "_" in place of each character that a name cannot have.
func Name(original string) string {
	return cmp.Or(strings.Map(func(r rune) rune {
		if schema.IsNameRune(r) {
			return r
		}
		return '_'
	}, original), "_")
}

// Names is a set of taken names, compared without letter case. The value is the last numeric suffix
// that was tried for the name.
type Names map[string]int

// Has reports whether a name is taken.
func (n Names) Has(name string) bool { return n[strings.ToLower(name)] > 0 }

// Take returns the name if it is free, and otherwise the first free one of name_2, name_3 and so on.
func (n Names) Take(name string) string {
	free, lower := name, strings.ToLower(name)
	for n.Has(free) {
		n[lower]++
		free = name + "_" + strconv.Itoa(n[lower])
	}
	n[strings.ToLower(free)] = 1
	return free
}

// TakeAll makes a list of names unique, in place. A name that is the same as its original goes
// first, so that "x y" cannot take x_y away from the column or tag that is really called that.
func (n Names) TakeAll(names []string, isOriginal func(i int) bool) {
	done := make([]bool, len(names))
	for i, name := range names {
		if done[i] = isOriginal(i) && !n.Has(name); done[i] {
			n.Take(name)
		}
	}
	for i, name := range names {
		if !done[i] {
			names[i] = n.Take(name)
		}
	}
}

// curveAndTableNames names the curves and tables. Assets whose names collide all get their file's name in
// front, so the plain name means none of them. If those collide too, the folders' names follow.
func (s *Set) curveAndTableNames() []string {
	names, prefixes := make([]string, len(s.curvesAndTables)), make([][]string, len(s.curvesAndTables))
	for i, asset := range s.curvesAndTables {
		file := path.Clean(asset.Pos.File())
		names[i], prefixes[i] = Name(asset.Original), strings.Split(strings.TrimSuffix(file, path.Ext(file)), "/")
	}
	plain := slices.Clone(names)
	for renamed := true; renamed; {
		renamed = false
		users := map[string][]int{}
		for i, name := range names {
			users[strings.ToLower(name)] = append(users[strings.ToLower(name)], i)
		}
		for _, group := range users {
			inSeveralFiles := slices.ContainsFunc(group, func(i int) bool { return s.curvesAndTables[i].Pos.File() != s.curvesAndTables[group[0]].Pos.File() })
			for _, i := range group {
				kind, isPlain, last := s.curvesAndTables[i].Kind, names[i] == plain[i], len(prefixes[i])-1
				if last < 0 || !inSeveralFiles && (!isPlain || len(group) == 1 && !isReserved(names[i], kind)) {
					continue
				}
				if prefix := Name(prefixes[i][last]); isPlain && strings.EqualFold(prefix, names[i]) {
					names[i] += "_" + kind.Noun()
				} else {
					names[i] = prefix + "_" + names[i]
				}
				prefixes[i], renamed = prefixes[i][:last], true
			}
		}
	}
	Names{}.TakeAll(names, func(int) bool { return true })
	for i, asset := range s.curvesAndTables {
		if names[i] != plain[i] {
			s.Notes.Add(asset.Pos, "the name %s is already used, so the %s %q is renamed to %s", plain[i], asset.Kind.Noun(), asset.Original, names[i])
		}
	}
	return names
}

// isReserved reports whether a name would hide a built-in function or, as a table's, a kind of asset.
func isReserved(name string, kind schema.Kind) bool {
	return formula.IsBuiltin(name) || kind == schema.Tables && slices.Contains(schema.Kinds, schema.Kind(name))
}
