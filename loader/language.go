package loader

import (
	"io/fs"
	"strings"

	"gasctl/diag"
	"gasctl/loader/yaml"
)

// Language returns the setting `language`, or "" if there is none.
func (s *Sources) Language() string {
	if s.settings.Pos.Line == 0 { // the settings could not be read
		return languageLine(s.settings.Pos.Source.Text)
	}
	return s.settings.Get("language").TextOr("")
}

// ReadLanguage returns the setting `language`, for a command that needs nothing else of the project.
func ReadLanguage(fsys fs.FS) string {
	data, _ := ReadSource(fsys, SettingsFile) // a file that cannot be read has no setting
	file := yaml.Read(SettingsFile, data, new(diag.List))
	for _, document := range file.Documents {
		if language := looseValue(document, "language"); language != nil {
			return language.Text
		}
	}
	return languageLine(file.Source.Text)
}

// languageLine finds the setting in a file that has a syntax error, so that this error is explained in the user's language too.
func languageLine(text string) string {
	for line := range strings.Lines(text) {
		if rest, found := strings.CutPrefix(line, "language:"); found {
			rest, _, _ = strings.Cut(rest, "#")
			return strings.Trim(rest, "\"' \t\r\n")
		}
	}
	return ""
}
