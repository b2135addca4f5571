package project

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"gasctl/internal/output"
	"gasctl/model"
	"gasctl/table"
)

// Shipped returns the game that ships to a group, or with "", that of a project without groups.
// The whole of a project that has groups ships nowhere, so it is never returned.
func (p *Project) Shipped(group string) (*model.Game, error) {
	var names []string
	for _, each := range p.Groups {
		if each.Name == group {
			return each.Game, nil
		}
		names = append(names, each.Name)
	}
	switch {
	case len(names) > 0 && group == "":
		return nil, fmt.Errorf("the project has groups, so --group must name one: %s", strings.Join(names, ", "))
	case len(names) > 0:
		return nil, fmt.Errorf("the project has no group %q; its groups are %s", group, strings.Join(names, ", "))
	case group == "" || group == p.Game.Group:
		return p.Game, nil
	case p.Folder == nil:
		return nil, fmt.Errorf("the bundle is not that of the group %q; make that with gasctl build --group", group)
	}
	return nil, fmt.Errorf("the project has no groups, so it has none named %q", group)
}

// WriteFiles puts what was made from the project into a folder as output.Write does, unless a file
// would replace a source. It returns the table `files`, whose paths start from the folder named from.
func (p *Project) WriteFiles(ctx context.Context, out, from string, files []output.File, claim output.Claim) (*table.Table, error) {
	written := table.New("files", table.NewColumn("file", table.Text), table.NewColumn("bytes", table.Int))
	for _, file := range files {
		path := filepath.Join(out, file.Name)
		if IsSource(path, p.Folder) {
			return nil, fmt.Errorf("%s is one of the project's sources, and gasctl never writes over one", shortPath(path, from))
		}
		if !strings.HasPrefix(file.Name, output.ListPrefix) {
			written.Append(table.TextOf(shortPath(path, from)), table.IntOf(len(file.Data)))
		}
	}
	return written, output.Write(ctx, out, files, claim)
}
