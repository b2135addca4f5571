package schema

import "testing"

func TestNamesMatchLooselyUnlessSeveralDo(t *testing.T) {
	names := NewNames([]string{"Max_Health", "MaxHealth", "CritChance"})
	for text, want := range map[string]string{
		"MaxHealth": "MaxHealth", "Max_Health": "Max_Health", "max health": "",
		"crit chance": "CritChance", "ＣｒｉｔＣｈａｎｃｅ": "CritChance", "Crit": "",
	} {
		if got, found := names.Match(text); got != want || found != (want != "") {
			t.Errorf("%q stands for %q, want %q", text, got, want)
		}
		if got, found := Match(text, names.List()); got != want || found != (want != "") {
			t.Errorf("with no index, %q stands for %q, want %q", text, got, want)
		}
	}
}
