package adopt

import (
	"strings"
	"testing"
)

func TestTaggedRowsGetANote(t *testing.T) {
	notes := adoptFiles(t, map[string]string{"#A.xlsx": "[A]\n##var|id\n##type|int\n|1\ntest|2\n##|3\ntest|4\n"}).Notes
	if len(notes) != 1 || !strings.HasSuffix(notes[0].Place, "A4") || !strings.Contains(notes[0].Message, `skip: {$A: "test"}`) {
		t.Errorf("got %q", notes)
	}
}
