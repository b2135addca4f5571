package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"gasctl/diag"
	"gasctl/internal/balance"
	"gasctl/table"
)

// Each hint is what to add to the message about a wrong call, or "".

func takesFormula(cmd *cobra.Command) bool { return strings.HasSuffix(cmd.Use, " FORMULA") }

func flagHint(cmd *cobra.Command, err error) string {
	if wrong, is := errors.AsType[*pflag.InvalidValueError](err); is && strings.Contains(wrong.GetFlag().Usage, "`SECONDS`") {
		if span, err := time.ParseDuration(wrong.GetValue()); err == nil && span >= 0 {
			return fmt.Sprintf("; give seconds with no unit: --%s %s", wrong.GetFlag().Name, table.FormatFloat(span.Seconds()))
		}
	}
	if wrong, is := errors.AsType[*pflag.InvalidValueError](err); is && wrong.GetFlag().Name == "language" && cmd.Flags().Lookup("lang") != nil {
		return "; for the programming language, write --lang " + wrong.GetValue()
	}
	unknown, is := errors.AsType[*pflag.NotExistError](err)
	if !is {
		return ""
	}
	name := unknown.GetSpecifiedName()
	letters := unknown.GetSpecifiedShortnames()
	if letters != "" {
		name = letters
	}
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	nearest, found := diag.Nearest(name, names)
	switch {
	case cmd.Flags().Lookup(name) != nil: // it lacks a dash
		return fmt.Sprintf("; did you mean --%s?", name)
	case letters != "" && takesFormula(cmd):
		return fmt.Sprintf(`; put a formula that starts with a minus last, after --: %s -- "-%s"`, cmd.CommandPath(), letters)
	case found:
		return fmt.Sprintf("; did you mean --%s?", nearest)
	}
	return ""
}

func argumentsHint(cmd *cobra.Command, args []string) string {
	if cmd.Name() == "diff" && len(args) == 2 {
		return "; " + balance.OneVersion(args[0], args[1])
	}
	if !takesFormula(cmd) || len(args) < 2 {
		return ""
	}
	return "; put the whole formula in quotes"
}

// findCommand finds a command that has been called at the wrong depth, as fight is without simulate.
func findCommand(from *cobra.Command, name string) *cobra.Command {
	for _, sub := range from.Commands() {
		if sub.Name() == name {
			return sub
		}
		if found := findCommand(sub, name); found != nil {
			return found
		}
	}
	return nil
}
