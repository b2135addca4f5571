package loader

import (
	"gasctl/diag"
	"gasctl/loader/internal/keypath"
	"gasctl/schema"
)

// TypeAt returns the type of the value at a path, even if it is blank. For a list in a table it is
// the type of the list's single values. It is nil if the path leads nowhere.
func (p *Project) TypeAt(path string) *schema.Type {
	steps, root, fault := parseRooted(path, diag.Pos{}, p.Tables)
	switch {
	case fault != nil:
	case root.isTable:
		if column := p.tableTarget(keypath.Texts(steps)).Column; column != nil {
			return column.Innermost().Element
		}
	case root.kind == "":
		return keypath.TypeAt(schema.Settings(), steps)
	default:
		if asset, rest := p.anyAssetAt(root.kind, steps[1:]); asset != nil {
			return keypath.TypeAt(schema.Of(root.kind), rest)
		}
	}
	return nil
}
