package bundle

import (
	"strings"

	"gasctl/model/formula"
	"gasctl/table"
)

// hasPaths reports whether a formula reads inside a row, as in cost[i].count. A reader of format 1 would take
// that for damage, so the bundle needs format 2 even if all its columns are of the old types.
func hasPaths(tables table.Set) bool {
	formulas := tables.Table(BuiltIn + "formulas")
	if formulas == nil || formulas.Column("nodes") == nil {
		return false
	}
	ops, texts := formulas.Column("nodes").Field("op"), formulas.Column("nodes").Field("text")
	for i := 0; ops != nil && texts != nil && i < min(len(ops.Codes), len(texts.Codes)); i++ {
		if formula.Op(ops.Codes[i]) == formula.OpLookup && strings.Contains(texts.Element(i).Text, ".") {
			return true
		}
	}
	return false
}
