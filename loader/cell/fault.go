package cell

import (
	"fmt"
	"strconv"
	"strings"

	"gasctl/diag"
)

// A Fault says why a cell cannot be read. Its Message follows a subject: "is #REF!".
type Fault struct {
	Code    diag.Code
	Message string
	Help    string
}

// At makes the diagnostic. The subject names the value: `MaxHealth of "Mage"`.
func (f *Fault) At(pos diag.Pos, subject string) diag.Diagnostic {
	d := diag.New(pos, f.Code, "%s %s", subject, f.Message)
	d.Help = f.Help
	return d
}

// Faultf makes a fault with no help.
func Faultf(code diag.Code, format string, args ...any) *Fault {
	return &Fault{Code: code, Message: fmt.Sprintf(format, args...)}
}

// WithHelp adds advice to a fault that has just been made.
func (f *Fault) WithHelp(help string) *Fault {
	f.Help = help
	return f
}

// Suggesting gives a fault that has just been made the candidate nearest to a name as its help, if one is near.
func (f *Fault) Suggesting(name string, candidates []string) *Fault {
	if nearest, found := diag.Nearest(name, candidates); found {
		f.Help = diag.DidYouMean(nearest)
	}
	return f
}

// AsCell returns a cell that carries this fault. The fault is reported only if the cell is read.
func (f *Fault) AsCell() Cell {
	return Cell{string(f.Code) + "\x00" + f.Message + "\x00" + f.Help, Refused}
}

// errorValues are what spreadsheets write into a CSV file for a formula that failed, in English
// and in the languages whose Excel translates them.
var errorValues = func() map[string]bool {
	values := map[string]bool{}
	for text := range strings.FieldsSeq(`#NULL! #DIV/0! #VALUE! #REF! #NAME? #NUM! #N/A #GETTING_DATA #SPILL! #CALC!
		#FIELD! #BLOCKED! #CONNECT! #BUSY! #UNKNOWN! #EXTERNAL! #PYTHON! #ERROR!
		#NV #BEZUG! #WERT! #ZAHL! #VALEUR! #NOM? #NOMBRE! #NUL! #N/D #VALOR! #NOME? #NÚM! #RIF! #VALORE!
		#¡REF! #¡VALOR! #¡DIV/0! #¡NUM! #¿NOMBRE? #N/B #VERW! #WAARDE! #DEEL/0! #NAAM? #Н/Д #ССЫЛКА! #ЗНАЧ! #ДЕЛ/0! #ИМЯ? #ЧИСЛО!`) {
		values[text] = true
	}
	return values
}()

// IsErrorValue reports whether a text is #REF! or another error value.
func IsErrorValue(text string) bool {
	if len(text) == len("Err:502") && strings.HasPrefix(text, "Err:5") { // LibreOffice's
		return isDigit(text[5]) && isDigit(text[6])
	}
	return text != "" && text[0] == '#' && errorValues[text]
}

// Broken returns the fault of a cell that no type can read: an error value, a formula with no
// saved value, or one that a mapping has refused. For any other cell it returns nil.
func (c Cell) Broken() *Fault {
	switch {
	case c.Form == Unsaved:
		return Faultf(diag.CellError, "is a formula with no saved value").
			WithHelp("open the workbook in Excel or WPS, recalculate and save it")
	case c.Form == Refused:
		parts := strings.SplitN(c.Text, "\x00", 3)
		return &Fault{diag.Code(parts[0]), parts[1], parts[2]}
	case c.Form == Error, (c.Form == Field || c.Form == CommaField) && IsErrorValue(Trim(c.Text)):
		return Faultf(diag.CellError, "is %s", Trim(c.Text))
	}
	return nil
}

// wrongType is the fault of a cell that holds another sort of thing than the one wanted.
func (c Cell) wrongType(wanted string) *Fault {
	if fault := c.Broken(); fault != nil {
		return fault
	}
	switch {
	case c.Form == Date:
		return Faultf(diag.WrongType, "must be %s, but Excel made it a date (%s)", wanted, c.Text).
			WithHelp("format the cell as text or as a number, and type it again")
	case c.IsBlank():
		return Faultf(diag.WrongType, "must be %s, but is blank", wanted)
	}
	return Faultf(diag.WrongType, "must be %s, but is %s", wanted, c.Shown())
}

// Shown gives the cell as a message quotes it.
func (c Cell) Shown() string {
	if c.IsNumber() {
		if d, fault := c.decimal(""); fault == nil {
			return d.String()
		}
	}
	if c.Form == Refused {
		return "?"
	}
	if !c.IsText() {
		return c.Text
	}
	const most = 60
	if text := []rune(Trim(c.Text)); len(text) > most {
		return strconv.Quote(string(text[:most]) + "…")
	}
	return strconv.Quote(Trim(c.Text))
}
