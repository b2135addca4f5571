package exchange_test

import (
	"strings"
	"testing"

	"gasctl/internal/exchange"
	"gasctl/internal/exchange/unreal"
	"gasctl/internal/files/output"
	"gasctl/internal/testkit/testgame"
)

func wantInFiles(t *testing.T, files []output.File, want map[string][]string) {
	t.Helper()
	texts := map[string]string{}
	for _, file := range files {
		texts[file.Name] = string(file.Data)
	}
	for name, parts := range want {
		for _, part := range parts {
			if !strings.Contains(texts[name], part) {
				t.Errorf("%s does not have\n%s\nin\n%s", name, part, texts[name])
			}
		}
	}
}

func TestEveryTypeInJSON(t *testing.T) {
	game, _ := compile(t, testgame.Typed)
	tables, err := exchange.JSONTables(game)
	if err != nil {
		t.Fatal(err)
	}
	wantInFiles(t, exchange.JSONFiles(tables), map[string][]string{
		"Skills.json": {
			`"element": "Water", "moves": ["Land", "Air"]`, `{"type": "Damage", "delay": 0.5, "amount": 30}, {"type": "Wait", "delay": 3}]`,
			`"resist": {"Void": 2, "Fire": 0.25, "Water": -0.5}, "grid": [[1, 2], [], [3]], "opens": "2027-03-04T10:09:09"`,
			`"resist": {}, "grid": [], "opens": "1969-12-31T23:59:59", "drops": null`,
		},
		"Trees.json": {`{"type": "Leaf", "id": 1, "element": "Void", "children": null, "otherwise": null}`},
		"Rules.json": {`"pages": [{}, {"-1": 21, "2": 22, "10": 23}]`},
	})
}

func TestEveryTypeForUnreal(t *testing.T) {
	written, _, err := unreal.Export(compile(t, testgame.Typed))
	if err != nil {
		t.Fatal(err)
	}
	wantInFiles(t, written, map[string][]string{
		"Skills.json": {
			`"element": "Water", "moves": 5`, `{"type": "Damage", "delay": 0.5, "Damage": {"amount": 30}}, {"type": "Wait", "delay": 3.0}]`,
			`"resist": {"Void": 2.0, "Fire": 0.25, "Water": -0.5}`, `"grid": [{"item": [1, 2]}, {"item": []}, {"item": [3]}], "opens": "2027.03.04-10.09.09"`,
			`"unlocks": {"2": {"value": [{"key": "1969.12.31-23.59.59", "value": 2}, `,
		},
		"Trees.json": {`{"Name": "1", "type": "Leaf", "id": 1, "Leaf": {"element": "Void"}}`, `{"type": "Leaf", "id": 7, "Leaf": {"element": "Water"}}`},
		"Rules.json": {`{"Name": "Rules", "max_level": 60, "steps": {"n": 1, "next": {"n": 2, "next": {"n": 3}}}`},
		"GameRows.h": {
			"TArray<FPrizeRecord> Prizes;", "TMap<FString, FPrizeRecord> Drops;", "TMap<FName, double> Resist;", "FDateTime Opens",
			"// A sum of Nowhere = 0, Land = 1, Sea = 2, Air = 4, Anywhere = 7.",
		},
	})
	var files []exchange.File
	for _, file := range written {
		files = append(files, exchange.File{Name: file.Name, Data: file.Data})
	}
	compileWithHeader(t, files, "int64 sum = FSkillsRow().Actions.Data->Damage.Amount + FRulesRow().Steps.Next.Next.N + *FSkillsRow().Grid.Data->Item.Data;")
}

func TestUnrealRefusesKeysThatDifferOnlyInLetterCase(t *testing.T) {
	_, _, err := unreal.Export(compile(t, strings.Replace(testgame.Typed, "{boss: {", "{Boss: {skill: 1, times: 1}, boss: {", 1)))
	if err == nil || !strings.Contains(err.Error(), `"boss" twice`) {
		t.Errorf("got %v", err)
	}
}
