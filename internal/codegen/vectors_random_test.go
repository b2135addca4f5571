package codegen

import (
	"fmt"
	"math"
	"strings"

	"gasctl/diag"
	"gasctl/model"
	"gasctl/model/curve"
	"gasctl/model/formula"
	"gasctl/sim/gas"
	"gasctl/validate"
)

// askAboutRandomContent gives the awkward game's code a bundle with random curves and formulas.
func (s *script) askAboutRandomContent() {
	game := edited(s)
	for i := range 150 {
		game.Curves = append(game.Curves, model.Curve{Asset: model.Asset{Name: fmt.Sprintf("Random%03d", i)}, Curve: s.curve()})
	}
	for _, text := range edgeCases {
		if !s.addFormula(game, text) {
			s.Errorf("%s does not compile", text)
		}
	}
	for added := 0; added < 3000; {
		text := s.expand("N", 1+s.IntN(4))
		if s.IntN(10) == 0 {
			text = fmt.Sprintf(s.pick("exp(%s)", "ln(%s)", "log10(%s)", "pow(%s, rank / 3)"), text)
		}
		if s.addFormula(game, fmt.Sprintf("a = %s; %s", strings.ReplaceAll(s.expand("N", 1), "(a)", "1"), text)) {
			added++
		}
	}
	game.Formulas = append(game.Formulas, longChain(false), longChain(true))

	s.open(game)
	mage := model.Loadout{Unit: model.Find[model.UnitID](game.Units, "Mage"), Level: 3}
	for range 60 {
		s.world = gas.NewWorld(s.game)
		s.spawn(0, mage)
		s.modify(s.units[0])
		s.tell(0)
		s.askValues()
	}
	s.spawn(0, mage)
	s.spawn(1, model.Loadout{})
	_, err := s.units[0].Use(model.Find[model.AbilityID](game.Abilities, "Shout"), s.units[0])
	check(s, err)
	s.tell(0)
	s.askFormulas()
	s.askCurvesAndLevels()
	for id, f := range game.Formulas {
		if f.Path == edgeCases[0] || f.Path == edgeCases[1] || f.Path == edgeCases[2] {
			s.wantNumber(0, &gas.Error{Code: gas.MissingField, Path: f.Path}, 0, "", "bare", id)
		}
	}
}

// The first three each need an input.
var edgeCases = []string{
	"target.Attack", "time + 1", "1d6",
	"sum(i, 1, 1000000 + rank - rank, i)", "sum(i, 1, 1001 * rank, sum(j, 1, 1000, i * j))", "sum(i, rank, 0, 1 / (i - i))",
	"sum(i, 1, 3, source.攻击 ^ 50 * 100000000)", "min(1 / (rank - rank), 5)", "Quests(2 + rank - rank).next", "Quests(1 + rank - rank).next",
	"floor(100 * (1.15 + rank - rank))", "round(0.5 - rank)", "mod(0.3 * rank, 0.1)", "min(0 * -rank, 0)", "max(0, 0 * -rank)", "-(rank - rank)",
	"roll(10000 + rank, 6)", "roll(rank, 2.5 + rank - rank)", "randint(rank + 0.2, rank + 0.8)", "random(rank, 0)", "(rank - rank) ^ -1",
	"(1 + rank / 1000) ^ 5000", "Rewards(1 + rank - rank).quest", "(rank * 10) ^ -400",
}

// grammar gives a number (N) or a condition (B) in terms of others, and the leaves of each.
var grammar = map[string][]string{
	"N": {
		"N + N", "N - N", "N * N", "N / N", "N * N + N", "N - N * N", "-N", "N ^ 2", "N ^ -3", "min(N, N)", "max(N, N)", "abs(N)", "sqrt(N)",
		"floor(N)", "ceil(N)", "round(N)", "trunc(N)", "clamp(N, N, N)", "lerp(N, N, N)", "mod(N, N)", "if(B, N, N)", "if(B, N, N)",
		"sum(i#, rank, mod(N, 7), N * i#)", "Random007(N)", "Random042(N)", "roll(rank, N)", "randint(N, N)", "random(N, N)", "Mitigate(N, N)",
		"Quests(rank).odds ?? N", "Rewards(N).gold ?? N", "Rewards(rank).gold", `Chart("fire", "grass", B).factor`,
		`Chart(if(B, "water", "fire"), Quests(1).kind, B).factor ?? N`,
	},
	"B": {"N < N", "N <= N", "N > N", "N >= N", "N == N", "N != N", "B and B", "B or B", "not B", "B == B", "chance(N)"},
	"n": {
		"a", "rank", "stacks", "source.level", "target.Attack", "source.Attack", "base(source.Attack)", "source.攻击", "source.EOF", "source.xp",
		"source.points", "stack_count(source, Pile)", "remaining(source, Pile)", "cooldown(Shout)", "0", "0.1", "0.5", "1.15", "2", "100",
	},
	"b": {"has(source, State)", "has(target, class)", "has(source, class.1st)", "Quests(1).open", `Kind == "main"`, "Kind != Quests(2).title", "true"},
}

