package main

import (
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"gasctl/internal/project"
	"gasctl/internal/results"
	"gasctl/schema"
)

// setQuestion makes a command read only what its arguments and its own flags name, and the assets of some kinds.
func (a *app) setQuestion(cmd *cobra.Command, args []string, kinds ...schema.Kind) {
	a.question = &project.Question{Texts: slices.Clone(args), Kinds: kinds}
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		if flag.Changed {
			a.question.Texts = append(a.question.Texts, flag.Value.String())
		}
	})
}

// askAboutArguments is the PreRun of a command that is about the whole project unless it has arguments.
func (a *app) askAboutArguments(cmd *cobra.Command, args []string) {
	if len(args) > 0 {
		a.setQuestion(cmd, args)
	}
}

// read parses as much of a project as the command needs.
func (a *app) read(root string) *project.Folder {
	if a.question == nil {
		return project.Read(root)
	}
	return project.ReadPart(root, *a.question)
}

// answer opens the game and works on it. An error of the runtime is reported where its formula is written.
func (a *app) answer(work func(*project.Project) (*results.Result, error)) (*results.Result, error) {
	p, err := a.open(nil)
	if err != nil {
		return nil, err
	}
	result, err := project.Ask(p, work)
	return result, p.Locate(err)
}
