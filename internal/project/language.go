package project

import (
	"gasctl/internal/locale"
	"gasctl/loader"
)

// Language is the setting `language`, or "" if there is none. Check reports a wrong one.
func (f *Folder) Language() locale.Language {
	language, _ := locale.Parse(f.sources.Language())
	return language
}

// LanguageAt is the setting `language` of the project that contains a folder, or "". It reads only the settings.
func LanguageAt(folder string) locale.Language {
	root, err := Find(folder)
	if err != nil {
		return ""
	}
	language, _ := locale.Parse(loader.ReadLanguage(disk(root)))
	return language
}
