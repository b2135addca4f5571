package player

import (
	"errors"
	"math"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
	"gasctl/table"
)

// A Formula is a formula that is linked to a player. It keeps its value until something that it
// reads changes, because a routine asks for the same conditions and costs after every activity.
type Formula struct {
	value     float64
	known     bool       // whether value is that of the variables
	sources   []*float64 // the quantity behind each variable
	variables []float64

	path   string
	player *Player
	asset  *model.PlayerFormula
	linked *gas.Formula // nil for a constant
	in     *gas.Inputs
	rolls  bool
}

// Link prepares a formula. Do that before Start.
func (p *Player) Link(f *model.PlayerFormula) *Formula {
	linked := p.link(f, 0)
	return &linked
}

// link prepares a formula. If it is nil, its value is always the one given as absent.
func (p *Player) link(f *model.PlayerFormula, absent float64) Formula {
	if f == nil {
		return Formula{value: absent}
	}
	linked := Formula{path: f.Path, player: p, asset: f}
	if x, constant := f.Constant(); constant {
		linked.value, linked.known = formula.Snap(x), true
		return linked
	}
	for _, q := range f.Reads {
		linked.sources = append(linked.sources, p.Address(q))
	}
	linked.variables = make([]float64, len(f.Reads))
	linked.linked, linked.in, linked.rolls = p.world.Link(&f.Formula), &gas.Inputs{Variables: linked.variables}, f.HasRoll()
	return linked
}

func (p *Player) linkAll(all []*model.PlayerFormula) []Formula {
	linked := make([]Formula, len(all))
	for i, f := range all {
		linked[i] = p.link(f, 0)
	}
	return linked
}

// Eval returns the formula's value for the player as it is now. A condition is 0 or 1.
func (f *Formula) Eval() (x float64, err error) {
	if x = f.value; f.linked != nil {
		x, err = f.update()
	}
	return
}

// update is apart from Eval so that the compiler inlines the case of a constant.
func (f *Formula) update() (float64, error) {
	for i, source := range f.sources {
		if *source != f.variables[i] {
			f.variables[i], f.known = *source, false
		}
	}
	if f.known {
		return f.value, nil
	}
	x, err := f.linked.Eval(f.in)
	if err != nil {
		return 0, f.withInputs(err)
	}
	if f.value, f.known = x, !f.rolls; x != math.Trunc(x) {
		f.value = formula.Snap(x)
	}
	return f.value, nil
}

// refuse returns an error about the formula's last value.
func (f *Formula) refuse(wanted string) error {
	return f.withInputs(gas.Errorf(gas.OutOfRange, f.path, "it is %s, but must be %s", table.FormatFloat(f.value), wanted))
}

func (f *Formula) withInputs(err error) error {
	if fault, is := errors.AsType[*gas.Error](err); is {
		for i, x := range f.variables {
			fault.Inputs = append(fault.Inputs, gas.Reading{Name: f.player.game.QuantityName(f.asset.Reads[i]), Value: table.FloatOf(x)})
		}
	}
	return err
}

// last returns the last value as a key of a table.
func (f *Formula) last() table.Value {
	switch f.asset.Root().Type {
	case formula.Text:
		return table.TextOf(f.player.world.Text(f.value))
	case formula.Boolean:
		return table.BoolOf(f.value != 0)
	default:
		return table.FloatOf(f.value)
	}
}
