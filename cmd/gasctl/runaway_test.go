package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

// numbered writes a format once for each number below a count.
func numbered(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestWorkThatWouldRunAwayIsRefused(t *testing.T) {
	const game = `gasctl: 1
attributes: {MaxHealth: {default: 1}, Health: {pool: MaxHealth}}
abilities: {Swing: {cooldown: 1, effects: [Hit]}}
units: {Hero: {abilities: [Swing]}, Post: {}}
`
	const hit = "effects: {Hit: {damage: 1}}\n"
	var trees string // Each row has its own first two nodes, and so its own columns.
	for row := range 100 {
		trees += fmt.Sprintf(`{id: %d, tree: "N%d,N%d,%sLeaf"},`, row, row/10, row%10, strings.Repeat("N0,", 30))
	}
	for _, c := range []struct{ more, command, want string }{
		{
			`effects: {Hit: {damage: "if(` + strings.Repeat("count(allies, ", 20) + "true" + strings.Repeat(") > 0", 20) + `, 1, 0)"}}`,
			"simulate fight Hero,Hero,Hero Post --runs 1", "limit of 10000000 units",
		},
		{
			hit + "activities: {Rest: {limit: 30000}, Duel: {fight: [Hero, Post]}}\nplayers: {Free: {routine: [Rest, Duel]}}",
			"simulate progress --runs 1", "limit of 20000 fights, in the activity Duel",
		},
		{hit + "slots: {bag: 40}\nitems: {" + numbered(157, "I%d: {slot: bag},") + "}", "simulate gear Hero --vs Post", "about 251200 candidates, and the limit is 250000"},
		{
			hit + `types: {Node: {type: union, sep: ",", cases: {` + numbered(100, "N%d: {columns: {child: Node}},") + "Leaf: {}}}}\n" +
				"tables: {Trees: {key: id, columns: {id: int, tree: Node}, rows: [" + trees + "]}}",
			"validate", "limit of 500000 columns",
		},
	} {
		folder := t.TempDir()
		writeFile(t, filepath.Join(folder, "gasctl.yaml"), []byte(game+c.more))
		done := call(t, folder, strings.Fields(c.command)...)
		if output := done.stdout + done.stderr; done.status != exitContent || !strings.Contains(output, c.want) {
			t.Errorf("%s gives status %d and %.500s", c.command, done.status, output)
		}
	}
}
