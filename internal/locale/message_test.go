package locale

import (
	"bytes"
	"encoding/gob"
	"strings"
	"testing"
)

func TestMessages(t *testing.T) {
	for _, c := range []struct {
		message          Message
		english, chinese string
	}{
		{Message{}, "", ""},
		{Verbatim("{0} and {1}"), "{0} and {1}", "{0} and {1}"},
		{Msg("{0} and {1}", "{1}", 2), "{1} and 2", "{1} 和 2"},
		{Msg("100% of {each} {1}##untranslated", 1), "100% of {each} {1}", "100% of {each} {1}"},
		{Plural(1, "{0} with {1}", "{0} and {1}", "x"), "1 with x", "1 和 x"},
		{Plural(0, "{0} with {1}", "{0} and {1}", "x"), "0 and x", "0 和 x"},
		{And([]string{"a"}), "a", "a"},
		{Or([]Message{Verbatim("a"), Verbatim("b"), And([]string{"c", "d"})}), "a, b or c and d", "a、b 或 c 和 d"},
		{Clauses([]Message{Verbatim("a"), Verbatim("b"), Verbatim("c")}), "a, b and c", "a，b，c"},
		{Sentences(Verbatim("A."), Message{}, Verbatim("B.")), "A. B.", "A.B."},
	} {
		var file bytes.Buffer
		var stored Message
		if err := gob.NewEncoder(&file).Encode(c.message); err != nil {
			t.Fatal(err)
		}
		if err := gob.NewDecoder(&file).Decode(&stored); err != nil || !stored.Equal(c.message) {
			t.Errorf("%q is stored as %q, %v", c.message, stored, err)
		}
		if stored.String() != c.english || stored.In("") != c.english || stored.In(Chinese) != c.chinese {
			t.Errorf("got %q and %q, want %q and %q", stored, stored.In(Chinese), c.english, c.chinese)
		}
	}
}

func TestTemplatesKeepTextAsText(t *testing.T) {
	fill := Templates(`{{define "p"}}{{lang}}|{{msg "{0} or {1}" . 1}}|{{msgHTML "{0} and {1}" (code .) .}}{{end}}`)
	for language, want := range map[Language]string{
		"":      "en|&lt;b&gt; or 1|<code>&lt;b&gt;</code> and &lt;b&gt;",
		Chinese: "zh-Hans|&lt;b&gt; 或 1|<code>&lt;b&gt;</code> 和 &lt;b&gt;",
	} {
		if got, err := fill(language, "p", "<b>"); err != nil || string(got) != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}

func TestAScriptHoldsOnlyItsOwnTranslations(t *testing.T) {
	const source = `msg('{0} or {1}', a, b);`
	script := Chinese.Script(source)
	if !strings.Contains(script, `({"{0} or {1}":"{0} 或 {1}"})`) || !strings.HasSuffix(script, source) {
		t.Errorf("got %s", script)
	}
	if script := English.Script(source); strings.Contains(script, "或") {
		t.Errorf("got %s", script)
	}
}
