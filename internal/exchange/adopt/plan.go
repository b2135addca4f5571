package adopt

import (
	"errors"
	"fmt"
	"slices"

	"gasctl/diag"
	"gasctl/internal/exchange/assets"
)

// A plan is what the project is to declare.
type plan struct {
	groups []string
	tables []*tableDecl
	notes  assets.Notes
}

// usedTypes lists the types that the tables use, their rows included, and counts the uses of each.
func (p *plan) usedTypes() (types []*namedType, uses map[*namedType]int) {
	uses = map[*namedType]int{}
	for _, t := range p.tables {
		typesIn([]*column{{named: t.row}}, func(named *namedType) bool {
			if uses[named]++; uses[named] == 1 {
				types = append(types, named)
			}
			return uses[named] == 1
		})
	}
	return types, uses
}

// add adds a table. If err is not nil, or its sheets would be misread, it notes why the table is left out.
func (p *plan) add(t *tableDecl, err error) {
	for _, m := range t.mappings {
		if err == nil {
			err = m.check(t.key)
		}
	}
	if err != nil {
		pos := t.pos
		if placed, is := errors.AsType[placedError](err); is {
			pos = placed.pos
		}
		p.notes.Add(pos, "%s is left out: %v", t.fullName(), err)
		return
	}
	for _, name := range t.key {
		key := t.row.column(name)
		key.defaultValue, key.only, key.optional = "", nil, false
	}
	for _, m := range t.mappings {
		if m.sheet.encoding != "" {
			p.notes.Add(diag.InFile(m.sheet.file), "the encoding %s is a guess; it gives %q", m.sheet.encoding, m.sheet.sample())
		}
		for _, note := range m.notes {
			p.notes.Add(note.pos, "%s: %s", t.fullName(), note.message)
		}
	}
	if len(t.key) > 0 && slices.ContainsFunc(t.mappings, (*mapping).usesRowNumber) {
		p.notes.Add(t.pos, "%s has no key, so its rows are numbered in the new column %s", t.fullName(), t.key[len(t.key)-1])
	}
	p.tables = append(p.tables, t)
}

// A placedError is a reason to leave a table out.
type placedError struct {
	pos     diag.Pos
	message string
}

func (e placedError) Error() string { return e.message }

func errorAt(pos diag.Pos, format string, args ...any) placedError {
	return placedError{pos, fmt.Sprintf(format, args...)}
}

// groupsOf returns the groups that an `only` stands for.
func (p *plan) groupsOf(only []string) []string {
	if only == nil {
		return p.groups
	}
	return only
}

// addGroups adds those that the plan lacks.
func (p *plan) addGroups(groups ...string) {
	for _, group := range groups {
		if !slices.Contains(p.groups, group) {
			p.groups = append(p.groups, group)
		}
	}
}
