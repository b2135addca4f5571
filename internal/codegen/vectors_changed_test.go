package codegen

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/cespare/xxhash/v2"

	"gasctl/bundle"
	"gasctl/internal/testkit/testgame"
	"gasctl/model"
	"gasctl/table"
)

// awkwardRows is what testdata/awkward/gasctl.yaml says. 2027-03-04 is day 20881.
const awkwardRows = "1 main true false 9007199254740993 0.25 true 20881 3 4 乙 药水 2 Mage true; " +
	"2 第二 false true 1 -1 false -1; 9007199254740993  false false -1 -1 false -1; " +
	"4 5 6 0.5 45 1 1 false; 1 2 3 4 5 6 7 8 9 10 11 true fire_res 状态.眩晕"

// edited returns the awkward game, which has the typed tables too, with pairs of texts replaced in its sources.
func edited(tb testing.TB, pairs ...string) *model.Game {
	tb.Helper()
	const between = "\n---\n"
	source := readFile(tb, "testdata/awkward/gasctl.yaml") + between + testgame.Typed
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(source, pairs[i]) {
			tb.Fatalf("the source has no %q", pairs[i])
		}
		source = strings.ReplaceAll(source, pairs[i], pairs[i+1])
	}
	awkward, typed, _ := strings.Cut(source, between)
	w := workshop{tb, tb.TempDir()}
	w.write("data/typed.yaml", typed)
	return gameIn(tb, w.project(awkward))
}

func (s *script) askAboutLaterBundles() {
	s.inGo = true
	for _, edit := range [][]string{
		{},
		{"\nattributes:\n", "\nattributes:\n  Agility: {default: 3}\n", "\ntags:\n", "\ntags:\n  A.B: {}\n"},
		{"[side, main, 2nd, 主线]", "[unused, 主线, main, side]", "[water, fire]", "[fire, water]"},
		{"      id: int\n      title", "      title", "      open: {", "      id: int\n      open: {"},
		{"gold: int", "gold: int, gems: {type: int, default: 0}"},
		{"  Mitigate:", "  Soften:"},
		{"\n  Chart:\n", "\n  Another: {key: id, columns: {id: int}}\n  Chart:\n"},
	} {
		s.openLater(edited(s, edit...))
		s.wantText(awkwardRows, "rows")
		s.spawn(0, model.Loadout{})
		s.askValues()
	}
	s.openLater(edited(s, "gold: 45", "gold: 46"))
	s.wantText(strings.Replace(awkwardRows, " 45 ", " 46 ", 1), "rows")
	s.openLater(edited(s, "angry", "furious"))
	s.wantText(strings.Replace(awkwardRows, "Mage true", "Mage false", 1), "rows")

	s.refuseLater("Rewards.gold", "gold: int", "gold: float")
	s.refuseLater("Rewards.gold", "gold: int", "gold: {type: int, optional: true}")
	s.refuseLater("Rewards.gold", "gold: int", "gold: {type: int, list: true}")
	s.refuseLater("Rewards.gold", "gold", "silver")
	s.refuseLater("Quests.cost.count", "count: int", "count: float")
	s.refuseLater("Days", "key: [day, share]", "key: [share, day]")
	s.refuseLater("Quests.boss.unit", "unit: {type: ref, to: units}", "unit: {type: ref, to: items}", "unit: Mage", "unit: Potion")
	s.refuseLater("Days", "Days:", "Dates:")
	s.refuseLater("magnitudes.Mitigate", "[raw, armor]", "[armor, raw]")
	s.refuseLater("magnitudes.Mitigate", "[raw, armor], formula: raw", "[armor], formula: 200")
	s.refuseLater("magnitudes.Mitigate", "[raw, armor]", "[raw, armor, more]")
	s.refuseLater("magnitudes.Lent", "Lent: power * 2", "Lent: {params: [power], formula: power * 2}")
	s.refuseLater("attributes.fire_res", "  fire_res: {default: 0.3}\n", "")
	s.refuseLater("tags.状态 tags.状态.眩晕", "  状态.眩晕: {}\n", "")
	other := edited(s)
	other.Group = "server"
	s.wantBreaking("groups", other)
	s.wantText("Mismatch", "open", s.code, s.save(s.encode(other)))
}

