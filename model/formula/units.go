package formula

import (
	"maps"
	"slices"
)

// unitProperties are the values that a unit has besides its attributes.
var unitProperties = map[string]Op{"level": OpLevel, "xp": OpXP, "points": OpPoints}

// unitValue reads an attribute or a property of a unit. It returns nil if there is none of that name.
func (c *compiler) unitValue(side Side, e *Expr) *term {
	if op, found := unitProperties[e.name]; found {
		return leaf(op, Number, side, 0)
	}
	if id, found := c.resolve(Attributes, e.name, e.span); found {
		return leaf(OpAttribute, Number, side, id)
	}
	return nil
}

// member compiles source.A or target.A.
func (c *compiler) member(e *Expr) *term {
	owner, name := e.args[0], e.args[1]
	if c.Units == OwnUnit && owner.kind == exprName && (owner.name == "source" || owner.name == "target") {
		return c.fail(e.span, e.whole().fault(Malformed, "%s has no %s", c.Place, owner.name).
			withHelp("here, write the unit's own attribute by its name alone: %s", Quote(name.name)))
	}
	side, ok := c.side(owner)
	if !ok {
		return unknown()
	}
	if t := c.unitValue(side, name); !c.checkDashed(name, t != nil, Attributes) {
		return unknown()
	} else if t != nil {
		return t
	}
	fault := c.notFound(name, "no attribute is named %q", Attributes)
	fault.Others = slices.Sorted(maps.Keys(unitProperties))
	return c.fail(name.span, fault)
}

// side reads `source` or `target`.
func (c *compiler) side(e *Expr) (Side, bool) {
	named := e.kind == exprName || e.kind == exprSide
	switch {
	case !named:
		c.fail(e.span, e.whole().fault(Malformed, "source or target is expected here"))
	case e.name == "subject" && (c.HasSubject || c.IsFreeName != nil):
		return Subject, true
	case e.name == "subject":
		c.fail(e.span, e.fault(Malformed, "only a trigger has a subject").withHelp("write source or target"))
	case e.name != "source" && e.name != "target":
		fault := c.notFound(e, "%q is neither source nor target")
		if fault.Others = []string{"source", "target"}; e.name == "self" {
			fault.Help = "write source; self can only be used in `to` and in an ability's `target`"
		}
		c.fail(e.span, fault)
	case c.Units == OwnUnit && e.kind == exprSide, c.Units == TwoUnits && e.name == "source":
		return Source, true
	case c.Units == TwoUnits:
		return Target, true
	default:
		c.outOfScope(e, "the "+e.name)
	}
	return Source, false
}

// curveInput is where the `curve` form reads its curve.
func (c *compiler) curveInput(e *Expr) *term {
	if c.Units == OwnUnit {
		return leaf(OpLevel, Number, Source, 0)
	}
	for _, input := range []Input{InputRank, InputLevel, InputItemLevel} {
		if c.Inputs.Has(input) {
			return leaf(OpInput, Number, Source, int32(input))
		}
	}
	return c.fail(e.span, e.fault(Malformed, "%s has no rank or level, so gasctl does not know where to read the curve", c.Place).withHelp("write a formula: Curve(x)"))
}
