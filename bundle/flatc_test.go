package bundle

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"gasctl/internal/testkit/testneed"
	"gasctl/model"
)

// asFlatcReads returns a game's bundle as JSON.
func asFlatcReads(t *testing.T, game *model.Game) []byte {
	flatc, folder := testneed.Program(t, "flatc"), t.TempDir()
	path := filepath.Join(folder, "game.gasb")
	if err := os.WriteFile(path, encode(t, game), 0o600); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command(flatc, "--json", "--strict-json", "-o", folder, "gasb.fbs", "--", path).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	text, err := os.ReadFile(filepath.Join(folder, "game.json"))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestFlatcReadsTheFieldsOfFormat2(t *testing.T) {
	text := strings.Join(strings.Fields(string(asFlatcReads(t, typedSample(t)))), "")
	for _, want := range []string{
		`"version":2`, `"single":true`, `"type":"DateTime"`, `"type":"Flags"`, `"type":"Nested"`, `"type":"Map"`, `"type":"Union"`, `],"type_name":"Node"}`,
		`"type_name":"Element","numbers":[0,4,1,-3],"word_descriptions":["","Putsoutfire","",""]`,
	} {
		if !strings.Contains(text, want) {
			t.Errorf("flatc does not read %s", want)
		}
	}
}

func TestFlatcReadsABundleFromTheSchemaAlone(t *testing.T) {
	text := asFlatcReads(t, sample())
	var got struct {
		Version int
		Texts   []byte
		Ends    []int `json:"text_ends"`
		Tables  []any
	}
	var want any
	if err := json.Unmarshal(text, &got); err != nil {
		t.Fatal(err)
	}
	err := json.Unmarshal([]byte(`{"name": "Quests", "description": "Things to do.", "rows": 2, "key": [0], "columns": [
		{"name": "id", "type": "Int", "ints": [1, 9007199254740993]},
		{"name": "odds", "type": "Float", "floats": [0.25, 1]},
		{"name": "text", "type": "Text", "codes": [1, 0]},
		{"name": "kind", "description": "Where it is listed.", "type": "Enum", "words": ["side", "main"], "codes": [1, 0]},
		{"name": "next", "type": "Ref", "optional": true, "to": "Quests", "codes": [1, -1], "nulls": [2]},
		{"name": "steps", "type": "Int", "list": true, "ints": [3, 4], "ends": [2, 2]},
		{"name": "opens", "type": "Date", "codes": [20881, 0]},
		{"name": "on", "type": "Bool", "codes": [1, 0]},
		{"name": "cost", "type": "Record", "list": true, "ends": [1, 1], "fields": [
			{"name": "item", "type": "Ref", "to": "gas.items", "codes": [0]},
			{"name": "count", "type": "Int", "ints": [2]}]}]}`), &want)
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(got.Tables[0], want) {
		t.Errorf("flatc reads %v", got.Tables[0])
	}
	if got.Version != 1 || string(got.Texts[got.Ends[0]:got.Ends[1]]) != "Mage" {
		t.Errorf("flatc reads version %d and the texts %q", got.Version, got.Texts)
	}
}
