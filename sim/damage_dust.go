package sim

import "math"

// sweepDust gives pools that differ only by dust the same amount. The same hits in another order
// would otherwise leave another state.
func (f *follower) sweepDust() error {
	for _, u := range f.world.Units() {
		for _, pool := range f.pools {
			amount, err := u.Value(pool)
			if err != nil {
				return err
			}
			if isWhole(amount) {
				continue
			}
			size, err := u.Value(f.cell.Game.Attributes[pool].Pool)
			if usual := f.usualAmount(amount, size); err == nil && usual != amount {
				err = u.SetBase(pool, usual)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *follower) usualAmount(amount, size float64) float64 {
	if isWhole(amount) {
		return amount
	}
	_, exponent := math.Frexp(size)
	grain := math.Ldexp(1, exponent-44)
	rounded := math.Round(amount/grain) * grain
	if isWhole(rounded) && grain < 1.0/(1<<20) {
		return rounded
	}
	usual, seen := f.usual[rounded]
	if !seen {
		usual, f.usual[rounded] = amount, amount
	}
	if math.Abs(usual-amount) > grain { // it was seen in a far greater pool
		return amount
	}
	return usual
}
