package formula

import "strconv"

// A Namer gives back the names that compiling turned into numbers.
type Namer interface {
	AssetName(kind Kind, id int32) string
	// VariableText is a variable's name, or for one that was lifted, the text that it stands for.
	VariableText(id int32) string
}

// Format spells a compiled formula for people to read. Its magnitudes are inlined, its
// constants folded, and its steps are called v1, v2 and so on.
func (f *Formula) Format(names Namer) string {
	exprs := make([]*Expr, len(f.Nodes))
	for i := range f.Nodes {
		node := &f.Nodes[i]
		var args []*Expr
		for _, operand := range [...]int32{node.A, node.B, node.C} {
			if operand != None {
				args = append(args, exprs[operand])
			}
		}
		exprs[i] = node.expr(args, names)
	}
	return exprs[len(exprs)-1].String()
}

func (n *Node) expr(args []*Expr, names Namer) *Expr {
	name := func(text string) *Expr { return &Expr{kind: exprName, name: text} }
	asset := &Expr{kind: exprVerbatim}
	if kind := n.Op.Asset(); kind != "" {
		asset.name = names.AssetName(kind, n.ID)
	}
	side := name(n.Side.String())
	slot := "v" + strconv.Itoa(int(n.ID)+1)
	switch n.Op {
	case OpNumber:
		if n.Type == Boolean {
			return &Expr{kind: exprBoolean, number: n.Number}
		}
		return &Expr{number: n.Number}
	case OpText:
		return &Expr{kind: exprText, name: n.Text}
	case OpInput:
		return name(Input(n.ID).String())
	case OpVariable:
		return &Expr{kind: exprVerbatim, name: names.VariableText(n.ID)}
	case OpLocal:
		return name(slot)
	case OpStep:
		return &Expr{kind: exprStep, name: slot, args: args}
	case OpAttribute:
		return member(side.name, name(asset.name))
	case OpBase:
		args = []*Expr{member(side.name, name(asset.name))}
	case OpLevel, OpXP, OpPoints:
		return member(side.name, name(operators[n.Op].name))
	case OpHas, OpStackCount, OpRemaining:
		args = []*Expr{side, asset}
	case OpPosition:
		args = []*Expr{side}
	case OpCountUnits:
		args = append([]*Expr{name(countedWords[n.ID])}, args...)
	case OpIs, OpCooldown, OpCharges:
		args = []*Expr{asset}
	case OpCurve:
		return call(asset.name, span{}, args...)
	case OpKey:
		if len(args) == 2 {
			args = append(args[:1], args[1].args...)
		}
		return call("", span{}, args...)
	case OpLookup, OpColumn:
		return n.accessExpr(asset.name, args)
	case OpSum:
		args = append([]*Expr{name(slot)}, args...)
	default:
	}
	if operators[n.Op].symbol != "" {
		return operation(n.Op, span{}, args...)
	}
	return call(operators[n.Op].name, span{}, args...)
}

// accessExpr spells an OpLookup or an OpColumn. The keys of its chain are the arguments of its first operand.
func (n *Node) accessExpr(tableName string, args []*Expr) *Expr {
	var row *Expr
	var keys []*Expr
	path := n.Path()
	if n.A != None {
		keys = args[0].args
	}
	if ofRow := len(keys) - path.Entries(); n.Op == OpLookup {
		row, keys = call(tableName, span{}, keys[:ofRow]...), keys[ofRow:]
	}
	cell := path.spell(row, keys)
	if n.B != None {
		return &Expr{kind: exprFallback, args: []*Expr{cell, args[len(args)-1]}}
	}
	return cell
}
