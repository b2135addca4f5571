package model

// An Effect is something done to a unit, at once or over time.
type Effect struct {
	Asset
	Variables []Variable

	Lasts       Lasts
	Duration    FormulaID // seconds; None unless it is Timed
	Period      FormulaID // seconds; None if it does not tick
	TickOnApply bool

	Modifiers  []Modifier
	Damage     FormulaID
	DamageType DamageTypeID
	Heal       FormulaID
	HealType   HealTypeID
	XP         FormulaID
	Cooldowns  []CooldownChange // by ability
	Absorb     FormulaID
	Revive     FormulaID // a share of life
	Summon     []Summon  // at most one

	Tags   []TagID
	TagsIf []ConditionalTag // by tag
	Grants []TagID

	Requires  []TagID
	BlockedBy []TagID
	If        FormulaID // a Boolean
	Chance    FormulaID // a Boolean: the roll is part of the formula

	ActiveWhile []TagID
	PausedBy    []TagID
	RemovedBy   []TagID
	Removes     []TagID
	ImmuneTo    []TagID

	AbsorbTypes []DamageTypeID // the only ones that Absorb soaks; empty is all damage
	Strongest   FormulaID      // of the copies on a unit, only that with the highest is active
	RemovesOwn  bool           // whether Removes ends only what the same source applied

	Stacking Stacking
	Then     []Application
	OnExpire []Application
	Triggers []Trigger

	// Only in turns.
	TicksAt, CountsAt Moment
	Advance           FormulaID // a share of Turns.Distance
	ExtraTurns        FormulaID
}

// Lasts says how long an effect stays.
type Lasts uint8

// The lifetimes.
const (
	Instant Lasts = iota
	Timed
	Infinite
)

// Words are the names of the values, in order.
func (Lasts) Words() []string { return []string{"instant", "timed", "infinite"} }

// A Variable is a value that the formulas of one asset share, and read with formula.OpVariable.
// An asset's variables are in an order in which each reads only earlier ones, its parameters first.
type Variable struct {
	Name    string // empty for a capture or a roll that was lifted out of a formula
	When    When
	Formula FormulaID // of a parameter: its default, which reads no variable, or None if it must be given
}

// When says when a variable gets its value.
type When uint8

// The moments.
const (
	// Param is given by whoever applies the effect.
	Param When = iota
	// Let is evaluated on application, and again at each later tick.
	Let
	// OnApply is evaluated on application, before the asset's own modifiers count. If it fails,
	// that is an error only once it is read, because it may be in a branch that is not taken.
	OnApply
	// OnCreate is like OnApply, but sees units and the time as they were when the ability's use
	// began. It reads no variables but parameters and others like it.
	OnCreate
	// OnDrop is a roll of an item, or a `let` that does not read the wearer. It is made once for each
	// instance of the item, and reads no variables but others like it.
	OnDrop
	// FromCounter stands for the counter of the same name, and has no formula. Only loot tables and counters have one.
	FromCounter
)

// Words are the names of the values, in order.
func (When) Words() []string {
	return []string{"param", "let", "on_apply", "on_create", "on_drop", "counter"}
}

// A CooldownChange moves the end of an ability's running cooldown.
type CooldownChange struct {
	Ability AbilityID
	Seconds FormulaID
}

// A ConditionalTag is a tag that one execution has if a condition holds.
type ConditionalTag struct {
	Tag TagID
	If  FormulaID
}

// An Application applies an effect. Its formulas read the variables of the asset that it is part of.
type Application struct {
	Effect EffectID
	To     Recipient
	If     FormulaID  // a Boolean
	Chance FormulaID  // a Boolean: the roll is part of the formula
	Rank   FormulaID  // None is the rank of whatever applies it
	With   []Argument // by parameter
	Stacks FormulaID  // None is 1; below 0, it removes stacks

	Selector []Selector // one if To is ToSelected, and otherwise none
}

// An Argument gives a parameter of the applied effect.
type Argument struct {
	Param int32 // an index into that effect's Variables
	Value FormulaID
}

// Recipient says whom an application goes to.
type Recipient uint8

// The recipients. Allies include the source.
const (
	ToTarget Recipient = iota
	ToSelf
	ToEnemies
	ToAllies
	ToSubject // of a trigger
	ToSelected
)

// Words are the names of the values, in order.
func (Recipient) Words() []string {
	return []string{"target", "self", "enemies", "allies", "subject", "selected"}
}

// A Trigger is an application that an event causes.
type Trigger struct {
	Application
	When     Event
	Tags     []TagID   // any of them, on the effect or ability that causes the event; empty matches all
	Cooldown FormulaID // seconds
	Of       Subjects
	As       TriggerSource
}

// Event is what causes a trigger to fire.
type Event uint8

// The events.
const (
	DamageDealt Event = iota
	DamageTaken
	AbilityUsed
	Kill
	Death
	TurnStart
	TurnEnd
	FightStart
	Healed
	EffectApplied

	EventCount
)

// Words are the names of the values, in order.
func (Event) Words() []string {
	return []string{"damage_dealt", "damage_taken", "ability_used", "kill", "death", "turn_start", "turn_end", "fight_start", "healed", "effect_applied"}
}

// Applications calls visit for every application that is part of the effect.
func (e *Effect) Applications(visit func(*Application)) {
	for _, list := range [][]Application{e.Then, e.OnExpire, e.Stacking.OnFull} {
		for i := range list {
			visit(&list[i])
		}
	}
	for i := range e.Triggers {
		visit(&e.Triggers[i].Application)
	}
}

// Subjects says whose events a trigger hears, as its holder sees them.
type Subjects uint8

// The choices. OfAllies includes the holder.
const (
	OfSelf Subjects = iota
	OfAllies
	OfOtherAllies
	OfEnemies
)

// Words are the names of the values, in order.
func (Subjects) Words() []string { return []string{"self", "allies", "other_allies", "enemies"} }

// TriggerSource says which unit is the source of what a trigger applies.
type TriggerSource uint8

// The choices. The applier is the unit that applied the effect which holds the trigger.
const (
	AsHolder TriggerSource = iota
	AsApplier
)

// Words are the names of the values, in order.
func (TriggerSource) Words() []string { return []string{"holder", "applier"} }
