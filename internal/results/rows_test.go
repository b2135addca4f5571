package results

import (
	"fmt"
	"slices"
	"testing"

	"gasctl/internal/locale"
	"gasctl/table"
)

// grid has a row for each swept value and level. Its figure is their sum.
func grid(swept []float64, levels ...int) Rows {
	t := NewTable("t", Column{Name: "units.Mage.stats.Attack", Short: "Attack", Role: Key},
		Column{Name: "level", Label: locale.Msg("level"), Plural: locale.Msg("levels"), Type: table.Int, Role: Key, Unit: Level}, Column{Name: "sum"})
	for _, x := range swept {
		for _, level := range levels {
			t.Add(Float(x), Int(level), Float(x+float64(level)))
		}
	}
	return t.Rows()
}

func TestAStatementNamesOnlyTheRowsInWhichItHolds(t *testing.T) {
	one, many := []float64{0}, []float64{10, 20, 30, 40, 50, 60}
	for want, c := range map[string]struct {
		rows  Rows
		holds []int
	}{
		"X":                                  {grid(one, 6), []int{0}},
		"X at level 6":                       {grid(one, 1, 6), []int{1}},
		"X at levels 1, 6 and 11":            {grid(one, 1, 6, 11), []int{0, 1, 2}},
		"X at levels 1 to 3 and 5":           {grid(one, 1, 2, 3, 4, 5), []int{0, 1, 2, 4}},
		"X with Attack = 10, 20, …, 50":      {grid(many, 1), []int{0, 1, 2, 3, 4}},
		"X with Attack = 10 and 20, level 2": {grid(many, 1, 2), []int{1, 3}},
		"X in 2 of the 12 cases":             {grid(many, 1, 2), []int{0, 3}},
		"X in all 4 cases":                   {grid(many[:2], 1, 2), []int{0, 1, 2, 3}},
	} {
		if got := c.rows.Qualify(locale.Verbatim("X"), c.rows.Where(func(row int) bool { return slices.Contains(c.holds, row) })).String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestASpanSaysWhereItsEndsAre(t *testing.T) {
	for want, rows := range map[string]Rows{
		"6": grid([]float64{0}, 6), "": (*Table)(nil).Rows(),
		"from 11 (Attack = 10, level 1) to 26 (Attack = 20, level 6)": grid([]float64{20, 10}, 1, 6),
	} {
		if got := rows.Span("sum").String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := grid([]float64{0}, 1, 6).Span("sum").In(locale.Chinese); got != "1（等级 1）至 6（等级 6）" {
		t.Errorf("got %q", got)
	}
}

func TestLeadersIncludeAllThatTheErrorsCannotSeparate(t *testing.T) {
	rates := NewTable("t", Sampled("rate", Probability))
	for _, x := range []float64{0.50, 0.61, 0.58} {
		rates.Add(Cell{Value: table.FloatOf(x), Error: table.FloatOf(0.02)})
	}
	if got := fmt.Sprint(rates.Rows().Leaders("rate").Index); got != "[1 2]" {
		t.Errorf("got %s", got)
	}
}

func TestANameThatASweepChangesIsForgotten(t *testing.T) {
	point := func(attacker string) *Result {
		r := &Result{Subjects: []locale.Message{locale.Verbatim(attacker), locale.Verbatim("Orc")}}
		r.AddTable("summary", Ints("x")).WithLabel(locale.Msg("summary")).Subject = r.Subjects[0]
		return r
	}
	all, unknown := new(Result), locale.Verbatim("?")
	for _, attacker := range []string{"Mage", "Rogue", "Mage"} {
		all.Append(point(attacker))
	}
	if got := fmt.Sprint(all.Subject(0, unknown), all.Subject(1, unknown), all.Tables[0].Heading()); got != "? Orc Summary" {
		t.Errorf("got %s", got)
	}
}

func TestAUsersNameIsNeverCapitalized(t *testing.T) {
	var a Answer
	a.Add(locale.Msg("{0} beats {1}", "orc", "elf"), locale.Msg("{0} beats {1}", locale.Msg("the empty side"), "elf"))
	if got := a.Message().String(); got != "orc beats elf. The empty side beats elf." {
		t.Errorf("got %s", got)
	}
}
