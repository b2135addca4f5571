package sim

// A Pair plays two cells of one kind of study on the same rolls, so that luck mostly cancels out of
// their difference. They may be of different games. Both must have been solved.
type Pair struct{ Before, After Cell }

// bothSides is the Side of what relates the two.
const bothSides = 2

type pairPlayer [2]player

func (p Pair) player(into *record, _ int) (player, error) {
	var players pairPlayer
	for side, cell := range []Cell{p.Before, p.After} {
		var err error
		if players[side], err = cell.player(into, side); err != nil {
			return nil, err
		}
	}
	for _, before := range players[0].metrics() {
		for _, after := range players[1].metrics() {
			if before.name == after.name {
				into.relate(Key{Name: before.name, Side: bothSides}, before, after)
			}
		}
	}
	return players, nil
}

func (p pairPlayer) play(seed, run uint64) error {
	if err := p[0].play(seed, run); err != nil {
		return err
	}
	return p[1].play(seed, run)
}

func (p pairPlayer) metrics() []metric { return nil }

func (p pairPlayer) certain(seed uint64) [2]bool {
	return [2]bool{p[0].certain(seed)[0], p[1].certain(seed)[0]}
}

// Side returns the part of a Pair's sums that is about Before (0) or After (1). It is what that
// cell would have given alone.
func (s *Sums) Side(side int) *Sums {
	return &Sums{
		From: s.From, Runs: s.Runs, Certain: [2]bool{s.Certain[side]},
		Moments: ofSide(s.Moments, side), Spreads: ofSide(s.Spreads, side), Ratios: ofSide(s.Ratios, side), Scouted: ofSide(s.Scouted, side),
	}
}

func ofSide[V any](all map[Key]V, side int) map[Key]V {
	part := map[Key]V{}
	for key, value := range all {
		if key.Side == side {
			key.Side = 0
			part[key] = value
		}
	}
	return part
}

// Change is After less Before in a Pair's sums, for a column of the summary: the rates, time,
// time_to_kill, damage and dps of a fight, or the mean of a damage or a formula.
func (s *Sums) Change(column string) (change Estimate, found bool) {
	ratios, found := s.Ratios[Key{Name: column, Side: bothSides}]
	if !found {
		return Estimate{}, false
	}
	change = ratios.weighted(-1, 1)
	if s.Certain[1] {
		change = s.known(change)
	}
	return change, true
}
