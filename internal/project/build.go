package project

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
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
	atHome := out == ""
	if atHome {
		out = filepath.Join(p.Folder.Root, BuildFolder)
	}
	built := table.New("bundles", table.NewColumn("file", table.Text), table.NewColumn("group", table.Text),
		table.NewColumn("bytes", table.Int), table.NewColumn("hash", table.Text))
	debug.FreeOSMemory() // or the bundle's large blocks would come on top of what reading has left behind
	var files []output.File
	for _, shipment := range p.Shipments() {
		if len(shipment.Errors) > 0 {
			return nil, shipment.Errors
		}
		game := shipment.Game
		name := bundleName(game)
		if _, err := os.Stat(filepath.Join(out, name)); only != "" && game.Group != only && (!atHome || err != nil) {
			continue
		}
		data, err := bundle.Encode(game)
		if errors.Is(err, bundle.ErrTooLarge) {
			return nil, diag.New(diag.InFile(loader.SettingsFile), diag.Limit, "%v", err)
		} else if err != nil {
			return nil, err
		}
		files = append(files, output.File{Name: name, Data: data})
		built.Append(table.TextOf(shortPath(filepath.Join(out, name), from)), groupCell(game),
			table.IntOf(len(data)), table.TextOf(fmt.Sprintf("%016x", bundle.Checksum(data))))
	}
	return built, output.Write(ctx, out, files, output.Matching(func(path string) bool { return p.hasBuilt(path, atHome) }))
}

func bundleName(game *model.Game) string {
	if game.Group == "" {
		return game.Name + bundle.Ending
	}
	return game.Name + "." + game.Group + bundle.Ending
}

// hasBuilt reports whether a build of this project made a file. One with the name of a group that
// is gone, or in the project's own folder of a name that the game had, is known by what it says of
// itself. So a copy that someone has named arena.old.gasb stays.
func (p *Project) hasBuilt(path string, atHome bool) bool {
	name := filepath.Base(path)
	isNamed := func(game *model.Game) bool { return bundleName(game) == name }
	for _, shipment := range p.Shipments() {
		if isNamed(shipment.Game) || isNamed(p.Game) {
			return true
		}
	}
	if filepath.Ext(name) != bundle.Ending || !atHome && !strings.HasPrefix(name, p.Game.Name+".") {
		return false
	}
	game, err := bundle.ReadFile(path)
	return err == nil && isNamed(game) && (atHome || game.Name == p.Game.Name)
}

func shortPath(path, from string) string {
	if relative, err := filepath.Rel(from, path); err == nil && len(relative) < len(path) {
		path = relative
	}
	return filepath.ToSlash(path)
}
