package adopt

import (
	"slices"
	"strings"

	"gasctl/diag"
)

// resolveRefs finds the table of each reference, and notes every check that is lost.
func (p *plan) resolveRefs() {
	tables := map[string]*tableDecl{}
	for _, t := range p.tables {
		tables[t.fullName()] = t
	}
	shipped := p.shippedGroups()
	types, _ := p.usedTypes()
	seen := map[*column]bool{} // the cases of a union may share a column
	for _, t := range types {
		for _, c := range t.allColumns() {
			if seen[c] {
				continue
			}
			seen[c] = true
			if c.ref != nil {
				if reason := p.resolve(c, tables, shipped[c]); reason != "" {
					c.unchecked = append(c.unchecked, "its reference to "+c.ref.names[len(c.ref.names)-1]+" ("+reason+")")
				}
			}
			if len(c.unchecked) > 0 {
				p.notes.Add(c.pos, "%s.%s is read, but gasctl does not check %s", t.original, c.name, diag.Series(c.unchecked, "or"))
			}
		}
	}
}

// resolve sets a reference's table, or returns why it cannot.
func (p *plan) resolve(c *column, tables map[string]*tableDecl, groups []string) (reason string) {
	i := slices.IndexFunc(c.ref.names, func(name string) bool { return tables[name] != nil })
	if i < 0 {
		return "that table is not adopted"
	}
	to := tables[c.ref.names[i]]
	switch {
	case len(to.key) != 1 || c.ref.column != "" && c.ref.column != to.key[0]:
		return "a ref can only refer to a table whose key is one column"
	case c.builtin == "" || c.builtin != to.row.column(to.key[0]).builtin || c == to.row.column(to.key[0]):
		return "a ref needs another table whose key is the same kind of number or text"
	case slices.ContainsFunc(groups, func(group string) bool { return !slices.Contains(p.groupsOf(to.only), group) }):
		return "only " + strings.Join(to.only, " and ") + " get that table"
	}
	c.ref.table, c.min, c.max, c.pattern = to, "", "", ""
	if c.defaultValue == c.zero() {
		c.defaultValue = ""
	}
	return ""
}

// shippedGroups finds the groups that get each column through any table.
func (p *plan) shippedGroups() map[*column][]string {
	shipped := map[*column][]string{}
	var ship func(t *namedType, group string)
	ship = func(t *namedType, group string) {
		for _, c := range t.allColumns() {
			if slices.Contains(p.groupsOf(c.only), group) && !slices.Contains(shipped[c], group) {
				if shipped[c] = append(shipped[c], group); c.named != nil {
					ship(c.named, group)
				}
			}
		}
	}
	for _, t := range p.tables {
		for _, group := range p.groupsOf(t.only) {
			ship(t.row, group)
		}
	}
	return shipped
}
