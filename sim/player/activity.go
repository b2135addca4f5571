package player

import (
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
	"gasctl/sim/inventory"
)

// A Flow is what an activity has done to one quantity.
type Flow struct {
	Gained, Spent float64
	Wasted        float64 // what would have passed a counter's max; it is no part of Gained
}

// An Activity is an activity that is linked to a player.
type Activity struct {
	*model.Activity
	Flows []Flow // one for each of Changes: the totals since Start, unless the caller clears them

	player          *Player
	index           int     // among the player's
	codes           []int64 // one for each of Changes, for a quick search
	cost, gain, set amounts
	fight           *activityFight // nil if it has none
	attempts        uint64         // at the fight, in this run
	loot            activityLoot
}

func newActivity(p *Player, asset *model.Activity, index int) *Activity {
	a := &Activity{Activity: asset, Flows: make([]Flow, len(asset.Changes)), player: p, index: index}
	for _, q := range asset.Changes {
		a.codes = append(a.codes, codeOf(q))
	}
	a.cost, a.gain, a.set = p.linkAmounts(&asset.Cost, a), p.linkAmounts(&asset.Gain, a), p.linkAmounts(&asset.Set, a)
	a.fight, a.loot = newActivityFight(a), newActivityLoot(a)
	return a
}

// codeOf returns a number that sorts as the quantity does.
func codeOf(q model.Quantity) int64 { return int64(q.Kind)<<32 + int64(q.ID) }

func (a *Activity) indexOf(q model.Quantity) int {
	i, _ := slices.BinarySearch(a.codes, codeOf(q))
	return i
}

// Do plays one try, and reports whether it was won. It does not ask whether the activity is possible.
// If the player cannot pay, a quantity stops at its minimum, and the whole cost counts as spent.
func (a *Activity) Do() (won bool, err error) {
	cost, err := a.evalCost()
	if err != nil {
		return false, err
	}
	return a.doFor(cost)
}

func (a *Activity) doFor(cost []amount) (won bool, err error) {
	won, rolls, err := a.beginFor(cost)
	for i := 0; i < len(rolls) && err == nil; i++ {
		err = rolls[i].Loot.Count(a.player.counters, a)
	}
	return won, err
}

// Begin is Do without the loot. It returns the tables that are left to roll, which are valid until the next try.
func (a *Activity) Begin() (won bool, rolls []Roll, err error) {
	cost, err := a.evalCost()
	if err != nil {
		return false, nil, err
	}
	return a.beginFor(cost)
}

// beginFor evaluates every formula before it changes anything, so that all read the player as it was.
func (a *Activity) beginFor(cost []amount) (won bool, rolls []Roll, err error) {
	if won = true; a.fight != nil {
		won, err = a.fight.play()
	}
	var gain, set []amount
	if won && err == nil {
		gain, err = a.gain.eval()
	}
	if won && err == nil {
		set, err = a.set.eval()
	}
	if won && err == nil {
		rolls, err = a.loot.prepare()
	}
	for i := 0; i < len(cost) && err == nil; i++ {
		a.Flows[cost[i].change].Spent += cost[i].value
		_, _, err = a.add(&cost[i], -cost[i].value)
	}
	if err == nil {
		err = a.apply(gain, false)
	}
	if err == nil {
		err = a.apply(set, true)
	}
	return won, rolls, err
}

func (a *Activity) evalCost() ([]amount, error) {
	cost, err := a.cost.eval()
	for i := range cost {
		if cost[i].value < 0 { // validation has checked the cells of tables
			return nil, a.cost.formulas[i].refuse("at least 0")
		}
	}
	return cost, err
}

// apply adds amounts, or with replace, sets them.
func (a *Activity) apply(all []amount, replace bool) error {
	for i := range all {
		var change, wasted float64
		var err error
		switch to := &all[i]; {
		case !replace:
			change, wasted, err = a.add(to, to.value)
		case to.Kind == model.CounterQuantity:
			change, wasted, err = a.player.dropper.SetCounter(a.player.counters, model.CounterID(to.ID), to.value)
		case to.value < 0:
			err = a.set.formulas[i].refuse("at least 0")
		default:
			change, wasted, err = a.add(to, to.value-*to.held)
		}
		if err != nil {
			return err
		}
		a.Flows[all[i].change].record(change, wasted)
	}
	return nil
}

func (a *Activity) add(to *amount, x float64) (change, wasted float64, err error) {
	switch p := a.player; to.Kind {
	case model.CounterQuantity:
		return p.dropper.AddToCounter(p.counters, model.CounterID(to.ID), x)
	case model.ItemQuantity:
		if change = p.items.add(model.ItemID(to.ID), model.None, x); *to.held > model.MaxLootCount {
			err = gas.Errorf(gas.Limit, a.path(), "the player has more %s than the limit of %d for an item; a counter can hold more",
				p.game.QuantityName(to.Quantity), int64(model.MaxLootCount))
		}
	default:
		change = max(x, -p.xp)
		if p.xp += change; !formula.Finite(p.xp) {
			err = gas.Errorf(gas.NotFinite, a.path(), "the player's xp has become too large")
		}
		p.updateLevel()
	}
	return change, 0, err
}

func (f *Flow) record(change, wasted float64) {
	if f.Wasted += wasted; change > 0 {
		f.Gained += change
	} else {
		f.Spent -= change
	}
}

// AddItems is part of inventory.Tally.
func (a *Activity) AddItems(item model.ItemID, rarity model.RarityID, count int64) {
	a.Flows[a.indexOf(model.OfItem(item))].Gained += a.player.items.add(item, rarity, float64(count))
}

// UpdateCounter is part of inventory.Tally.
func (a *Activity) UpdateCounter(u inventory.CounterUpdate) {
	a.Flows[a.indexOf(model.OfCounter(u.Counter))].record(u.Change, u.Wasted)
}

func (a *Activity) path() string { return "activities." + a.Name }
