package model

// MaxSide is how many living units a wave or summoning may bring a side to.
const MaxSide = 1000

// A Summon is units that an effect adds to its source's side.
type Summon struct {
	Unit     UnitID
	Count    FormulaID // None is 1
	Limit    int32     // of this unit for one summoner; 0 is no limit
	Duration FormulaID // None lasts as long as the summoner
	Level    FormulaID // None is the source's
	Stats    []Stat    // by attribute; they read the effect's source and target
}

// SummonName is the name that all of an owner's summons of one unit have.
func SummonName(owner, unit string) string { return owner + "/" + unit }

// SummonNames lists the names that the summons of some owners could have.
func (g *Game) SummonNames(owners []string) (names []string) {
	seen := map[UnitID]bool{}
	for i := range g.Effects {
		for _, summon := range g.Effects[i].Summon {
			for j := 0; j < len(owners) && !seen[summon.Unit]; j++ {
				names = append(names, SummonName(owners[j], g.Units[summon.Unit].Name))
			}
			seen[summon.Unit] = true
		}
	}
	return names
}
