package project

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"gasctl/bundle"
	"gasctl/internal/files/output"
)

// OtherGroups returns a sentence for each bundle and each export in a folder that is for another
// group than one. A run leaves them alone when they are of another kind, or of a game with another name.
func OtherGroups(folder, group string) (sentences []string) {
	if group == "" {
		return nil
	}
	entries, _ := os.ReadDir(folder) // it has just been written to
	for _, entry := range entries {
		name, what, theirs := entry.Name(), entry.Name(), ""
		if kind, isManifest := strings.CutPrefix(name, output.ManifestPrefix); isManifest {
			what, theirs = "the files of export "+kind, output.ManifestGroup(folder, kind)
		} else if filepath.Ext(name) == bundle.Ending && !strings.HasSuffix(name, "."+group+bundle.Ending) {
			if game, err := bundle.ReadFile(filepath.Join(folder, name)); err == nil {
				theirs = game.Group
			}
		}
		if theirs != "" && theirs != group {
			sentences = append(sentences, "this folder also has "+what+", of the group "+theirs+"; if it ships to "+group+", remove those files")
		}
	}
	return sentences
}

// ShipsWithGame reports whether a folder lies in a Unity project's Assets or an Unreal project's Content.
func ShipsWithGame(folder string) bool {
	marks := map[string]string{"Assets": "ProjectSettings", "Content": "*.uproject"} // what is beside each
	for ; filepath.Dir(folder) != folder; folder = filepath.Dir(folder) {
		name := filepath.Base(folder)
		if beside, _ := fs.Glob(os.DirFS(filepath.Dir(folder)), marks[name]); beside != nil || name == "StreamingAssets" {
			return true
		}
	}
	return false
}
