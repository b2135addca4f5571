package locale

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"testing"

	"gasctl/diag"
	_ "gasctl/validate" // registers the warnings
)

type entry struct{ file, translation string }

// readEntries reads the catalogue token by token, because json.Unmarshal would hide a repeated key.
func readEntries(t *testing.T) map[string]entry {
	entries := map[string]entry{}
	files, _ := catalogue.ReadDir("zh")
	for _, file := range files {
		name := "zh/" + file.Name()
		data, _ := catalogue.ReadFile(name)
		if err := json.Unmarshal(data, new(map[string]string)); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		decoder := json.NewDecoder(bytes.NewReader(data))
		for _, _ = decoder.Token(); decoder.More(); {
			key, _ := decoder.Token()
			translation, _ := decoder.Token()
			if first, twice := entries[key.(string)]; twice {
				t.Errorf("%q is translated twice, in %s and in %s", key, first.file, name)
			}
			entries[key.(string)] = entry{name, translation.(string)}
		}
	}
	return entries
}

func placeholdersOf(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(placeholder().FindAllString(text, -1))))
}

func textsOfRules() (calls []call) {
	for _, rule := range diag.Rules() {
		for _, text := range append([]string{rule.Summary}, rule.Details...) {
			calls = append(calls, call{file: "diag.Rules/" + string(rule.Code), key: text, literal: true})
		}
	}
	return calls
}

func TestEveryTextIsTranslated(t *testing.T) {
	entries, used := readEntries(t), map[string]bool{}
	missing := map[string]string{} // by folder
	for _, c := range append(findCalls(t), textsOfRules()...) {
		if !c.literal {
			t.Errorf("%s: a text to translate must be a string literal", c.file)
			continue
		}
		for _, found := range placeholdersOf(c.key) {
			if i, _ := strconv.Atoi(found[1 : len(found)-1]); c.args >= 0 && i >= c.args {
				t.Errorf("%s: %q has no argument for %s", c.file, c.key, found)
			}
		}
		if _, translated := entries[c.key]; !translated && !used[c.key] {
			missing[path.Dir(c.file)] += fmt.Sprintf("\n  %q: \"\",", c.key)
		}
		used[c.key] = true
	}
	for _, folder := range slices.Sorted(maps.Keys(missing)) {
		t.Errorf("texts in %s have no translation; add them to a file in internal/locale/zh:%s", folder, missing[folder])
	}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		switch e := entries[key]; {
		case !used[key]:
			t.Errorf("%s: %q is not used", e.file, key)
		case e.translation == "" && withoutContext(key) != " ":
			t.Errorf("%s: the translation of %q is empty", e.file, key)
		case !slices.Equal(placeholdersOf(key), placeholdersOf(e.translation)):
			t.Errorf("%s: %q and %q have different placeholders", e.file, key, e.translation)
		}
	}
}

func TestTextsAreFoundInEachKindOfSource(t *testing.T) {
	want := []call{{key: `it's "{0}"`, literal: true, args: 1}, {key: "{0} runs", literal: true, args: 2}, {}}
	for source, find := range map[string]func(string) ([]call, error){
		`package p; var a, b, c = locale.Msg("it's " + "\"{0}\"", 1), locale.Plural(n, "{0} run", "{0} runs", x), l.Translate(key)`:     callsInGo,
		`{{define "a"}}{{if .}}{{msg "it's \"{0}\"" 1}}{{else}}{{print (plural .N "{0} run" "{0} runs" .X)}}{{end}}{{msg .Key}}{{end}}`: callsInTemplate,
		"msg('it\\'s \"{0}\"', 1); /* msg('no') */ f(`${plural(n, '{0} run', \"{0} runs\", x)}`); msgParts(key);":                       callsInScript,
	} {
		if got, err := find(source); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s\ngot %+v, %v", source, got, err)
		}
	}
}
