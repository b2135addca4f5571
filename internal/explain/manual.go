package explain

import (
	"fmt"
	"strings"

	"gasctl/diag"
	"gasctl/internal/locale"
)

// Manual returns the part of the manual that lists and explains every code, in Markdown.
func Manual() string {
	var out strings.Builder
	for _, section := range []struct {
		title    string
		severity diag.Severity
	}{{"Errors", diag.Error}, {"Warnings", diag.Warning}} {
		index, entries := "| Code | Meaning |\n|---|---|\n", ""
		for _, rule := range diag.Rules() {
			if rule.Severity == section.severity {
				index += fmt.Sprintf("| [`%s`](#%[1]s) | %s |\n", rule.Code, rule.Summary)
				entries += fmt.Sprintf("\n### %s\n\n%s", rule.Code, manualEntry(rule))
			}
		}
		fmt.Fprintf(&out, "\n## %s\n\n%s%s", section.title, index, entries)
	}
	return out.String()
}

func manualEntry(rule *diag.Rule) string {
	blocks := description(rule, locale.English)
	if rule.Group != "" {
		blocks[0].text += fmt.Sprintf(" Group: `%s`.", rule.Group)
	}
	return join(append(blocks, examples(rule, locale.English)...), func(b block) string {
		switch {
		case b.syntax != "":
			return "```" + b.syntax + "\n" + b.text + "\n```\n"
		case b.heading:
			return "**" + b.text + "**\n"
		}
		return b.text + "\n"
	})
}
