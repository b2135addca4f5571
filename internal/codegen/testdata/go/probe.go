package GameData

// The part of the probe that is compiled once for each game. The arithmetic is that of sim/gas,
// so it is asked only about units as they are spawned.

import (
	"errors"
	"fmt"
	"strconv"

	"gasctl/bundle"
	"gasctl/model"
	"gasctl/sim/gas"
)

type Probe struct {
	Bundle *Bundle
	world  *gas.World
	units  [2]*gas.Unit
}

func (p *Probe) Answer(w []string) string {
	number := func(i int) float64 { x, _ := strconv.ParseFloat(w[i], 64); return x }
	show := func(x float64, err error) string {
		if fault, ok := errors.AsType[*gas.Error](err); ok {
			return fault.Code + " " + fault.Error()
		}
		return fmt.Sprint(x)
	}
	switch w[0] {
	case "open":
		var err error
		if p.Bundle, err = ReadFile(w[2]); err == nil {
			p.world = gas.NewWorld(p.Bundle.Game)
			return "None"
		}
		for name, known := range map[string]error{"NotBundle": bundle.ErrNotBundle, "Damaged": bundle.ErrDamaged, "Newer": bundle.ErrNewer, "Mismatch": ErrMismatch} {
			if errors.Is(err, known) {
				return name
			}
		}
	case "unit":
		unit, _ := p.Bundle.Units.Find(w[2])
		loadout := model.Loadout{Unit: model.UnitID(unit.RowIndex()), Level: int32(number(3))}
		for _, name := range w[6:] {
			item, _ := p.Bundle.Items.Find(name)
			loadout.Extras = append(loadout.Extras, model.LoadoutExtra{Item: model.ItemID(item.RowIndex()), Effect: model.None})
		}
		p.world.SetRoller(gas.MeanRoll)
		p.units[int(number(1))], _ = p.world.Spawn(gas.Recruit{Loadout: loadout, Team: len(p.world.Units())})
	case "value":
		attribute, _ := p.Bundle.Attributes.Find(w[1])
		return show(p.units[0].Value(p.Bundle.AttributeID(attribute.ID())))
	case "curve":
		curve, _ := p.Bundle.Curves.Find(w[1])
		return fmt.Sprint(curve.At(number(2)))
	case "magnitude":
		magnitude, _ := p.Bundle.Magnitudes.Find(w[1])
		rank := number(2)
		in := gas.Inputs{Source: p.units[0], Target: p.units[1], Rank: rank}
		for i := range w[4:] {
			in.Variables = append(in.Variables, number(4+i))
		}
		p.world.SetRoller(gas.FixedRoll(number(3)))
		return show(magnitude.Evaluate(p.world, in))
	}
	return ""
}
