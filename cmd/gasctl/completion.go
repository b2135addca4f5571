package main

// Completion is derived from the help. A placeholder, such as LOADOUT, in a command's Use line or
// in a flag's back-quotes says what may stand there, and candidatesFor gives each its meaning.

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"gasctl/internal/cli/complete"
	"gasctl/schema"
)

var shells = []string{"bash", "zsh", "fish", "powershell"}

func (a *app) completionCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "completion SHELL",
		Short: "Write a script that lets Tab complete commands and names in your shell",
		Long: "Write a script that lets Tab complete commands, flags and the names in the project.\n" +
			"To use it, add the line for your shell to the file shown:\n\n" +
			"  powershell   $PROFILE                     gasctl completion powershell | Out-String | Invoke-Expression\n" +
			"  bash         ~/.bashrc                    eval \"$(gasctl completion bash)\"\n" +
			"  zsh          ~/.zshrc, after compinit     eval \"$(gasctl completion zsh)\"\n" +
			"  fish         ~/.config/fish/config.fish   gasctl completion fish | source",
		Example: "  gasctl completion powershell\n  gasctl completion bash -o gasctl.bash",
		Args:    cobra.ExactArgs(1),
	}
	return a.withDocument(cmd, "text", func(args []string) ([]byte, error) {
		var script bytes.Buffer
		var err error
		switch root := cmd.Root(); strings.ToLower(args[0]) {
		case "bash":
			err = root.GenBashCompletionV2(&script, true)
		case "zsh":
			err = root.GenZshCompletion(&script)
		case "fish":
			err = root.GenFishCompletion(&script, true)
		case "powershell", "pwsh":
			err = root.GenPowerShellCompletionWithDesc(&script)
		default:
			err = fmt.Errorf("there is no completion for %q; %s", args[0], suggest(args[0], shells))
		}
		return script.Bytes(), err
	})
}

// candidates says what may stand for a placeholder.
type candidates struct {
	kinds []schema.Kind
	words []string
	parts func(names *complete.Names, typed string) []string // for a word that is made of several names
	shell cobra.ShellCompDirective                           // what the shell does beside
}

const noFiles = cobra.ShellCompDirectiveNoFileComp

// candidatesFor gives the meaning of a placeholder in a place, which is a command's name or a flag with
// its dashes. It is false for one that has none, such as a number's.
func candidatesFor(cmd *cobra.Command, place, placeholder string) (candidates, bool) {
	named := func(kind schema.Kind) (candidates, bool) {
		return candidates{kinds: []schema.Kind{kind}, shell: noFiles}, true
	}
	oneOf := func(words []string) (candidates, bool) { return candidates{words: words, shell: noFiles}, true }
	switch {
	case place == "--format":
		return oneOf(formatNames(cmd))
	case len(listedChoices(cmd, place)) > 0:
		return oneOf(listedChoices(cmd, place))
	case place == "--group":
		return candidates{parts: (*complete.Names).Groups, shell: noFiles}, true
	case place == "--step":
		return candidates{parts: (*complete.Names).Amounts, shell: noFiles}, true
	case place == "curve" && placeholder == "NAME":
		return named(schema.Curves)
	case place == "until" && placeholder == "NAME":
		return candidates{kinds: []schema.Kind{schema.Activities, schema.Loot}, shell: noFiles}, true
	case place == "until" && placeholder == "CONDITION":
		return candidates{kinds: []schema.Kind{schema.Counters, schema.Items}, shell: noFiles}, true
	case place == "loot" && placeholder == "TABLE":
		return named(schema.Loot)
	}
	switch placeholder {
	case "FILE":
		return candidates{}, true
	case "DIR", "REV": // cobra's scripts cannot offer both words and folders
		return candidates{shell: cobra.ShellCompDirectiveFilterDirs}, true
	case "SHELL":
		return oneOf(shells)
	case "FORMULA":
		return named(schema.Magnitudes)
	case "KIND":
		return candidates{parts: (*complete.Names).Kinds, shell: noFiles}, true
	case "LOADOUT":
		return candidates{parts: (*complete.Names).Loadouts, shell: noFiles}, true
	case "STEP":
		return candidates{parts: (*complete.Names).Steps, shell: noFiles}, true
	case "PATH":
		return candidates{parts: (*complete.Names).Paths, shell: noFiles}, true
	}
	for _, kind := range schema.Kinds {
		if strings.ToUpper(kind.Noun()) == placeholder {
			return named(kind)
		}
	}
	return candidates{shell: noFiles}, false
}

