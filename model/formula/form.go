package formula

// A Form is a magnitude written as fields. At least one of Curve, Attribute and PerLevel is set,
// each to a Name.
type Form struct {
	Curve     *Expr
	Attribute *Expr
	PerLevel  *Expr

	From    string // "source" or "target"
	Capture string // "live", "on_apply" or "on_create"
	Use     string // "value", "base" or "bonus"

	Coefficient, PreAdd, PostAdd *Expr
}

// Lower returns the formula that the fields stand for:
//
//	coefficient * (curve(a) + pre_add) + post_add
//
// where a is the attribute or else the rank, or (target.level - 1) * the attribute for PerLevel.
func (f Form) Lower() *Expr {
	var value *Expr
	switch {
	case f.PerLevel != nil:
		at := f.PerLevel.span
		level := member("target", &Expr{span: at, kind: exprName, name: "level"})
		gained := operation(OpSubtract, at, level, &Expr{span: at, number: 1})
		value = operation(OpMultiply, at, gained, f.read(f.PerLevel))
	case f.Attribute != nil:
		value = f.read(f.Attribute)
	default:
		value = &Expr{span: f.Curve.span, kind: exprCurveInput}
	}
	at := value.span
	if f.Curve != nil {
		value = call(f.Curve.name, f.Curve.span, value)
		value.op = OpCurve
	}
	if f.PreAdd != nil {
		value = operation(OpAdd, at, value, f.PreAdd)
	}
	if f.Coefficient != nil {
		value = operation(OpMultiply, at, f.Coefficient, value)
	}
	if f.PostAdd != nil {
		value = operation(OpAdd, at, value, f.PostAdd)
	}
	return value
}

func (f Form) read(attribute *Expr) *Expr {
	value := member(f.From, attribute)
	if f.Use != "value" {
		value = call(f.Use, attribute.span, value)
	}
	if f.Capture != "live" {
		value = call(f.Capture, attribute.span, value)
	}
	return value
}

// Chance returns a roll that succeeds with the probability.
func Chance(probability *Expr) *Expr { return call("chance", probability.whole(), probability) }

func member(side string, name *Expr) *Expr {
	return &Expr{span: name.span, kind: exprMember, args: []*Expr{{span: name.span, kind: exprSide, name: side}, name}}
}

func operation(op Op, at span, operands ...*Expr) *Expr {
	return &Expr{span: at, kind: exprOperator, op: op, args: operands}
}

func call(name string, at span, args ...*Expr) *Expr {
	return &Expr{span: at, kind: exprCall, name: name, args: args}
}
