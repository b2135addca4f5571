package inventory

import (
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
	"gasctl/table"
)

// A varyingDraw calculates the chances of a table whose draws depend on counters, pity or earlier picks.
type varyingDraw struct {
	options []option // one for each entry, and a last one for no drop
	pities  []pity   // in the order written
	chances []float64
	drawn   []bool // the entries that the roll in progress has drawn, if the table is unique
}

type option struct {
	condition, weight number
	weightID          model.FormulaID
	hasPity           bool
	takesPart         bool // in the last draw
}

type pity struct {
	entry, misses int // indexes into the entries, and into the values of Counters
	soft, hard    Amount
	step          number
	stepID        model.FormulaID
	chance        float64 // in the last draw
}

func (b *tableBuilder) drawVaries() bool {
	return b.asset.Unique || b.readsCounter(b.asset.Nothing) || slices.ContainsFunc(b.asset.Entries, func(e model.LootEntry) bool {
		return e.Pity != model.NoPity || b.readsCounter(e.If) || b.readsCounter(e.Weight)
	})
}

func (b *tableBuilder) addVaryingEntries() {
	t, v := b.t, new(varyingDraw)
	for i := range b.asset.Entries {
		source := &b.asset.Entries[i]
		o := option{condition: b.number(source.If, 1), weight: b.number(source.Weight, 1), weightID: source.Weight, hasPity: source.Pity != model.NoPity}
		if o.condition == (number{}) { // always false
			continue
		}
		if p := source.Pity; o.hasPity {
			v.pities = append(v.pities, pity{
				entry: len(t.Entries), misses: b.d.counterRules().indexes[MissesName(b.d.game, b.asset, source)],
				soft: b.amount(p.Soft, Unlimited), hard: b.amount(p.Hard, Unlimited), step: b.number(p.Step, 0), stepID: p.Step,
			})
		}
		entry, _ := b.entry(source, 0) // the table is not plain, so this cannot fail
		t.Entries, v.options = append(t.Entries, entry), append(v.options, o)
	}
	v.options = append(v.options, option{condition: number{fixed: 1}, weight: b.number(b.asset.Nothing, 0), weightID: b.asset.Nothing})
	t.varying, v.chances, v.drawn = v, make([]float64, len(v.options)), make([]bool, len(t.Entries))
}

// Chances begins a draw. It returns the chance of each entry, followed by that of no drop. In a unique
// table, drawn says which entries this roll has drawn already. The result is valid until the next call.
func (t *Table) Chances(drawn []bool) ([]float64, error) {
	v := t.varying
	if v == nil {
		return t.fixedChances(), nil
	}
	t.readCounters()
	total, others, err := t.weigh(drawn)
	rest := 0.0
	if err == nil {
		rest, err = t.applyPity(total, others)
	}
	if err != nil {
		return nil, t.withCounters(err)
	}
	for i, weight := range v.chances {
		if others > 0 {
			v.chances[i] = rest * (weight / others)
		}
	}
	if others == 0 {
		v.chances[len(t.Entries)] = rest
	}
	for i := range v.pities {
		v.chances[v.pities[i].entry] = v.pities[i].chance
	}
	return v.chances, nil
}

// applyPity sets the chance of each entry with pity, and returns what is left for the other options.
func (t *Table) applyPity(total, others float64) (rest float64, _ error) {
	v, left, anyRaised := t.varying, 1.0, false
	if rest = 1; total > 0 {
		rest = others / total // and not 1 minus the shares, which would lose the digits of a rare entry
	}
	for i := range v.pities {
		p, share := &v.pities[i], 0.0
		if p.chance = 0; !v.options[p.entry].takesPart {
			continue
		}
		if total > 0 {
			share = v.chances[p.entry] / total
		}
		raised, err := p.raise(t.loot, share)
		if err != nil {
			return 0, err
		}
		p.chance, anyRaised = min(raised, left), anyRaised || raised > share
		if left, rest = left-p.chance, rest-(raised-share); anyRaised && left < formula.Epsilon {
			left, rest = 0, 0
		}
	}
	return max(rest, 0), nil
}

func (t *Table) fixedChances() []float64 {
	chances := make([]float64, len(t.Entries)+1)
	for i := range t.Entries {
		chances[i] = t.Entries[i].Chance
	}
	if n, total := len(t.Entries), t.choice.total(); n == 0 {
		chances[n] = 1
	} else {
		chances[n] = (total - t.choice.cumulative[n-1]) / total
	}
	return chances
}

// weigh puts each option's weight in its chance. It returns the sum of all, and that of those without pity.
func (t *Table) weigh(drawn []bool) (total, others float64, err error) {
	v, anyHolds, anyDrawn := t.varying, false, false
	for i := range v.options {
		o := &v.options[i]
		v.chances[i], o.takesPart = 0, false
		if i < len(drawn) && drawn[i] {
			anyDrawn = true
			continue
		}
		holds, err := o.condition.get()
		if holds != 0 {
			v.chances[i], err = o.weight.weight(t.loot.d.game, o.weightID, total)
		}
		if err != nil {
			return 0, 0, err
		}
		o.takesPart, total = holds != 0, total+v.chances[i]
		if anyHolds = anyHolds || o.takesPart && i < len(t.Entries); !o.hasPity {
			others += v.chances[i]
		}
	}
	if anyHolds && !anyDrawn && total == 0 {
		return 0, 0, zeroWeightsError(t.choice.path)
	}
	return total, others, nil
}

// raise returns the chance of an entry that has this share of the weights. It may be above 1.
func (p *pity) raise(l *Loot, share float64) (float64, error) {
	n := l.counters.values[p.misses] + 1
	hard, err := p.hard.Draw()
	if err != nil || n >= float64(hard) {
		return 2, err
	}
	soft, err := p.soft.Draw()
	if err != nil || n < float64(soft) {
		return share, err
	}
	step, err := p.step.get()
	if step < 0 {
		err = gas.Errorf(gas.OutOfRange, l.d.game.Formulas[p.stepID].Path, "step must be at least 0, but is %s", table.FormatFloat(step))
	}
	return share + float64(step*(n-float64(soft)+1)), err
}

// countMisses updates the counts of the entries that took part in a draw. A counter that several share changes once.
func (t *Table) countMisses(chosen int) (err error) {
	v, l := t.varying, t.loot
	for i := range v.pities {
		p := &v.pities[i]
		counts, reset := v.options[p.entry].takesPart, false
		for j := range v.pities {
			if other := &v.pities[j]; other.misses == p.misses && v.options[other.entry].takesPart {
				counts, reset = counts && j >= i, reset || other.entry == chosen
			}
		}
		switch {
		case !counts:
		case reset:
			_, _, err = l.d.counters.set(l.counters, p.misses, 0, l.terms.Level)
		default:
			_, _, err = l.d.counters.add(l.counters, p.misses, 1, l.terms.Level)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// draw chooses an entry, or len(t.Entries) for no drop.
func (t *Table) draw() (int, error) {
	v := t.varying
	if v == nil {
		return t.choice.draw(), nil
	}
	cumulative, err := t.Chances(v.drawn)
	if err != nil {
		return 0, err
	}
	for i := 1; i < len(cumulative); i++ {
		cumulative[i] += cumulative[i-1]
	}
	chosen := t.choice.drawFrom(cumulative)
	if t.Unique && chosen < len(t.Entries) {
		v.drawn[chosen] = true
	}
	return chosen, nil
}
