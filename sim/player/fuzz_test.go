package player_test

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/fstest"

	"gasctl/internal/project"
	"gasctl/sim/player"
)

// FuzzFormulasInBraces puts a text in an activity's loadout, scenario or loot. It is refused with a place, or a player can try it.
func FuzzFormulasInBraces(f *testing.F) {
	fields := []string{"fight: [TEXT, Boss]", "fight: TEXT", "loot: TEXT", "each: [Knight, Boss], fight: {attackers: [TEXT], waves: [[TEXT]]}"}
	for i, text := range []string{"Knight@{level}+Sword@{Plus + 1d4}", `{if(day > 1, "Duel", "")}`, `｛if(Gold > 0, "Mine", "Forge")｝`, "{each}@{day}+Attack@{Stage + 1}"} {
		f.Add(uint8(i), text)
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		quoted, _ := json.Marshal(text)
		more := "activities: {Try: {limit: 1, " + strings.ReplaceAll(fields[int(which)%len(fields)], "TEXT", string(quoted)) + "}}\nplayers: {Tester: {routine: [Try]}}"
		p, found := project.ReadFS(fstest.MapFS{"gasctl.yaml": {Data: []byte(economy)}, "data/try.yaml": {Data: []byte(more)}}).Check(nil)
		for _, d := range found {
			if d.Pos.File() == "" || d.Message == "" {
				t.Errorf("%+v lacks a place or a message", d)
			}
		}
		if p == nil {
			return
		}
		r := player.NewRoutine(p.Game, p.Economy.Player("Tester"))
		for day, err := 0, r.Start(1, 0); day < 2 && err == nil; day++ {
			err = r.PlayDay()
		}
	})
}
