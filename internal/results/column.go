package results

import (
	"cmp"
	"math"
	"strings"

	"gasctl/schema"
	"gasctl/sim/stats"
	"gasctl/table"
)

// A Column is the cells of one column, and what they mean. A study declares it as a value that has
// no Data, and NewTable makes a copy to fill.
type Column struct {
	Name string     // for programs, and the default for Heading and Label
	Type table.Type // Float by default
	List bool

	Heading string // what people see above it, if that is not the Name
	Label   string // what the title of a chart calls it: "the attackers' win rate"
	Role    Role
	Unit    Unit
	Asset   schema.Kind // what its cells are the names of, if anything

	// Error names the column with the half-width of each 95% interval, if the figure may be sampled.
	// People see "value ± error" in one column, unless ErrorApart is set.
	Error      string
	ErrorApart bool

	Minor      bool   // whether the text format leaves it out if it is 0 or blank in every row
	Groups     bool   // whether people see neighbouring rows with the same cell as one group
	Percentile bool   // whether it is one of some percentiles that stand side by side, rising
	Low, High  string // the columns with the edges of its bin, or with the bounds that it must meet
	Opposite   string // of a win rate: the column with the loss rate

	// These are for the targets that bound the column.
	Limits    *Range     // of its value in one run; unknown if nil, except for a percentage
	WhyBlank  string     // why a cell may have no value: "the attackers won no run"
	Censoring *Censoring // if it leaves out the runs that time out

	Data, Errors *table.Column
	titles       []string         // by row; it ends after the last row that has one
	estimates    []stats.Estimate // by row, for those that were added as estimates
}

// Role says what a column is for.
type Role uint8

// The roles.
const (
	Figure  Role = iota // something that was found out
	Key                 // what the row is about: a level, a unit
	Method              // how the figures were found: the number of runs
	Verdict             // pass, fail or unclear
	Hidden              // read by charts or targets, and shown in no format
)

// Unit says what the numbers of a column measure.
type Unit uint8

// The units.
const (
	Plain       Unit = iota
	Probability      // from 0 to 1, and exactly 0 or 1 only if that is certain
	Share            // from 0 to 1
	Seconds
	Level   // a level or a rank; charts draw nothing at those that were not played
	Change  // a difference, which is read against 0
	Various // each row has its own, so it may be a probability
	Rounds
	Turns
)

// IsPercent reports whether people see the unit as a percentage.
func (u Unit) IsPercent() bool { return u == Probability || u == Share }

// Name is the word for a unit of time, and "" for any other unit.
func (u Unit) Name() string {
	return map[Unit]string{Seconds: "seconds", Rounds: "rounds", Turns: "turns"}[u]
}

// A Range includes its ends. An end that is open is infinite.
type Range struct{ Min, Max float64 }

// Censoring describes a figure that leaves out some of the runs that time out.
type Censoring struct {
	Share  string // the column with the share of the runs that are left out
	Waiver string // the column that a target bounds to say that it expects this
}

// Sampled returns the declaration of a figure that has the error column NAME_error.
func Sampled(name string, unit Unit) Column {
	return Column{Name: name, Unit: unit, Error: name + "_error"}
}

// Amount is Sampled for a mean of values that are never negative.
func Amount(name string) Column {
	c := Sampled(name, Plain)
	c.Limits = &Range{0, math.Inf(1)}
	return c
}

// Names returns the declaration of a key column that names assets of a kind.
func Names(name string, kind schema.Kind) Column {
	return Column{Name: name, Type: table.Text, Role: Key, Asset: kind}
}

// Texts returns the declaration of a column of plain texts.
func Texts(name string) Column { return Column{Name: name, Type: table.Text} }

// Ints returns the declaration of a column of whole numbers.
func Ints(name string) Column { return Column{Name: name, Type: table.Int} }

// empty returns a column with the same meaning and no rows.
func (c Column) empty() *Column {
	switch c.Type {
	case 0:
		c.Type = table.Float
	case table.Int, table.Float, table.Bool, table.Text, table.Date:
	default: // enums, references and records are copied as the values that they show
		c.Type, c.List = table.Mixed, false
	}
	c.Data, c.Errors, c.titles, c.estimates = table.NewColumn(c.Name, c.Type), nil, nil, nil
	if c.Data.List = c.List; c.Error != "" {
		c.Errors = table.NewColumn(c.Error, table.Float)
	}
	return &c
}

// Append adds a row.
func (c *Column) Append(cell Cell) {
	row := c.Data.Len()
	if cell.Title != "" {
		c.titles = append(append(c.titles, make([]string, row-len(c.titles))...), cell.Title)
	}
	if cell.estimate != nil && len(c.estimates) == row {
		c.estimates = append(c.estimates, *cell.estimate)
	}
	if c.Data.Append(cell.Value); c.Errors != nil {
		c.Errors.Append(cell.Error)
	}
}

// Cell returns a row, without its estimate: a quantile's holds a whole histogram, which is too much
// to keep for each row of a matrix.
func (c *Column) Cell(row int) Cell {
	cell := Cell{Value: c.Data.Value(row)}
	if row < len(c.titles) {
		cell.Title = c.titles[row]
	}
	if c.Errors != nil {
		cell.Error = c.Errors.Value(row)
	}
	return cell
}

// Shown returns a row as people see it, with its title. It is Null if the column is nil.
func (c *Column) Shown(row int) table.Value {
	switch {
	case c == nil:
		return table.Null
	case row < len(c.titles) && c.titles[row] != "":
		return table.TextOf(c.titles[row])
	}
	return c.Data.Value(row)
}

// Estimate returns what is known of the number in a row. It is NaN if there is none, or the column is nil.
func (c *Column) Estimate(row int) stats.Estimate {
	if c != nil && row < len(c.estimates) {
		return c.estimates[row]
	}
	if x, isNumber := c.Shown(row).Number(); isNumber {
		return stats.Exactly(x)
	}
	return stats.Exactly(math.NaN())
}

// Header is what people see above the column.
func (c *Column) Header() string { return cmp.Or(c.Heading, c.Name) }

// Words is the header as part of a sentence: "time to kill". A path or a designer's name stays as it is.
func (c *Column) Words() string {
	if strings.Trim(c.Header(), "abcdefghijklmnopqrstuvwxyz_") != "" {
		return c.Header()
	}
	return strings.ReplaceAll(c.Header(), "_", " ")
}

// Subject is what the title of a chart calls the column.
func (c *Column) Subject() string { return cmp.Or(c.Label, c.Words()) }

// UnitSuffix ends a title or an axis that shows the column.
func (c *Column) UnitSuffix() string {
	if name := c.Unit.Name(); name != "" {
		return ", in " + name
	}
	return ""
}
