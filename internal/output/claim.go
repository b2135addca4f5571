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

// A Claim names the files of a folder that an earlier run made. It is asked while the folder is locked.
type Claim func(folder string) (names []string, err error)

// stale returns the claimed files that are none of the new ones.
func (claim Claim) stale(folder string, files []File) ([]string, error) {
	if claim == nil {
		return nil, nil
	}
	spellings := map[string][]string{}
	for _, file := range files {
		lower := strings.ToLower(file.Name)
		spellings[lower] = append(spellings[lower], file.Name)
	}
	names, err := claim(folder)
	return slices.DeleteFunc(names, func(name string) bool {
		// Where letter case does not count, a file may be there under its old spelling.
		return slices.ContainsFunc(spellings[strings.ToLower(name)], func(spelling string) bool {
			return spelling == name || SameFile(filepath.Join(folder, name), filepath.Join(folder, spelling))
		})
	}), err
}

// Matching claims the files that a test knows by their name or their content.
func Matching(isOurs func(path string) bool) Claim {
	return func(folder string) (names []string, err error) {
		entries, err := os.ReadDir(folder)
		for _, entry := range entries {
			if !entry.IsDir() && isOurs(filepath.Join(folder, entry.Name())) {
				names = append(names, entry.Name())
			}
		}
		return names, failure(folder, err)
	}
}

// ListPrefix starts the name of each list that Listed adds. With its dot, the engines pass over the file.
const ListPrefix = ".gasctl-export-"

const listHeading = "# gasctl wrote these files, and removes each when it is no longer needed. Keep this list with them.\n"

const groupLine = "# group: "

// ListedGroup returns the group in a folder's list of a kind, or "".
func ListedGroup(folder, kind string) string {
	list, _ := os.ReadFile(filepath.Join(folder, ListPrefix+kind))
	_, rest, _ := strings.Cut(string(list), "\n"+groupLine)
	group, _, _ := strings.Cut(rest, "\n")
	return strings.TrimSpace(group)
}

// Listed is for files that have no room for a mark of their own. It adds a list of them, named
// after their kind, and claims those in the list that the last run left. The group may be "".
func Listed(kind, group string, files []File) ([]File, Claim) {
	list, current := []byte(listHeading), map[string]bool{}
	if group != "" {
		list = append(list, groupLine+group+"\n"...)
	}
	for _, file := range files {
		list, current[file.Name] = fmt.Appendf(list, "%s %s\n", textHash(file.Data), file.Name), true
	}
	return append(slices.Clip(files), File{ListPrefix + kind, list}), func(folder string) (names []string, err error) {
		last, _ := os.ReadFile(filepath.Join(folder, ListPrefix+kind)) // without one, nothing is claimed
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
		_, _ = hash.Write(part) // it takes anything
	}
	return fmt.Sprintf("%016x", hash.Sum64())
}

// isPlainName reports whether a name that was read from the disk is that of a file in the folder itself.
func isPlainName(name string) bool { return filepath.IsLocal(name) && filepath.Base(name) == name }
