package balance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"gasctl/internal/files/gitfs"
	"gasctl/internal/files/output"
	"gasctl/internal/locale"
	"gasctl/internal/project"
	"gasctl/loader"
)

// A Version is an earlier state of a project.
type Version struct {
	Name   locale.Message
	Folder *project.Folder // nil if it has no project
}

// OpenVersion reads the project in the folder at a path, or if there is none, the current project
// as it was in the git revision of that name. It parses only the files that differ from the current ones.
func OpenVersion(ctx context.Context, current *project.Folder, name, path string) (Version, error) {
	if _, err := os.Stat(filepath.Join(path, loader.SettingsFile)); err == nil && name != "" {
		if output.SameFile(path, current.Root) {
			return Version{locale.Msg("the last save"), current.ReadOther(path)}, nil
		}
		return Version{locale.Verbatim(name), current.ReadOther(path)}, nil
	}
	if from, to, isRange := strings.Cut(name, ".."); isRange && from != "" && !strings.HasSuffix(from, "/") && !strings.HasSuffix(from, `\`) {
		return Version{}, fmt.Errorf("%q is a range of revisions; %s", name, OneVersion(from, cmp.Or(strings.TrimPrefix(to, "."), "HEAD")))
	}
	files, err := gitfs.Open(ctx, current.Root, name)
	if err != nil {
		return Version{}, err
	}
	defer files.Close()
	if _, err := fs.Stat(files, loader.SettingsFile); errors.Is(err, fs.ErrNotExist) {
		return Version{Name: locale.Verbatim(name)}, nil
	}
	return Version{locale.Verbatim(name), current.ReadAgain(files)}, nil
}

// OneVersion is the advice for a user who names two revisions.
func OneVersion(earlier, later string) string {
	return fmt.Sprintf("diff compares one revision with the files on disk, so check out %s and run gasctl diff %s", later, earlier)
}
