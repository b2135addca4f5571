package locale

import (
	_ "embed"
	"encoding/json"
	"strings"
)

//go:embed prelude.js
var prelude string

// Script returns the JavaScript of a page, after the functions msg, plural and msgParts and the
// translations that it needs. The result is in strict mode.
func (l Language) Script(source string) string {
	needed := map[string]string{}
	if l == Chinese {
		// Without backslashes, a text is the same in the catalogue and between either kind of quotes.
		plain := strings.ReplaceAll(source, `\`, "")
		for key, translation := range chinese() {
			text := strings.NewReplacer(`\`, "", "\n", "n").Replace(key)
			if strings.Contains(plain, `'`+text+`'`) || strings.Contains(plain, `"`+text+`"`) {
				needed[key] = translation
			}
		}
	}
	data, _ := json.Marshal(needed) // a map of strings cannot fail; "<" is escaped, so no text ends the script
	return "'use strict';\nconst translations = new Map(Object.entries(" + string(data) + "));\n" + prelude + source
}
