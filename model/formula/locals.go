package formula

func (c *compiler) newLocal(name string, at span, value *term) *local {
	if c.use != nil {
		at = c.use.span
	}
	l := &local{name: name, value: value, order: len(c.locals), at: at}
	c.locals = append(c.locals, l)
	return l
}

func (c *compiler) bind(name string, l *local) {
	if c.visible == nil {
		c.visible = map[string]*local{}
	}
	c.visible[name] = l
}

// within compiles a part in which the name e is bound to a local.
func (c *compiler) within(e *Expr, l *local, compile func() *term) *term {
	if c.visible[e.name] != nil {
		return c.fail(e.span, e.fault(Malformed, "the name %q is already used in this formula", e.name).withHelp("choose another name"))
	}
	c.bind(e.name, l)
	defer delete(c.visible, e.name)
	return compile()
}

func (c *compiler) step(e *Expr) *term {
	l := c.newLocal(e.name, e.span, c.term(e.args[0]))
	l.kept = c.keepSteps && c.branches == 0 && l.value.Type != Text
	if len(c.inlining) > 0 {
		l.name = c.inlining[len(c.inlining)-1] + "." + e.name
	}
	return enclose(l, c.within(e, l, func() *term { return c.term(e.args[1]) }))
}

// enclose puts a step in front of a body. A constant needs none, and so stays one that can be folded.
func enclose(l *local, body *term) *term {
	if !l.kept && (l.value.Op == OpNumber || body.Op == OpNumber) {
		return body
	}
	return step(l, body)
}

func read(l *local) *term {
	if l.value == nil {
		return &term{Node: Node{Op: OpLocal, Type: Number}, local: l}
	}
	if l.value.Op == OpNumber {
		return l.value
	}
	return &term{Node: Node{Op: OpLocal, Type: l.value.Type}, local: l, names: l.value.names}
}
