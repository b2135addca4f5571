// Package shell writes a command so that a shell passes each of its words on unchanged.
package shell

import (
	"regexp"
	"strings"
)

// plain matches a word that needs no quotes. PowerShell reads a comma as a list and a leading @ as a
// variable, and it splits a word such as -0.5 at its dot.
var plain = regexp.MustCompile(`^(--[a-z-]+|[\pL\pN_][\pL\pN_.:/+=@%-]*)$`)

// The characters that end a quoted text, or are expanded inside it. PowerShell also takes curly
// quotes for quotes, and an interactive bash expands "!".
const (
	specialInDouble = "\"$`\\!“”„"
	specialInSingle = "'‘’‚‛"
)

var powerShellQuote = regexp.MustCompile("[" + specialInSingle + "]")

// POSIX returns the command for sh, bash and zsh. It is the same as for PowerShell, unless a word
// has both a single quote and a character that is special between double quotes.
func POSIX(words []string) string {
	return join(words, func(word string) string { return strings.ReplaceAll(word, "'", `'\''`) })
}

// PowerShell returns the command for PowerShell. Before version 7.3, that shell drops any double
// quote inside a word.
func PowerShell(words []string) string {
	return join(words, func(word string) string { return powerShellQuote.ReplaceAllString(word, "$0$0") })
}

// join prefers double quotes, because cmd.exe knows no others. escape prepares a word for single quotes.
func join(words []string, escape func(string) string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		switch {
		case plain.MatchString(word):
			quoted[i] = word
		case !strings.ContainsAny(word, specialInDouble):
			quoted[i] = `"` + word + `"`
		default:
			quoted[i] = "'" + escape(word) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
