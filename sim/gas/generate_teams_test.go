package gas_test

import (
	"fmt"
	"strings"
)

// The methods here add selectors, summons, revival, shared pools and waves to a generated game.

// firstTeamSeed is the first of the seeds that give such games.
const firstTeamSeed = 1 << 20

func (g generator) selector(groups ...string) string {
	pick := g.one("pick: all, ", "pick: last, ", "pick: random, ", "pick: random, by: target.Power, count: 2, ", "pick: lowest, by: target.Health, count: 2, ",
		"pick: highest, by: target.Mana, count: 3, repeat: true, ", "pick: random, count: 2, repeat: true, ")
	return "{" + pick + g.some(3, `if: "`+g.one("target.Wounds < 0.5", "chance(60%)", "time > 2.2 or has(target, T)", "position(target) > 1")+`"`,
		`prefer: ["has(target, T.A)", "position(target) == 2"]`) + "from: " + g.one(groups...) + "}"
}

// orInTeams gives one of the choices half of the time in a game with teams, and otherwise the plain text.
func (g generator) orInTeams(plain string, choices func() []string) string {
	if g.teams && g.IntN(2) == 0 {
		return g.one(choices()...)
	}
	return plain
}

func (g generator) target(plain string) string {
	return g.orInTeams(plain, func() []string { return []string{g.selector("enemies", "enemies", "allies", "other_allies")} })
}

func (g generator) recipient(plain string) string {
	return g.orInTeams(plain, func() []string { return []string{g.selector("enemies", "other_allies", "adjacent")} })
}

func (g generator) teamTrigger(plain string) string {
	return g.orInTeams(plain, func() []string {
		of := "of: " + g.one("self", "allies", "other_allies", "enemies") + ", " + g.some(3, "as: applier", "rank: subject.level")
		return []string{plain + of, "when: " + g.one("fight_start", "healed", "effect_applied") + ", cooldown: 0.7, " + of}
	})
}

func (g generator) teamCondition(plain string) string {
	return g.orInTeams(plain, func() []string {
		return []string{plain, "count(enemies) < 3", "count(allies, target.Wounds > 0.2) > 0", "position(target) > 1", "count(enemies, remaining(target, E0) < 0.5) > 1"}
	})
}

func (g generator) teamModifier(plain string) string {
	return g.orInTeams(plain, func() []string {
		return []string{plain, "Speed, magnitude: 5 * count(allies)", `Speed, magnitude: "9 * count(enemies, has(target, T) or target.Mana < 50)"`}
	})
}

// withTeams gives a whole game a summoner, a healer that revives, and perhaps waves and shared mana.
func (g generator) withTeams(text string) string {
	if !g.teams {
		return text
	}
	summon := "unit: W, limit: 2, " + g.some(2, "count: 2", "duration: "+g.seconds(), "stats: {Power: source.Power / 2, Health: 20}")
	text = strings.NewReplacer(
		"\neffects:\n", fmt.Sprintf("\neffects:\n  Call: {summon: {%s}}\n  Rise: {revive: 40%%}\n", summon),
		"\nabilities:\n", "\nabilities:\n  B0: {cooldown: 2, target: self, effects: [Call]}\n  B1: {cooldown: 3, target: dead_allies, effects: [Rise]}\n",
		"units: {U: ", "units: {W: {abilities: [A0, A1, Passive], stats: {MaxHealth: 30}}, X: {abilities: [B1, B0, A2], stats: {MaxHealth: 40}}, U: ",
		"attackers: [U+Staff, V", "attackers: [U+Staff, V, X",
		"empty_tag: Empty", g.one("empty_tag: Empty", "empty_tag: Empty, shared: true"),
	).Replace(text)
	before, rest, _ := strings.Cut(text, "defenders: ")
	defenders, after, _ := strings.Cut(rest, "\n")
	return before + g.one("defenders: "+defenders, "waves: [[W], [X, W], "+defenders+"]", "waves: [[W], [X, W], "+defenders+"]") + "\n" + after
}
