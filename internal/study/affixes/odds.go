package affixes

import (
	"maps"
	"slices"

	"gasctl/model"
	"gasctl/sim/inventory"
	"gasctl/sim/stats"
)

// Drawing an affix removes its whole group from the pool, so the odds are found for groups first. Each
// affix then has its share of its group. Prefixes affect suffixes only through the shared groups, which
// hold both kinds, so the solver enumerates each set of shared groups that the prefixes can take.

// maxSharedWork limits the product of the sets, the shared groups and the affixes that are drawn.
// Past it, the odds are sampled.
const maxSharedWork = 500_000

// A takenSet is some shared groups, and how likely the prefixes are to take just those.
type takenSet struct {
	taken  []bool // by shared group
	size   int
	chance float64
}

// affixOdds gives the probability of each affix, or nil if there are too many sets to follow.
func affixOdds(pool *inventory.AffixPool) map[model.AffixID]float64 {
	weights := [2]map[int32]float64{{}, {}} // by kind and group
	for kind, candidates := range pool.Candidates {
		for _, c := range candidates {
			weights[kind][c.Group] += c.Weight
		}
	}
	groups, shared := sharedFirst(weights)
	prefixes, suffixes := newRace(groups[0], weights[0], shared), newRace(groups[1], weights[1], shared)

	var most [2]int // of the counts that have suffixes
	byPrefixes := map[int]float64{}
	bySuffixes := map[int]map[int]float64{} // and then by prefixes
	for _, count := range pool.Counts {
		p, s := min(count.Of[0], len(groups[0])), min(count.Of[1], len(groups[1]))
		if byPrefixes[p] += count.Chance; s > 0 {
			if bySuffixes[s] == nil {
				bySuffixes[s] = map[int]float64{}
			}
			bySuffixes[s][p] += count.Chance
			most = [2]int{max(most[0], p), max(most[1], s)}
		}
	}
	sets := setsOf(shared, most[0], maxSharedWork/max(1, shared*most[1]))
	if sets == nil {
		return nil
	}
	for _, p := range slices.Sorted(maps.Keys(byPrefixes)) {
		prefixes.addPlaces(p, []takenSet{{taken: make([]bool, shared), chance: byPrefixes[p]}})
	}
	chances := map[int][]float64{} // of each set, by the number of prefixes
	for _, s := range slices.Sorted(maps.Keys(bySuffixes)) {
		mixed := slices.Clone(sets)
		for _, p := range slices.Sorted(maps.Keys(bySuffixes[s])) {
			if chances[p] == nil {
				chances[p] = prefixes.chancesOf(sets, p)
			}
			for i := range mixed {
				mixed[i].chance += stats.Mul(bySuffixes[s][p], chances[p][i])
			}
		}
		suffixes.addPlaces(s, slices.DeleteFunc(mixed, func(set takenSet) bool { return set.chance == 0 }))
	}

	odds := map[model.AffixID]float64{}
	for kind, r := range []*race{prefixes, suffixes} {
		placed := map[int32]float64{}
		for i, group := range groups[kind] {
			placed[group] = r.placed[i]
		}
		for _, c := range pool.Candidates[kind] {
			odds[c.Affix] = placed[c.Group] * (c.Weight / weights[kind][c.Group])
		}
	}
	return odds
}

// sharedFirst lists the groups of each kind. Both lists start with the shared ones.
func sharedFirst(weights [2]map[int32]float64) (groups [2][]int32, shared int) {
	for kind := range groups {
		var own []int32
		for _, group := range slices.Sorted(maps.Keys(weights[kind])) {
			if weights[1-kind][group] > 0 {
				groups[kind] = append(groups[kind], group)
			} else {
				own = append(own, group)
			}
		}
		groups[kind], shared = append(groups[kind], own...), len(groups[kind])
	}
	return groups, shared
}

// setsOf lists the sets of up to size among some groups, or gives nil if they are more than a limit.
func setsOf(groups, size, limit int) []takenSet {
	sets := []takenSet{{taken: make([]bool, groups)}}
	for group := range groups {
		for _, set := range sets {
			if set.size == size {
				continue
			}
			if len(sets) >= limit {
				return nil
			}
			larger := takenSet{taken: slices.Clone(set.taken), size: set.size + 1}
			larger.taken[group], sets = true, append(sets, larger)
		}
	}
	return sets
}
