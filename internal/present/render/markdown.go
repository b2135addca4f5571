package render

import (
	"bufio"
	"fmt"
	"strings"
	"unicode"

	"gasctl/internal/locale"
	"gasctl/internal/results"
)

// writeMarkdown writes the answer, the notes, and each table under a heading, with numbers as the text format shows them.
func writeMarkdown(w *bufio.Writer, result *results.Result, options Options) error {
	result = withExplanations(result, options.Language)
	if sentences := result.Answer.Sentences; len(sentences) > 0 {
		first, rest := sentences[0].In(options.Language), locale.Sentences(sentences[1:]...).In(options.Language)
		w.WriteString(strings.TrimSpace("**"+MarkdownText(first)+"** "+MarkdownText(rest)) + "\n\n")
	}
	for _, note := range result.Notes {
		w.WriteString(MarkdownText(note.In(options.Language)) + "\n\n")
	}
	for i, t := range result.Tables {
		if i > 0 {
			w.WriteByte('\n')
		}
		fmt.Fprintf(w, "### %s\n\n", MarkdownText(t.Heading().In(options.Language)))
		if t.Len() == 0 {
			w.WriteString(options.Language.Translate("No rows.") + "\n")
			continue
		}
		shown := readable(t, result.Exact, options.Language)
		columns := shown.columns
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
			line(func(column *shownColumn) string {
				if column == &columns[0] {
					return markdownMarks[shown.status(row)] + MarkdownText(column.withError(row))
				}
				return MarkdownText(column.withError(row))
			})
		}
	}
	return nil
}

var markdownMarks = map[results.Status]string{results.Changed: "🔹 ", results.Unclear: "❓ ", results.Failed: "❌ "}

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
