package gas

// saveFormat is the version of SavedUnits that this release writes.
const saveFormat = 1

// SavedUnits is the state of some units, by names alone. It suits encoding/json, and can be
// restored into a world of the same or a later bundle. Times are in nanoseconds.
type SavedUnits struct {
	Format int  `json:"format"`
	Now    Time `json:"now"`

	// Units are those that were asked for, followed by the others that their effects refer to.
	// Everything in a save names a unit by its index here.
	Units []savedUnit `json:"units"`
	Turns *savedTurns `json:"turns,omitempty"`
}

type savedUnit struct {
	Unit         string  `json:"unit"`
	Name         string  `json:"name"`
	Team         int     `json:"team"`
	Place        int     `json:"place"`
	Level        int32   `json:"level"`
	XP           float64 `json:"xp,omitempty"`
	ChoosesRanks bool    `json:"chooses_ranks,omitempty"`
	Dead         bool    `json:"dead,omitempty"`
	Position     int     `json:"position,omitempty"`
	Summoner     *int    `json:"summoner,omitempty"`

	Pace savedTurnPosition `json:"pace,omitzero"`

	Bases     map[string]savedBase    `json:"bases,omitempty"` // only those that were changed
	Pools     map[string]savedPool    `json:"pools,omitempty"`
	Abilities map[string]savedAbility `json:"abilities,omitempty"`
	Given     []savedGivenAbility     `json:"given,omitempty"`
	Effects   []savedEffect           `json:"effects,omitempty"` // oldest first
	Uses      []savedUse              `json:"uses,omitempty"`    // oldest first
	Grants    []savedGrant            `json:"grants,omitempty"`
	Initial   string                  `json:"initial,omitempty"` // describes the profile's initial effects

	// Other is set for a unit that is saved only because an effect refers to it.
	Other *savedOther `json:"other,omitempty"`
}

// savedOther is what formulas can still read of a unit that is not restored.
type savedOther struct {
	Removed bool                  `json:"removed,omitempty"`
	Values  map[string][2]float64 `json:"values"` // the base and the value
	Tags    []string              `json:"tags,omitempty"`
}

// A savedBase was set to Set when the unit's stats and growth came to Anchor.
type savedBase struct {
	Set    float64 `json:"set"`
	Anchor float64 `json:"anchor"`
}

type savedPool struct {
	Amount    float64 `json:"amount"`
	Max       float64 `json:"max"`
	LastShare float64 `json:"last_share"`
}

type savedAbility struct {
	Rank     int32  `json:"rank"`
	Cooldown Time   `json:"cooldown,omitempty"`
	Applies  string `json:"applies,omitempty"` // describes the effects of a passive

	SharedCooldown Time         `json:"shared_cooldown,omitempty"`
	Charges        savedCharges `json:"charges,omitzero"`
	UsedThisTurn   bool         `json:"used_this_turn,omitempty"`
	Full           fullWaits    `json:"full,omitzero"` // only while the ability waits
}

// savedInstance is what effects, items and uses have in common.
type savedInstance struct {
	Source    int                 `json:"source"`
	Target    int                 `json:"target"`
	Rank      float64             `json:"rank"`
	Variables map[string]*float64 `json:"variables,omitempty"` // null for a capture that failed
	Causes    []savedCause        `json:"causes,omitempty"`
	Captured  []savedCapture      `json:"captured,omitempty"`
}

// A savedEffect is an effect, one part of a worn item, a modifier that the game added, or the duration of a summon.
type savedEffect struct {
	Effect   string         `json:"effect,omitempty"`
	Part     *savedPart     `json:"item,omitempty"`
	Modifier *savedModifier `json:"modifier,omitempty"`
	Lifespan bool           `json:"lifespan,omitempty"`
	savedInstance

	Stacks         float64         `json:"stacks"`
	Paused         bool            `json:"paused,omitempty"`
	Muted          bool            `json:"muted,omitempty"`
	MutedModifiers []string        `json:"muted_modifiers,omitempty"`
	Timing         string          `json:"timing,omitempty"`    // describes the duration, period and absorb
	Remaining      *Time           `json:"remaining,omitempty"` // nil if it is endless
	Duration       Time            `json:"duration,omitempty"`
	Period         Time            `json:"period,omitempty"`
	NextTick       Time            `json:"next_tick,omitempty"`
	Absorb         float64         `json:"absorb,omitempty"`
	AbsorbSize     float64         `json:"absorb_size,omitempty"`
	Strength       float64         `json:"strength,omitempty"`
	Triggers       map[string]Time `json:"triggers,omitempty"` // their running cooldowns
	Marks          savedTurnFlags  `json:"marks,omitzero"`
}

// A savedPart is a worn item, or with Extra, an affix of the last item before it.
type savedPart struct {
	Extra     bool       `json:"extra,omitempty"`
	Item      string     `json:"item,omitempty"`
	Affix     string     `json:"affix,omitempty"`
	Origin    string     `json:"origin,omitempty"`
	Level     int32      `json:"level"`
	FixedRoll *FixedRoll `json:"fixed_roll,omitempty"`
	Applies   string     `json:"applies,omitempty"` // describes its effects
}

type savedModifier struct {
	Attribute string  `json:"attribute"`
	Op        string  `json:"op"`
	Layer     string  `json:"layer"`
	Magnitude float64 `json:"magnitude"`
	Origin    string  `json:"origin,omitempty"`
}

// A savedUse is a cast, a channel or an ability in flight.
type savedUse struct {
	Ability string `json:"ability"`
	Stage   string `json:"stage"`
	savedInstance
	Remaining Time `json:"remaining"`
	Delay     Time `json:"delay,omitempty"`
	Channel   Time `json:"channel,omitempty"`
	OfChannel bool `json:"of_channel,omitempty"` // whether the unit's present channel launched it

	Targets    []int `json:"targets,omitempty"` // that its selector has picked
	LaterPicks int   `json:"later_picks,omitempty"`
}

// A savedRef names an effect by its unit and its index there.
type savedRef struct {
	Unit   int `json:"unit"`
	Effect int `json:"effect"`
}

type savedCause struct {
	savedRef
	Trigger string `json:"trigger"`
}

// A savedCapture is one value as it was when an ability's use began.
type savedCapture struct {
	Unit  int     `json:"unit"` // -1 for the time
	Read  string  `json:"read"`
	Name  string  `json:"name,omitempty"`
	Value float64 `json:"value"`
}

// A savedGrant ties an effect to what applied it.
type savedGrant struct {
	By   string  `json:"by"`             // initial, death, full_stats, channel, passive or item
	Name string  `json:"name,omitempty"` // of the passive or the item
	Copy int     `json:"copy,omitempty"` // how many older copies of the item the unit wears
	More float64 `json:"more,omitempty"` // stacks, beyond the first
	savedRef
}
