package inventory

import (
	"cmp"
	"slices"

	"gasctl/model"
	"gasctl/sim/gas"
)

// A Dropper makes items. Its randomness comes from a seed, and each roll in the project has its own random
// stream.
type Dropper struct {
	game     *model.Game
	world    *gas.World
	roller   gas.Roller
	formulas map[model.FormulaID]*gas.Formula

	counters *counterRules // made when it is first needed

	pools            map[poolKey]*AffixPool
	cachedCandidates int // the total size of pools

	// Buffers that each drop reuses.
	drawn      []Candidate
	rolls      []float64
	cumulative []float64
}

// NewDropper returns a Dropper at run 0 of a seed. A server should use a seed that players cannot guess.
func NewDropper(game *model.Game, seed uint64) *Dropper {
	d := &Dropper{game: game, world: gas.NewWorld(game), formulas: map[model.FormulaID]*gas.Formula{}, pools: map[poolKey]*AffixPool{}}
	d.Seed(seed, 0)
	return d
}

// Seed restarts the random streams. The drops that follow depend only on the seed and the run.
func (d *Dropper) Seed(seed, run uint64) { d.world.Seed(seed, run) }

// Stratify makes every later Seed give stratified rolls, for sampling. See gas.World.Stratify.
func (d *Dropper) Stratify() { d.world.Stratify() }

// SetRoller lets a roller decide every roll. With nil, the seeded streams decide again.
func (d *Dropper) SetRoller(roller gas.Roller) {
	d.roller = roller
	d.world.SetRoller(roller)
}

// Drop makes one item. The rarity may be model.None, and a level of 0 means the item's own level.
func (d *Dropper) Drop(id model.ItemID, rarity model.RarityID, level int32) (*Item, error) {
	if err := gas.CheckID("item", id, d.game.Items); err != nil {
		return nil, err
	}
	asset := &d.game.Items[id]
	item := &Item{ID: id, Count: 1, Level: cmp.Or(level, asset.Level), Rarity: rarity, Identified: true, game: d.game}
	d.drawn, d.rolls = d.drawn[:0], d.rolls[:0]
	if rarity != model.None {
		pool, err := d.AffixPool(id, rarity, level)
		if err != nil {
			return nil, err
		}
		item.Identified, d.drawn = !d.game.Rarities[rarity].Unidentified, pool.Draw(d.drawn)
	}
	err := d.roll(&asset.Bonus, item.Level)
	for i := 0; i < len(d.drawn) && err == nil; i++ {
		err = d.roll(&d.game.Affixes[d.drawn[i].Affix].Bonus, item.Level)
	}
	if err != nil {
		return nil, err
	}
	d.copyDrawn(item)
	return item, nil
}

func (d *Dropper) roll(bonus *model.Bonus, level int32) (err error) {
	if len(bonus.Variables) > 0 {
		d.rolls, err = d.world.RollDrop(d.rolls, bonus, level)
	}
	return err
}

// copyDrawn copies the affixes and rolls from the buffers into an item. All the rolls share one allocation.
func (d *Dropper) copyDrawn(item *Item) {
	rolls := slices.Clone(d.rolls)
	next := func(bonus *model.Bonus) (own []float64) {
		if n := len(bonus.Variables); n > 0 {
			own, rolls = rolls[:n:n], rolls[n:]
		}
		return own
	}
	item.Rolls = next(&d.game.Items[item.ID].Bonus)
	if len(d.drawn) > 0 {
		item.Affixes = make([]Affix, len(d.drawn))
	}
	for i, drawn := range d.drawn {
		item.Affixes[i] = Affix{drawn.Affix, next(&d.game.Affixes[drawn.Affix].Bonus)}
	}
}

// Fungible reports whether any number of drops of an item can be one Item, because they stack and have no rolls.
func Fungible(game *model.Game, id model.ItemID, rarity model.RarityID) bool {
	asset := &game.Items[id]
	return rarity == model.None && asset.Stack > 1 && !hasRolls(game, &asset.Bonus)
}

// eval evaluates one of the game's formulas. It returns 0 for model.None.
func (d *Dropper) eval(id model.FormulaID, in *gas.Inputs) (float64, error) {
	if id == model.None {
		return 0, nil
	}
	if x, constant := d.game.Formulas[id].Constant(); constant {
		return x, nil
	}
	return d.link(id).Eval(in)
}

func (d *Dropper) link(id model.FormulaID) *gas.Formula {
	linked := d.formulas[id]
	if linked == nil {
		linked = d.world.Link(&d.game.Formulas[id])
		d.formulas[id] = linked
	}
	return linked
}
