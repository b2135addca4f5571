package loader

import (
	"cmp"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/schema"
)

// readingOrder puts the settings file first, and the rest by place.
func readingOrder(a, b *Asset) int {
	rank := func(asset *Asset) int {
		if asset.Pos.File() == SettingsFile {
			return 0
		}
		return 1
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), a.Pos.Compare(b.Pos))
}

// nameOrder puts a disabled asset after the one that has its name.
func nameOrder(a, b *Asset) int {
	switch order := strings.Compare(a.Name, b.Name); {
	case order != 0:
		return order
	case a.Disabled == b.Disabled:
		return readingOrder(a, b)
	case a.Disabled:
		return 1
	}
	return -1
}

// uniqueAssets sorts the assets of one kind by name, and reports those whose name is taken. Of two
// that differ in letter case both stay, so that references to either are found.
func uniqueAssets(assets []*Asset, report *diag.List) []*Asset {
	sorted := slices.Clone(assets)
	slices.SortFunc(sorted, nameOrder)
	unique := sorted[:0]
	for _, asset := range sorted {
		last := len(unique) - 1
		switch {
		case last < 0 || asset.Disabled || unique[last].Name != asset.Name:
			unique = append(unique, asset)
		case asset.Kind == schema.Tags && len(asset.Value.Fields) == 0:
		case asset.Kind == schema.Tags && len(unique[last].Value.Fields) == 0:
			unique[last] = asset
		default:
			fault := diag.New(asset.Pos, diag.Duplicate, "the %s %q is declared twice; the first is at %s", asset.Kind.Noun(), asset.Name, unique[last].Pos)
			hasList := slices.ContainsFunc(asset.Value.Fields, func(f value.Field) bool { return f.Value.Is(value.List) })
			if hasList && asset.Pos.Cell.Row > 0 && asset.Pos.Source == unique[last].Pos.Source {
				fault.Help = sheet.AddToListHelp
			}
			report.Add(fault)
		}
	}
	checkLetterCase(unique, report)
	return unique
}

// checkLetterCase reports names, and parents of tags, that differ only in letter case.
func checkLetterCase(assets []*Asset, report *diag.List) {
	first := make(map[string]*Asset, len(assets)) // by each name or parent, in lower case
	clashes := false
	visit := func(each func(i int, name, lower string) bool) {
		for i, asset := range assets {
			for end := 1; end <= len(asset.Name) && !asset.Disabled; end++ {
				if end < len(asset.Name) && (asset.Name[end] != '.' || asset.Kind != schema.Tags) {
					continue
				}
				if name := asset.Name[:end]; !each(i, name, strings.ToLower(name)) {
					break
				}
			}
		}
	}
	visit(func(i int, _, lower string) bool {
		asset, other := assets[i], first[lower]
		clashes = clashes || other != nil
		if other == nil || readingOrder(asset, other) < 0 {
			first[lower] = asset
		}
		return true
	})
	if !clashes {
		return
	}
	visit(func(i int, name, lower string) bool {
		asset, other := *assets[i], first[lower] // a copy, because versions of a project share their assets
		spelt := other.Name
		if parts := strings.Count(name, ".") + 1; asset.Kind == schema.Tags {
			spelt = strings.Join(strings.Split(spelt, ".")[:parts], ".")
		}
		if spelt != name {
			report.Add(diag.New(asset.Pos, diag.Duplicate, "the %s %q differs only in letter case from %q at %s",
				asset.Kind.Noun(), name, spelt, other.Pos))
			asset.Faulty, assets[i] = true, &asset
		}
		return spelt == name
	})
}

// searchName finds the first asset of a name in a list that is sorted by name.
func searchName(assets []*Asset, name string) (int, bool) {
	return slices.BinarySearchFunc(assets, name, func(a *Asset, name string) int { return strings.Compare(a.Name, name) })
}

func assetNames(assets []*Asset) []string {
	names := make([]string, 0, len(assets))
	for _, asset := range assets {
		if !asset.Disabled {
			names = append(names, asset.Name)
		}
	}
	return names
}
