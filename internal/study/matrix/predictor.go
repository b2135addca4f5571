package matrix

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/internal/study/fight"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/exact"
	"gasctl/sim/gas"
	"gasctl/sim/stats"
	"gasctl/table"
	"gasctl/validate"
)

// The columns that --predictor adds to the table matrix.
const attackerRating, defenderRating, ratingRatio = "attacker_rating", "defender_rating", "rating ratio"

// A predictor rates the sides of a fight.
type predictor struct {
	game    *model.Game
	text    string
	formula *formula.Formula
	known   map[ratingKey]float64
}

type ratingKey struct {
	loadout string
	level   int32
}

// newPredictor compiles a formula that reads a unit by bare names, as an attribute does, or as the source.
func newPredictor(game *model.Game, text string) (*predictor, error) {
	compile := validate.UnitFormula
	if strings.Contains(text, "source.") {
		compile = validate.Formula
	}
	f, _, faults := compile(game, text, diag.InText("--predictor", text))
	if f == nil {
		return nil, faults
	}
	if slices.ContainsFunc(f.Nodes, func(n formula.Node) bool { return n.Op.ReadsUnit() && n.Side == formula.Target }) {
		return nil, study.Fault("--predictor", text, diag.Conflict, "a rating describes one unit, so it cannot read a target")
	}
	return &predictor{game, text, f, map[ratingKey]float64{}}, nil
}

// rate adds up the ratings of a team's members, each as it is when it stands alone.
func (p *predictor) rate(team []model.Loadout, level int32) (sum float64, err error) {
	for _, loadout := range team {
		key := ratingKey{loadout.Text, level}
		if _, known := p.known[key]; !known {
			if p.known[key], err = p.rateUnit(loadout.At(level)); err != nil {
				return 0, err
			}
		}
		sum += p.known[key]
	}
	return stats.Shorten(sum), nil
}

func (p *predictor) rateUnit(loadout model.Loadout) (float64, error) {
	world := exact.NewWorld(p.game)
	u, err := study.SpawnAlone(world, gas.Recruit{Loadout: loadout}, nil)
	if err != nil {
		return 0, err
	}
	rating, err := world.Link(p.formula).Eval(&gas.Inputs{Source: u})
	if fault, is := errors.AsType[*gas.Error](err); is && fault.Path == p.formula.Path {
		fault.Path = ""
		return 0, study.Fault("--predictor", p.text, diag.Code(fault.Code), "%v, for %s", err, loadout.Text)
	}
	return rating, err
}

// ratings returns those of the attackers and the defenders, or nil if p is nil.
func (p *predictor) ratings(f fight.Experiment) ([]float64, error) {
	if p == nil {
		return nil, nil
	}
	attackers, first := p.rate(f.Scenario.Attackers, f.Level.Asked)
	if first != nil {
		return nil, first
	}
	defenders, err := p.rate(f.Scenario.Defenders, f.Level.Asked)
	return []float64{attackers, defenders}, err
}

func predictorChart(level string) results.Chart {
	return results.Chart{
		Table: "matrix", Title: locale.Msg("win rate by the ratio of the ratings"), X: ratingRatio, Y: []string{fight.WinRate}, Series: []string{level},
		Scatter: true, Only: results.InPictures,
	}
}

func addRatings(matrix *results.Table, attacker, defender float64) {
	matrix.Insert(len(matrix.Columns), results.Column{Name: attackerRating, Label: locale.Msg("attacker's rating")}, results.Float(attacker))
	matrix.Insert(len(matrix.Columns), results.Column{Name: defenderRating, Label: locale.Msg("defender's rating")}, results.Float(defender))
	matrix.Insert(len(matrix.Columns), results.Column{Name: ratingRatio, Label: locale.Msg("ratio of the ratings"), Role: results.Hidden}, results.Float(attacker/defender))
}

// A predictionScore is how well the ratings predict the rows of one level and one point of a sweep.
type predictionScore struct {
	keys   []results.Cell
	pairs  int
	upsets []int // rows
}

// addPredictor adds the tables `predictor` and `upsets`, if the matrix has ratings.
func addPredictor(r *results.Result) {
	matrix := r.Table("matrix")
	shown := []string{attackerRating, defenderRating, fight.WinRate}
	if matrix == nil || slices.ContainsFunc(append(shown, fight.LossRate), func(name string) bool { return matrix.Column(name) == nil }) {
		return
	}
	at := func(name string, row int) float64 { return matrix.Column(name).Cell(row).Value.Float }
	gap := func(row int) float64 { return at(attackerRating, row) - at(defenderRating, row) }
	keys := slices.DeleteFunc(slices.Clone(matrix.Columns), func(c *results.Column) bool {
		return c.Role != results.Key || c.Name == "attacker" || c.Name == "defender"
	})

	var records []*predictionScore
	byKeys := map[string]*predictionScore{}
	for row := range matrix.Len() {
		cells := cellsOf(keys, row)
		key := fmt.Sprintf("%q", cells)
		if byKeys[key] == nil {
			byKeys[key] = &predictionScore{keys: cells}
			records = append(records, byKeys[key])
		}
		if stats.NearlyEqual(at(attackerRating, row), at(defenderRating, row)) {
			continue
		}
		if byKeys[key].pairs++; gap(row)*(at(fight.WinRate, row)-at(fight.LossRate, row)) <= 0 {
			byKeys[key].upsets = append(byKeys[key].upsets, row)
		}
	}

	agreement := &results.Column{Name: "agreement", Label: locale.Msg("predicted correctly"), Unit: results.Share, WhyBlank: locale.Msg("no two ratings differ")}
	summary := (&results.Table{Name: "predictor", Columns: append(keys, &results.Column{Name: "pairs", Label: locale.Msg("pairs"), Type: table.Int}, agreement)}).Select(nil)
	var rows []int
	for _, each := range records {
		summary.Add(append(each.keys, results.Int(each.pairs), results.Float(float64(each.pairs-len(each.upsets))/float64(each.pairs)))...)
		rows = append(rows, each.upsets...)
	}
	slices.SortStableFunc(rows, func(a, b int) int { return cmp.Compare(math.Abs(gap(b)), math.Abs(gap(a))) })
	upsets := &results.Table{Name: "upsets", Columns: slices.DeleteFunc(slices.Clone(matrix.Columns), func(c *results.Column) bool { return c.Role != results.Key })}
	for _, name := range shown {
		upsets.Columns = append(upsets.Columns, matrix.Column(name))
	}
	r.Tables = append(r.Tables, summary.WithLabel(locale.Msg("how well the rating predicts")), upsets.Select(rows).WithLabel(locale.Msg("upsets")))
}

func cellsOf(columns []*results.Column, row int) (cells []results.Cell) {
	for _, column := range columns {
		cells = append(cells, column.Cell(row))
	}
	return cells
}
