package codegen

// Go writes test vectors: the lines of a script, each with the answer that Go's runtime gives. A
// probe in each language (testdata/) is built against the generated code, and answers them too.
//
//	open GAME FILE                         why it does not open, or None
//	unit SIDE NAME LEVEL XP POINTS ITEM... starts to describe the source (0) or the target (1),
//	attribute, tag, effect, cooldown       and these go on
//	item TAG                               gives the item its tag
//	formula ROW RANK ROLL VARIABLE...      a number, a text or an error; so is `magnitude NAME ...`
//	bare ROW                               the same, with no inputs; `plain ROW` has only the simplest of actors
//	unset                                  what a Result is before it is given one
//	curve NAME X, level PROFILE XP, base UNIT ATTRIBUTE
//	value ATTRIBUTE BASE (ATTRIBUTE OP LAYER MAGNITUDE STACKS)...
//	rows                                   the awkward game's tables, through their types
//	typed PART                             its tables that have named types; see typedAnswers
//	touch                                  works everything out, to see that nothing crashes

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gasctl/bundle"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
)

type vector struct {
	line  string
	holds func(answer string) bool
	want  string // for the message
	game  string
	inGo  bool // whether Go's probe answers it too
}

type script struct {
	*testing.T
	*rand.Rand
	folder  string
	vectors []vector
	inGo    bool

	game  *model.Game
	code  string // the game whose generated code is used
	world *gas.World
	units [2]*gas.Unit
}

func TestEachLanguageGivesWhatGoDoes(t *testing.T) {
	games := []*model.Game{edited(t), gameIn(t, "../../examples/moba"), gameIn(t, "../../examples/arpg")}
	games[2].Group = "客户端"
	s := &script{T: t, Rand: rand.New(rand.NewPCG(7, 7)), folder: t.TempDir()}
	for _, example := range games {
		s.askAbout(example)
	}
	s.askAboutRandomContent()
	s.askAboutPaths()
	s.askAboutMistakes()
	s.askAboutLaterBundles()
	s.askAboutHotFixes()
	s.askAboutDamage(games[0])

	ask := func(name string, only func(vector) bool, build func(workshop) []string) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := workshop{t, t.TempDir()}
			compare(w, build(w), slices.DeleteFunc(slices.Clone(s.vectors), func(v vector) bool { return !only(v) }))
		})
	}
	all := func(vector) bool { return true }
	ask("cpp", all, func(w workshop) []string {
		return w.cppProbe(games, "-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all")
	})
	ask("cpp that may fuse", func(v vector) bool { return v.game == "awkward" }, func(w workshop) []string {
		flags := []string{"-O2", "-ffp-contract=fast"}
		if runtime.GOARCH == "amd64" {
			flags = append(flags, "-march=native")
		}
		return w.cppProbe(games[:1], flags...)
	})
	ask("csharp", all, func(w workshop) []string { return w.buildCSharp(w.csharpProbe(games)) })
	ask("mono", all, func(w workshop) []string { return w.buildForMono(w.csharpProbe(games)) })
	ask("go", func(v vector) bool { return v.inGo }, func(w workshop) []string { return w.goProbe(games) })
}

func compare(w workshop, probe []string, vectors []vector) {
	var lines strings.Builder
	for _, v := range vectors {
		lines.WriteString(v.line + "\n")
	}
	answers := strings.Split(w.run(append(probe, w.write("script.txt", lines.String()))...), "\n")
	if len(answers) != len(vectors)+1 {
		w.Fatalf("%d answers to %d lines", len(answers)-1, len(vectors))
	}
	wrong := 0
	for i, v := range vectors {
		if v.holds(answers[i]) {
			continue
		}
		if wrong++; wrong <= 10 {
			w.Errorf("%s: %.300s\n got %s\nwant %.600s", v.game, v.line, answers[i], v.want)
		}
	}
	w.Logf("%d vectors, %d wrong", len(vectors), wrong)
}

func (s *script) ask(want string, holds func(string) bool, words ...any) {
	parts := make([]string, len(words))
	for i, word := range words {
		parts[i] = fmt.Sprint(word)
		if x, isNumber := word.(float64); isNumber {
			parts[i] = fmt.Sprintf("%.17g", x) // Mono can read the shortest form one bit off
		}
	}
	s.vectors = append(s.vectors, vector{strings.Join(parts, "\t"), holds, want, s.code, s.inGo})
}

func (s *script) wantText(want string, words ...any) {
	s.ask(want, func(answer string) bool { return answer == want }, words...)
}

