// Package locale translates the texts that people read in results and on pages.
//
// As in gettext, the English text is the key. {0}, {1} and so on stand for its arguments. A text
// with two meanings gets a context after ##, which is not shown: "Draws##fight".
//
// Go code makes a Message, templates are parsed by Templates, and scripts pass through
// Language.Script. In all three the text must be a literal, because a test finds the texts in the
// source and compares them with the catalogue. The catalogue is the folder zh, which has a JSON file
// for each part of the program.
package locale

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
)

// A Language is a value of the setting `language`. The zero Language means that none was chosen, and acts as English.
type Language string

// The languages.
const (
	English Language = "en"
	Chinese Language = "zh" // Simplified Chinese
)

// Parse reads the name of a language. It also takes the usual tags of Simplified Chinese, such as zh-CN.
func Parse(name string) (Language, error) {
	switch strings.ReplaceAll(strings.ToLower(name), "_", "-") {
	case "en":
		return English, nil
	case "zh", "zh-cn", "zh-hans":
		return Chinese, nil
	}
	return "", errors.New("write en for English, or zh for Simplified Chinese")
}

// Tag is the language's BCP 47 tag, for the lang attribute of a page.
func (l Language) Tag() string {
	if l == Chinese {
		return "zh-Hans"
	}
	return "en"
}

// Translate is short for Msg(format, args...).In(l).
func (l Language) Translate(format string, args ...any) string { return Msg(format, args...).In(l) }

// lookup returns the translation of a key. English has none, and does not load the catalogue.
func (l Language) lookup(key string) (translation string, found bool) {
	if l != Chinese {
		return "", false
	}
	translation, found = chinese()[key]
	return translation, found
}

//go:embed zh/*.json
var catalogue embed.FS

var chinese = sync.OnceValue(func() map[string]string {
	translations := map[string]string{}
	files, _ := catalogue.ReadDir("zh") // embedded files can always be read
	for _, file := range files {
		data, _ := catalogue.ReadFile("zh/" + file.Name())
		if err := json.Unmarshal(data, &translations); err != nil {
			panic(fmt.Sprintf("locale: zh/%s: %v", file.Name(), err))
		}
	}
	return translations
})
