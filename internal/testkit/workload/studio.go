package workload

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing/fstest"

	"gasctl/internal/testkit/testbook"
)

const (
	studioLevels   = 100
	rowsInTable    = 600
	tablesInBook   = 5
	skillsOfHero   = 10
	passivesOfHero = 2
)

const studioSettings = `gasctl: 1
name: studio
groups: [client, server]
blocks_abilities: [State.Stunned]
slots: {item: 6}
`

// studioRules ends inside the attributes, so that more can follow.
const studioRules = `tags: [State.Stunned, State.Burning, Effect.Spell, Effect.Attack]
curves:
  Experience: {formula: 50 * x * (x - 1), range: 1..100}
magnitudes:
  Reduced: {params: [hit, defence], formula: hit * 100 / (100 + defence)}
  Quickened: {params: [seconds], formula: seconds * 100 / (100 + source.Haste)}
damage_types:
  physical: {formula: "Reduced(amount, target.Armor)"}
  magic: {formula: "Reduced(amount, target.Resistance)"}
profiles:
  Hero: {total_xp: Experience, initial_effects: [Recovery], abilities: [Attack]}
abilities:
  Attack: {cooldown: 1 / source.AttackSpeed, effects: [Swing]}
effects:
  Recovery: {duration: infinite, period: 1, heal: 2, add: {Mana: 30}}
  Swing: {tags: [Effect.Attack], damage_type: physical, damage: "source.Attack * if(chance(source.CritChance), 2, 1)"}
attributes:
  MaxHealth: {round: floor}
  Health: {pool: MaxHealth}
  MaxMana: {default: 250 + 25 * level}
  Mana: {pool: MaxMana}
  Attack: {}
  Power: {}
  Haste: {}
  Armor: {min: 0}
  Resistance: {min: 0}
  AttackSpeed: {default: 0.8, min: 0.2, max: 2.5}
  CritChance: {default: 5%, min: 0, max: 1}
`

const activeSkill = `  %[1]s:
    title: %[2]s
    description: %[3]s
    max_rank: 10
    cost: {Mana: 25 + 5 * rank}
    cooldown: Quickened(%[4]d)
    cast_time: 0.25
    effects: [%[1]s_Hit, %[1]s_Burn, %[1]s_Weaken]
`

const activeEffects = `  %[1]s_Hit:
    tags: [Effect.Spell]
    damage_type: magic
    damage: (%[1]s_Base(rank) + 50%% * source.Power + 10%% * source.%[2]s) * randint(90, 110) / 100
  %[1]s_Burn: {duration: 4, period: 1, damage_type: magic, damage: 3 * rank + 5%% * on_apply(source.Power), grants: [State.Burning], stacking: {by: source, limit: 1}}
  %[1]s_Weaken: {duration: 3, percent: {%[2]s: -5%%}}
`

const passiveEffects = `  %[1]s_Aura: {duration: infinite, add: {%[2]s: 2 * rank}, triggers: [{when: damage_dealt, tags: [Effect.Attack], effect: %[1]s_Rush, to: self, chance: 20%%, cooldown: 3}]}
  %[1]s_Rush: {duration: 5, percent: {Attack: 3%%}, stacking: {limit: 3}}
`

const questTable = `  %[1]s:
    key: id
    columns:
      id: int
      name: string
      text: {type: string, only: [client]}
      level: {type: int, min: 1, max: 100}
      kind: {type: enum, values: [main, side, daily]}
      odds: {type: float, scale: 10000, only: [server]}
      item: {type: ref, to: items}
      next: {type: ref, to: %[1]s, optional: true}
      steps: {type: int, list: true}
      gold: int
    checks: [gold >= level]
`

// studioTargets take a unit and its opponent.
var studioTargets = []string{
	"{fight: [%[1]s, %[2]s], levels: [1, 50, 100], expect: {time: 1..200}}",
	"{damage: [%[1]s, %[1]s_S0, %[2]s], levels: [1, 50, 100], expect: {mean: 10..5000}}",
	"{unit: %[1]s, expect: {MaxHealth: {min: 500 + 25 * level}}}",
	"{damage: [%[1]s, %[1]s_S1, %[2]s], levels: 10..100:10, expect: {mean: 10..5000}}",
}

