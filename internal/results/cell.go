package results

import (
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"

	"gasctl/internal/locale"
	"gasctl/model"
	"gasctl/sim/stats"
	"gasctl/table"
)

// A Cell is one value of a result. The zero Cell is blank.
type Cell struct {
	Value table.Value
	Title string      // what people see in place of the value, if not ""
	Error table.Value // the half-width of the 95% interval

	Label *locale.Message // what people see in place of a word of gasctl's own, such as "sampled"; may be nil
	Unit  Unit            // if the rows of the column have different units

	estimate *stats.Estimate
}

// Int returns a whole number.
func Int[N ~int | ~int32 | ~int64](n N) Cell { return Cell{Value: table.IntOf(n)} }

// Float returns a number, which is blank if it is not finite.
func Float(x float64) Cell { return Cell{Value: table.FloatOf(x)} }

var yes, no = locale.Msg("yes"), locale.Msg("no")

// Bool returns true or false. People see "yes" or "no".
func Bool(b bool) Cell {
	if b {
		return Cell{Value: table.BoolOf(b), Label: &yes}
	}
	return Cell{Value: table.BoolOf(b), Label: &no}
}

// Text returns a text, which is blank if it is empty.
func Text(text string) Cell {
	if text == "" {
		return Cell{}
	}
	return Cell{Value: table.TextOf(text)}
}

// Term returns a word of gasctl's own. Programs get the word, and people its label.
func Term(word string, label locale.Message) Cell {
	cell := Text(word)
	cell.Label = &label
	return cell
}

// In returns the cell with a unit of its own.
func (c Cell) In(unit Unit) Cell {
	c.Unit = unit
	return c
}

// Estimated returns a figure with its error.
func Estimated(e stats.Estimate) Cell {
	return Cell{Value: table.FloatOf(e.Value), Error: table.FloatOf(e.Margin(stats.Confidence)), estimate: &e}
}

// Name returns the name of an asset.
func Name(a *model.Asset) Cell { return Mention(a.Name, a) }

// maxTitle is the most of a title that is shown beside a name, in columns of a terminal.
const maxTitle = 32

var widths = runewidth.Condition{StrictEmojiNeutral: true}

// Mention returns a text that stands for an asset, such as "1002#2" or "items.7". If the asset's
// name has no letter, people see its title too: "1002#2 青龙".
func Mention(text string, a *model.Asset) Cell {
	cell := Text(text)
	if title := strings.TrimSpace(a.Title); title != "" && title != a.Name && !strings.ContainsFunc(a.Name, unicode.IsLetter) {
		cell.Title = text + " " + widths.Truncate(strings.Join(strings.Fields(title), " "), maxTitle, "…")
	}
	return cell
}

// List returns a list of cells.
func List(cells []Cell) Cell {
	values, shown, titled := make([]table.Value, len(cells)), make([]string, len(cells)), false
	for i, cell := range cells {
		values[i], shown[i], titled = cell.Value, cell.String(), titled || cell.Title != ""
	}
	list := Cell{Value: table.ListOf(values)}
	if titled {
		list.Title = strings.Join(shown, ", ")
	}
	return list
}

// Message returns the cell for a sentence, without rounding.
func (c Cell) Message() locale.Message {
	if c.Label != nil {
		return *c.Label
	}
	return locale.Verbatim(c.String())
}

// String returns the cell with its title, without rounding.
func (c Cell) String() string {
	if c.Title != "" {
		return c.Title
	}
	return c.Value.String()
}
