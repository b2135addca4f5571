package model

// An Ability is something that a unit does, or with Passive, has.
type Ability struct {
	Asset
	Variables []Variable // the captures of its applications' formulas
	Tags      []TagID
	Passive   bool
	MaxRank   int32 // 0 is no limit
	Target    Targeting
	Selector  []Selector // one if Target is Selected, and otherwise none

	Cost []Cost // by pool

	// Seconds; None is 0.
	Cooldown FormulaID
	CastTime FormulaID
	Delay    FormulaID
	Channel  FormulaID

	Charges         int32            // 0 if it has none. One comes back in each Cooldown, if there is one.
	SharedCooldowns []SharedCooldown // by timer

	// The caster's tags.
	Requires  []TagID
	BlockedBy []TagID
	Ignores   []TagID // of Settings.BlocksAbilities

	Effects []Application

	// Only in turns.
	Action   ActionType
	Priority FormulaID // None is 0
}

// A SharedCooldown is a named timer that a use starts on the caster. No ability that names it is ready while it runs.
type SharedCooldown struct {
	Timer   string
	Seconds FormulaID
}

// A Cost is an amount that using an ability takes from a pool, or from another attribute's base.
type Cost struct {
	Attribute AttributeID
	Amount    FormulaID
}

// Targeting is how an ability chooses its target.
type Targeting uint8

// The choices. The weakest has the least share of its life.
const (
	Enemy Targeting = iota
	WeakestEnemy
	Self
	WeakestAlly
	Selected
)

// Words are the names of the values, in order.
func (Targeting) Words() []string {
	return []string{"enemy", "weakest_enemy", "self", "weakest_ally", "selected"}
}
