package formula_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gasctl/internal/testkit/seeded"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
	"gasctl/table"
)

// names has one magnitude, Half(a), and nothing else.
type names struct{}

func (names) Find(kind formula.Kind, name string) (int32, bool) {
	return 0, kind == formula.Magnitudes && name == "Half"
}

func (names) Magnitude(int32) *formula.Magnitude {
	return &formula.Magnitude{Params: []string{"a"}, Body: formula.Parse("b = a / 2; b", nil)}
}

func (names) Table(int32) *table.Table { return nil }

func compile(text string) (*formula.Formula, []formula.Fault) {
	var faults []formula.Fault
	e := formula.Parse(text, func(f formula.Fault) { faults = append(faults, f) })
	if e == nil {
		return nil, faults
	}
	scope := formula.Scope{Names: names{}, Path: "test", Place: "a test", Inputs: formula.InputsOf(formula.InputX), Rolls: formula.InPlace}
	if f, ok := formula.Compile(e, &scope, formula.Number, formula.Boolean); ok {
		return &f, faults
	}
	return nil, faults
}

func run(f *formula.Formula, x float64) (float64, error) {
	return gas.NewWorld(&model.Game{}).Link(f).Eval(&gas.Inputs{X: gas.Given(x)})
}

func TestValues(t *testing.T) {
	for text, want := range map[string]float64{
		"1 + 2 * 3": 7, "(1 + 2) * 3": 9, "7 - 2 - 1": 4, "8 / 2 / 2": 2,
		"-2^2": -4, "2^3^2": 512, "2^-1": 0.5, "-x * -x": 4, "2 * -x^2": -8,
		"120% + 5": 6.2, "1.1%": 0.011, "1.5e2%": 1.5, ".5 + 1e3": 1000.5, "010": 10,
		"１２０％ × （x＋１） ÷ ２": 1.2 * 3 / 2, "MAX（1，2，x + 1）": 3,
		"floor(100 * 1.15)": 115, "ceil(100 * 1.1)": 110, "trunc(-1.9)": -1, "floor(-1.5)": -2,
		"round(2.5)": 3, "round(-2.5)": -3, "round(1.005 * 100)": 101, "round(0.49)": 0,
		"mod(-1, 3)": 2, "mod(1, -3)": -2, "mod(0.3, 0.1)": 0, "mod(5.5, x)": 1.5,
		"clamp(5, 0, x)": 2, "lerp(10, 20, 25%)": 12.5, "log10(1000)": 3, "sqrt(x * 8)": 4, "abs(1 - x)": 1,
		"not x > 1 or true and false": 0, "not (x > 2) and x != 3": 1, "\"a\" == 'a'": 1, "“火” != \"火\"": 0,
		"if(x == 2, 1, 1 / 0)": 1, "x == 2 or 1 / 0 > 1": 1,
		"sum(i, 1, 4, i * x)": 20, "sum(i, 1, 0, 1 / 0)": 0, "sum(i, 1, 3, sum(j, 1, i, j))": 10,
		"a = x + 1; b = a * a; b - a": 6, "\na = x\r\n\r\nb = (a\n + 1)\nb *\n 2\n": 6, "a = x\n-a": -2,
		"`my-step` = x; `my-step` - 1": 1, "2nd = x; 2nd": 2,
		"＂a＂ == 'a'": 1, "5 − x": 3, "1e−1": 0.1,
		"n = 0; if(n > 0, randint(1, n), 7)": 7, "if(x > 1 and 0 > 0, 1d0, 7)": 7, "not (x > 1 or true) and randint(2, 1) > 0": 0,
		"b = 10 * x; Half(b) + Half(Half(b)) + b": 35,
	} {
		f, faults := compile(text)
		if f == nil {
			t.Errorf("%q: %v", text, faults)
		} else if got, err := run(f, 2); err != nil || got != want && math.Abs(got-want) > 1e-15*math.Abs(want) {
			t.Errorf("%q = %v (%v), want %v", text, got, err, want)
		}
	}
}

