package incoming

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"gasctl/loader"
	"gasctl/model/formula"
	"gasctl/schema"
)

// Name puts "_" in place of each character that a name cannot have.
func Name(original string) string {
	return cmp.Or(strings.Map(func(r rune) rune {
		if loader.IsNameRune(r) {
			return r
		}
		return '_'
	}, original), "_")
}

// Names hands out names that differ by more than letter case. It holds, for each that is taken, the
// last number that was put after it.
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

// callableNames names the curves and tables. An original that can stay as it is comes first; a name
// that is taken gets that of its file in front.
func (a *Assets) callableNames() []string {
	taken := Names{}
	isFree := func(name string, kind schema.Kind) bool {
		// A table with the very name of a kind would catch the references to that kind.
		hidesKind := kind == schema.Tables && slices.Contains(schema.Kinds, schema.Kind(name))
		return !taken.Has(name) && !formula.IsBuiltin(name) && !hidesKind
	}
	names := make([]string, len(a.callable))
	for i, asset := range a.callable {
		if name := Name(asset.Original); name == asset.Original && isFree(name, asset.Kind) {
			names[i] = taken.Take(name)
		}
	}
	for i, asset := range a.callable {
		name, file := Name(asset.Original), Name(loader.FileStem(asset.Pos.File()))
		switch {
		case names[i] != "":
			continue
		case isFree(name, asset.Kind):
			names[i] = taken.Take(name)
			continue
		case strings.EqualFold(name, file):
			names[i] = taken.Take(name + "_" + asset.Kind.Noun())
		default:
			names[i] = taken.Take(file + "_" + name)
		}
		a.Notes.Add(asset.Pos, "the name %s is taken, so the %s %q is called %s", name, asset.Kind.Noun(), asset.Original, names[i])
	}
	return names
}
