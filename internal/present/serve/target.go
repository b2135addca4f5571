package serve

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"gasctl/internal/cli/flags"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/loader"
	"gasctl/schema"
	"gasctl/sim/stats"
	"gasctl/table"
)

// targetText writes a question as a target that its result passes. It is "" if the study offers no bounds.
func targetText(values *loader.Project, f *studyFlags, result *results.Result) string {
	if f.study.Form.Expect == nil {
		return ""
	}
	var bounds strings.Builder
	for _, b := range f.study.Form.Expect(result) {
		if text := boundText(b); text != "" {
			fmt.Fprintf(&bounds, "      %s: %s\n", b.Column.Name, text)
		}
	}
	if bounds.Len() == 0 {
		return ""
	}
	args, field := flags.Args(f.FlagSet), f.study.Target.Field
	var text strings.Builder
	fmt.Fprintf(&text, "targets:\n  %s:\n    %s: %s\n", yamlWord(newTargetName(values, args)), field, yamlList(args))
	options := schema.Of(schema.Targets).Field(field).Type.Study.Options
	f.Visit(func(flag *pflag.Flag) {
		if flag.Name == "levels" || slices.Contains(options, flag.Name) {
			fmt.Fprintf(&text, "    %s: %s\n", flag.Name, numbersText(flag.Value.String()))
		}
	})
	return text.String() + "    expect:\n" + bounds.String()
}

// newTargetName makes a name such as SableVsPyra from the first name in each argument. No target has it yet.
func newTargetName(values *loader.Project, args []string) string {
	var names []string
	for _, arg := range args {
		names = append(names, strings.FieldsFunc(arg, func(r rune) bool { return !schema.IsNameRune(r) })[0])
	}
	base := strings.Join(names, "Vs")
	if len(names) == 1 {
		base += "Target"
	}
	isTaken := func(name string) bool {
		return slices.ContainsFunc(slices.Concat(values.Assets[schema.Targets], values.Inactive[schema.Targets]),
			func(a *loader.Asset) bool { return schema.Fold(a.Name) == schema.Fold(name) })
	}
	name := base
	for n := 2; isTaken(name); n++ {
		name = base + strconv.Itoa(n)
	}
	return name
}

// numbersText writes the value of a flag that takes numbers in the plain form that a file takes, whatever was typed.
func numbersText(given string) string {
	numbers, _ := flags.ParseList(given) // the flag has read it already
	words := make([]string, len(numbers))
	isRange := len(numbers) > 2
	for i, x := range numbers {
		words[i], isRange = table.FormatFloat(x), isRange && x == numbers[0]+float64(i)
	}
	if isRange {
		return words[0] + ".." + words[len(words)-1]
	}
	return yamlList(words)
}

var plainWord = regexp.MustCompile(`^[\pL\pN_][\pL\pN_@+.-]*$`)

func yamlWord(word string) string {
	if plainWord.MatchString(word) && !strings.EqualFold(word, "null") {
		return word
	}
	return strconv.Quote(word)
}

// yamlList writes a list of one without brackets.
func yamlList(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = yamlWord(word)
	}
	if len(quoted) == 1 {
		return quoted[0]
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// boundText rounds a bound outwards, and leaves out an end that no figure can pass. It is "" if neither end is left.
func boundText(b study.Bound) string {
	step, format, highest := math.Pow(10, math.Floor(math.Log10(b.Max))-1), table.FormatFloat, math.Inf(1)
	if b.Column.Unit == results.Probability {
		step, format, highest = 0.01, table.FormatPercent, 1
	}
	var ends []string
	if low := stats.Shorten(math.Floor(stats.Shorten(b.Min/step)) * step); low > 0 {
		ends = append(ends, "min: "+format(low))
	}
	if high := stats.Shorten(math.Ceil(stats.Shorten(b.Max/step)) * step); high > 0 && high < highest {
		ends = append(ends, "max: "+format(high))
	}
	if ends == nil {
		return ""
	}
	return "{" + strings.Join(ends, ", ") + "}"
}