var choiceList = regexp.MustCompile(`: ([a-z_]+(?:(?:, | or )[a-z_]+)+)$`)

// listedChoices returns the words that end a flag's usage, as in "write the language `NAME`: go, csharp".
func listedChoices(cmd *cobra.Command, place string) []string {
	name, isFlag := strings.CutPrefix(place, "--")
	if !isFlag {
		return nil
	}
	list := choiceList.FindStringSubmatch(cmd.Flag(name).Usage)
	if list == nil {
		return nil
	}
	return strings.Split(strings.ReplaceAll(list[1], " or ", ", "), ", ")
}

// addCompletion teaches a command, and all below it, to complete what it has no way of its own for.
func (a *app) addCompletion(cmd *cobra.Command) {
	if !cmd.HasSubCommands() && cmd.ValidArgs == nil && cmd.ValidArgsFunction == nil {
		cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			return a.complete(cmd, cmd.Name(), placeholdersAt(cmd.Use, len(args)), typed)
		}
	}
	register := func(flag *pflag.Flag) {
		if flag.NoOptDefVal != "" {
			return
		}
		// This fails only for a flag that has its own way already.
		_ = cmd.RegisterFlagCompletionFunc(flag.Name, func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
			placeholder, _ := pflag.UnquoteUsage(flag)
			return a.complete(cmd, "--"+flag.Name, choicesIn(placeholder), typed)
		})
	}
	cmd.Flags().VisitAll(register)
	cmd.PersistentFlags().VisitAll(register)
	for _, sub := range cmd.Commands() {
		a.addCompletion(sub)
	}
}

// placeholdersAt reads a Use line, such as "fight {LOADOUT LOADOUT | SCENARIO}", for what may
// follow so many arguments.
func placeholdersAt(use string, given int) []string {
	_, forms, _ := strings.Cut(use, " ")
	var placeholders []string
	for form := range strings.SplitSeq(forms, " | ") {
		words := strings.Fields(form)
		if flag := slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(strings.TrimLeft(word, "[{"), "-") }); flag >= 0 {
			words = words[:flag]
		}
		if last := len(words) - 1; given <= last {
			placeholders = append(placeholders, choicesIn(words[given])...)
		} else if last >= 0 && strings.Contains(words[last], "...") {
			placeholders = append(placeholders, choicesIn(words[last])...)
		}
	}
	return placeholders
}

// choicesIn reads a word such as "[KIND|TABLE]" or "PATH=VALUE" for what it may start with.
func choicesIn(word string) []string {
	word, _, _ = strings.Cut(word, "=")
	return strings.Split(strings.Trim(word, "[]{}.,"), "|")
}

func (a *app) complete(cmd *cobra.Command, place string, placeholders []string, typed string) ([]string, cobra.ShellCompDirective) {
	// No command runs here, so nothing has entered the folder of -C.
	if a.enterDir(cmd.Flag("directory").Value.String()) != nil {
		return nil, noFiles
	}
	names := complete.InProject(a.dir)
	if a.bundleFile != "" {
		names = complete.InBundle(a.path(a.bundleFile))
	}
	var found []string
	shell := noFiles
	for _, placeholder := range placeholders {
		o, known := candidatesFor(cmd, place, placeholder)
		if !known && placeholder == strings.ToLower(placeholder) && !strings.HasPrefix(place, "-") {
			o.words = []string{placeholder} // a fixed word
		}
		found, shell = append(found, o.words...), o.shell
		for _, kind := range o.kinds {
			found = append(found, names.Of(kind)...)
		}
		if o.parts != nil {
			found = append(found, o.parts(names, typed)...)
		}
	}
	found = complete.Matching(found, typed)
	if len(found) > 0 && !slices.ContainsFunc(found, complete.IsWhole) {
		shell |= cobra.ShellCompDirectiveNoSpace
	}
	return found, shell
}