// wantNumber asks for the same bits, or within a tolerance, or else for the same error.
func (s *script) wantNumber(x float64, err error, tolerance float64, note string, words ...any) {
	if fault, failed := errors.AsType[*gas.Error](err); failed {
		s.ask(fault.Code+" "+err.Error()+note, func(answer string) bool { return strings.HasPrefix(answer, fault.Code+" "+fault.Path+": ") }, words...)
		return
	}
	s.ask(fmt.Sprint(x, note), func(answer string) bool {
		y, err := strconv.ParseFloat(answer, 64)
		return err == nil && (math.Float64bits(x) == math.Float64bits(y) || math.Abs(x-y) < tolerance*math.Abs(x))
	}, words...)
}

func (s *script) save(data []byte) string {
	return writeFile(s, filepath.Join(s.folder, strconv.Itoa(len(s.vectors))+bundle.Ending), data)
}

func (s *script) encode(game *model.Game) []byte {
	data, err := bundle.Encode(game)
	check(s, err)
	return data
}

// open goes on with the game as its bundle has it, which has no negative zeros.
func (s *script) open(game *model.Game) {
	data := s.encode(game)
	game, err := bundle.Open(data)
	check(s, err)
	s.game, s.code, s.world = game, game.Name, gas.NewWorld(game)
	s.wantText("None", "open", s.code, s.save(data))
}

// spawn makes a unit, or returns false if the game does not allow it.
func (s *script) spawn(side int, loadout model.Loadout) bool {
	s.world.SetRoller(gas.MeanRoll)
	u, err := s.world.Spawn(gas.Recruit{Loadout: loadout, Team: len(s.world.Units())})
	if err != nil {
		return false
	}
	s.units[side] = u
	var items []any
	for _, extra := range loadout.Extras {
		items = append(items, s.game.Items[extra.Item].Name)
	}
	s.tell(side, items...)
	return true
}

// tell gives the probe the state of a unit.
func (s *script) tell(side int, items ...any) {
	u := s.units[side]
	s.wantText("", append([]any{"unit", side, s.game.Units[u.ID()].Name, u.Level(), u.Progress().XP, u.Progress().Points}, items...)...)
	for id, a := range s.game.Attributes {
		e, err := u.Explain(model.AttributeID(id))
		check(s, err)
		s.wantText("", "attribute", side, a.Name, e.Value, e.Base)
	}
	for _, tag := range u.Tags() {
		s.wantText("", "tag", side, s.game.Tags[tag].Name)
	}
	for id, effect := range s.game.Effects {
		if id := model.EffectID(id); u.Stacks(id) > 0 {
			s.wantText("", "effect", side, effect.Name, u.Stacks(id), gas.Seconds(u.Remaining(id)))
		}
	}
	for id, ability := range s.game.Abilities {
		if left := u.Charges(model.AbilityID(id)); left > 0 {
			s.wantText("", "charges", side, ability.Name, left)
		}
		if left := u.Cooldown(model.AbilityID(id)); left > 0 {
			s.wantText("", "cooldown", side, ability.Name, gas.Seconds(left))
		}
	}
}

// askAbout asks for every value of every unit, with and without an item, and for every formula.
func (s *script) askAbout(game *model.Game) {
	s.inGo = true
	s.open(game)
	for unit := range model.UnitID(len(game.Units)) {
		for _, level := range []int32{1, 4} {
			if s.spawn(0, model.Loadout{Unit: unit, Level: level}) {
				s.askValues()
				s.askBases()
			}
		}
	}
	for item := range model.ItemID(len(game.Items)) {
		if s.spawn(0, model.Loadout{Unit: model.UnitID(s.IntN(len(game.Units))), Extras: []model.LoadoutExtra{{Item: item, Effect: model.None}}}) {
			s.askValues()
		}
	}
	for range 3 {
		for side := range s.units {
			for !s.spawn(side, model.Loadout{Unit: model.UnitID(s.IntN(len(game.Units))), Level: 1 + s.Int32N(4)}) {
				continue
			}
		}
		for _, m := range game.Magnitudes {
			if m.Formula != model.None && game.Formulas[m.Formula].Root().Type != formula.Text {
				s.askFormula("magnitude", m.Name, m.Formula)
			}
		}
	}
	s.inGo = false
	s.askFormulas()
	s.askCurvesAndLevels()
}

// askValues gives the base and the modifiers that `gasctl explain` lists.
func (s *script) askValues() {
	var modifiers []any
	explanations := make([]gas.Explanation, len(s.game.Attributes))
	for id, a := range s.game.Attributes {
		e, err := s.units[0].Explain(model.AttributeID(id))
		check(s, err)
		explanations[id] = e
		for _, m := range e.Modifiers {
			magnitude, stacks := m.Magnitude, 1
			if m.Origin == "effects.Pile" { // as it is written, to test the scaling too
				at := slices.IndexFunc(s.game.Formulas, func(f formula.Formula) bool { return f.Path == m.Path })
				magnitude, stacks = s.game.Formulas[at].Root().Number, s.units[0].Stacks(model.Find[model.EffectID](s.game.Effects, "Pile"))
			}
			modifiers = append(modifiers, a.Name, int(m.Op), s.game.Layers[m.Layer].Name, magnitude, stacks)
		}
	}
	for id, e := range explanations {
		s.wantNumber(e.Value, nil, 0, "", append([]any{"value", s.game.Attributes[id].Name, e.Base}, modifiers...)...)
	}
}