func TestPercentagesAreRoundedOnce(t *testing.T) {
	f, _ := compile("1.1%")
	if got, _ := f.Constant(); got != 0.011 {
		t.Errorf("1.1%% is %v", got)
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct {
		text     string
		code     formula.Code
		at, help string
	}{
		{"max(1, 2", formula.Malformed, "(", ""},
		{"1 + 2)", formula.Malformed, ")", ""},
		{"1 +", formula.Malformed, "+", ""},
		{"10 % 3", formula.Malformed, "%", "mod("},
		{"10%3", formula.Malformed, "3", "mod("},
		{"x > 1 && x < 3", formula.Malformed, "&&", "and"},
		{"1 < x < 3", formula.Malformed, "<", "and"},
		{"if(x = 1, 2, 3)", formula.Malformed, "=", "=="},
		{"a = 1 b = 2 a + b", formula.Malformed, "b", "|"},
		{"a = 1", formula.Malformed, "a", "=="},
		{"x * 2\n- 1", formula.Malformed, "x * 2", "brackets"},
		{"a = x\n  - 1", formula.Ambiguous, "-", "brackets"},
		{"1,5 * x", formula.Ambiguous, "1,", "1.5"},
		{"min(x, 1,500)", formula.Ambiguous, "1,500", "space"},
		{"max(1,000,x)", formula.Ambiguous, "1,000", "space"},
		{"2x", formula.UnknownName, "2x", "2 * x"},
		{"4秒", formula.UnknownName, "4秒", "without a unit"},
		{"-", formula.Malformed, "-", "blank"},
		{"10..20", formula.Malformed, ".", "randint"},
		{"d6", formula.UnknownName, "d6", "1d6"},
		{"(x + 1)d10", formula.Malformed, "d10", "roll(count, 10)"},
		{"1.8|2.0|2.2", formula.Malformed, "|", "curve"},
		{"1。84", formula.Malformed, "。", "full stop"},
		{"15‰", formula.Malformed, "‰", "1.5%"},
		{"permanent", formula.UnknownName, "permanent", "infinite"},
		{"if(x > 1 and true, 1d0, 7)", formula.Malformed, "1d0", ""},
		{"flor(x)", formula.UnknownName, "flor", ""},
		{"round(x, 2)", formula.Malformed, "round", "round(x)"},
		{"1 + (x > 1)", formula.Malformed, "x > 1", "if("},
		{"if(x, 1, 2)", formula.Malformed, "x", "chance("},
		{"if(true, 1, false)", formula.Malformed, "false", ""},
		{"x ?? 1", formula.Malformed, "??", "column"},
		{"a = 1; a = 2; a", formula.Malformed, "a", "another"},
		{"randint(5, 1)", formula.Malformed, "randint(5, 1", ""},
		{"1d0", formula.Malformed, "1d0", ""},
		{"1e999", formula.Malformed, "1e999", ""},
		{strings.Repeat("(", 201) + "1" + strings.Repeat(")", 201), formula.Limit, "1", ""},
		{strings.Repeat("x+", 50_000) + "x", formula.Limit, "x", ""},
	} {
		_, faults := compile(c.text)
		if len(faults) != 1 || faults[0].Code != c.code || c.text[faults[0].Start:faults[0].End] != c.at || !strings.Contains(faults[0].Help, c.help) {
			t.Errorf("%.40q gave %+v\nwant %s at %q, with %q in its help", c.text, faults, c.code, c.at, c.help)
		}
	}
}

func TestShorthand(t *testing.T) {
	for text, want := range map[string]string{
		"10-20": "10-20", "10－20": "10－20", "１０−２０": "１０−２０", "10-20%": "10-20%", "1-30%": "1-30%",
		"(10-20) * x": "10-20", "x + 1-6": "1-6", "max(x, 2-3)": "2-3",
		"60/30/15": "60/30/15", "10／20／30": "10／20／30", "-10%/-20%/-30%": "10%/-20%/-30%",
		"80/120/160+0.6*x": "80/120/160", "x * 10/20/30%": "10/20/30%", "12/10/8 - x": "12/10/8",
		"10 - 20": "", "20-10": "", "x*10-20": "", "x * (1-30%)": "", "1e-3": "", "2d6-7": "", `T("1-2 3-4 5").v`: "",
		"1/3": "", "100/10/2": "", "5-5": "", "10 / 20 / 30": "", "x * 3600/60/60": "", "x/2/3/4": "",
	} {
		fault, _ := formula.Shorthand(text)
		if got := text[fault.Start:fault.End]; got != want {
			t.Errorf("in %q, %q is taken for shorthand, and it should be %q", text, got, want)
		}
	}
}

func TestFullWidthSigns(t *testing.T) {
	if got := formula.NarrowSigns("剑２＝１５％，b＝−1"); got != "剑２=１５%,b=-1" {
		t.Errorf("got %q: signs are narrowed, and what may be a name is not", got)
	}
	if before, after, found := formula.Cut("１．５．．２", ".."); before != "１．５" || after != "２" || !found {
		t.Errorf("got %q and %q", before, after)
	}
}

func TestJustBelowTheLimits(t *testing.T) {
	for text, want := range map[string]float64{
		strings.Repeat("(", 200) + "x" + strings.Repeat(")", 200): 2,
		strings.Repeat("x+", 49_999) + "x":                        100_000,
		"sum(i, 1, 1000000, x)":                                   2_000_000,
	} {
		f, faults := compile(text)
		if f == nil {
			t.Fatalf("%.20q: %v", text, faults)
		}
		if got, err := run(f, 2); got != want {
			t.Errorf("%.20q = %v (%v), want %v", text, got, err, want)
		}
	}
}

func TestEachRollHasItsOwnStream(t *testing.T) {
	streams := func(text string) (all []uint64) {
		f, _ := compile(text)
		for _, node := range f.Nodes {
			if node.Op.IsRoll() {
				all = append(all, node.Stream)
			}
		}
		return all
	}
	before, after := streams("1d6 + 1d6"), streams("x * 3d8 + 7 + 1d4")
	if before[0] == before[1] || !slices.Equal(before, after) {
		t.Errorf("streams %v and %v: they should differ by place, and by nothing else", before, after)
	}
}

// A sample is a formula with every bracket written, and its value by Go's own arithmetic.
type sample struct {
	text  string
	value float64
}

func drawSample(t *rapid.T, depth int) sample {
	choice := rapid.IntRange(0, min(depth*8, 7)+1).Draw(t, "choice")
	switch choice {
	case 0:
		return sample{"x", 2.5}
	case 1:
		n := rapid.IntRange(1, 9).Draw(t, "n")
		return sample{fmt.Sprint(n), float64(n)}
	}
	a, b := drawSample(t, depth-1), drawSample(t, depth-1)
	forms := []sample{
		{"(%s + %s)", a.value + b.value},
		{"(%s - %s)", a.value - b.value},
		{"(%s * %s)", a.value * b.value},
		{"(%s / (abs(%s) + 1))", a.value / (math.Abs(b.value) + 1)},
		{"(-(%s) - (-%s))", -a.value + b.value},
		{"if(%[1]s < %[2]s, %[1]s, %[2]s)", min(a.value, b.value)},
		{fmt.Sprintf("(s%d = %%s; Half(s%[1]d) * %%s)", depth), a.value / 2 * b.value},
	}
	return sample{fmt.Sprintf(forms[choice-2].text, a.text, b.text), forms[choice-2].value}
}

func TestPrintingKeepsTheValue(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		s := drawSample(t, 4)
		for _, text := range []string{s.text, formula.Parse(s.text, nil).String()} {
			f, faults := compile(text)
			if f == nil {
				t.Fatalf("%s: %v", text, faults)
			}
			if got, err := run(f, 2.5); got != s.value {
				t.Fatalf("%s = %v (%v), want %v", text, got, err, s.value)
			}
		}
	})
}

