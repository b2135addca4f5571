package balance

import (
	"fmt"
	"math"
	"testing"

	"gasctl/examples"
	"gasctl/internal/balance/target"
	"gasctl/sim/sample"
)

func TestTheExamplesMeetTheirTargetsOnAnyRolls(t *testing.T) {
	games, _ := examples.Files.ReadDir(".")
	for _, game := range games {
		p := validated(t, exampleFolder(t, game.Name()))
		for seed := range uint64(2) {
			findings, err := Test(t.Context(), p, nil, sample.Options{Seed: seed, Runs: 100_000})
			if err != nil || len(findings) == 0 || findings.Count(Pass) < len(findings) {
				t.Errorf("%s, seed %d: %v %+v", game.Name(), seed, err, findings)
			}
		}
	}
}

func BenchmarkTestOfExamples(b *testing.B) {
	games, _ := examples.Files.ReadDir(".")
	for _, game := range games {
		b.Run(game.Name(), func(b *testing.B) {
			for b.Loop() {
				if _, err := Test(b.Context(), validated(b, exampleFolder(b, game.Name())), nil, sample.Options{Seed: sample.DefaultSeed}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// The hero swings ten times at a dummy, for 10 each time, but for a jackpot.
func TestAHugeOutcomeThatIsTooRareForTheSampleDoesNotPass(t *testing.T) {
	const game = `attributes: {MaxHealth: {default: 100}, Health: {pool: MaxHealth}}
effects: {Hit: {damage: "10 + 0 * 1d6 + %s"}}
abilities: {Swing: {cooldown: 1, effects: [Hit]}}
units: {Hero: {abilities: [Swing]}, Dummy: {immortal: true}}
targets: {Even: {fight: [Hero, Dummy], duration: 9, expect: {%s}}}`
	for _, c := range []struct {
		jackpot, expect string
		want            Verdict
	}{
		// Each has one chance in a million or less, and adds 100 or more to the mean.
		{"if(chance(0.0001%), 1e7, 0)", "damage: 90..110", Fail},
		{"if(chance(1%) and chance(1%) and chance(1%), 1e7, 0)", "damage: 90..110", Fail},
		{"if(1d100 == 100 and 1d100 == 1 and 1d100 == 100, 1e7, 0)", "dps: ..12", Fail},
		{"if(1d1000000 == 777, 1e7, 0)", "damage: 90..110", Fail},
		{"if(8d6 == 48, 2e7, 0)", "damage: 100", Fail},
		{"if(random(0, 1) < 1e-6, 1e7, 0)", "damage_stddev: ..1", Fail},
		// These add 0.001.
		{"if(8d6 == 48, 168, 0)", "damage: 99..101", Pass},
		{"if(chance(1e-7), 1000, 0)", "damage: 90..110", Pass},
		// This one sits on its bound, and what it has not shown is negligible.
		{"if(chance(1e-9), -1, 0)", "damage: ..100", Pass},
	} {
		p := validated(t, folderOf(fmt.Sprintf(game, c.jackpot, c.expect)))
		findings, err := Test(t.Context(), p, nil, sample.Options{Seed: 1, Runs: 30_000})
		if err != nil || (findings[0].Verdict == Pass) != (c.want == Pass) {
			t.Errorf("%s: %v %+v", c.jackpot, err, findings)
		}
		comparison := Diff(Version{Folder: p.Folder}, p)
		comparison.isReached = func(*target.Plan) bool { return true }
		rows, err := comparison.outcomes(t.Context(), sample.Options{Seed: 1})
		if err != nil || (rows[0].Verdicts[afterSide] == Pass) != (c.want == Pass) {
			t.Errorf("diff, %s: %v %+v", c.jackpot, err, rows)
		}
	}
}

func TestTheGreatestSampledDamageIncludesRareRolls(t *testing.T) {
	p := validated(t, folderOf(`attributes: {MaxHealth: {default: 100}, Health: {pool: MaxHealth}}
effects: {Hit: {damage: "10d6 + random(0, 1)"}}
units: {Hero: {}}
targets: {Cap: {damage: [Hero, Hit, Hero], expect: {max: ..60, min: 10..}}}`))
	findings, err := Test(t.Context(), p, nil, sample.Options{Seed: 1})
	if err != nil || findings[0].Verdict != Fail || math.Abs(findings[0].Value-61) > 1e-6 || findings[1].Verdict != Pass {
		t.Errorf("%v %+v", err, findings)
	}
}
