package output

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"
)

// Owned lists the files of a folder that an earlier run wrote. It is called while the folder is locked.
type Owned func(folder string) (names []string, err error)

// stale returns the owned files that are not among the new ones.
func (owned Owned) stale(folder string, files []File) ([]string, error) {
	if owned == nil {
		return nil, nil
	}
	spellings := map[string][]string{}
	for _, file := range files {
		lower := strings.ToLower(file.Name)
		spellings[lower] = append(spellings[lower], file.Name)
	}
	names, err := owned(folder)
	return slices.DeleteFunc(names, func(name string) bool {
		// On a file system that ignores letter case, a new file may be there under its old spelling.
		return slices.ContainsFunc(spellings[strings.ToLower(name)], func(spelling string) bool {
			return spelling == name || SameFile(filepath.Join(folder, name), filepath.Join(folder, spelling))
		})
	}), err
}

// Matching owns the files for which isOurs is true.
func Matching(isOurs func(path string) bool) Owned {
	return func(folder string) (names []string, err error) {
		entries, err := os.ReadDir(folder)
		for _, entry := range entries {
			if !entry.IsDir() && isOurs(filepath.Join(folder, entry.Name())) {
				names = append(names, entry.Name())
			}
		}
		return names, writeError(folder, err)
	}
}

// ManifestPrefix starts the name of each manifest. The leading dot makes game engines ignore the file.
const ManifestPrefix = ".gasctl-export-"

const manifestHeading = "# gasctl wrote these files, and removes each when it is no longer needed. Keep this list with them.\n"

const groupLine = "# group: "

// ManifestGroup returns the group that a folder's manifest of a kind names, or "".
func ManifestGroup(folder, kind string) string {
	list, _ := os.ReadFile(filepath.Join(folder, ManifestPrefix+kind))
	_, rest, _ := strings.Cut(string(list), "\n"+groupLine)
	group, _, _ := strings.Cut(rest, "\n")
	return strings.TrimSpace(group)
}

// WithManifest is for files, such as JSON, that cannot carry a comment to mark them as generated. It adds a
// manifest that lists them, and returns as owned the files in the previous manifest. The group may be "".
func WithManifest(kind, group string, files []File) ([]File, Owned) {
	list, current := []byte(manifestHeading), map[string]bool{}
	if group != "" {
		list = append(list, groupLine+group+"\n"...)
	}
	for _, file := range files {
		list, current[file.Name] = fmt.Appendf(list, "%s %s\n", textHash(file.Data), file.Name), true
	}
	return append(slices.Clip(files), File{ManifestPrefix + kind, list}), func(folder string) (names []string, err error) {
		last, _ := os.ReadFile(filepath.Join(folder, ManifestPrefix+kind)) // without one, nothing is owned
		for line := range strings.Lines(string(last)) {
			hash, name, _ := strings.Cut(strings.TrimRight(line, "\r\n"), " ")
			if hash == "#" || current[name] || !isPlainName(name) {
				continue
			}
			current[name] = true // a merge may have left a line twice
			switch data, err := os.ReadFile(filepath.Join(folder, name)); {
			case err != nil:
			case textHash(data) == hash:
				names = append(names, name)
			default:
				return nil, fmt.Errorf("%s is no longer exported, but it was changed after gasctl wrote it; delete it, or move it elsewhere",
					filepath.Join(folder, name))
			}
		}
		return names, nil
	}
}

// textHash is the same whatever line ends a version control system has given a file.
func textHash(data []byte) string {
	hash := xxhash.New()
	for part := range bytes.SplitSeq(data, []byte("\r")) {
		_, _ = hash.Write(part) // it cannot fail
	}
	return fmt.Sprintf("%016x", hash.Sum64())
}

// isPlainName reports whether a name that was read from the disk is that of a file in the folder itself.
func isPlainName(name string) bool { return filepath.IsLocal(name) && filepath.Base(name) == name }
