package sim

import (
	"context"
	"errors"

	"gasctl/model"
	"gasctl/sim/exact"
	"gasctl/sim/gas"
	"gasctl/table"
)

// MaxUses is the most uses that the chance to kill is worked out for.
const MaxUses = 1000

// Damage asks what one use of an ability, or one application of an effect, does to a target, and
// how likely some uses are to kill it. Its tables are summary, distribution and kill.
type Damage struct {
	Game           *model.Game
	Source, Target model.Loadout
	Ability        model.AbilityID // or model.None, for the effect
	Effect         model.EffectID

	Levels   []int32
	Ranks    []float64 // above 0; by default the source's own in the ability, or else 1
	Uses     int       // 0 leaves kill empty
	Duration float64   // the most seconds for which one use is followed
	Endless  bool      // whether an endless effect that harms is followed for that long

	Remarks *Remarks // may be nil
}

// Cells makes Damage a Study.
func (d Damage) Cells() ([]Cell, error) {
	switch {
	case d.Uses > MaxUses:
		return nil, gas.Errorf(gas.Limit, "", "%d uses are more than the limit of %d", d.Uses, MaxUses)
	case gas.FromSeconds(d.Duration) > gas.MaxTime:
		return nil, gas.Errorf(gas.Limit, "", "%s seconds is longer than the limit of 1e9", show(d.Duration))
	}
	if d.Ability != model.None {
		ability := &d.Game.Abilities[d.Ability]
		if ability.Passive {
			return nil, gas.Errorf(gas.Conflict, "abilities."+ability.Name, "it is passive, so it cannot be used; name one of its effects")
		}
		for _, rank := range d.Ranks {
			if ability.MaxRank > 0 && rank > float64(ability.MaxRank) {
				return nil, gas.Errorf(gas.OutOfRange, "abilities."+ability.Name+".max_rank", "there is no rank %s: the highest is %d", show(rank), ability.MaxRank)
			}
		}
	}
	if err := checkLevels(d.Game, d.Levels, d.Source, d.Target); err != nil {
		return nil, err
	}
	timed := readsClock(d.Game)
	return grid(d.Levels, d.Ranks, func(level int32, rank float64) Cell {
		return &damageCell{Damage: &d, level: level, rank: rank, readsClock: timed}
	})
}

type damageCell struct {
	*Damage
	level      int32
	rank       float64
	readsClock bool

	// What is known exactly.
	shares []share    // or nil
	kills  []Estimate // of the first uses, or of all
}

// The places of a Damage's units.
const sourcePlace, targetPlace = 0, 1

func (c *damageCell) stage(merging bool) (*stage, error) {
	s, err := newStage(c.Game, merging, c.level, c.Source, c.Target)
	return s, failedAt(err, c.level)
}

func (c *damageCell) trial(s *stage) gas.Trial {
	return gas.Trial{
		Source: s.Units()[sourcePlace], Target: s.Units()[targetPlace],
		Ability: c.Ability, Effect: c.Effect, Rank: c.rank, Duration: gas.FromSeconds(c.Duration), Endless: c.Endless,
	}
}

// harm is all the damage that a unit has been dealt, with overkill.
func harm(u *gas.Unit) float64 {
	tally := u.Tally()
	return tally.Taken + tally.Overkill
}

func (c *damageCell) Solve(ctx context.Context) (bool, error) {
	s, err := c.stage(true)
	if err != nil {
		return false, err
	}
	if c.rank == 0 {
		if c.rank, err = c.ownRank(); err != nil {
			return false, err
		}
	}
	if c.Uses == 0 || c.Game.Units[c.Target.Unit].Immortal {
		c.kills = make([]Estimate, c.Uses)
	}
	if c.shares, err = newFollower(c, s).distribution(ctx); err == nil && c.kills == nil {
		c.kills, err = newFollower(c, s).kills(ctx)
	}
	if errors.Is(err, exact.ErrInexact) {
		if c.shares == nil {
			c.Remarks.note(sampledEnds)
		} else {
			c.Remarks.note(sampledKills)
		}
		return false, nil
	}
	return true, failedAt(err, c.level)
}

func (c *damageCell) ownRank() (float64, error) {
	if c.Ability == model.None {
		return 1, nil
	}
	source, err := spawnAlone(exact.NewWorld(c.Game), gas.Recruit{Loadout: c.Source.At(c.level)}, nil)
	if err != nil {
		return 0, err
	}
	return float64(max(1, source.Rank(c.Ability))), nil
}

