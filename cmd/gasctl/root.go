package main

import (
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"gasctl/diag"
	"gasctl/internal/present/render"
)

// version is set by the linker in a release.
var version string

func newRoot(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "gasctl",
		Short: "Check, simulate and compile a game's numbers",
		Long: "gasctl reads a game's attributes, effects, units and tables from YAML and Excel. It checks them,\n" +
			"shows what they do, and compiles them into a bundle that the game loads.",
		Example:       "  gasctl init arena\n  gasctl -C arena validate\n  gasctl -C arena simulate fight Pyra Brann",
		Version:       versionText(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(
		a.initCommand(),
		a.validateCommand(),
		a.buildCommand(),
		a.showCommand(),
		a.mergeCommand(),
		a.testCommand(),
		a.diffCommand(),
		a.tuneCommand(),
		a.reportCommand(),
		a.serveCommand(),
		a.genCommand(),
		a.exportCommand(),
		a.importCommand(),
		a.adoptCommand(),
		a.schemaCommand(),
		a.completionCommand(),
	)
	a.addStudies(root)
	a.addSharedFlags(root)
	a.addHelp(root)
	a.addCompletion(root)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if args := cmd.Flags().Args(); cmd.HasSubCommands() && len(args) > 0 {
			return cmd.RunE(cmd, args) // the flag is for the command that was meant
		}
		return usageError(cmd, "%v%s", err, flagHint(cmd, err))
	})
	explainMisuse(root)
	return root
}

func versionText() string {
	if version != "" {
		return version
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}

// usageError says what is wrong with a call, and where to read how it goes.
func usageError(cmd *cobra.Command, format string, args ...any) error {
	return fmt.Errorf("%s\nusage: %s\nfor more, run '%s --help'", fmt.Sprintf(format, args...), cmd.UseLine(), cmd.CommandPath())
}

// explainMisuse makes a command, and all below it, refuse wrong arguments in plain words. Left
// alone, cobra answers an unknown subcommand with the help and a status of 0.
func explainMisuse(cmd *cobra.Command) {
	for _, sub := range cmd.Commands() {
		explainMisuse(sub)
	}
	if check := cmd.Args; check != nil && cmd.Runnable() {
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			if check(cmd, args) != nil {
				return usageError(cmd, "%s does not take %s%s", cmd.Name(), render.Count(len(args), "argument"), argumentsHint(cmd, args))
			}
			return nil
		}
	}
	if cmd.Runnable() {
		return
	}
	cmd.Args = cobra.ArbitraryArgs
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return cmd.Help()
		}
		if meant := findCommand(cmd.Root(), args[0]); meant != nil {
			return fmt.Errorf("there is no command %q here; %s", args[0], diag.DidYouMean(meant.CommandPath()))
		}
		return fmt.Errorf("there is no command %q; %s", args[0], suggest(args[0], commandNames(cmd)))
	}
}

func commandNames(parent *cobra.Command) (names []string) {
	for _, sub := range parent.Commands() {
		names = append(names, sub.Name())
	}
	return names
}

// suggest names the choice that was probably meant, or else all of them.
func suggest(given string, choices []string) string {
	if nearest, ok := diag.Nearest(given, choices); ok {
		return diag.DidYouMean(nearest)
	}
	return "the choices are " + strings.Join(choices, ", ")
}
