package render

import (
	"bufio"
	"fmt"
	"strings"
	"unicode"

	"gasctl/internal/results"
)

// writeMarkdown writes each table under a heading, with numbers as the text format shows them.
func writeMarkdown(w *bufio.Writer, result *results.Result, _ Options) error {
	for _, note := range result.Notes {
		w.WriteString(MarkdownText(note) + "\n\n")
	}
	for i, t := range result.Tables {
		if i > 0 {
			w.WriteByte('\n')
		}
		fmt.Fprintf(w, "### %s\n\n", MarkdownText(t.Name))
		if t.Len() == 0 {
			w.WriteString("No rows.\n")
			continue
		}
		columns := readable(t, result.Exact)
		line := func(cell func(column *shownColumn) string) {
			for i := range columns {
				w.WriteString("| " + cell(&columns[i]) + " ")
			}
			w.WriteString("|\n")
		}
		line(func(column *shownColumn) string { return MarkdownText(column.name) })
		line(func(column *shownColumn) string {
			if column.numeric {
				return "---:"
			}
			return "---"
		})
		for row := range t.Len() {
			line(func(column *shownColumn) string { return MarkdownText(column.withError(row)) })
		}
	}
	return nil
}

const backslashed = "\\`*_[]|~$"

// MarkdownText escapes what Markdown, or GitHub's additions to it, would read as markup.
func MarkdownText(text string) string {
	if !strings.ContainsAny(text, "<>&@"+backslashed) && Printable(text) == text {
		return text
	}
	var out strings.Builder
	runes := []rune(strings.ReplaceAll(text, "\r\n", "\n"))
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	for i, r := range runes {
		switch {
		case r == '\n':
			out.WriteString("<br>")
		case r == '<':
			out.WriteString("&lt;")
		case r == '>':
			out.WriteString("&gt;")
		case r == '&':
			out.WriteString("&amp;")
		case r == '@' && !inWord(i-1) && inWord(i+1):
			out.WriteString("@<!---->") // or a pull request's comment would call on the user of that name
		case r == '_' && inWord(i-1) && inWord(i+1):
			out.WriteRune(r)
		case strings.ContainsRune(backslashed, r):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return Printable(out.String())
}
