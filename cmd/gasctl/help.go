package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gasctl/diag"
	"gasctl/internal/cli/complete"
	"gasctl/internal/explain"
	"gasctl/internal/present/render"
)

func init() {
	cobra.MousetrapHelpText = "gasctl runs in a terminal. Open PowerShell in this folder, and type: .\\gasctl init my-game\n"
	cobra.MousetrapDisplayDuration = 0 // the window of a double click stays until Enter is pressed
}

// allCodes is the topic that lists every code.
const allCodes = "codes"

// addHelp makes the help command explain codes too, and refuse a command that does not exist. Left
// alone, cobra answers with the nearest help and a status of 0.
func (a *app) addHelp(root *cobra.Command) {
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages", ".FlagUsagesWrapped 120"))
	defineLoadouts(root)
	root.InitDefaultHelpCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Use = "help [COMMAND... | CODE]"
	help.Short = "Explain a command, or the code of an error or a warning"
	help.Long = "Show a command's flags and examples, or explain the code in brackets at the end of an error or a warning.\n" +
		"'gasctl help codes' lists all the codes."
	help.Example = "  gasctl help simulate fight\n  gasctl help unknown-name\n  gasctl help codes --language zh"
	help.RunE = func(help *cobra.Command, args []string) error {
		if len(args) == 1 {
			if text := a.explainCode(root, args[0]); text != "" {
				_, err := fmt.Fprint(a.stdout, text)
				return err
			}
		}
		cmd, rest, _ := root.Find(args)
		if len(rest) == 0 || !cmd.HasSubCommands() {
			help.Run(help, args)
			return nil
		}
		if cmd == root && findCommand(root, rest[0]) == nil {
			hint := "'gasctl --help' lists the commands, and 'gasctl help codes' lists the codes"
			if nearest, found := diag.Nearest(rest[0], append(commandNames(root), codeTopics()...)); found {
				hint = diag.DidYouMean(nearest)
			}
			return fmt.Errorf("there is no command or code %q; %s", rest[0], hint)
		}
		return cmd.RunE(cmd, rest)
	}
	completeCommands := help.ValidArgsFunction
	help.ValidArgsFunction = func(help *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		found, directive := completeCommands(help, args, typed)
		if len(args) == 0 {
			found = append(found, complete.Matching(codeTopics(), typed)...)
		}
		return found, directive
	}
}

// defineLoadouts explains the word in the help of each command that takes one as an argument.
func defineLoadouts(cmd *cobra.Command) {
	if strings.Contains(cmd.Use, "LOADOUT") {
		cmd.Long = cmp.Or(cmd.Long, cmd.Short+".") + "\n\n" +
			"A LOADOUT is a unit, which may have a level and items: Pyra@6+Staff is Pyra at level 6 with a Staff."
	}
	for _, sub := range cmd.Commands() {
		defineLoadouts(sub)
	}
}

// codeTopics lists the words that explainCode knows.
func codeTopics() []string {
	topics := []string{allCodes, string(diag.Implausible)}
	for _, rule := range diag.Rules() {
		topics = append(topics, string(rule.Code))
	}
	return topics
}

// explainCode returns the help for a code or a group of codes, or "". The code may be copied with its brackets.
//
// If a command has the same name, the code wins, because --help can always reach the command.
func (a *app) explainCode(root *cobra.Command, topic string) string {
	code := diag.Code(strings.ReplaceAll(strings.ToLower(strings.Trim(topic, "[]")), "_", "-"))
	width := min(cmp.Or(a.stdout.options.Width, render.DefaultWidth), render.DefaultWidth)
	switch {
	case code == allCodes:
		return explain.List(diag.Rules(), a.language(), width)
	case code == diag.Implausible:
		return explain.List(slices.DeleteFunc(diag.Rules(), func(rule *diag.Rule) bool { return rule.Group != code }), a.language(), width)
	case code.Rule() == nil:
		return ""
	}
	page := explain.Page(code.Rule(), a.language(), width)
	if cmd := findCommand(root, string(code)); cmd != nil {
		page += "\n" + a.language().Translate("For the command of this name, run: {0} --help", cmd.CommandPath()) + "\n"
	}
	return page
}
