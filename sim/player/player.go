package player

import (
	"cmp"
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/fight"
	"gasctl/sim/gas"
	"gasctl/sim/inventory"
	"gasctl/table"
)

// A Player is the state of one person who plays the game.
type Player struct {
	game    *model.Game
	asset   *model.Player
	world   *gas.World // evaluates the formulas
	dropper *inventory.Dropper

	xp, level, day float64
	heldLevel      int32     // 0 if the level follows the experience
	levelXP        []float64 // the experience at which each level is reached
	counters       *inventory.Counters
	items          itemCounts
	start          amounts

	seed, run  uint64
	stratified bool
	activities []*Activity
	fights     cache[*fight.Fight]
	loot       cache[Roll]
}

// New returns a player, who must be started before any play.
func New(game *model.Game, asset *model.Player) *Player {
	p := &Player{game: game, asset: asset, world: gas.NewWorld(game), dropper: inventory.NewDropper(game, 0), items: newItemCounts(game)}
	p.counters, p.fights.size, p.loot.size = p.dropper.NewCounters(), cachedFights, cachedLoot
	if asset.Profile != model.None {
		profile := &game.Profiles[asset.Profile]
		p.levelXP = profile.TotalXP[:min(len(profile.TotalXP), int(cmp.Or(profile.MaxLevel, math.MaxInt32)))]
	}
	p.start = p.linkAmounts(&asset.Start, nil)
	return p
}

// HoldLevel keeps the player at one level, whatever its experience.
func (p *Player) HoldLevel(level int32) { p.heldLevel = level }

// Start begins a run on day 1, with what the player starts with. The given amounts replace those.
func (p *Player) Start(seed, run uint64, given ...model.FixedAmount) error {
	p.seed, p.run, p.xp, p.level, p.day = seed, run, 0, 1, 1
	p.world.Seed(seed, run)
	p.dropper.Seed(seed, run)
	p.dropper.SetRoller(p.world.Roller())
	p.counters.Reset()
	p.items.reset()
	p.updateLevel()
	for _, a := range p.activities {
		a.attempts = 0
		clear(a.Flows)
	}
	own, err := p.start.eval()
	if err != nil {
		return err
	}
	// All are put before any is checked, because a counter's max may read the level and other counters.
	for i := range own {
		p.Put(own[i].Quantity, own[i].value)
	}
	for _, amount := range given {
		p.Put(amount.Quantity, amount.Value)
	}
	for i := range own {
		err = cmp.Or(err, p.checkStart(own[i].Quantity, p.start.formulas[i].path))
	}
	for _, amount := range given {
		err = cmp.Or(err, p.checkStart(amount.Quantity, ""))
	}
	return err
}

func (p *Player) checkStart(q model.Quantity, path string) error {
	wanted := p.Get(q)
	possible := max(0, wanted)
	switch q.Kind {
	case model.CounterQuantity:
		if _, _, err := p.dropper.SetCounter(p.counters, model.CounterID(q.ID), wanted); err != nil {
			return err
		}
		possible = p.Get(q)
	case model.ItemQuantity:
		possible = math.Trunc(min(possible, model.MaxLootCount))
	default:
	}
	if math.Abs(possible-wanted) > formula.Epsilon*math.Abs(wanted) {
		return gas.Errorf(gas.OutOfRange, path, "%s cannot start at %s; the nearest value that it can have is %s",
			p.game.QuantityName(q), table.FormatFloat(wanted), table.FormatFloat(possible))
	}
	return nil
}

// Get returns the value of a quantity. One rarity of an item is counted only from the first time that it is asked for.
func (p *Player) Get(q model.Quantity) float64 { return *p.Address(q) }

// Put gives a quantity a value, whatever its min and max. The level follows the experience.
func (p *Player) Put(q model.Quantity, x float64) {
	if *p.Address(q) = x; q.Kind == model.XPQuantity {
		p.updateLevel()
	}
}

// Address returns where the value of a quantity is kept, for one who reads it often.
func (p *Player) Address(q model.Quantity) *float64 {
	switch q.Kind {
	case model.LevelQuantity:
		return &p.level
	case model.DayQuantity:
		return &p.day
	case model.XPQuantity:
		return &p.xp
	case model.CounterQuantity:
		return &p.counters.Values()[q.ID]
	default:
		return p.items.address(model.ItemID(q.ID), q.Rarity)
	}
}

func (p *Player) updateLevel() {
	if p.heldLevel > 0 {
		p.level, p.counters.Level = float64(p.heldLevel), p.heldLevel
		return
	}
	level, xp := int(p.level), p.xp+float64(formula.Epsilon*p.xp) // a unit ignores the same rounding error
	for level < len(p.levelXP) && p.levelXP[level] <= xp {
		level++
	}
	for level > 1 && (level > len(p.levelXP) || p.levelXP[level-1] > xp) {
		level--
	}
	p.level, p.counters.Level = float64(level), int32(level)
}

// Counters are the player's counters and counts of misses.
func (p *Player) Counters() *inventory.Counters { return p.counters }

// World is where the player's formulas roll. From the next Start on, its roller decides loot and fights too.
func (p *Player) World() *gas.World { return p.world }

// Stratify makes the player's rolls stratified, for sampling. See gas.World.Stratify. Call it before any play.
func (p *Player) Stratify() {
	p.stratified = true
	p.world.Stratify()
	p.dropper.Stratify()
}

// SetRoller lets a roller decide every roll. With nil, the seeded streams decide again.
func (p *Player) SetRoller(roller gas.Roller) {
	p.world.SetRoller(roller)
	p.dropper.SetRoller(roller)
}

// Activity prepares an activity for this player, or returns it if that has been done.
func (p *Player) Activity(asset *model.Activity) *Activity {
	i := slices.IndexFunc(p.activities, func(a *Activity) bool { return a.Activity == asset })
	if i < 0 {
		i = len(p.activities)
		p.activities = append(p.activities, newActivity(p, asset, i))
	}
	return p.activities[i]
}
