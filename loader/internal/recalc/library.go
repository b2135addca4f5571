package recalc

import (
	"errors"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"gasctl/diag"
	"gasctl/loader/sheet"
)

// libraryParams lists functions that excelize calculates, by their parameters as function.params
// writes them. A function that is not listed gets each argument as it is.
var libraryParams = map[string]string{
	"n":     "ABS SIGN SQRT EXP LN LOG10 FACT SIN COS TAN ATAN TANH RADIANS DEGREES CHAR YEAR MONTH DAY",
	"n|n":   "LOG",
	"nn":    "MOD QUOTIENT COMBIN PERMUT",
	"nnn":   "DATE TIME",
	"b":     "NOT",
	"t":     "LEN LOWER UPPER TRIM VALUE",
	"t|n":   "LEFT RIGHT",
	"tn":    "REPT",
	"tnn":   "MID",
	"tt":    "EXACT",
	"tt|n":  "FIND SEARCH",
	"ttt|n": "SUBSTITUTE",
	"tnnt":  "REPLACE",
	"t*t":   "CONCATENATE",
	"T*T":   "CONCAT",
	"tbT*T": "TEXTJOIN",
	"vt":    "TEXT",
	"v*v":   "SWITCH",
	"rn":    "LARGE SMALL PERCENTILE",
	"nr|n":  "RANK",
	"a*a":   "SUMPRODUCT",
	"s*s":   "COUNT COUNTA COUNTBLANK",
	"sv|r":  "SUMIF AVERAGEIF",
	"sv*sv": "COUNTIF COUNTIFS",
	"r*sv":  "SUMIFS AVERAGEIFS MAXIFS MINIFS",
}

// unsupported holds the functions whose result depends on more than the values of their arguments,
// and those that give several values, of which excelize returns only the first.
var unsupported = func() map[string]bool {
	names := map[string]bool{}
	for name := range strings.FieldsSeq(`RAND RANDBETWEEN RANDARRAY NOW TODAY CELL INFO SUBTOTAL AGGREGATE ISFORMULA FORMULATEXT ISREF
		SHEET SHEETS AREAS ANCHORARRAY LET LAMBDA UNIQUE SORT SORTBY FILTER SEQUENCE TRANSPOSE MMULT MINVERSE MUNIT FREQUENCY TREND
		GROWTH LINEST MODE.MULT TEXTSPLIT VSTACK HSTACK TAKE DROP TOCOL TOROW CHOOSECOLS CHOOSEROWS EXPAND WRAPCOLS WRAPROWS`) {
		names[name] = true
	}
	return names
}()

// maxCount limits a number that excelize counts up to, one step at a time.
const maxCount = 10_000

// firstCount gives, for each function that counts so, the index of its first such argument. Those before it are amounts of money or rates.
var firstCount = func() map[string]int {
	first := map[string]int{"DB": 2, "DDB": 2, "VDB": 2, "CUMIPMT": 3, "CUMPRINC": 3}
	for name := range strings.FieldsSeq(`FACT FACTDOUBLE COMBIN COMBINA PERMUT MULTINOMIAL BINOMDIST BINOM.DIST BINOM.DIST.RANGE BINOM.INV
		CRITBINOM HYPGEOMDIST HYPGEOM.DIST NEGBINOMDIST NEGBINOM.DIST POISSON POISSON.DIST BESSELI BESSELJ BESSELK BESSELY ROMAN`) {
		first[name] = 0
	}
	return first
}()

// countsTooFar reports whether a value in an argument would keep excelize busy for a very long time.
func countsTooFar(name string, argument int, v value) bool {
	first, counts := firstCount[name]
	if !counts || argument < first {
		return false
	}
	x, err := strconv.ParseFloat(v.String(), 64)
	return err == nil && x > maxCount
}

// A scratchBook is a workbook in which excelize calculates one call at a time. A1 has the call, B1
// gives its result, and the ranges that it reads are copied below them, side by side.
type scratchBook struct {
	file   *excelize.File
	column int // the first that is free
	err    error
}

const scratchSheet = "Sheet1"

func newScratchBook() *scratchBook {
	s := &scratchBook{file: excelize.NewFile()}
	// CalcCellValue gives no type, and rounds a number. This gives the type, a colon and all the digits.
	s.err = s.file.SetCellFormula(scratchSheet, "B1", `TYPE(A1)&":"&A1`)
	return s
}