// Studio returns a project of the size that a studio has, or a share of that. At scale 1 it has 300 heroes
// of 100 levels, 200 attributes, 8,400 effects, 200 targets, and 500 tables with 300,000 rows of long Chinese text.
//
// The heroes are H000 and so on. Each has a row in data/units.xlsx, and its abilities H000_S0 to H000_S9 in
// data/heroes/H000.yaml. The tables are T000 and so on, five to a workbook in data/tables. The targets are G000 and so on.
func Studio(scale float64) (fstest.MapFS, error) {
	scaled := func(full, least int) int { return max(least, int(math.Round(float64(full)*scale))) }
	s := studio{
		random: rand.New(rand.NewPCG(1, 1)), files: fstest.MapFS{"gasctl.yaml": {Data: []byte(studioSettings)}},
		heroes: scaled(300, 4), items: scaled(1000, 10),
	}
	s.addCorpus()
	s.addRules(scaled(189, 9))
	s.addHeroes()
	s.addItems()
	s.addTables(scaled(500, tablesInBook))
	s.addTargets(scaled(200, 4))
	return s.files, s.err
}

type studio struct {
	random        *rand.Rand
	files         fstest.MapFS
	err           error // the first
	heroes, items int
	stats         []string // the attributes that no rule reads
	corpus        []rune
}

func (s *studio) between(low, high int) int { return low + s.random.IntN(high-low+1) }

func (s *studio) number(low, high int) string { return strconv.Itoa(s.between(low, high)) }

// addCorpus makes the text that all others are cut from, so that they repeat and compress as prose does.
func (s *studio) addCorpus() {
	letters := []rune("天地山水风云日月星辰春夏秋冬东南西北金木土石江河湖海花草林鸟兽鱼虫刀枪弓盾甲兵将军侠客仙妖神鬼门派村镇宫殿道路行走来去见闻问答生死胜负攻守进退，。")
	s.corpus = make([]rune, 200_000)
	for i := range s.corpus {
		s.corpus[i] = letters[s.random.IntN(len(letters))]
	}
}

func (s *studio) chinese(shortest, longest int) string {
	start := s.random.IntN(len(s.corpus) - longest)
	return "文" + string(s.corpus[start:start+s.between(shortest, longest)])
}

func (s *studio) addBook(name string, sheets ...testbook.Sheet) {
	data, err := testbook.Zip(testbook.Parts(sheets...))
	if s.files[name] = (&fstest.MapFile{Data: data}); s.err == nil {
		s.err = err
	}
}

func (s *studio) addRules(stats int) {
	text := bytes.NewBufferString(studioRules)
	for i := range stats {
		name := fmt.Sprintf("Stat%03d", i)
		if i%5 == 4 {
			fmt.Fprintf(text, "  %s: {default: 2%% * Attack + 0.1 * Stat%03d, min: 0}\n", name, i-1)
		} else {
			fmt.Fprintf(text, "  %s: {min: 0}\n", name)
			s.stats = append(s.stats, name)
		}
	}
	s.files["data/rules.yaml"] = &fstest.MapFile{Data: text.Bytes()}
}

func heroName(i int) string { return fmt.Sprintf("H%03d", i) }

func itemName(i int) string { return fmt.Sprintf("I%04d", i) }

func (s *studio) addHeroes() {
	growing := append([]string{"Attack", "Power", "Armor", "Resistance"}, s.stats[:min(25, len(s.stats))]...)
	header := []string{"name", "title", "profile", "learn", "MaxHealth", "growth.MaxHealth"}
	for _, stat := range growing {
		header = append(header, stat, "growth."+stat)
	}
	rows := [][]string{header}
	for i := range s.heroes {
		hero, learn := heroName(i), make([]string, studioLevels)
		s.addSkills(hero)
		for level := range learn {
			learn[level] = fmt.Sprintf("%s_S%d", hero, level%skillsOfHero)
		}
		row := []string{hero, s.chinese(2, 3), "Hero", strings.Join(learn, ", "), s.number(900, 1200), s.number(30, 45)}
		for range growing {
			row = append(row, s.number(20, 60), s.number(1, 3)+"."+s.number(1, 9))
		}
		rows = append(rows, row)
	}
	s.addBook("data/units.xlsx", testbook.Sheet{Name: "units", Rows: rows})
}

