package unreal

import (
	"cmp"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/internal/exchange/assets"
	"gasctl/internal/files/output"
	"gasctl/loader"
	"gasctl/model"
)

// The files that are not named after something in the project.
const (
	curvesFile = "Curves"
	unitsFile  = "Units"
	levelsFile = "UnitLevels"
)

// An exporter makes the files of one game.
type exporter struct {
	game   *model.Game
	values *loader.Project
	files  []output.File
	taken  assets.Names // of the JSON files, each of which becomes an asset of that name
	notes  assets.Notes
	header header
	err    error // the first value that Unreal would get wrong
}

// Export returns the files of a game, and notes on what they cannot hold. It needs the game's sources,
// values, because a compiled game does not record which curves are experience curves.
//
// Tables of both kinds are written as JSON. In CSV all curves would need the same key times, and
// the text "7" could not be told from the number.
func Export(game *model.Game, values *loader.Project) ([]output.File, assets.Notes, error) {
	e := &exporter{game: game, values: values, taken: assets.Names{}, header: header{types: assets.Names{}, written: map[string]string{}}}
	for _, t := range game.Tables {
		var info model.Asset
		if i := model.Find[int32](game.TableInfo, t.Name); i != model.None {
			info = game.TableInfo[i].Asset
		}
		e.dataTable(t, info)
	}
	if len(game.Units) > 0 {
		units, err := e.units()
		if err != nil {
			return nil, nil, err
		}
		e.dataTable(units, model.Asset{})
	}
	e.curves()
	if err := e.unitLevels(); err != nil {
		return nil, nil, err
	}
	if len(game.Tags) > 0 {
		e.files = append(e.files, output.File{Name: joinWords(game.Name, strings.Clone) + "Tags.ini", Data: e.tags()})
	}
	if e.header.structs.Len() > 0 {
		stem := typeName(game.Name) + "Rows" // the header tool makes the names of macros from it
		e.files = append(e.files, output.File{Name: stem + ".h", Data: e.header.file(stem)})
	}
	return e.files, e.notes, e.err
}

func (e *exporter) note(file, format string, args ...any) {
	e.notes.Add(diag.InFile(file), format, args...)
}

var (
	notInFileName = lazyRegexp(`[\x00-\x1f<>:"/\\|?*]|^\.`)
	windowsDevice = lazyRegexp(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)
)

// fileName returns an unused name for a JSON file that is valid on every operating system.
func (e *exporter) fileName(stem string) string {
	return e.taken.Take(windowsDevice().ReplaceAllString(notInFileName().ReplaceAllString(stem, "_"), "${1}_")) + ".json"
}

func extraOf(asset model.Asset, key string) string {
	if i, found := slices.BinarySearchFunc(asset.Extra, key, func(e model.Extra, key string) int { return strings.Compare(e.Key, key) }); found {
		return asset.Extra[i].Text
	}
	return ""
}

// original returns the name that an asset had before it was imported, or else its own.
func original(asset model.Asset) string {
	return cmp.Or(extraOf(asset, assets.OriginalKey), asset.Name)
}

// rowNames makes a table's row names unique by the editor's rules. It drops some characters from a name,
// ignores letter case, and skips a row whose name is a duplicate or None.
type rowNames struct{ taken assets.Names }

var notInRowName = strings.NewReplacer(`"`, "", "'", "", " ", "", ",", "", "\n", "", "\r", "", "\t", "")

func newRowNames() rowNames { return rowNames{assets.Names{"": 1, "none": 1}} }

func (r rowNames) take(wanted string) string {
	kept := notInRowName.Replace(wanted)
	if free := r.taken.Take(kept); free != kept {
		return free
	}
	return wanted
}