// callLibrary has excelize calculate a function.
func (e *evaluator) callLibrary(name string, f function, args []operand) operand {
	if e.books.scratch == nil {
		e.books.scratch = newScratchBook()
	}
	scratch := e.books.scratch
	scratch.column = 1
	texts := make([]string, len(args))
	for i, arg := range args {
		param := f.param(i)
		if arg.isArea() {
			height, width := arg.size()
			arg = e.newArray(height, width, func(row, column int) value { return e.element(arg, row, column) })
		}
		if param == 'v' && arg.kind == blankKind {
			arg.value = numberOf(0)
		}
		values := []value{arg.value}
		if arg.array != nil {
			values = arg.array.values
		}
		for _, v := range values {
			if v.kind == errorKind && param != 's' {
				return operand{value: v}
			}
			if countsTooFar(name, i, v) {
				return e.fail("gives %s the number %s, which is above the limit of %d", name, v.String(), maxCount)
			}
		}
		if texts[i] = literal(arg, param == 'T'); texts[i] == "" {
			texts[i] = scratch.put(values, arg.array, param == 'T')
		}
	}
	if name == "TEXT" && strings.Contains(args[1].text, ";") { // excelize picks the wrong part for 0
		return e.fail("gives TEXT a format with several parts, which gasctl cannot calculate")
	}
	if name == "REPT" && float64(len(args[0].text))*args[1].number > 32_767 {
		return operand{value: errValue}
	}
	result, err := scratch.calculate(name + "(" + strings.Join(texts, ",") + ")")
	if err != nil {
		e.books.scratch = nil
		return e.fail("uses %s, which gasctl cannot calculate", name)
	}
	return operand{value: result}
}

// literal writes one value as a formula does. It gives "" for what has to be in cells.
func literal(arg operand, asText bool) string {
	switch {
	case arg.array != nil || arg.kind == errorKind:
		return ""
	case arg.kind == textKind || asText:
		return `"` + strings.ReplaceAll(arg.String(), `"`, `""`) + `"`
	case arg.kind == numberKind:
		return strconv.FormatFloat(arg.number, 'f', -1, 64)
	}
	return arg.String()
}

// put copies values to cells, and returns their address. shape is nil for a single value.
func (s *scratchBook) put(values []value, shape *array, asText bool) string {
	width := 1
	if shape != nil {
		width = shape.width
	}
	if s.column+width > sheet.MaxColumns {
		s.err = excelize.ErrColumnNumber
	}
	address := func(i int) string {
		return diag.Cell{Row: int32(2 + i/width), Column: int32(s.column + i%width)}.String()
	}
	for i := 0; i < len(values) && s.err == nil; i++ {
		switch v, at := values[i], address(i); {
		case v.kind == blankKind:
			s.err = s.file.SetCellDefault(scratchSheet, at, "")
		case v.kind == textKind || v.kind == errorKind || asText: // the functions that are given errors pass over texts too
			s.err = s.file.SetCellStr(scratchSheet, at, v.String())
		case v.kind == boolKind:
			s.err = s.file.SetCellBool(scratchSheet, at, v.number != 0)
		default:
			s.err = s.file.SetCellFloat(scratchSheet, at, v.number, -1, 64)
		}
	}
	cells := address(0)
	if shape != nil {
		cells += ":" + address(len(values)-1)
	}
	s.column += width
	return cells
}

var errLibrary = errors.New("excelize cannot calculate the call")

func (s *scratchBook) calculate(call string) (result value, err error) {
	defer func() {
		if recover() != nil { // excelize indexes past its arrays for some arguments
			err = errLibrary
		}
	}()
	if err := errors.Join(s.err, s.file.SetCellFormula(scratchSheet, "A1", call)); err != nil {
		return value{}, err
	}
	raw := excelize.Options{RawCellValue: true}
	typed, _ := s.file.CalcCellValue(scratchSheet, "B1", raw)
	switch kind, text, _ := strings.Cut(typed, ":"); kind {
	case "1":
		x, err := strconv.ParseFloat(text, 64)
		return numberOf(x), err
	case "2":
		return limitedText(strings.TrimRight(text, "\x00")), nil // MID adds a NUL if it passes the end of a Chinese text
	case "4":
		return textOf(text).toBool(), nil
	}
	name, err := s.file.CalcCellValue(scratchSheet, "A1", raw)
	if err == nil || strings.HasPrefix(err.Error(), "not support") || !strings.HasPrefix(name, "#") {
		return value{}, errLibrary
	}
	return value{kind: errorKind, text: name}, nil
}
