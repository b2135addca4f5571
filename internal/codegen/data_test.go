package codegen

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gasctl/internal/exchange"
	"gasctl/internal/testkit/testneed"
	"gasctl/model"
	"gasctl/table"
)

// smallNumbers takes the number that no double can hold out of the awkward game.
var smallNumbers = []string{"9007199254740993", "9007199254740991"}

func (w workshop) exportLua(game *model.Game) error {
	tables, err := exchange.JSONTables(game)
	check(w, err)
	files, err := Lua(game, tables)
	for _, file := range files {
		w.write(file.Name, string(file.Data))
	}
	return err
}

// inEachLua runs a script of testdata/lua beside a game's modules.
func inEachLua(t *testing.T, game *model.Game, script string) {
	folder := t.TempDir()
	check(t, workshop{t, folder}.exportLua(game))
	for _, program := range []string{"lua5.1", "luajit", "lua5.4"} {
		t.Run(program, func(t *testing.T) {
			w := workshop{t, folder}
			if got := w.run(testneed.Program(t, program), w.source("lua/"+script, "main.lua", "")); got != "ok\n" {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestLuaReadsEveryType(t *testing.T) {
	inEachLua(t, edited(t, append(smallNumbers, "title: 第二", `title: "第二\t1\"\\\n]]\u2028"`)...), "types.lua")
}

func TestLuaLoadsLargeAndDeepTables(t *testing.T) {
	rows := table.New("Rows", table.NewColumn("id", table.Int), table.NewColumn("text", table.Text), table.NewList("shares", table.Float))
	rows.Key = []int{0}
	var all []table.Value
	for id := range 70_000 { // more than LuaJIT's constants
		shares := table.ListOf([]table.Value{table.FloatOf(float64(id) + 0.5)})
		rows.Append(table.IntOf(id), table.TextOf(fmt.Sprint("t", id)), shares)
		all = append(all, shares)
	}

	// Each level has 40 leaves before the next, which a list would keep in registers.
	root := &table.Column{Name: "root", Type: table.Record, TypeName: "Node", Fields: []*table.Column{
		{Name: "children", Type: table.Record, TypeName: "Node", List: true},
	}}
	node := table.RecordOf(table.ListOf(nil))
	for range 250 {
		children := slices.Repeat([]table.Value{table.RecordOf(table.ListOf(nil))}, 40)
		node = table.RecordOf(table.ListOf(append(children, node)))
	}
	one := table.New("One", table.NewNested("all", table.NewList("", table.Float)), root)
	one.Single = true
	one.Append(table.ListOf(all), node)

	game := gameIn(t, workshop{t, t.TempDir()}.project("gasctl: 1\n"))
	game.Tables = table.Set{one, rows}
	inEachLua(t, game, "large.lua")
}

func TestLuaHasAnnotations(t *testing.T) {
	w := workshop{t, t.TempDir()}
	check(t, w.exportLua(edited(t, smallNumbers...)))
	text := readFile(t, w.folder+"/Skills.lua") + readFile(t, w.folder+"/Events.lua") + readFile(t, w.folder+"/Items.lua")
	for _, want := range []string{
		`---@alias Element "None"|"Water"|"Fire"|"Void"`, "---@alias ActionRow ActionDamageRow|ActionBuffRow|ActionWaitRow",
		"---@class ActionDamageRow\n---@field type \"Damage\"\n---@field delay number\n---@field amount integer",
		"---@field moves Terrain[]", "---@field grid integer[][]", "---@field drops table<string, PrizeRow>?", `---@field ["名字"] integer`,
		"---@type table<string, table<Element, EventsRow>>",
	} {
		if strings.Count(text, want+"\n") != 1 {
			t.Errorf("the modules do not have, once, %s", want)
		}
	}
}

func TestAWholeNumberIsNeverRounded(t *testing.T) {
	inMap := append([]string{"10: 23}", "9007199254740995: 23}"}, smallNumbers...)
	for path, game := range map[string]*model.Game{"Quests.id has the number 9007199254740993": edited(t), "Rules.pages.item.key has the number 9007199254740995": edited(t, inMap...)} {
		_, err := languageOf("typescript").Files(game, "")
		for _, err := range []error{err, workshop{t, t.TempDir()}.exportLua(game)} {
			if err == nil || !strings.Contains(err.Error(), path) {
				t.Errorf("got %v, want %s", err, path)
			}
		}
	}
}

func TestTypeScriptReadsExportedJSON(t *testing.T) {
	w := workshop{t, t.TempDir()}
	game := edited(t, smallNumbers...)
	namespace, _ := w.generate("typescript", game)
	w.generate("typescript", gameIn(t, "../../examples/arpg"))
	tables, err := exchange.JSONTables(game)
	check(t, err)

	// As a constant too, so that the compiler checks the files against the types.
	var all, typed strings.Builder
	for _, file := range exchange.JSONFiles(tables) {
		name := strings.TrimSuffix(file.Name, ".json")
		fmt.Fprintf(&all, "%q: %s,\n", name, file.Data)
		if row := map[string]string{"Skills": "SkillsRow", "Rules": "RulesRow", "Quests": "QuestsRow", "gas.effects": "GasEffectRow", "gas.units": "GasUnitRow"}[name]; row != "" {
			fmt.Fprintf(&typed, "export const all%s: data.%[1]s[] = %s;\n", row, file.Data)
		}
	}
	w.write("files.ts", fmt.Sprintf("import type * as data from \"./%s/tables\";\nexport const files: Record<string, unknown> = {\n%s};\n%s", namespace, &all, &typed))
	w.source("typescript/main.ts", "main.ts", namespace)
	w.buildTypeScript("main.ts", "ArpgData/tables.ts")
	if got := w.run(testneed.Program(t, "node"), "out/main.js"); got != "ok\n" {
		t.Errorf("got %q", got)
	}
}
