package main

import (
	"context"

	"github.com/spf13/cobra"

	"gasctl/internal/output"
	"gasctl/internal/project"
	"gasctl/internal/whatif"
)

func (a *app) addShardFlag(cmd *cobra.Command) {
	cmd.Flags().Var(&readFlag{read: func(text string) error {
		shard, err := whatif.ParseShard(text)
		a.shard = &shard
		return err
	}}, "shard", "do only part `I/N` of the work, and write it to the file of -o for gasctl merge")
}

func (a *app) checkShardFlags(cmd *cobra.Command) error {
	switch {
	case a.shard == nil:
	case a.outFile == "":
		return usageError(cmd, "--shard writes a file for gasctl merge; name it with -o")
	case cmd.Flags().Changed("error"):
		return usageError(cmd, "--shard cannot go with --error, because one part cannot know when all have enough; give --runs")
	case a.tableName != "":
		return usageError(cmd, "a part holds every table; give --table to gasctl merge")
	}
	return nil
}

func (a *app) writeShard(ctx context.Context, survey whatif.Survey, p *project.Project) error {
	data, err := survey.RunShard(ctx, p, *a.shard, whatif.Origin{Program: versionText(), Call: a.title, Glossary: a.glossary})
	if err != nil {
		return err
	}
	return output.WriteFile(ctx, a.path(a.outFile), data)
}
