package explain

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"

	"gasctl/diag"
	"gasctl/internal/locale"
)

// Page explains a code in a terminal whose lines have the given width.
func Page(rule *diag.Rule, language locale.Language, width int) string {
	heading := language.Translate("The error {0}", rule.Code)
	if rule.Severity == diag.Warning {
		heading = language.Translate("The warning {0}", rule.Code)
	}
	blocks := append([]block{{text: heading, heading: true}}, description(rule, language)...)
	blocks = append(blocks, examples(rule, language)...)
	if rule.Acceptable {
		advice := []locale.Message{locale.Msg("If you mean what you wrote, turn this off with `warnings: {{0}: off}` in gasctl.yaml.", rule.Code)}
		if !rule.NoAsset {
			advice = append(advice, locale.Msg("To accept it in only one asset or table, add `allow: [{0}]` there.", rule.Code))
		}
		if rule.Group != "" {
			advice = append(advice, locale.Msg("It is in the group `{0}`.", rule.Group))
		}
		blocks = append(blocks, block{text: locale.Sentences(advice...).In(language)})
	}
	return join(blocks, func(b block) string {
		switch {
		case b.syntax != "":
			return "    " + strings.ReplaceAll(b.text, "\n", "\n    ") + "\n"
		case b.heading:
			return "== " + b.text + " ==\n"
		case b.isListItem():
			return wrap(b.text, 2, width)
		}
		return wrap(b.text, 0, width)
	})
}

// List gives the code and the summary of each rule, the errors first.
func List(rules []*diag.Rule, language locale.Language, width int) string {
	const codeWidth = 21
	lines := map[diag.Severity]string{}
	for _, rule := range rules {
		lines[rule.Severity] += wrap(fmt.Sprintf("  %-*s%s", codeWidth, rule.Code, translate(rule.Summary, language)), 2+codeWidth, width)
	}
	var out string
	if errors := lines[diag.Error]; errors != "" {
		out += language.Translate("Errors:") + "\n" + errors + "\n"
	}
	return out + language.Translate("Warnings, about things that are allowed but probably not meant:") + "\n" + lines[diag.Warning] + "\n" +
		language.Translate("For examples, run: gasctl help CODE") + "\n"
}

// wrap breaks a paragraph into lines, after a space or before a Chinese character. It indents all lines but the first.
func wrap(text string, indent, width int) string {
	widths := runewidth.Condition{} // not the locale's, so that the text is the same everywhere
	var out strings.Builder
	line, word := "", ""
	flush := func() {
		if widths.StringWidth(line) > indent && widths.StringWidth(line+strings.TrimRight(word, " ")) >= width {
			out.WriteString(strings.TrimRight(line, " ") + "\n")
			line = strings.Repeat(" ", indent)
		}
		line, word = line+word, ""
	}
	for _, r := range text {
		if unicode.Is(unicode.Han, r) || r != ' ' && strings.HasSuffix(word, " ") {
			flush()
		}
		word += string(r)
	}
	flush()
	return out.String() + line + "\n"
}
