package compile

import (
	"errors"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/sim/gas"
	"gasctl/table"
	"gasctl/validate/internal/index"
)

// An origin is the value that holds a formula's text. The text starts offset bytes into the value.
type origin struct {
	asset  *asset
	node   *value.Node
	offset int
}

func (a *asset) origin(n *value.Node) *origin { return &origin{asset: a, node: n} }

// Refer is part of formula.Origin.
func (o *origin) Refer(kind formula.Kind, id int32, start, end int) {
	o.asset.refer(index.Reference{
		To:     o.asset.c.Definitions[schema.Kind(kind)][id].Key(),
		Span:   index.Span{Pos: o.node.Pos, Text: o.node.Text, Start: int32(o.offset + start), End: int32(o.offset + end)},
		Copies: kind == formula.Magnitudes || kind == formula.Tables, // formula.Names shows the content of no others
	})
}

// Report is part of formula.Origin.
func (o *origin) Report(fault formula.Fault) {
	fault.Start, fault.End = fault.Start+o.offset, fault.End+o.offset
	a, d := o.asset, FormulaError(o.node.Pos, o.node.TextOr(""), fault)
	switch {
	case d.Severity == diag.Warning:
		a.c.Warn(a.Definition, d)
	case fault.Code != formula.UnknownName:
		a.fail(d)
	case len(fault.Kinds) == 1 && fault.Kinds[0] == formula.Rows:
		if a.Broken = true; !a.c.Lookup(schema.Tables, fault.Name).Broken {
			d, _ = a.c.Project.Tables[fault.Name].ExplainDisabled(d, fault.Key...)
			a.fail(d)
		}
	default:
		kinds := make([]schema.Kind, len(fault.Kinds))
		for i, kind := range fault.Kinds {
			kinds[i] = schema.Kind(kind)
		}
		a.failUnknown(d, fault.Name, kinds, fault.Others)
	}
}

// FormulaError places a formula's fault in the text of the value at pos.
func FormulaError(pos diag.Pos, text string, fault formula.Fault) diag.Diagnostic {
	d := diag.New(pos, diag.Code(fault.Code), "%s", fault.Message)
	d.Help = fault.Help
	if text == "" {
		return d
	}
	return d.Inside(text, fault.Start, fault.End)
}

// formulaNames is the formula.Names of an asset that is being compiled.
type formulaNames struct{ *asset }

func (n formulaNames) Find(kind formula.Kind, name string) (int32, bool) {
	found := n.c.Lookup(schema.Kind(kind), name)
	if found == nil || kind == formula.Magnitudes { // a bare name passes over a magnitude that has parameters
		n.dependOnName(name)
	}
	if found == nil {
		return model.None, false
	}
	return found.ID, true
}

func (n formulaNames) Magnitude(id int32) *formula.Magnitude { return parseMagnitude(n.c, id) }

func (n formulaNames) Table(id int32) *table.Table { return n.c.Game.Tables[id] }

// RuntimeError turns an error of the runtime into a diagnostic. when says in what case it occurred.
func RuntimeError(err error, pos diag.Pos, when string) diag.Diagnostic {
	if run, ok := errors.AsType[*gas.Error](err); ok {
		return diag.New(pos, diag.Code(run.Code), "%s, %s", when, run.Detail())
	}
	return diag.New(pos, diag.NotFinite, "%s, %s", when, err)
}
