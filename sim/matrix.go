package sim

import (
	"fmt"

	"gasctl/model"
	"gasctl/sim/gas"
	"gasctl/table"
)

// Matrix asks how each attacker does against each defender. Its table is matrix, from which
// WithRanking makes another. Its Result keeps no estimates.
type Matrix struct {
	Game                 *model.Game
	Attackers, Defenders []Entrant
	Levels               []int32
	Duration             float64
}

// An Entrant is a loadout, and what the rows call it.
type Entrant struct {
	Name    string
	Loadout model.Loadout
}

// Cells makes Matrix a Study.
func (m Matrix) Cells() ([]Cell, error) {
	if fights := len(m.Attackers) * len(m.Defenders) * len(orUnset(m.Levels)); fights > MaxCells {
		return nil, gas.Errorf(gas.Limit, "", "this matrix has %d fights, which is more than the limit of %d; name fewer loadouts or levels", fights, MaxCells)
	}
	var cells []Cell
	column := m.LevelColumn()
	for _, attacker := range m.Attackers {
		for _, defender := range m.Defenders {
			if err := checkLevels(m.Game, m.Levels, attacker.Loadout, defender.Loadout); err != nil {
				return nil, err
			}
			fight := &Fight{Game: m.Game, Scenario: Duel(attacker.Loadout, defender.Loadout)}
			fight.Scenario.Duration = m.Duration
			for _, level := range orUnset(m.Levels) {
				cells = append(cells, &matchCell{fightCell{fight, level}, attacker.Name, defender.Name, column == OtherLevel})
			}
		}
	}
	return cells, nil
}

type matchCell struct {
	fightCell
	attacker, defender string
	hasOtherLevel      bool
}

func (c *matchCell) legend(...*Sums) *Legend {
	l := &Legend{Of: OfMatrix, Level: c.firstLevel(), Units: []string{c.attacker, c.defender}}
	if c.hasOtherLevel {
		l.OtherLevel = c.level
	}
	return l
}

func (c *matchCell) Report(into *Result, sums *Sums) { c.legend().report(into, sums) }

func (c *matchCell) subject() string { return fmt.Sprintf("%s against %s", c.attacker, c.defender) }

func (l *Legend) reportMatch(into *Result, sums *Sums) {
	names, figures := summaryOf(sums)
	labels := []*table.Column{textColumn("attacker"), textColumn("defender"), wholeColumn("level"), wholeColumn("runs")}
	into.sheet("matrix", labels, names...).
		add([]table.Value{table.TextOf(l.Units[0]), table.TextOf(l.Units[1]), table.IntOf(l.Level), table.IntOf(sums.Runs)}, figures...)
	clear(into.estimates) // they hold every time to kill, which is too much to keep for thousands of fights
}
