package project

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"gasctl/bundle"
	"gasctl/diag"
	"gasctl/internal/files/output"
	"gasctl/loader"
	"gasctl/model"
	"gasctl/table"
)

// BuildFolder is where bundles go unless a build says otherwise, from the project's root.
const BuildFolder = "build"

// Build writes the project's bundles, all or none, or if a group is named, only that group's. It
// removes the project's other bundles from the folder out. If that is "", it is the project's own
// build folder, where those of other groups are brought up to date instead. It returns the table
// `bundles`, whose paths start from the folder named from.
func (p *Project) Build(ctx context.Context, only, out, from string) (*table.Table, error) {
	if only != "" {
		if _, err := p.Shipped(only); err != nil {
			return nil, err
		}
	}
	inBuildFolder := out == ""
	if inBuildFolder {
		out = filepath.Join(p.Folder.Root, BuildFolder)
	}
	games, names := []*model.Game{}, []string{bundleName(p.Game)}
	for _, shipment := range p.Shipments() {
		if len(shipment.Errors) > 0 {
			return nil, shipment.Errors
		}
		game := shipment.Game
		names = append(names, bundleName(game))
		if _, err := os.Stat(filepath.Join(out, bundleName(game))); only == "" || game.Group == only || inBuildFolder && err == nil {
			games = append(games, game)
		}
	}
	gameName := p.Game.Name
	isOurs := func(path string) bool {
		return slices.Contains(names, filepath.Base(path)) || isEarlierBundle(path, gameName, inBuildFolder)
	}
	return writeBundles(ctx, games, out, from, output.Matching(isOurs))
}

// writeBundles encodes and writes the games. To lower the peak of memory, it holds no pointer to the project,
// and drops each game once that is encoded.
func writeBundles(ctx context.Context, games []*model.Game, out, from string, owned output.Owned) (*table.Table, error) {
	built := table.New("bundles", table.NewColumn("file", table.Text), table.NewColumn("group", table.Text),
		table.NewColumn("bytes", table.Int), table.NewColumn("hash", table.Text))
	debug.FreeOSMemory() // or the bundle's large blocks would come on top of what reading has left behind
	var files []output.File
	for i, game := range games {
		name, group := bundleName(game), groupCell(game)
		games[i] = nil
		data, err := bundle.Encode(game)
		if errors.Is(err, bundle.ErrTooLarge) {
			return nil, diag.New(diag.InFile(loader.SettingsFile), diag.Limit, "%v", err)
		} else if err != nil {
			return nil, err
		}
		files = append(files, output.File{Name: name, Data: data})
		built.Append(table.TextOf(shortPath(filepath.Join(out, name), from)), group,
			table.IntOf(len(data)), table.TextOf(fmt.Sprintf("%016x", bundle.Checksum(data))))
	}
	return built, output.Write(ctx, out, files, owned)
}

func bundleName(game *model.Game) string {
	if game.Group == "" {
		return game.Name + bundle.Ending
	}
	return game.Name + "." + game.Group + bundle.Ending
}

// isEarlierBundle reports whether a file is left over from an earlier build: the bundle of a group that is gone or,
// in the build folder, one with the game's former name. The file's name must match the names that are stored
// inside it, so a copy that someone has renamed to arena.old.gasb stays.
func isEarlierBundle(path, gameName string, inBuildFolder bool) bool {
	name := filepath.Base(path)
	if filepath.Ext(name) != bundle.Ending || !inBuildFolder && !strings.HasPrefix(name, gameName+".") {
		return false
	}
	game, err := bundle.ReadFile(path)
	return err == nil && bundleName(game) == name && (inBuildFolder || game.Name == gameName)
}

func shortPath(path, from string) string {
	if relative, err := filepath.Rel(from, path); err == nil && len(relative) < len(path) {
		path = relative
	}
	return filepath.ToSlash(path)
}
