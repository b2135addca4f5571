package damage

import (
	"math"

	"gasctl/sim/stats"
)

// roundPools gives pools that differ only by rounding error the same amount. Otherwise the same hits
// in another order would leave another state.
func (v *solver) roundPools() error {
	for _, u := range v.world.Units() {
		for _, pool := range v.pools {
			amount, err := u.Value(pool)
			if err != nil {
				return err
			}
			if stats.IsWhole(amount) {
				continue
			}
			size, err := u.Value(v.cell.game.Attributes[pool].Pool)
			if canonical := v.canonicalAmount(amount, size); err == nil && canonical != amount {
				err = u.SetBase(pool, canonical)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (v *solver) canonicalAmount(amount, size float64) float64 {
	if stats.IsWhole(amount) {
		return amount
	}
	_, exponent := math.Frexp(size)
	step := math.Ldexp(1, exponent-44)
	rounded := math.Round(amount/step) * step
	if stats.IsWhole(rounded) && step < 1.0/(1<<20) {
		return rounded
	}
	canonical, seen := v.canonical[rounded]
	if !seen {
		canonical, v.canonical[rounded] = amount, amount
	}
	if math.Abs(canonical-amount) > step { // it was seen in a far greater pool
		return amount
	}
	return canonical
}
