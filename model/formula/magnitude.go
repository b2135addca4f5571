package formula

import "slices"

// A Magnitude is a named formula, which is written out wherever it is used.
type Magnitude struct {
	Params []string
	Body   *Expr // nil if its faults have been reported

	// What it comes to in each mode, kept so that a chain of magnitudes is not compiled again for
	// each of its links.
	kept [modes]*expansion
}

// A mode says what a compiler is at work on.
type mode uint8

const (
	inAsset  mode = iota // each place has a scope of its own, so nothing is kept
	checking             // a magnitude, for its faults
	alone                // a magnitude without parameters, for its formula
	modes
)

// An expansion is a magnitude without parameters, written out.
type expansion struct {
	root                  *term
	terms, inlined, chain int
}

// Check reports the faults that the magnitude has wherever it is used. The scope has Borrowed set,
// and is alike for all the magnitudes of a game.
func (m *Magnitude) Check(scope *Scope) bool {
	c := compiler{Scope: scope, mode: checking, inlining: []string{""}, longest: 1}
	for _, name := range m.Params {
		c.bind(name, c.newLocal(name, m.Body.span, unknown()))
	}
	if root := c.term(m.Body); !c.failed && len(m.Params) == 0 {
		m.kept[checking] = &expansion{root, c.terms, c.inlined, c.longest}
	}
	return !c.failed
}

// Alone compiles a magnitude with its parameters as the variables. It may well need a name that
// only its users have, so it reports nothing. The scope is alike for all the magnitudes of a game.
func Alone(name string, params []string, scope Scope) (Formula, bool) {
	use := call(name, span{})
	for _, param := range params {
		use.args = append(use.args, Reference(param, nil))
	}
	scope.Variables = parameters(params)
	c := compiler{Scope: &scope}
	if len(params) == 0 {
		c.mode = alone
	}
	f, _, ok := c.formula(use, []Type{Number, Boolean})
	return f, ok
}

// parameters are the variables of a magnitude that is compiled alone.
type parameters []string

func (p parameters) Variable(name string) (int32, Type, bool) {
	i := slices.Index(p, name)
	return int32(i), Number, i >= 0
}

func (p parameters) VariableNames() []string { return p }

func (parameters) Lift(Lifted, Formula) (int32, string) {
	return None, "a magnitude alone has nowhere to keep a value"
}

// inline writes out a named magnitude. It sees its parameters and the scope, but not its user's steps.
func (c *compiler) inline(e *Expr, m *Magnitude) *term {
	args := make([]*local, len(e.args))
	for i, arg := range e.args {
		args[i] = c.newLocal(e.name, arg.span, c.term(arg))
	}
	switch {
	case m.Body == nil || !c.spend(&c.inlined, e.span):
		return c.failQuietly()
	case len(args) != len(m.Params):
		return c.fail(e.span, wrongCount(e, m.Params))
	case len(c.inlining) >= MaxChain:
		return c.fail(e.span, e.fault(Limit, "this starts a chain of more than %d magnitudes, each of which uses the next", MaxChain))
	}
	c.terms-- // the name gives way to the body
	if kept := m.kept[c.mode]; kept != nil && c.afford(kept) {
		return kept.root
	}
	before := *c
	c.visible, c.inlining, c.longest = nil, append(c.inlining, e.name), len(c.inlining)+1
	if c.use == nil {
		c.use = e
	}
	for i, arg := range args {
		c.bind(m.Params[i], arg)
	}
	result := c.term(m.Body)
	// A step has a slot and a roll has a stream, which two uses cannot share.
	if c.mode == alone && !c.failed && len(args) == 0 && len(c.locals) == len(before.locals) && c.rolls == before.rolls {
		m.kept[alone] = &expansion{result, c.terms - before.terms, c.inlined - before.inlined, c.longest - len(before.inlining)}
	}
	c.visible, c.use, c.inlining, c.longest = before.visible, before.use, c.inlining[:len(before.inlining)], max(c.longest, before.longest)
	for _, arg := range slices.Backward(args) {
		result = enclose(arg, result)
	}
	return result
}

// afford counts an expansion against the limits, unless it would pass one. Writing it out again then says which.
func (c *compiler) afford(x *expansion) bool {
	terms, inlined, chain := c.terms+x.terms, c.inlined+x.inlined, len(c.inlining)+x.chain
	if terms > MaxNodes || inlined > MaxNodes || chain > MaxChain {
		return false
	}
	c.terms, c.inlined, c.longest = terms, inlined, max(c.longest, chain)
	return true
}
