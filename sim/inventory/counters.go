package inventory

import (
	"maps"
	"math"
	"slices"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
)

// Counters are what one player keeps between rolls. They can be used with any Dropper of their game.
type Counters struct {
	// Level is the player's, which a counter's max may read. If it is 0, a roll uses its own level, and anything else uses 1.
	Level int32

	game    *model.Game
	names   []string  // of the values
	values  []float64 // the game's counters by id, and then the counts of misses that have no counter
	unknown SavedCounters
}

// SavedCounters are a player's counters by name. The count of misses of an entry that has no counter
// is named after its table and its item or nested table: "Banner.FiveStar".
type SavedCounters map[string]float64

// Get returns the value of a counter.
func (c *Counters) Get(id model.CounterID) float64 { return c.values[id] }

// Names lists the game's counters by id, and then the counts of misses that have no counter. Do not modify it.
func (c *Counters) Names() []string { return c.names }

// Values has the value for each of Names. A write to it changes the counters, and ignores their min and max.
func (c *Counters) Values() []float64 { return c.values }

// Reset gives the counters the values of a new player.
func (c *Counters) Reset() {
	clear(c.values)
	for id := range c.game.Counters {
		c.values[id] = c.game.Counters[id].Start
	}
	c.unknown = nil
}

// Save returns the counters in a form that does not depend on the bundle. It leaves out a count of misses that is 0.
func (c *Counters) Save() SavedCounters {
	saved := SavedCounters{}
	maps.Copy(saved, c.unknown)
	for i, x := range c.values {
		if x != 0 || i < len(c.game.Counters) {
			saved[c.names[i]] = x
		}
	}
	return saved
}

// SetAside lists the saved names that this game does not have. They have no effect, and Save writes them back.
func (c *Counters) SetAside() []string { return slices.Sorted(maps.Keys(c.unknown)) }

// NewCounters returns the counters of a new player.
func (d *Dropper) NewCounters() *Counters {
	names := d.counterRules().names
	c := &Counters{game: d.game, names: names, values: make([]float64, len(names))}
	c.Reset()
	return c
}

// RestoreCounters returns the counters that were saved, with this game or another version of it. A
// counter that is not in the save has its start. One that is outside its min or max keeps its value.
func (d *Dropper) RestoreCounters(saved SavedCounters) (*Counters, error) {
	c := d.NewCounters()
	for _, name := range slices.Sorted(maps.Keys(saved)) {
		switch index, known := d.counters.indexes[name]; {
		case !formula.Finite(saved[name]):
			return nil, gas.Errorf(gas.NotFinite, "counters."+name, "the saved value is not a finite number")
		case known:
			c.values[index] = saved[name]
		case c.unknown == nil:
			c.unknown = SavedCounters{name: saved[name]}
		default:
			c.unknown[name] = saved[name]
		}
	}
	return c, nil
}

// AddToCounter adds an amount, which may be negative, as far as the counter's min and max allow. It
// returns the change that it made, and the part of the amount that would have passed the max.
func (d *Dropper) AddToCounter(c *Counters, id model.CounterID, amount float64) (change, wasted float64, err error) {
	if err := d.checkCounter(c, id, amount); err != nil {
		return 0, 0, err
	}
	return d.counterRules().add(c, int(id), amount, 1)
}

// SetCounter gives a counter the nearest value within its min and max. It returns what AddToCounter does.
func (d *Dropper) SetCounter(c *Counters, id model.CounterID, value float64) (change, wasted float64, err error) {
	if err := d.checkCounter(c, id, value); err != nil {
		return 0, 0, err
	}
	return d.counterRules().set(c, int(id), value, 1)
}

func (d *Dropper) checkCounter(c *Counters, id model.CounterID, x float64) error {
	if id < 0 || int(id) >= len(d.game.Counters) {
		return gas.CheckID("counter", id, d.game.Counters)
	}
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return gas.Errorf(gas.NotFinite, "counters."+d.game.Counters[id].Name, "the amount is not a finite number")
	}
	return d.checkCounters(c)
}

func (d *Dropper) checkCounters(c *Counters) error {
	switch {
	case c == nil:
		return gas.Errorf(gas.MissingField, "", "no counters are given")
	case c.game != d.game:
		return gas.Errorf(gas.Conflict, "", "the counters belong to another bundle; save them, and restore them with this one")
	}
	return nil
}
