package search

import (
	"fmt"
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/internal/study/fight"
	"gasctl/sim/sample"
	"gasctl/sim/stats"
	"gasctl/table"
)

// A ranking is the result of one search. It is a study.Part, so its fields are exported for a shard's file.
type ranking struct {
	Level      study.Level
	By         string
	ByChoice   bool // as in cell
	TimeUnit   results.Unit
	Unwinnable bool // whether every opponent has an immortal defender

	// The rest is empty until the search is solved.
	Best       []finalist
	Usage      []usage // the most used first
	Candidates float64
	SearchRuns int64
	Notes      []locale.Message

	Climbed, Constant, Unresolved bool // as in search.Result
}

// A finalist is a ranked candidate, with the figures of its fresh runs.
type finalist struct {
	Name    results.Cell
	Tied    bool
	Figures map[string]stats.Estimate // nil if another shard plays its fresh runs
	Runs    int64                     // against each opponent, or the most of those
	AllRuns int64                     // against all opponents together
}

// A usage is how many finalists have an option.
type usage struct {
	Name  results.Cell
	Count int
}

// Merge takes in the finalists that another shard has played.
func (r *ranking) Merge(other study.Reporter) {
	if other, is := other.(*ranking); is && len(other.Best) == len(r.Best) {
		for i, f := range other.Best {
			if f.Figures != nil {
				r.Best[i] = f
			}
		}
	}
}

func (r *ranking) IsComplete() bool {
	return len(r.Best) > 0 && !slices.ContainsFunc(r.Best, func(f finalist) bool { return f.Figures == nil })
}

func (r *ranking) Report(into *results.Result, _ *sample.Sums) {
	r.addBest(into)
	t := into.AddTable("usage", results.Names("name", "").WithLabel(locale.Msg("option")), results.Column{Name: "share", Unit: results.Share, Label: locale.Msg("share of the best choices")})
	t.Label, t.Detail = locale.Msg("how often each option is used"), true
	for _, u := range r.Usage {
		t.Add(u.Name, results.Float(float64(u.Count)/float64(len(r.Best))))
	}
	summary := into.AddTable("summary", results.Ints("candidates").WithLabel(locale.Msg("candidates")), study.MethodColumn, study.RunsColumn).WithLabel(locale.Msg("the search")).AsDetail()
	if r.Best != nil {
		r.addSummary(into, summary)
		r.addNotes(into)
	}
	r.Level.Label(0, into.Tables...)
	series := []string{r.Level.Axis()}
	if !r.allWinAlways() { // or the bars would all be the same, and say nothing about the order
		into.Charts = append(into.Charts, results.Chart{Kind: results.Bars, Table: "best", X: "choice", Y: []string{"value"}, Series: series, Only: results.InPictures})
	}
	into.Charts = append(into.Charts, results.Chart{Kind: results.Bars, Table: "usage", X: "name", Y: []string{"share"}, Series: series})
	answer(into) // for the page of a target
}

// climbedMethod is the method of a search that has not tried every candidate.
const climbedMethod = "search"

func (r *ranking) addSummary(into *results.Result, summary *results.Table) {
	var candidates results.Cell
	if r.Candidates < 1<<53 {
		candidates = results.Int(int64(r.Candidates))
	} else {
		into.Note(locale.Msg("There are too many candidates to count exactly: about {0}.", fmt.Sprintf("%.2g", r.Candidates)))
	}
	method, runs := results.Term("all", locale.Msg("all were tried")), r.SearchRuns
	if r.Climbed {
		method = results.Term(climbedMethod, locale.Msg("some were tried"))
	}
	for _, f := range r.Best {
		runs += f.AllRuns
	}
	summary.Add(candidates, method, results.Int(runs))
}

func (r *ranking) column(name, figure string) results.Column {
	column := results.Amount(name)
	switch figure {
	case winRate:
		column = results.Sampled(name, results.Probability)
	case timeToKill:
		if column.Unit = r.TimeUnit; r.countsLosses() {
			return column.WithLabel(locale.Msg("adjusted time to kill"))
		}
	}
	if figure == fight.DPSName {
		return column.WithLabel(fight.DPSLabel(r.TimeUnit))
	}
	return column.WithLabel(fight.Label(figure))
}

// tieBreakers lists the figures that are shown beside the value, because they decide between equal ones.
func (r *ranking) tieBreakers() []string {
	switch {
	case r.noneWins():
		return []string{damage}
	case r.By == winRate:
		return []string{timeToKill}
	}
	return nil
}

// countsLosses reports whether a time to kill that is shown includes runs that were not won.
func (r *ranking) countsLosses() bool {
	return (r.By == timeToKill || slices.Contains(r.tieBreakers(), timeToKill)) &&
		slices.ContainsFunc(r.Best, func(f finalist) bool { return f.Figures[winRate].Value < 1 })
}

// allWinAlways reports whether the finalists are ranked by a win rate that is 100% for all of them.
func (r *ranking) allWinAlways() bool {
	return r.By == winRate && r.Best != nil && !slices.ContainsFunc(r.Best, func(f finalist) bool { return f.Figures[winRate].Value < 1 })
}

// noneWins reports whether the figure needs wins, and no run has been won.
func (r *ranking) noneWins() bool {
	return (r.By == winRate || r.By == timeToKill) && r.Best != nil && (r.Unwinnable || r.Constant && r.Best[0].Figures[winRate].Value == 0)
}

func (r *ranking) addBest(into *results.Result) {
	rank, choice := results.Ints("rank").WithLabel(locale.Msg("place##in a ranking")), results.Texts("choice").WithLabel(locale.Msg("choice"))
	if r.ByChoice {
		choice.Role = results.Key
	} else {
		rank.Role = results.Key
	}
	columns := []results.Column{rank, choice, r.column("value", r.By)}
	for _, figure := range r.tieBreakers() {
		columns = append(columns, r.column(figure, figure))
	}
	t := into.AddTable("best", append(columns, study.RunsColumn, results.Column{Name: "tied", Label: locale.Msg("tied##with the best"), Type: table.Bool})...).WithLabel(locale.Msg("the best choices"))
	for i, f := range r.Best {
		row := []results.Cell{results.Int(i + 1), f.Name, results.Estimated(f.Figures[r.By])}
		for _, figure := range r.tieBreakers() {
			row = append(row, results.Estimated(f.Figures[figure]))
		}
		t.Add(append(row, results.Int(f.Runs), results.Bool(f.Tied))...)
	}
}

func (r *ranking) addNotes(into *results.Result) {
	into.Note(r.Notes...)
	isPerfect := func(rank int) bool {
		return r.By == winRate && rank < len(r.Best) && r.Best[rank].Figures[winRate].Value == 1
	}
	switch {
	case r.noneWins():
		into.Note(locale.Msg("Every candidate loses or times out every time, so they are ranked by damage."))
	case isPerfect(0) && r.Constant:
		into.Note(locale.Msg("Every candidate wins every time, so they are ranked by time to kill."))
	case isPerfect(0) && isPerfect(1):
		into.Note(locale.Msg("The best candidates win every time, so they are ranked by time to kill."))
	}
	if r.countsLosses() {
		into.Note(locale.Msg("In the adjusted time to kill, a fight that is not won counts as lasting until the time limit."))
	}
	if r.Climbed {
		into.Note(locale.Msg("There are too many candidates to try them all, so a better one may have been missed."))
	}
	if r.Unresolved {
		into.Note(locale.Msg("The limit on runs was reached before the order was certain."))
	}
}
