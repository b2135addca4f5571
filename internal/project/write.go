package project

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"gasctl/internal/files/output"
	"gasctl/table"
)

// WriteFiles puts what was made from the project into a folder as output.Write does, unless a file
// would replace a source. It returns the table `files`, whose paths start from the folder named from.
func (p *Project) WriteFiles(ctx context.Context, out, from string, files []output.File, owned output.Owned) (*table.Table, error) {
	written := table.New("files", table.NewColumn("file", table.Text), table.NewColumn("bytes", table.Int))
	for _, file := range files {
		path := filepath.Join(out, file.Name)
		if IsSource(path, p.Folder) {
			return nil, fmt.Errorf("%s is one of the project's sources, and gasctl never overwrites one", shortPath(path, from))
		}
		if !strings.HasPrefix(file.Name, output.ManifestPrefix) {
			written.Append(table.TextOf(shortPath(path, from)), table.IntOf(len(file.Data)))
		}
	}
	return written, output.Write(ctx, out, files, owned)
}
