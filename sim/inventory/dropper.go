package inventory

import (
	"cmp"
	"slices"

	"gasctl/model"
	"gasctl/sim/gas"
)

// A Dropper makes items. Its rolls come from a seed, and each roll that is written has a stream of its own.
type Dropper struct {
	game     *model.Game
	world    *gas.World
	roller   gas.Roller
	formulas map[model.FormulaID]*gas.Formula

	pools  map[poolKey]*AffixPool
	pooled int // candidates, in all pools

	// Room for the drop that is being made.
	drawn []Candidate
	rolls []float64
	spare []float64
}

// NewDropper returns one at run 0 of a seed. A server gives it a seed that players cannot guess.
func NewDropper(game *model.Game, seed uint64) *Dropper {
	d := &Dropper{game: game, world: gas.NewWorld(game), formulas: map[model.FormulaID]*gas.Formula{}, pools: map[poolKey]*AffixPool{}}
	d.Seed(seed, 0)
	return d
}

// Seed starts the rolls anew. What follows depends only on the seed and the run.
func (d *Dropper) Seed(seed, run uint64) { d.world.Seed(seed, run) }

// SetRoller hands every roll to a roller, or with nil back to the seeded streams.
func (d *Dropper) SetRoller(roller gas.Roller) {
	d.roller = roller
	d.world.SetRoller(roller)
}

// Drop makes one item. The rarity may be model.None, and a level of 0 is the asset's own.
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
	d.fill(item)
	return item, nil
}

func (d *Dropper) roll(bonus *model.Bonus, level int32) (err error) {
	if len(bonus.Variables) > 0 {
		d.rolls, err = d.world.RollDrop(d.rolls, bonus, level)
	}
	return err
}

// fill gives an item the affixes and the rolls that were just made. The rolls take one allocation.
func (d *Dropper) fill(item *Item) {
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

// Alike reports whether any number of drops of an item can be one Item: they stack, and have no rolls.
func Alike(game *model.Game, id model.ItemID, rarity model.RarityID) bool {
	asset := &game.Items[id]
	return rarity == model.None && asset.Stack > 1 && !hasRolls(game, &asset.Bonus)
}

// eval works out one of the game's formulas, or gives 0 for one that is absent.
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
