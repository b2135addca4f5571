package results

import (
	"cmp"
	"math"

	"gasctl/internal/locale"
	"gasctl/schema"
	"gasctl/sim/stats"
	"gasctl/table"
)

// A Column is the cells of one column, and what they mean. A study declares it as a value that has
// no Data, and NewTable makes a copy to fill.
type Column struct {
	Name string     // for programs
	Type table.Type // Float by default
	List bool

	Label  locale.Message // what people call it, in lower case: "win rate"; by default its Name
	Plural locale.Message // of a key column that holds numbers, the plural of its Label: "levels"
	Short  string         // of a key column whose Name is a long path, a part of it that is enough in a sentence
	Role   Role
	Unit   Unit
	Asset  schema.Kind // what its cells are the names of, if anything

	// Error names the column with the half-width of each 95% interval, if the figure may be sampled.
	// People see "value ± error" in one column.
	Error string

	Detail     bool   // whether the terminal shows it only on request
	Minor      bool   // whether the text format leaves it out if it is 0 or blank in every row
	Groups     bool   // whether people see neighbouring rows with the same cell as one group
	Percentile bool   // whether it is one of some percentiles that stand side by side, rising
	Low, High  string // the columns with the edges of its bin, or with the bounds that it must meet
	Opposite   string // of a win rate: the column with the loss rate

	// These are for the targets that bound the column.
	Limits    *Range         // of its value in one run; unknown if nil, except for a percentage
	WhyBlank  locale.Message // why a cell may have no value: "Sable won no run"
	Censoring *Censoring     // if it leaves out the runs that time out

	Data, Errors *table.Column
	titles       []string          // by row; it ends after the last row that has one
	labels       []*locale.Message // likewise
	units        []Unit            // likewise
	estimates    []stats.Estimate  // by row, for those that were added as estimates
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
	Mark                // hidden, and holds a Status: people see the rows that need attention first, and marked
)

// Unit says what the numbers of a column measure.
type Unit uint8

// The units.
const (
	Plain       Unit = iota
	Probability      // from 0 to 1, and exactly 0 or 1 only if that is certain
	Share            // from 0 to 1
	Seconds
	Level  // a level or a rank; charts draw nothing at those that were not played
	Change // a difference, which is read against 0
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

// WithLabel returns the declaration with a label.
func (c Column) WithLabel(label locale.Message) Column {
	c.Label = label
	return c
}

// AsDetail returns the declaration of a column that the terminal shows only on request.
func (c Column) AsDetail() Column {
	c.Detail = true
	return c
}

// empty returns a column with the same meaning and no rows.
func (c Column) empty() *Column {
	switch c.Type {
	case 0:
		c.Type = table.Float
	case table.Int, table.Float, table.Bool, table.Text, table.Date:
	default: // enums, references and records are copied as the values that they show
		c.Type, c.List = table.Mixed, false
	}
	c.Data, c.Errors, c.titles, c.labels, c.units, c.estimates = table.NewColumn(c.Name, c.Type), nil, nil, nil, nil, nil
	if c.Data.List = c.List; c.Error != "" {
		c.Errors = table.NewColumn(c.Error, table.Float)
	}
	return &c
}

// Append adds a row.
func (c *Column) Append(cell Cell) {
	row := c.Data.Len()
	c.titles, c.labels, c.units = appendSparse(c.titles, row, cell.Title), appendSparse(c.labels, row, cell.Label), appendSparse(c.units, row, cell.Unit)
	if cell.estimate != nil && len(c.estimates) == row {
		c.estimates = append(c.estimates, *cell.estimate)
	}
	if c.Data.Append(cell.Value); c.Errors != nil {
		c.Errors.Append(cell.Error)
	}
}

// appendSparse adds a row to a slice that ends after its last value that is not zero.
func appendSparse[T comparable](values []T, row int, value T) []T {
	if value == *new(T) {
		return values
	}
	return append(append(values, make([]T, row-len(values))...), value)
}

func sparseAt[T any](values []T, row int) (value T) {
	if row < len(values) {
		return values[row]
	}
	return value
}

// Cell returns a row, without its estimate: a quantile's holds a whole histogram, which is too much
// to keep for each row of a matrix.
func (c *Column) Cell(row int) Cell {
	cell := Cell{Value: c.Data.Value(row), Title: sparseAt(c.titles, row), Label: sparseAt(c.labels, row), Unit: sparseAt(c.units, row)}
	if c.Errors != nil {
		cell.Error = c.Errors.Value(row)
	}
	return cell
}

// Shown returns a row with its title. It is Null if the column is nil.
func (c *Column) Shown(row int) table.Value {
	switch {
	case c == nil:
		return table.Null
	case row < len(c.titles) && c.titles[row] != "":
		return table.TextOf(c.titles[row])
	}
	return c.Data.Value(row)
}

// LabelAt returns the label of a row, or nil if it has none.
func (c *Column) LabelAt(row int) *locale.Message { return sparseAt(c.labels, row) }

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

// Quantity returns the number in a row, with its error and its unit. Its Value is NaN if there is none, or the column is nil.
func (c *Column) Quantity(row int) Quantity {
	x, isNumber := c.Shown(row).Number()
	if !isNumber {
		return Quantity{Value: math.NaN()}
	}
	q := Quantity{Value: x, Unit: cmp.Or(sparseAt(c.units, row), c.Unit), Limits: c.Limits, IsChange: c.Unit == Change}
	if c.Errors != nil {
		if q.Margin, isNumber = c.Errors.Value(row).Number(); !isNumber {
			q.Margin = math.NaN()
		}
	}
	return q
}

// Words is what people call the column in a sentence: "time to kill".
func (c *Column) Words() locale.Message {
	if c.Label.IsZero() {
		return locale.Verbatim(c.Name)
	}
	return c.Label
}

// Header is Words with the unit: "time to kill (s)".
func (c *Column) Header() locale.Message {
	return Remarked(c.Words(), map[Unit]locale.Message{Seconds: locale.Msg("s##seconds"), Rounds: locale.Msg("rounds##unit"), Turns: locale.Msg("turns##unit")}[c.Unit])
}

// Naming says that a key column has some values: "level 6", "levels 1 and 6", "Sword" or "x = 5".
func (c *Column) Naming(values locale.Message, count int) locale.Message {
	switch {
	case c.Label.IsZero() && c.Asset == "":
		return locale.Msg("{0} = {1}", cmp.Or(c.Short, c.Name), values)
	case c.Type == table.Text:
		return values
	case count > 1 && !c.Plural.IsZero():
		return locale.Msg("{0} {1}##a label and its value", c.Plural, values)
	}
	return locale.Msg("{0} {1}##a label and its value", c.Words(), values)
}