const damageName, usesName = "damage", "uses"

func (c *damageCell) Report(into *Result, sums *Sums) {
	method, shares := "exact", c.shares
	var s sketch
	if shares != nil {
		s = sketchOf(shares)
	} else {
		key := Key{Name: damageName}
		method, s, shares = "sampled", sums.sketch(sums.all(key)), sums.shares(key)
		s.mean, s.stddev = sums.mean(key), sums.stddev(key)
	}

	into.otherLevel = otherLevel(c, c.level)
	level, rank := table.IntOf(levelOf(c.Source, c.level)), table.FloatOf(c.rank)
	into.sheet("summary", byRank(textColumn("method")), "mean", "stddev", "min", "max").
		add([]table.Value{level, rank, table.TextOf(method)}, s.mean, s.stddev, s.min, s.max)
	into.addDistribution(level, c.rank, damageName, shares)
	rows := into.sheet("kill", byRank(wholeColumn("uses")), "probability")
	for i, p := range c.allKills(sums) {
		rows.add([]table.Value{level, rank, table.IntOf(i + 1)}, p)
	}
}

// byRank is the labels of a table that has rows for each level and rank.
func byRank(more *table.Column) []*table.Column {
	return []*table.Column{wholeColumn("level"), numberColumn("rank"), more}
}

// allKills samples the chances that are not known exactly.
func (c *damageCell) allKills(sums *Sums) []Estimate {
	if len(c.kills) == c.Uses {
		return c.kills
	}
	kills, buckets, dead := make([]Estimate, c.Uses), sums.Spreads[Key{Name: usesName}].Buckets, int64(0)
	for i := range kills {
		if len(buckets) > 0 && int(buckets[0].Min) == i+1 {
			dead, buckets = dead+buckets[0].Count, buckets[1:]
		}
		kills[i] = sums.share(dead, sums.Runs)
		if known := len(c.kills); known > 0 { // luck must not make the chance fall
			kills[i].Value = max(kills[i].Value, c.kills[known-1].Value)
		}
	}
	copy(kills, c.kills)
	return kills
}

func (c *damageCell) mainFigures(sums *Sums) []Estimate {
	if c.shares != nil {
		return c.allKills(sums)
	}
	return []Estimate{sums.mean(Key{Name: damageName})}
}

type damagePlayer struct {
	*damageCell
	*record
	world        *stage
	damage, uses *series
}

func (c *damageCell) player(into *record, side int) (player, error) {
	s, err := c.stage(false)
	return &damagePlayer{
		damageCell: c, record: into, world: s,
		damage: into.add(series{key: Key{Name: damageName, Side: side}, spread: true}),
		uses:   into.add(series{key: Key{Name: usesName, Side: side}, spread: true, optional: true}),
	}, err
}

func (p *damagePlayer) play(seed, run uint64) error {
	err := p.playOneUse(seed, run)
	if p.note(p.uses, absent); err == nil && len(p.kills) < p.Uses {
		err = p.playToKill(seed, run)
	}
	return failedRun(err, p.level, seed, run)
}

func (p *damagePlayer) playOneUse(seed, run uint64) error {
	if err := p.world.set(seed, run); err != nil {
		return err
	}
	trial := p.trial(p.world)
	trial.Target.SetUndying(true)
	before := harm(trial.Target)
	err := p.world.Try(trial)
	p.note(p.damage, harm(trial.Target)-before)
	p.remarkOnRest(p.world)
	return err
}

// remarkOnRest says so if a use would have done more than has been followed.
func (c *damageCell) remarkOnRest(s *stage) {
	if _, more := s.Pending(c.Endless); more {
		c.Remarks.note(cutOff)
	} else if _, more := s.Pending(true); more {
		c.Remarks.note(endless)
	}
}

func (p *damagePlayer) playToKill(seed, run uint64) error {
	err := p.world.set(seed, run)
	for use := 1; use <= p.Uses && err == nil; use++ {
		trial := p.trial(p.world)
		if err = p.world.Try(trial); !trial.Target.Alive() {
			p.note(p.uses, float64(use))
			break
		}
	}
	return err
}

func (p *damagePlayer) metrics() []metric { return []metric{{name: "mean", of: p.damage}} }

func (p *damagePlayer) certain(uint64) [2]bool { return [2]bool{} }
