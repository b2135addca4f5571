package formula

import (
	"fmt"
	"slices"
	"strings"

	"gasctl/table"
)

// A TextIndex caches the texts of each column that a constant has been compared with. The formulas
// of a game share one, so that each column is read once. A nil TextIndex caches nothing.
type TextIndex map[*table.Column]*texts

type texts struct {
	all    []string
	exact  map[string]bool
	folded map[string]string // by its lower case
}

func (index TextIndex) of(column *table.Column) *texts {
	if known := index[column]; known != nil {
		return known
	}
	t := &texts{all: slices.Clone(column.Words), exact: map[string]bool{}, folded: map[string]string{}}
	if column.Type == table.Text {
		for _, code := range column.Codes {
			t.all = append(t.all, column.Strings.At(code))
		}
	}
	for _, text := range t.all {
		t.exact[text], t.folded[strings.ToLower(text)] = true, text
	}
	if t.all = slices.Clip(t.all); index != nil {
		index[column] = t
	}
	return t
}

// checkText reports a constant text that can never equal a cell of an enum or a reference column.
// Otherwise a typo would silently make a comparison false, or make ?? use its fallback.
func (c *compiler) checkText(e *Expr, t *term, column *table.Column) {
	if t.Op != OpText || column == nil || c.deadBranches > 0 {
		return
	}
	keys, to := column, ""
	for keys.Type == table.Ref && keys.Keys != nil {
		keys, to = keys.Keys, keys.To
	}
	hasWords := keys.Type == table.Enum || keys.Type == table.Union
	if !hasWords && (keys.Type != table.Text || to == "") {
		return
	}
	c.resolve(Kind(to), t.Text, e.span) // if the column refers to a kind, the text names one of its assets
	known := c.Texts.of(keys)
	if known.exact[t.Text] || t.Text == "" && to != "" {
		return
	}
	fault := e.fault(UnknownName, "%s has no key %q", to, t.Text)
	fault.Name, fault.Others = t.Text, known.all
	if hasWords {
		fault.Message = fmt.Sprintf("%q is not one of %s", t.Text, strings.Join(known.all, ", "))
	} else {
		fault.Kinds = []Kind{Kind(to)}
	}
	c.fail(e.span, fault)
}
