package results

import (
	"gasctl/internal/locale"
	"gasctl/table"
)

// An Answer says in words what a result has found. People see it before the tables.
type Answer struct {
	Sentences []locale.Message // the most important first
	Status    Status
}

// Add adds sentences, which are given without their full stops. It skips empty ones.
func (a *Answer) Add(sentences ...locale.Message) {
	for _, sentence := range sentences {
		if !sentence.IsZero() {
			a.Sentences = append(a.Sentences, locale.Msg("{0}.##a sentence", sentence.Capitalized()))
		}
	}
}

// Message returns the sentences as one paragraph.
func (a Answer) Message() locale.Message { return locale.Sentences(a.Sentences...) }

// Status says how much an answer or a row needs attention. The later ones need more.
type Status uint8

// The statuses.
const (
	Neutral Status = iota // it judges nothing
	Passed
	Changed
	Unclear
	Failed
)

// String is the word for a status in a page's classes. It is "" for Neutral.
func (s Status) String() string {
	return map[Status]string{Passed: "pass", Changed: "changed", Unclear: "unclear", Failed: "fail"}[s]
}

// MarkColumn is the column that holds the status of each row. Its cells are made by Marked.
var MarkColumn = Column{Name: "row status", Type: table.Int, Role: Mark}

// Marked returns a cell of a MarkColumn.
func Marked(s Status) Cell { return Int(int(s)) }
