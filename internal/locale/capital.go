package locale

import (
	"cmp"
	"slices"
	"strings"
)

// Capitalized returns a message whose English starts with a capital letter. If it starts with a
// user's text, such as a name, that stays as it is.
func (m Message) Capitalized() Message {
	english, first := cmp.Or(m.Singular, m.Key), 0
	switch {
	case english == "":
	case strings.HasPrefix(english, "{") && len(english) > 1:
		first = int(english[1] - '0')
	default:
		m.Singular = strings.ToUpper(english[:1]) + english[1:]
		return m
	}
	if m.Text == "" && first < len(m.Args) {
		m.Args = slices.Clone(m.Args)
		m.Args[first] = m.Args[first].Capitalized()
	}
	return m
}
