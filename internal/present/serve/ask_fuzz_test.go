package serve

import (
	"context"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"gasctl/internal/project"
)

// FuzzQuestion runs any words that a page can send. An error is a fine answer; a panic is not.
func FuzzQuestion(f *testing.F) {
	const game = `gasctl: 1
slots: {hand: 1}
tags: [Role]
attributes: {MaxHealth: {default: 30}, Health: {pool: MaxHealth}}
effects: {Hit: {damage: 1d20}}
abilities: {Swing: {cooldown: 1, effects: [Hit]}}
units: {A: {tags: [Role], abilities: [Swing]}, B: {extends: A}}
items: {Gem: {slot: hand}}
loot: {Chest: {nothing: 1, entries: [Gem]}}
activities: {Open: {limit: 1, loot: Chest}}
players: {Free: {routine: [Open]}}`
	p, found := project.ReadFS(fstest.MapFS{"gasctl.yaml": {Data: []byte(game)}}).Check(nil)
	if p == nil {
		f.Fatal(found)
	}
	for _, line := range []string{
		"fight A@2+Gem,B B --levels 1..2 --runs 9 --duration 5", "matrix tags.Role --runs 9 --predictor MaxHealth", "gear A --vs B --from Gem --top 1 --runs 9",
		"teams --pick 1 --always A --vs B --by dps --runs 9", "until Open Gem>=2 --start Gem=1", "progress Free --days 2 --log --run 2",
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		words := strings.Split(line, " ")
		q, j := question{words[0], words[1:]}, &job{version: new(version), appliedWhatIfs: &appliedWhatIfs{tried: p}, send: func(any) {}}
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		if refused := writeCommand(ctx, j, q); ask(ctx, j, q) == nil && refused != nil {
			t.Errorf("the question has an answer, but no command: %v", refused)
		}
	})
}
