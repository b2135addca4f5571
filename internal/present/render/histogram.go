package render

import (
	"cmp"
	"math"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/present/chart"
	"gasctl/internal/results"
)

// mergeColumns puts the points of all series in the same bins, if one has too many for a column each.
// It returns the width of a bin, or 0.
func mergeColumns(all []series, language locale.Language) float64 {
	if !slices.ContainsFunc(all, func(s series) bool { return len(s.points) > maxColumns }) {
		return 0
	}
	var xs []point
	for _, s := range all {
		xs = append(xs, s.points...)
	}
	slices.SortFunc(xs, func(a, b point) int { return cmp.Compare(a.x, b.x) })
	if xs = slices.CompactFunc(xs, func(a, b point) bool { return a.x == b.x }); len(xs) < 2 {
		return 0
	}
	from, to := evenRange(xs, maxColumns)
	if width := to - from; math.IsInf(width, 0) || math.IsNaN(width) {
		return 0
	}
	for n := range all {
		kept := binned(all[n].points, from, to, maxColumns, language)
		for i := range kept {
			kept[i].x = from + (to-from)/maxColumns*(float64(i)+0.5)
		}
		all[n].points = slices.DeleteFunc(kept, func(p point) bool { return p.label == "" })
	}
	return (to - from) / maxColumns
}

// histogramNote merges the columns of a histogram if they are too many, and says what a column stands for.
func histogramNote(now, before []series, language locale.Language) string {
	both := slices.Concat(now, before)
	width := mergeColumns(both, language)
	copy(now, both)
	copy(before, both[len(now):])
	switch {
	case width > 0:
		return language.Translate("Each bar sums the values in a range of {0}.", results.Rounded(width))
	case slices.ContainsFunc(now, func(s series) bool {
		return slices.ContainsFunc(s.points, func(p point) bool { return p.from != p.to })
	}):
		return language.Translate("A bar sums values that lie close together.")
	}
	return ""
}

// evenRange returns a range that covers the points and divides into n bins, each a whole number of their
// median gap wide. Otherwise some bins would hold one more point, and a flat distribution would look jagged.
func evenRange(points []point, n int) (from, to float64) {
	gaps := make([]float64, len(points)-1)
	for i := range gaps {
		gaps[i] = points[i+1].x - points[i].x
	}
	slices.Sort(gaps)
	gap, from, to := gaps[len(gaps)/2], points[0].x, points[len(points)-1].x
	if gap == 0 {
		return from, to
	}
	from -= gap / 2
	return from, from + float64(n)*gap*math.Ceil((to-from)/gap/float64(n))
}

// binned sums the points in each of n equal parts of a range. A part with none has no label.
func binned(points []point, from, to float64, n int, language locale.Language) []point {
	bins, firsts := make([]point, n), make([]point, n)
	for _, p := range points {
		i := min(n-1, int(float64(n)*chart.Share(p.x, from, to)))
		if bins[i].label == "" {
			firsts[i] = p
		}
		bins[i].y += p.y
		bins[i].label = between(firsts[i], p, language)
	}
	return bins
}

// between labels the range from one point to another by its outer edges.
func between(first, last point, language locale.Language) string {
	if first.from == last.to {
		return first.from
	}
	return language.Translate("{0} to {1}", first.from, last.to)
}