func (s *studio) addSkills(hero string) {
	var abilities, effects, curves bytes.Buffer
	for i := range skillsOfHero {
		skill, stat := fmt.Sprintf("%s_S%d", hero, i), s.stats[s.random.IntN(len(s.stats))]
		if i >= skillsOfHero-passivesOfHero {
			fmt.Fprintf(&abilities, "  %s: {title: %s, passive: true, max_rank: 10, effects: [%[1]s_Aura]}\n", skill, s.chinese(2, 4))
			fmt.Fprintf(&effects, passiveEffects, skill, stat)
			continue
		}
		fmt.Fprintf(&abilities, activeSkill, skill, s.chinese(2, 4), s.chinese(30, 80), s.between(5, 20))
		fmt.Fprintf(&effects, activeEffects, skill, stat)
		fmt.Fprintf(&curves, "  %s_Base: {keys: {1: %d, 10: %d}}\n", skill, s.between(40, 80), s.between(300, 500))
	}
	s.files["data/heroes/"+hero+".yaml"] = &fstest.MapFile{Data: fmt.Appendf(nil, "abilities:\n%seffects:\n%scurves:\n%s", &abilities, &effects, &curves)}
}

func (s *studio) addItems() {
	rows := [][]string{{"name", "title", "slot", "add.Attack", "add.Armor"}}
	for i := range s.items {
		rows = append(rows, []string{itemName(i), s.chinese(2, 5), "item", s.number(1, 50), s.number(1, 50)})
	}
	s.addBook("data/items.xlsx", testbook.Sheet{Name: "items", Rows: rows})
}

func (s *studio) addTables(count int) {
	declarations := bytes.NewBufferString("tables:\n")
	var sheets []testbook.Sheet
	for i := range count {
		name := fmt.Sprintf("T%03d", i)
		fmt.Fprintf(declarations, questTable, name)
		if sheets = append(sheets, testbook.Sheet{Name: name, Rows: s.quests()}); len(sheets) == tablesInBook || i == count-1 {
			s.addBook(fmt.Sprintf("data/tables/book%03d.xlsx", i/tablesInBook), sheets...)
			sheets = nil
		}
	}
	s.files["data/tables.yaml"] = &fstest.MapFile{Data: declarations.Bytes()}
}

func (s *studio) quests() [][]string {
	rows := [][]string{{"id", "name", "text", "level", "kind", "odds", "item", "next", "steps", "gold"}}
	for id := 1; id <= rowsInTable; id++ {
		next := ""
		if id < rowsInTable {
			next = strconv.Itoa(id + 1)
		}
		rows = append(rows, []string{
			strconv.Itoa(id), s.chinese(3, 8), s.chinese(40, 200), s.number(1, 100), []string{"main", "side", "daily"}[s.random.IntN(3)],
			s.number(10, 10000), itemName(s.random.IntN(s.items)), next, s.number(1, 9) + ";" + s.number(1, 9), s.number(100, 9999),
		})
	}
	return rows
}

func (s *studio) addTargets(count int) {
	text := bytes.NewBufferString("targets:\n")
	for i := range count {
		hero := s.random.IntN(s.heroes)
		opponent := (hero + s.between(1, s.heroes-1)) % s.heroes
		fmt.Fprintf(text, "  G%03d: %s\n", i, fmt.Sprintf(studioTargets[i%len(studioTargets)], heroName(hero), heroName(opponent)))
	}
	s.files["data/targets.yaml"] = &fstest.MapFile{Data: text.Bytes()}
}
