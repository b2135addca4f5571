package inventory

import (
	"cmp"
	"slices"

	"gasctl/model"
	"gasctl/sim/gas"
)

// An AffixPool is what an item of one rarity and level can get. Do not change it.
type AffixPool struct {
	Counts     []Count        // with chances above 0 that add up to 1
	Candidates [2][]Candidate // by model.AffixKind

	d      *Dropper
	counts wheel
	kinds  [2]wheel
}

// A Count is how many affixes of each model.AffixKind a drop may get.
type Count struct {
	Of     [2]int
	Chance float64
}

// A Candidate is an affix that fits, with a weight above 0.
type Candidate struct {
	Affix  model.AffixID
	Group  int32 // the same for those that exclude each other; an affix with no group has one of its own
	Weight float64
}

type poolKey struct {
	item   model.ItemID
	rarity model.RarityID
	level  int32
}

// maxPooled bounds the memory of a server that drops every item at every level.
const maxPooled = 1 << 20

// AffixPool finds what a drop can get. A level of 0 is the item's own.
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
	if err := pool.weighCounts(&d.game.Rarities[rarity], e); err != nil {
		return nil, err
	}
	if err := pool.findCandidates(asset, level, e); err != nil {
		return nil, err
	}
	const overhead = 32 // of a pool, in candidates
	if d.pooled += overhead + len(pool.Candidates[0]) + len(pool.Candidates[1]); d.pooled > maxPooled {
		d.pools, d.pooled = map[poolKey]*AffixPool{}, 0
	}
	d.pools[key] = pool
	return pool, nil
}

func (p *AffixPool) weighCounts(rarity *model.Rarity, e *evaluator) error {
	path := "rarities." + rarity.Name + ".counts"
	p.counts = p.d.newWheel(path)
	for _, count := range rarity.Counts {
		weight, err := e.weigh(&p.counts, count.Weight, 1)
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
		return allZero(path)
	}
	return nil
}

func (p *AffixPool) findCandidates(item *model.Item, level int32, e *evaluator) error {
	d, groups := p.d, map[string]int32{}
	for kind, word := range model.Prefix.Words() {
		p.kinds[kind] = d.newWheel("affixes." + word)
	}
	for id := range d.game.Affixes {
		affix := &d.game.Affixes[id]
		if level < affix.Level || affix.MaxLevel > 0 && level > affix.MaxLevel || !d.game.TagsAllow(affix, item) {
			continue
		}
		weight, err := e.eval(affix.If, 1)
		if weight != 0 {
			weight, err = e.weigh(&p.kinds[affix.Kind], affix.Weight, 1)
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

// Draw returns the affixes of one drop, prefixes first, in the memory of buffer.
func (p *AffixPool) Draw(buffer []Candidate) []Candidate {
	drawn := buffer[:0]
	if len(p.Counts) == 0 {
		return drawn
	}
	for kind, count := range p.Counts[p.counts.spin()].Of {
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

// drawOne returns a candidate of a group that is not yet drawn, or nil if there is none.
func (p *AffixPool) drawOne(kind int, drawn []Candidate) *Candidate {
	candidates, w := p.Candidates[kind], &p.kinds[kind]
	if len(candidates) == 0 {
		return nil
	}
	isFree := func(c *Candidate) bool {
		return !slices.ContainsFunc(drawn, func(other Candidate) bool { return other.Group == c.Group })
	}
	// A spin of the whole wheel mostly serves. A second one among the rest leaves the odds as they should be.
	if first := &candidates[w.spin()]; isFree(first) {
		return first
	}
	ends, total := p.d.spare[:0], 0.0
	for i := range candidates {
		if isFree(&candidates[i]) {
			total += candidates[i].Weight
		}
		ends = append(ends, total)
	}
	if p.d.spare = ends; total == 0 {
		return nil
	}
	return &candidates[w.spinAmong(ends)]
}
