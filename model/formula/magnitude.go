package formula

import "slices"

// A Magnitude is a named formula, which is inlined wherever it is used.
type Magnitude struct {
	Params []string
	Body   *Expr // nil if its faults have been reported

	// cache has the compiled body for each mode. Without it, a chain of n magnitudes would take
	// time n² to compile.
	cache [modes]*expansion
}

// A mode says what a compiler is compiling.
type mode uint8

const (
	inAsset    mode = iota // each place has a scope of its own, so nothing is cached
	checking               // a magnitude, for its faults
	standalone             // a magnitude without parameters, for its formula
	modes
)

// An expansion is a magnitude without parameters, inlined.
type expansion struct {
	root                  *term
	terms, inlined, chain int
}

// Check reports the faults that the magnitude has wherever it is used. The scope has IsFreeName set,
// and is the same for all the magnitudes of a game.
func (m *Magnitude) Check(scope *Scope) bool {
	c := compiler{Scope: scope, mode: checking, inlining: []string{""}, longest: 1}
	for _, name := range m.Params {
		c.bind(name, c.newLocal(name, m.Body.span, unknown()))
	}
	if root := c.term(m.Body); !c.failed && len(m.Params) == 0 {
		m.cache[checking] = &expansion{root, c.terms, c.inlined, c.longest}
	}
	return !c.failed
}

// Standalone compiles a magnitude with its parameters as the variables. It may need a name that only
// its users declare, so it reports nothing. The scope is the same for all the magnitudes of a game.
func Standalone(name string, params []string, scope Scope) (Formula, bool) {
	use := call(name, span{})
	for _, param := range params {
		use.args = append(use.args, Name(param, nil))
	}
	scope.Variables = parameters(params)
	c := compiler{Scope: &scope}
	if len(params) == 0 {
		c.mode = standalone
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
	return None, "a magnitude cannot capture a value when it is calculated on its own"
}

// inline inlines a named magnitude. It sees its parameters and the scope, but not its user's steps.
func (c *compiler) inline(e *Expr, m *Magnitude) *term {
	args := make([]*local, len(e.args))
	for i, arg := range e.args {
		args[i] = c.newLocal(e.name, arg.span, c.term(arg))
	}
	switch {
	case m.Body == nil || !c.countNode(&c.inlined, e.span):
		return c.failQuietly()
	case len(args) != len(m.Params):
		return c.fail(e.span, wrongCount(e, m.Params))
	case len(c.inlining) >= maxChain:
		return c.fail(e.span, e.fault(Limit, "this starts a chain of more than %d magnitudes, each of which uses the next", maxChain))
	}
	c.terms-- // the name gives way to the body
	if cached := m.cache[c.mode]; cached != nil && c.countCached(cached) {
		return cached.root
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
	if c.mode == standalone && !c.failed && len(args) == 0 && len(c.locals) == len(before.locals) && c.rolls == before.rolls {
		m.cache[standalone] = &expansion{result, c.terms - before.terms, c.inlined - before.inlined, c.longest - len(before.inlining)}
	}
	c.visible, c.use, c.inlining, c.longest = before.visible, before.use, c.inlining[:len(before.inlining)], max(c.longest, before.longest)
	for _, arg := range slices.Backward(args) {
		result = enclose(arg, result)
	}
	return result
}

// countCached counts an expansion against the limits. If one would be exceeded, it returns false,
// and compiling the body again reports which.
func (c *compiler) countCached(x *expansion) bool {
	terms, inlined, chain := c.terms+x.terms, c.inlined+x.inlined, len(c.inlining)+x.chain
	if terms > MaxNodes || inlined > MaxNodes || chain > maxChain {
		return false
	}
	c.terms, c.inlined, c.longest = terms, inlined, max(c.longest, chain)
	return true
}
