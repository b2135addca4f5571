package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"gasctl/internal/files/output"
	"gasctl/schema"
)

func (a *app) schemaCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "schema",
		Short: "Write the JSON Schema that lets an editor complete and check YAML files",
		Long: "Write the JSON Schema that lets an editor complete and check a project's YAML files.\n" +
			"It is the same for every project. Write it again after updating gasctl.",
		Example: "  gasctl schema -o .vscode/gasctl.schema.json",
		Args:    cobra.NoArgs,
	}
	return a.withDocument(cmd, "json", func([]string) ([]byte, error) { return schema.ForEditors(), nil })
}

// withDocument makes a command write a document that is no set of tables, and has only one format.
func (a *app) withDocument(cmd *cobra.Command, format string, document func(args []string) ([]byte, error)) *cobra.Command {
	cmd.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		if a.tableName != "" || a.formatName != "" && !strings.EqualFold(a.formatName, format) {
			return usageError(cmd, "%s writes only %s, and has no tables", cmd.Name(), format)
		}
		return a.enterDir(cmd.Flag("directory").Value.String())
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := a.guardInputs(); err != nil {
			return err
		}
		data, err := document(args)
		if err != nil {
			return err
		}
		if a.outFile != "" {
			return output.WriteFile(cmd.Context(), a.path(a.outFile), data)
		}
		if _, err := a.stdout.Write(data); err != nil {
			return fmt.Errorf("cannot write the result: %w", output.Cause(err))
		}
		return nil
	}
	return cmd
}