func resealed(data []byte) []byte {
	body := data[:len(data)-8]
	return binary.LittleEndian.AppendUint64(body, xxhash.Sum64(body))
}

func (s *script) askAboutDamage(game *model.Game) {
	for _, text := range edgeCases[6:] {
		s.addFormula(game, "a = rank; a + if(a > 1 and a < 3, sum(k, 1, 2, k), Quests(a).odds ?? 1) + "+text)
	}
	sound := s.encode(game)
	for _, size := range []int{0, 4, 7} {
		s.wantText("NotBundle", "open", s.code, s.save(sound[:size]))
	}
	s.wantText("NotBundle", "open", s.code, s.save([]byte("gasctl: 1\nname: awkward\n")))
	for _, size := range []int{8, 15, 16, 100, len(sound) - 8, len(sound) - 1} {
		s.wantText("Damaged", "open", s.code, s.save(sound[:size]))
		s.wantText("Damaged", "open", s.code, s.save(resealed(append(slices.Clone(sound[:size/2+4]), make([]byte, 8)...))))
	}
	for range 20 {
		data := slices.Clone(sound)
		data[8+s.IntN(len(data)-8)] ^= 1 << s.IntN(8)
		s.wantText("Damaged", "open", s.code, s.save(data))
	}

	newer := slices.Clone(sound)
	root := binary.LittleEndian.Uint32(newer)
	vtable := root - binary.LittleEndian.Uint32(newer[root:])
	newer[root+uint32(binary.LittleEndian.Uint16(newer[vtable+4:]))] = bundle.Version + 1
	s.wantText("Newer", "open", s.code, s.save(resealed(newer)))
	s.wantText("Newer", "open", s.code, s.save(resealed(bytes.Replace(sound, []byte("multiply"), []byte("multiplx"), 1))))

	// With a right checksum, a change may leave a sound bundle. Nothing may crash on it.
	for range 400 {
		data := slices.Clone(sound)
		data[8+s.IntN(len(data)-16)] = byte(s.Uint32() >> (8 * s.IntN(4)) % 256 >> s.IntN(8))
		s.ask("anything", func(string) bool { return true }, "open", s.code, s.save(resealed(data)))
		s.wantText("", "touch")
	}
	for range 600 {
		s.askAboutForged(slices.Clone(sound))
	}
}

// askAboutForged changes one value in place, and wants Go's verdict wherever the other runtimes
// depend on it: on the tables, the curves, the tags and the formulas.
func (s *script) askAboutForged(data []byte) {
	tables, err := bundle.Tables(data)
	check(s, err)
	if s.IntN(2) == 0 {
		tables = table.Set{tables.Table("gas.formulas")}
	}
	var columns []*table.Column
	for _, t := range tables {
		columns = append(columns, t.Columns...)
	}
	for i := 0; i < len(columns); i++ {
		columns = append(columns, columns[i].Fields...)
	}
	for changed := false; !changed; {
		c := columns[s.IntN(len(columns))]
		changed = nudge(s, c.Ends) || nudge(s, c.Ints) || nudge(s, c.Codes) || nudge(s, c.Floats)
		if len(c.Floats) > 0 && s.IntN(4) == 0 {
			c.Floats[0] = math.Inf(1)
		}
	}
	data = resealed(data)
	_, tablesErr := bundle.Tables(data)
	_, err = bundle.Open(data)
	mustRefuse := tablesErr != nil || errors.Is(err, bundle.ErrDamaged) &&
		slices.ContainsFunc([]string{"is invalid near node", "empty or too large", "keys do not rise", "before its parent"},
			func(cause string) bool { return strings.Contains(err.Error(), cause) })
	s.ask("what Go says: "+errors.Join(err, errors.New("")).Error(), func(answer string) bool {
		return mustRefuse && answer != "None" || !mustRefuse && (err != nil || answer == "None" || answer == "Mismatch")
	}, "open", s.code, s.save(data))
	s.wantText("", "touch")
}

func nudge[N uint32 | int32 | int64 | float64](s *script, values []N) bool {
	if len(values) == 0 {
		return false
	}
	values[s.IntN(len(values))] += N([]int{-2, -1, 1, 2, 9, 100000}[s.IntN(6)])
	return true
}
