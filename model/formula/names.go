package formula

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

var quantityNouns = map[Kind]string{Counters: "a counter", Items: "an item"}

// A meaning is one thing that a bare name could be.
type meaning struct {
	what    string
	compile func() *term
}

func leaf(op Op, of Type, side Side, id int32) *term {
	return &term{Node: Node{Op: op, Type: of, Side: side, ID: id}}
}

func (c *compiler) name(e *Expr) *term {
	if c.badName.start < e.start && e.start < c.badName.end {
		return unknown()
	}
	meanings := c.meanings(e)
	if !c.checkDashed(e, len(meanings) > 0, Magnitudes) || c.Units == OwnUnit && !c.checkDashed(e, len(meanings) > 0, Attributes) {
		return unknown()
	}
	if slices.ContainsFunc(c.Quantities, func(kind Kind) bool { return !c.checkDashed(e, len(meanings) > 0, kind) }) {
		return unknown()
	}
	switch len(meanings) {
	case 0:
		return c.unknownName(e)
	case 1:
		return meanings[0].compile()
	}
	return c.fail(e.span, e.fault(Ambiguous, "%q is both %s and %s", e.name, meanings[0].what, meanings[1].what).
		withHelp("rename one of them"))
}

// meanings lists all that a bare name could be.
func (c *compiler) meanings(e *Expr) (meanings []meaning) {
	l := c.visible[e.name]
	if l != nil {
		meanings = append(meanings, meaning{"a name defined in this formula", func() *term { return read(l) }})
	}
	// A magnitude cannot know the names of those who use it, so its own come first.
	if l == nil || len(c.inlining) == 0 {
		meanings = append(meanings, c.suppliedMeanings(e)...)
	}
	if id, found := c.Names.Find(Magnitudes, e.name); found && (len(meanings) == 0 || len(c.Names.Magnitude(id).Params) == 0) {
		meanings = append(meanings, meaning{"a magnitude", func() *term {
			c.resolve(Magnitudes, e.name, e.span)
			return c.inline(e, c.Names.Magnitude(id))
		}})
	}
	return meanings
}

// suppliedMeanings are those that the place of the formula gives a bare name.
func (c *compiler) suppliedMeanings(e *Expr) []meaning {
	meanings := c.playerMeanings(e)
	add := func(what string, t *term) { meanings = append(meanings, meaning{what, func() *term { return t }}) }
	if c.Variables != nil {
		if id, of, found := c.Variables.Variable(e.name); found && id == None {
			meanings = append(meanings, meaning{"a `let` or a parameter", c.failQuietly})
		} else if found {
			add("a `let` or a parameter", leaf(OpVariable, of, Source, id))
		}
	}
	for _, kind := range c.Quantities {
		if id, found := c.Names.Find(kind, e.name); found {
			meanings = append(meanings, meaning{quantityNouns[kind], func() *term {
				c.resolve(kind, e.name, e.span)
				return leaf(OpVariable, Number, Source, c.QuantityVariable(kind, id))
			}})
		}
	}
	if c.Row != nil && c.Row.Column(e.name) != nil {
		meanings = append(meanings, meaning{"a column", func() *term { return c.access(e, "", false) }})
	}
	if input := slices.Index(inputNames[:], e.name); input >= 0 && c.Inputs.Has(Input(input)) {
		add("built in", leaf(OpInput, Number, Source, int32(input)))
	}
	if c.Units == OwnUnit {
		if t := c.unitValue(Source, e); t != nil {
			add("an attribute", t)
		}
	}
	return meanings
}

// checkDashed reports a subtraction that is also the name of an asset, such as Fire-1. It is a
// warning if both operands exist, and otherwise an error.
func (c *compiler) checkDashed(e *Expr, hasMeaning bool, kind Kind) (ok bool) {
	for name := e.dashed; len(name) > len(e.name); name = name[:strings.LastIndex(name, "-")] {
		if _, found := c.Names.Find(kind, name); !found {
			continue
		}
		at := span{e.origin, e.start, e.start + len(name)}
		fault := at.fault(UnknownName, "%q is read as a subtraction", name).withHelp("put a name that contains a - in back-quotes: `%s`", name)
		next := (&lexer{text: name[len(e.name)+1:]}).next()
		if ok = hasMeaning && (next.kind != tokenName || c.meanings(&Expr{name: next.text}) != nil); ok {
			fault.Code = dashedName
			at.report(fault.withHelp("%s; to subtract, put spaces around the -", fault.Help))
		} else {
			c.fail(at, fault)
			c.badName = at
		}
		return ok
	}
	return true
}

