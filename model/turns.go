package model

// Turns says how the units of a turn-based game take turns. In such a game, every duration, period
// and cooldown counts turns.
type Turns struct {
	Order    TurnOrder
	Speed    FormulaID // reads the unit as formula.Source; None in real time
	Distance float64   // of the Gauge; 0 under any other order
}

// TurnOrder says who acts next.
type TurnOrder uint8

// The orders. A game in RealTime has no turns.
const (
	RealTime TurnOrder = iota
	Rounds
	Initiative
	Gauge
)

// Words are the names of the values, in order.
func (TurnOrder) Words() []string { return []string{"real_time", "rounds", "initiative", "gauge"} }

// TurnBased reports whether the game has turns.
func (s *Settings) TurnBased() bool { return s.Turns.Order != RealTime }

// FightDuration is how long a fight of the game may last unless something says otherwise.
func (s *Settings) FightDuration() float64 {
	if s.Turns.Order == Gauge {
		return 3 * s.Turns.Distance
	}
	return DefaultDuration
}

// A Moment is the point of a turn or a round at which an effect ticks or counts down.
type Moment uint8

// The moments. Once an effect's source is dead or gone, its target stands in for it.
const (
	TargetStart Moment = iota
	TargetEnd
	SourceStart
	SourceEnd
	RoundEnd
)

// Words are the names of the values, in order.
func (Moment) Words() []string {
	return []string{"target_start", "target_end", "source_start", "source_end", "round_end"}
}

// AtStart is the start of the turn that the moment belongs to. RoundEnd stays as it is.
func (m Moment) AtStart() Moment {
	if m == TargetEnd || m == SourceEnd {
		return m - 1
	}
	return m
}

// ActionType says how the use of an ability fits into turns.
type ActionType uint8

// The types.
const (
	TurnAction    ActionType = iota // It ends its caster's action.
	FreeAction                      // The caster may go on to use another ability.
	AnyTimeAction                   // It may also be used outside the caster's turn.
)

// Words are the names of the values, in order.
func (ActionType) Words() []string { return []string{"turn", "free", "any_time"} }

// IsOfTurn reports whether the event is the start or the end of a turn.
func (e Event) IsOfTurn() bool { return e == TurnStart || e == TurnEnd }