func (s *script) askBases() {
	defer func(inGo bool) { s.inGo = inGo }(s.inGo)
	s.inGo = false
	for id, a := range s.game.Attributes {
		base, err := s.units[0].Base(model.AttributeID(id))
		s.wantNumber(base, err, 0, "", "base", s.game.Units[s.units[0].ID()].Name, a.Name)
	}
}

func (s *script) askFormulas() {
	s.wantText("", "item", s.game.Tags[len(s.game.Tags)-1].Name)
	for id := range s.game.Formulas {
		s.askFormula("formula", id, model.FormulaID(id))
	}
}

func (s *script) askFormula(command string, name any, id model.FormulaID) {
	f, rank, roll := &s.game.Formulas[id], float64(1+s.IntN(5)), []float64{0, 0.3, 0.5, 1}[s.IntN(4)]
	in := gas.Inputs{
		Source: s.units[0], Target: s.units[1], Rank: rank, Amount: gas.Given(rank + 1), Dealt: gas.Given(0.0), Absorbed: gas.Given(0.0), Overkill: gas.Given(0.0),
		X: gas.Given(rank + 2), Rate: gas.Given(rank + 3), ItemLevel: gas.Given(rank + 4), Level: gas.Given(rank + 5), EffectTags: gas.Given([]model.TagID{}),
	}
	if command == "formula" {
		in.ItemTags = gas.Given([]model.TagID{model.TagID(len(s.game.Tags) - 1)})
	} else {
		for range s.game.Magnitudes[model.Find[model.MagnitudeID](s.game.Magnitudes, name.(string))].Params {
			in.Variables = append(in.Variables, s.Float64()*100)
		}
	}
	tolerance := 0.0
	for _, node := range f.Nodes {
		for node.Op == formula.OpVariable && int(node.ID) >= len(in.Variables) {
			in.Variables = append(in.Variables, s.Float64()*100)
		}
		switch {
		case node.Op == formula.OpVariable && node.Type == formula.Text:
			return // each runtime numbers its texts in its own way
		case node.Op == formula.OpVariable && node.Type == formula.Boolean:
			in.Variables[node.ID] = float64(s.IntN(2))
		case node.Op >= formula.OpExp, node.Op == formula.OpPow && !isWholeConstant(f.Nodes[node.B]):
			tolerance = 1e-13
		}
	}
	words := []any{command, name, rank, roll}
	for _, x := range in.Variables {
		words = append(words, x)
	}
	s.world.SetRoller(gas.FixedRoll(roll))
	x, err := s.world.Link(f).Eval(&in)
	if err == nil && f.Root().Type == formula.Text {
		s.wantText("text "+s.world.Text(x), words...)
		return
	}
	s.wantNumber(x, err, tolerance, " of "+f.Path, words...)
}

func isWholeConstant(node formula.Node) bool {
	return node.Op == formula.OpNumber && node.Number == math.Trunc(node.Number)
}

func (s *script) askCurvesAndLevels() {
	for _, c := range s.game.Curves {
		first, last := c.Keys[0].X, c.Keys[len(c.Keys)-1].X
		key := c.Keys[s.IntN(len(c.Keys))].X
		places := []float64{first, last, key, math.Nextafter(key, first-1), last + (last - first), first - 3*(last-first)}
		for range 8 {
			places = append(places, first+s.Float64()*(last-first), first+s.NormFloat64()*4*(last-first+1))
		}
		for _, x := range places {
			s.wantNumber(c.At(x), nil, 0, "", "curve", c.Name, x)
		}
	}
	for id, unit := range s.game.Units {
		if unit.Profile == model.None {
			continue
		}
		profile := s.game.Profiles[unit.Profile]
		for _, total := range append([]float64{1e12}, profile.TotalXP...) {
			for _, xp := range []float64{total, math.Nextafter(total, 0), total * 0.99} {
				u, err := gas.NewWorld(s.game).Spawn(gas.Recruit{Loadout: model.Loadout{Unit: model.UnitID(id)}})
				check(s, err)
				check(s, u.GainXP(xp))
				s.wantText(fmt.Sprint(u.Level()), "level", profile.Name, xp)
				s.wantNumber(float64(u.Progress().Points), nil, 0, "", "points", profile.Name, u.Level())
			}
		}
	}
}
