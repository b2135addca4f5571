package locale

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A Message is a text whose language is chosen later. The zero Message is empty.
//
// The fields are exported so that a shard's file can store them. Use the functions of this package to make one.
type Message struct {
	Key      string    // the English format; if it is empty, the message is Text followed by Args
	Singular string    // the English format to use in place of Key, when the count is 1
	Text     string    // text that is never translated
	Args     []Message // what the placeholders stand for
}

// Msg returns a message. An argument is a Message, or any value that fmt.Sprint can print.
func Msg(format string, args ...any) Message {
	m := Message{Key: format}
	for _, arg := range args {
		m.Args = append(m.Args, messageOf(arg))
	}
	return m
}

// Plural returns a message about n things. {0} stands for n, and the other arguments start at {1}.
// The plural is the key, because Chinese has one form for every count.
func Plural(n int, singular, plural string, args ...any) Message {
	m := Msg(plural, append([]any{n}, args...)...)
	if n == 1 {
		m.Singular = singular
	}
	return m
}

// Verbatim returns a message that is the same in every language, such as a name from the project.
func Verbatim(text string) Message { return Message{Text: text} }

func messageOf(arg any) Message {
	if m, is := arg.(Message); is {
		return m
	}
	return Verbatim(fmt.Sprint(arg))
}

// IsZero reports whether the message is empty.
func (m Message) IsZero() bool { return m.Key == "" && m.Text == "" && len(m.Args) == 0 }

// Equal reports whether two messages have the same format and arguments.
func (m Message) Equal(other Message) bool {
	return m.Key == other.Key && m.Text == other.Text && slices.EqualFunc(m.Args, other.Args, Message.Equal)
}

// String returns the message in English.
func (m Message) String() string { return m.In(English) }

// In returns the message in a language, or in English if it has no translation.
func (m Message) In(language Language) string {
	args := make([]string, len(m.Args))
	for i, arg := range m.Args {
		args[i] = arg.In(language)
	}
	if m.Key == "" {
		return m.Text + strings.Join(args, "")
	}
	format := m.format(language)
	if language == Chinese {
		format = m.closeGaps(format, args)
	}
	return substitute(format, args)
}

// closeGaps removes the space between Chinese and a placeholder, where the argument turns out to be
// a Chinese translation too. The space is there for Latin letters and digits, and for a user's names.
func (m Message) closeGaps(format string, args []string) string {
	for i, arg := range args {
		mark := "{" + strconv.Itoa(i) + "}"
		before, after, found := strings.Cut(format, mark)
		if !found {
			continue
		}
		if touches(lastRune(strings.TrimSuffix(before, " ")), firstRune(arg), m.Args[i].Text != "") {
			before = strings.TrimSuffix(before, " ")
		}
		if touches(lastRune(arg), firstRune(strings.TrimPrefix(after, " ")), m.Args[i].Text != "") {
			after = strings.TrimPrefix(after, " ")
		}
		format = before + mark + after
	}
	return format
}

// touches reports whether two characters need no space between them.
func touches(left, right rune, isName bool) bool {
	const punctuation = "（）：，；。、"
	return strings.ContainsRune(punctuation, left) || strings.ContainsRune(punctuation, right) ||
		!isName && unicode.Is(unicode.Han, left) && unicode.Is(unicode.Han, right)
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

func (m Message) format(language Language) string {
	if translation, found := language.lookup(m.Key); found {
		return translation
	}
	if m.Singular != "" {
		return withoutContext(m.Singular)
	}
	return withoutContext(m.Key)
}

func withoutContext(key string) string {
	text, _, _ := strings.Cut(key, "##")
	return text
}

var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\d+\}`) })

// substitute fills in the placeholders in one pass, so an argument that contains "{0}" stays as it is.
func substitute(format string, args []string) string {
	if len(args) == 0 {
		return format
	}
	return placeholder().ReplaceAllStringFunc(format, func(found string) string {
		if i, err := strconv.Atoi(found[1 : len(found)-1]); err == nil && i < len(args) {
			return args[i]
		}
		return found
	})
}