func (s *script) pick(choices ...string) string { return choices[s.IntN(len(choices))] }

func (s *script) expand(symbol string, depth int) string {
	if depth == 0 || s.IntN(6) == 0 {
		return "(" + s.pick(grammar[strings.ToLower(symbol)]...) + ")"
	}
	var text strings.Builder
	for _, letter := range strings.ReplaceAll(s.pick(grammar[symbol]...), "#", fmt.Sprint(depth)) {
		if letter == 'N' || letter == 'B' {
			text.WriteString(s.expand(string(letter), depth-1))
		} else {
			text.WriteRune(letter)
		}
	}
	return "(" + text.String() + ")"
}

// addFormula returns false for one that gasctl refuses, such as a constant 1 / 0.
func (s *script) addFormula(game *model.Game, text string) bool {
	f, _, err := validate.Formula(game, text, diag.Pos{})
	if err == nil {
		f.Path = text
		game.Formulas = append(game.Formulas, *f)
	}
	return err == nil
}

// longChain is a formula of the most nodes, and as deep as they can be on one side.
func longChain(toTheRight bool) formula.Formula {
	f := formula.Formula{Path: "chain"}
	add := func(node formula.Node) int32 {
		f.Nodes = append(f.Nodes, node)
		return int32(len(f.Nodes) - 1)
	}
	leaf := func() int32 {
		return add(formula.Node{Number: 0.1 + float64(len(f.Nodes)%7), A: formula.None, B: formula.None, C: formula.None})
	}
	const operations = formula.MaxNodes/2 - 1
	last := leaf()
	for i := 0; toTheRight && i < operations; i++ {
		last = leaf()
	}
	for i := range int32(operations) {
		a, b := operations-1-i, last
		if !toTheRight {
			a, b = last, leaf()
		}
		last = add(formula.Node{Op: formula.OpSubtract, A: a, B: b, C: formula.None})
	}
	return f
}

func (s *script) curve() curve.Curve {
	c := curve.Curve{Before: curve.Extrap(s.IntN(5)), After: curve.Extrap(s.IntN(5))}
	x := s.NormFloat64() * 5
	for range 1 + s.IntN(6) {
		x += 0.1 * float64(1+s.IntN(30))
		key := curve.Key{
			X: x, Value: s.NormFloat64() * 50, In: s.NormFloat64() * 9, Out: s.NormFloat64() * 9,
			InWeight: curve.DefaultWeight, OutWeight: curve.DefaultWeight, Interp: curve.Interp(s.IntN(3)),
		}
		if s.IntN(3) == 0 {
			key.InWeight, key.OutWeight = s.Float64(), s.Float64()
		}
		c.Keys = append(c.Keys, key)
	}
	return c
}

func (s *script) modify(u *gas.Unit) {
	for range s.IntN(5) {
		_, err := s.world.Apply(model.Find[model.EffectID](s.game.Effects, "Pile"), u, u, 1)
		check(s, err)
	}
	for range s.IntN(50) {
		m := gas.Modifier{
			Attribute: model.AttributeID(s.IntN(len(s.game.Attributes))), Op: model.Op(s.IntN(11) % 6),
			Layer: model.LayerID(s.IntN(len(s.game.Layers))), Magnitude: s.NormFloat64() * 3,
		}
		if s.IntN(3) == 0 {
			m.Magnitude = math.Round(m.Magnitude) / 2
		}
		if !s.game.Attributes[m.Attribute].IsPool() {
			_, err := u.AddModifier(m)
			check(s, err)
		}
	}
}
