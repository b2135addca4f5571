package explain

import "testing"

func TestWrap(t *testing.T) {
	for text, want := range map[string]string{
		"- one two three":           "- one two\n  three\n",
		"- unbreakable-long-word a": "- unbreakable-long-word\n  a\n",
		"一二三四五，六 `abc def`":         "一二三四\n  五，六\n  `abc\n  def`\n", // no line starts with a comma
	} {
		if got := wrap(text, 2, 11); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
