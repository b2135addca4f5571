package main

import (
	"github.com/spf13/cobra"

	"gasctl/internal/locale"
	"gasctl/internal/project"
)

func (a *app) addLanguageFlag(root *cobra.Command) {
	root.PersistentFlags().Var(languageValue{&a.languageFlag}, "language", "show results and pages in the language `NAME`: en, zh")
}

type languageValue struct{ language *locale.Language }

func (v languageValue) String() string { return string(*v.language) }

func (languageValue) Type() string { return "string" }

func (v languageValue) Set(name string) (err error) {
	*v.language, err = locale.Parse(name)
	return err
}

// language is the one that --language names, or else the project's setting.
func (a *app) language() locale.Language {
	switch {
	case a.languageFlag != "":
		return a.languageFlag
	case a.folder != nil:
		return a.folder.Language()
	}
	return project.LanguageAt(a.dir)
}
