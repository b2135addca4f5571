// Package explain turns the rules of package diag into text for people: the line that a diagnostic
// gets in another language, the pages of `gasctl help CODE`, and the list of codes in the manual.
package explain

import (
	"strings"

	"gasctl/diag"
	"gasctl/internal/locale"
)

// Line returns the sentence that explains a code to a reader of another language. It is empty in
// English, where the diagnostic's own message says more.
func Line(code diag.Code, language locale.Language) string {
	rule := code.Rule()
	if rule == nil || language != locale.Chinese {
		return ""
	}
	return translate(rule.Summary, language)
}

// translate translates a text of a rule. The catalogue's test takes these texts from diag.Rules.
func translate(text string, language locale.Language) string {
	return locale.Message{Key: text}.In(language)
}

// A block is a paragraph of Markdown, a heading, or an example's file or commands.
type block struct {
	text    string
	syntax  string // the language of a file or of commands; "" for the others
	heading bool
}

func (b block) isListItem() bool { return b.syntax == "" && strings.HasPrefix(b.text, "- ") }

// description says what a rule means.
func description(rule *diag.Rule, language locale.Language) []block {
	blocks := []block{{text: translate(rule.Summary, language)}}
	for _, paragraph := range rule.Details {
		blocks = append(blocks, block{text: translate(paragraph, language)})
	}
	return blocks
}

// examples shows the wrong example, and then the parts of it that the right one changes.
func examples(rule *diag.Rule, language locale.Language) (blocks []block) {
	add := func(heading locale.Message, e diag.Example) {
		blocks = append(blocks, block{text: heading.In(language), heading: true})
		file := func(name, syntax, text string) {
			blocks = append(blocks, block{text: "`" + name + "`:"}, block{text: text, syntax: syntax})
		}
		if e.YAML != "" {
			file("gasctl.yaml", "yaml", e.Settings())
		}
		if e.CSV != "" {
			file("data/Shop.csv", "csv", e.CSV)
		}
		if e.Encoding != "" {
			blocks = append(blocks, block{text: language.Translate("This file is saved in the encoding {0}.", e.Encoding)})
		}
		for _, workbook := range e.Workbooks {
			file("data/"+workbook.Name+".xlsx", "text", workbook.Cells)
		}
		if len(e.Commands) > 0 {
			blocks = append(blocks, block{text: language.Translate("Run:")}, block{text: strings.Join(e.Commands, "\n"), syntax: "sh"})
		}
	}
	add(locale.Msg("Wrong example"), rule.Wrong)
	add(locale.Msg("Right example (only what changes)"), rule.Right)
	return blocks
}

// join puts an empty line between blocks, except between the items of a list.
func join(blocks []block, format func(block) string) string {
	var out strings.Builder
	for i, b := range blocks {
		if i > 0 && (!b.isListItem() || !blocks[i-1].isListItem()) {
			out.WriteByte('\n')
		}
		out.WriteString(format(b))
	}
	return out.String()
}