// unknownName says why a bare name means nothing here.
func (c *compiler) unknownName(e *Expr) *term {
	ofUnit := c.unitValue(Source, e) != nil
	builtIn := slices.Contains(inputNames[:], e.name)
	_, isCurve := c.Names.Find(Curves, e.name)
	tableID, isTable := c.Names.Find(Tables, e.name)
	_, isCounter := c.Names.Find(Counters, e.name)
	var fault Fault
	switch {
	case c.IsFreeName != nil && (ofUnit || builtIn || c.IsFreeName(e.name)):
		return unknown()
	case e.name == "level" && c.Units == TwoUnits:
		fault = e.fault(Ambiguous, "level could mean the source's level, the target's level or the rank").
			withHelp("write source.level, target.level or rank")
		if !c.Inputs.Has(InputRank) {
			fault = e.fault(Ambiguous, "it is not clear whose level this is").withHelp("write source.level or target.level")
		}
	case ofUnit && c.Units == TwoUnits:
		fault = e.fault(Malformed, "it is not clear whose %s this is", e.name).
			withHelp("write source.%[1]s or target.%[1]s", Quote(e.name))
	case isCurve:
		fault = e.fault(Malformed, "the curve %q needs an argument that says where to read it", e.name).withHelp("write %s(x)", Quote(e.name))
	case isTable && c.Names.Table(tableID) != nil && c.Names.Table(tableID).Single:
		fault = e.fault(Malformed, "the table %q needs a column", e.name).withHelp("write %s.column", Quote(e.name))
	case isTable:
		fault = e.fault(Malformed, "the table %q needs a key and a column", e.name).withHelp("write %s(key).column", Quote(e.name))
	case ofUnit || builtIn:
		return c.outOfScope(e, e.name)
	case isCounter && c.IsFreeName == nil:
		return c.outOfScope(e, "the counter "+e.name)
	case e.name == "source" || e.name == "target":
		fault = e.fault(Malformed, "%s is a unit, not a value", e.name).withHelp("name one of its attributes, as in %s.level", e.name)
	default:
		fault = c.notFound(e, "nothing is named %q", Magnitudes)
		fault.Others, fault.Kinds = c.bareNames(), append(fault.Kinds, c.Quantities...)
		if c.Units == OwnUnit || c.IsFreeName != nil {
			fault.Kinds = append(fault.Kinds, Attributes)
		}
		if _, isEffect := c.Names.Find(Effects, e.name); isEffect {
			fault.Help = "to ask whether a unit has that effect, write stack_count(target, " + Quote(e.name) + ") > 0"
		} else if advice := nonNameAdvice(Narrow(e.name), fault.Others); advice != "" {
			fault.Message, fault.Help = strconv.Quote(e.name)+" is neither a number nor a name", advice
			fault.Kinds, fault.Others = nil, nil // so that no suggestion takes the place of the advice
		}
	}
	return c.fail(e.span, fault)
}

func (c *compiler) bareNames() []string {
	names := slices.Sorted(maps.Keys(c.visible))
	if c.Variables != nil {
		names = append(names, c.Variables.VariableNames()...)
	}
	for input, name := range inputNames {
		if c.Inputs.Has(Input(input)) || (name == "level" && c.Units == OwnUnit) {
			names = append(names, name)
		}
	}
	if c.Row != nil {
		names = append(names, c.Row.ColumnNames()...)
	}
	return names
}

func (c *compiler) notFound(e *Expr, format string, kinds ...Kind) Fault {
	fault := e.fault(UnknownName, format, e.name)
	fault.Name, fault.Kinds = e.name, kinds
	return fault
}

func (c *compiler) outOfScope(e *Expr, what string) *term {
	return c.fail(e.span, e.fault(Malformed, "%s cannot read %s", c.Place, what))
}
