package loader

import (
	"cmp"
	"maps"
	"slices"
	"sort"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/schema"
)

// ownFaults returns those of the loader's diagnostics that may concern a part. It leaves one out only if it is
// certain to be about other assets. So a file that cannot be read, a sheet that is not used and a row
// without a name are always reported: any of them might have held something that the part needs.
func (p *Project) ownFaults(found diag.Diagnostics, wanted *partFinder) diag.Diagnostics {
	if len(found) == 0 {
		return nil
	}
	files := map[fileName]*fileUse{}
	for _, d := range found {
		files[fileOf(d.Pos.Source)] = new(fileUse)
	}
	use := func(pos diag.Pos) {
		if file := files[fileOf(pos.Source)]; file != nil {
			file.used = append(file.used, pos)
		}
	}
	isFaulty := false
	p.Settings.Walk(func(n *value.Node) { use(n.Pos) })
	for _, asset := range wanted.assets {
		// Its values may be written among those of another asset: under a YAML anchor, or in a merged cell.
		use(asset.Pos)
		asset.Value.Walk(func(n *value.Node) { use(n.Pos) })
		isFaulty = isFaulty || asset.Faulty
	}
	for asset := range p.sources.writtenAssets {
		if file := files[fileOf(asset.extent.Source)]; file != nil && asset.extent.Source != nil {
			// A row with `join` and a misspelt name may be meant for a wanted asset.
			_, isDeclared := searchName(p.sources.kinds[asset.Kind].declared, asset.Name)
			isWanted := wanted.words[asset.Name] || wanted.kinds[asset.Kind] || p.Asset(asset.Kind, asset.Name) != nil || !isDeclared
			file.assets = append(file.assets, writtenAsset{asset, isWanted})
			file.mayHaveMore = file.mayHaveMore || asset.joins || p.Incomplete[asset.Kind]
		}
	}
	for _, table := range p.Assets[schema.Tables] {
		if t := p.Tables[table.Name]; t != nil {
			isFaulty = isFaulty || t.Faulty
			for source := range t.Sources {
				if file := files[fileOf(source)]; file != nil {
					file.hasWantedRows = true
				}
			}
		}
	}

	var own diag.Diagnostics
	for rest := found; len(rest) > 0; {
		name := fileOf(rest[0].Pos.Source)
		count := sort.Search(len(rest), func(i int) bool { return fileOf(rest[i].Pos.Source) != name })
		own, rest = append(own, files[name].relevant(rest[:count])...), rest[count:]
	}
	// Later stages are silent about what is faulty or incomplete, so they must not go on without an error.
	if own.Count(diag.Error) == 0 && (isFaulty || slices.Contains(slices.Collect(maps.Values(p.Incomplete)), true)) {
		return found
	}
	return own
}

// writtenAssets yields the assets as the files have them, with duplicates and the rows of sheets with `join`.
func (s *Sources) writtenAssets(yield func(*Asset) bool) {
	var lists [][]*Asset
	for _, file := range s.yamlFiles {
		lists = append(lists, file.assets)
	}
	for _, sheet := range s.decoded {
		lists = append(lists, sheet.assets)
	}
	slices.Values(slices.Concat(lists...))(yield)
}

// A fileName names a text file, or one sheet of a workbook.
type fileName struct{ file, sheet string }

func fileOf(source *diag.Source) fileName {
	pos := diag.Pos{Source: source}
	return fileName{pos.File(), pos.Sheet()}
}

// A fileUse is what a part takes from one text file or sheet.
type fileUse struct {
	assets        []writtenAsset
	used          []diag.Pos // of the part's values
	hasWantedRows bool       // of a table
	mayHaveMore   bool       // a fault outside its assets may hide something of other assets
}

type writtenAsset struct {
	*Asset
	isWanted bool
}

// relevant leaves out the diagnostics that lie only in the extents of assets which the part does not use.
// Of a sheet that it does not use at all, it leaves out those of the header too.
func (f *fileUse) relevant(found diag.Diagnostics) diag.Diagnostics {
	if f.hasWantedRows || len(f.assets) == 0 {
		return found
	}
	isSheet := f.assets[0].extent.Axis != value.Characters
	if isSheet && !f.mayHaveMore && f.used == nil && !slices.ContainsFunc(f.assets, func(a writtenAsset) bool { return a.isWanted }) {
		return nil
	}
	places := make([]diag.Pos, len(found))
	for i, d := range found {
		places[i] = d.Pos
	}
	faults, used := newPosIndex(places), newPosIndex(f.used)
	inUsed, inUnused := make([]bool, len(found)), make([]bool, len(found))
	for _, asset := range f.assets {
		isUsed := asset.isWanted || len(used.within(asset.extent)) > 0
		for _, i := range faults.within(asset.extent) {
			// YAML merges the entries of a repeated key, so that fault may lie in the extent of any asset.
			isRepeatedKey := !isSheet && found[i].Code == diag.Duplicate && found[i].Pos != asset.Pos
			inUsed[i], inUnused[i] = inUsed[i] || isUsed, inUnused[i] || !isUsed && !isRepeatedKey
		}
	}
	var own diag.Diagnostics
	for i, d := range found {
		if inUsed[i] || !inUnused[i] {
			own = append(own, d)
		}
	}
	return own
}

// A posIndex finds which of some positions in one file lie in an extent.
type posIndex struct {
	all    []diag.Pos
	sorted map[value.Axis][]int // indexes into all
}

func newPosIndex(all []diag.Pos) posIndex { return posIndex{all, map[value.Axis][]int{}} }

func (x posIndex) within(e value.Extent) []int {
	order := x.sorted[e.Axis]
	if order == nil {
		for i := range x.all {
			order = append(order, i)
		}
		slices.SortFunc(order, func(a, b int) int { return cmp.Compare(e.Axis.Of(x.all[a]), e.Axis.Of(x.all[b])) })
		x.sorted[e.Axis] = order
	}
	from := func(place int64) int {
		return sort.Search(len(order), func(i int) bool { return e.Axis.Of(x.all[order[i]]) >= place })
	}
	return order[from(e.First):from(e.Last+1)]
}
