package model

// A Selector chooses the targets of an ability, or the recipients of an application. In If, Prefer
// and By, formula.Target is the candidate.
type Selector struct {
	From   Group
	If     FormulaID   // a Boolean
	Prefer []FormulaID // Booleans; each narrows the candidates, if any of them meets it
	Pick   Pick
	By     FormulaID // what PickLowest and PickHighest compare, and the weight of PickRandom
	Count  FormulaID // None is 1, or no limit with PickAll
	Repeat bool      // whether a unit may be picked again
	Stream uint64    // of PickRandom: a hash of the selector's path
}

// A Group is some units, as one unit sees them. Only DeadAllies has dead ones.
type Group uint8

// The groups.
const (
	Enemies Group = iota
	Allies        // with the unit itself
	OtherAllies
	DeadAllies
	Adjacent // those beside the present target, on its side
)

// Words are the names of the values, in order.
func (Group) Words() []string {
	return []string{"enemies", "allies", "other_allies", "dead_allies", "adjacent"}
}

// IsFriendly reports whether the group is sure to be of the unit's own side.
func (g Group) IsFriendly() bool { return g != Enemies && g != Adjacent }

// Pick is how a selector chooses among its candidates. Ties go to the lowest position.
type Pick uint8

// The ways to pick.
const (
	PickFirst Pick = iota
	PickLast
	PickLowest
	PickHighest
	PickRandom
	PickAll
)

// Words are the names of the values, in order.
func (Pick) Words() []string { return []string{"first", "last", "lowest", "highest", "random", "all"} }

// AimsAtAllies reports whether the ability's target is its user or one of that side.
func (a *Ability) AimsAtAllies() bool {
	return a.Target == Self || a.Target == WeakestAlly || a.Target == Selected && a.Selector[0].From.IsFriendly()
}

// GoesToAllies reports whether an application goes to its source's side, whoever the target is.
func (a *Application) GoesToAllies() bool {
	return a.To == ToSelf || a.To == ToAllies || a.To == ToSelected && a.Selector[0].From.IsFriendly()
}

// FollowsTarget reports whether an application goes to the target, or to those beside it.
func (a *Application) FollowsTarget() bool {
	return a.To == ToTarget || a.To == ToSelected && a.Selector[0].From == Adjacent
}