func TestRange(t *testing.T) {
	for text, want := range map[string]string{
		"1..3": "[1 2 3]", "0..0.3:0.1": "[0 0.1 0.2 0.3]", "-1 .. 1 : 0.75": "[-1 -0.25 0.5]", "1%..3%:1.1%": "[0.01 0.021]", "５..５": "[5]",
		"3..1": formula.ErrReversed.Error(), "1..3:0": formula.ErrStep.Error(), "1e-30..1": formula.ErrDigits.Error(),
		"1-3": formula.ErrNotRange.Error(), "1...3": formula.ErrNotRange.Error(), "1/3..1": formula.ErrNotRange.Error(),
	} {
		r, err := formula.ParseRange(text)
		var values []float64
		for i := 0; err == nil && i < r.Len(); i++ {
			values = append(values, r.At(i))
		}
		got := fmt.Sprint(values)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func FuzzFormula(f *testing.F) {
	for _, seed := range []string{
		"a = 2d6 + 120%\nif(chance(0.5) and not a > 3, Half(a), -x^2)", "T(1, \"火\").`a-b` ?? 1", "sum(i, 1, 3, on_apply(source.A))", "0..1:0.1",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = formula.ParseRange(text)
		if fault, _ := formula.Shorthand(text); fault.Start > fault.End || fault.End > len(text) {
			t.Fatalf("%q: %+v lies outside it", text, fault)
		}
		compiled, faults := compile(text)
		if (compiled == nil) == (len(faults) == 0) {
			t.Fatalf("%q gave %v and the faults %v", text, compiled, faults)
		}
		for _, fault := range faults {
			if fault.Start > fault.End || fault.End > len(text) {
				t.Fatalf("%q: %+v lies outside it", text, fault)
			}
		}
		if compiled == nil {
			return
		}
		printed := formula.Parse(text, nil).String()
		again, faults := compile(printed)
		if again == nil || !slices.Equal(again.Nodes, compiled.Nodes) {
			t.Fatalf("%q was printed as %q, which is another formula: %v", text, printed, faults)
		}
		if x, err := run(compiled, 2); err == nil && !formula.Finite(x) {
			t.Fatalf("%q came to %v with no error", text, x)
		}
	})
}
