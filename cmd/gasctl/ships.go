package main

import (
	"context"

	"github.com/spf13/cobra"

	"gasctl/internal/project"
	"gasctl/internal/results"
	"gasctl/model"
)

// A shipment is the work of a command that makes something for an engine, from the game that ships to it.
type shipment func(ctx context.Context, p *project.Project, game *model.Game) (*results.Result, error)

// ships makes a command work on the game of the group that --group names, or on that of --bundle.
func (a *app) ships(cmd *cobra.Command, work shipment) *cobra.Command {
	group := cmd.Flags().String("group", "", "take what ships to the group `NAME`; a project with groups needs it")
	return a.reads(cmd, func(ctx context.Context, p *project.Project, _ []string) (*results.Result, error) {
		game, err := p.Shipped(*group)
		if err != nil {
			return nil, err
		}
		return work(ctx, p, game)
	})
}

// noteOtherGroups warns of what a folder that has been written for a group holds for others.
func (a *app) noteOtherGroups(out, group string) {
	for _, sentence := range project.OtherGroups(a.path(out), group) {
		a.note(out, sentence)
	}
}
