package inventory

import (
	"cmp"
	"slices"

	"gasctl/model"
	"gasctl/sim/gas"
)

// An AffixPool is the affixes that an item of one rarity and level can get. Do not modify it.
type AffixPool struct {
	Counts     []Count        // with chances above 0 that add up to 1
	Candidates [2][]Candidate // by model.AffixKind

	d      *Dropper
	counts weightedChoice
	kinds  [2]weightedChoice
}

// A Count is one possible number of prefixes and suffixes, with its probability.
type Count struct {
	Of     [2]int // by model.AffixKind
	Chance float64
}

// A Candidate is an affix that suits the item and has a weight above 0.
type Candidate struct {
	Affix  model.AffixID
	Group  int32 // shared by affixes that exclude each other; unique for an affix with no group
	Weight float64
}

type poolKey struct {
	item   model.ItemID
	rarity model.RarityID
	level  int32
}

// maxCachedCandidates limits the cache of pools, for a server that drops every item at every level.
const maxCachedCandidates = 1 << 20

// AffixPool returns the affixes that a drop can get. A level of 0 means the item's own level.
func (d *Dropper) AffixPool(item model.ItemID, rarity model.RarityID, level int32) (*AffixPool, error) {
	key := poolKey{item, rarity, level}
	if pool := d.pools[key]; pool != nil {
		return pool, nil
	}
	if err := cmp.Or(gas.CheckID("item", item, d.game.Items), gas.CheckID("rarity", rarity, d.game.Rarities)); err != nil {
		return nil, err
	}
	asset := &d.game.Items[item]
	level = cmp.Or(level, asset.Level)
	pool, e := &AffixPool{d: d}, &evaluator{d: d, in: &gas.Inputs{ItemLevel: gas.Given(float64(level)), ItemTags: gas.Given(asset.Tags)}}
	if err := pool.addCounts(&d.game.Rarities[rarity], e); err != nil {
		return nil, err
	}
	if err := pool.findCandidates(asset, level, e); err != nil {
		return nil, err
	}
	const overhead = 32 // a pool's own memory, measured in candidates
	if d.cachedCandidates += overhead + len(pool.Candidates[0]) + len(pool.Candidates[1]); d.cachedCandidates > maxCachedCandidates {
		d.pools, d.cachedCandidates = map[poolKey]*AffixPool{}, 0
	}
	d.pools[key] = pool
	return pool, nil
}

func (p *AffixPool) addCounts(rarity *model.Rarity, e *evaluator) error {
	path := "rarities." + rarity.Name + ".counts"
	p.counts = p.d.newChoice(path)
	for _, count := range rarity.Counts {
		weight, err := e.addWeight(&p.counts, count.Weight, 1)
		if err != nil {
			return err
		}
		if weight > 0 {
			p.Counts = append(p.Counts, Count{[2]int{int(count.Prefixes), int(count.Suffixes)}, weight})
		}
	}
	for i := range p.Counts {
		p.Counts[i].Chance /= p.counts.total()
	}
	if len(rarity.Counts) > 0 && len(p.Counts) == 0 {
		return zeroWeightsError(path)
	}
	return nil
}

func (p *AffixPool) findCandidates(item *model.Item, level int32, e *evaluator) error {
	d, groups := p.d, map[string]int32{}
	for kind, word := range model.Prefix.Words() {
		p.kinds[kind] = d.newChoice("affixes." + word)
	}
	for id := range d.game.Affixes {
		affix := &d.game.Affixes[id]
		if level < affix.Level || affix.MaxLevel > 0 && level > affix.MaxLevel || !d.game.TagsAllow(affix, item) {
			continue
		}
		weight, err := e.eval(affix.If, 1)
		if weight != 0 {
			weight, err = e.addWeight(&p.kinds[affix.Kind], affix.Weight, 1)
		}
		if err != nil {
			return err
		}
		if _, seen := groups[affix.Group]; !seen || affix.Group == "" {
			groups[affix.Group] = int32(id)
		}
		if weight > 0 {
			p.Candidates[affix.Kind] = append(p.Candidates[affix.Kind], Candidate{model.AffixID(id), groups[affix.Group], weight})
		}
	}
	return nil
}

// Draw returns the affixes of one drop, prefixes first. It reuses the memory of buffer.
func (p *AffixPool) Draw(buffer []Candidate) []Candidate {
	drawn := buffer[:0]
	if len(p.Counts) == 0 {
		return drawn
	}
	for kind, count := range p.Counts[p.counts.draw()].Of {
		for range count {
			next := p.drawOne(kind, drawn)
			if next == nil {
				break
			}
			drawn = append(drawn, *next)
		}
	}
	return drawn
}

// drawOne returns a candidate from a group that has not been drawn yet, or nil if there is none.
func (p *AffixPool) drawOne(kind int, drawn []Candidate) *Candidate {
	candidates, choice := p.Candidates[kind], &p.kinds[kind]
	if len(candidates) == 0 {
		return nil
	}
	isAllowed := func(c *Candidate) bool {
		return !slices.ContainsFunc(drawn, func(other Candidate) bool { return other.Group == c.Group })
	}
	// Draw among all candidates first, which is fast and usually succeeds. If that one is excluded, draw again among
	// the allowed ones. Together the two steps give each allowed candidate its correct probability.
	if first := &candidates[choice.draw()]; isAllowed(first) {
		return first
	}
	cumulative, total := p.d.cumulative[:0], 0.0
	for i := range candidates {
		if isAllowed(&candidates[i]) {
			total += candidates[i].Weight
		}
		cumulative = append(cumulative, total)
	}
	if p.d.cumulative = cumulative; total == 0 {
		return nil
	}
	return &candidates[choice.drawFrom(cumulative)]
}
