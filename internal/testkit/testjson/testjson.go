// Package testjson damages JSON for fuzz targets. Changed bytes are seldom still JSON, so it changes values.
package testjson

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"testing"
)

var oddNumbers = []json.Number{"-1", "0", "1", "2", "3", "5", "0.5", "1e-300", "1000000000", "2147483647", "2000000000000000000", "1e300", "-1e300"}

// A place is one value of a document.
type place struct {
	value any
	set   func(any)
}

// Damage encodes a value, changes it, and decodes it again. Each change is three bytes: two choose a value,
// and one says what it becomes. It skips the test if the result does not fit the type.
func Damage[T any](t *testing.T, good T, changes []byte) (damaged T) {
	data, err := json.Marshal(good)
	if err != nil {
		t.Fatal(err)
	}
	var root any
	decoder := json.NewDecoder(bytes.NewReader(data))
	if decoder.UseNumber(); decoder.Decode(&root) != nil {
		t.Fatal("cannot decode ", string(data))
	}
	for changes = changes[:min(len(changes), 3*8)]; len(changes) >= 3; changes = changes[3:] {
		if all := placesIn(root); len(all) > 0 {
			change(all[(int(changes[0])|int(changes[1])<<8)%len(all)], int(changes[2]), all)
		}
	}
	if data, err = json.Marshal(root); err != nil || json.Unmarshal(data, &damaged) != nil {
		t.Skip()
	}
	t.Log(string(data))
	return damaged
}

func placesIn(v any) (all []place) {
	switch v := v.(type) {
	case []any:
		for i, item := range v {
			all = append(append(all, place{item, func(to any) { v[i] = to }}), placesIn(item)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			all = append(append(all, place{v[key], func(to any) { v[key] = to }}), placesIn(v[key])...)
		}
	}
	return all
}

func change(at place, how int, all []place) {
	if how == 0 {
		at.set(nil)
		return
	}
	switch v := at.value.(type) {
	case json.Number:
		at.set(oddNumbers[how%len(oddNumbers)])
	case bool:
		at.set(!v)
	case string:
		texts := slices.DeleteFunc(slices.Clone(all), func(p place) bool { _, is := p.value.(string); return !is })
		at.set(texts[how%len(texts)].value)
	case []any:
		if len(v) == 0 {
			return
		}
		if i := how / 2 % len(v); how%2 == 0 {
			at.set(slices.Delete(v, i, i+1))
		} else {
			at.set(append(v, v[i]))
		}
	}
}
