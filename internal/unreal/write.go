package unreal

import (
	"cmp"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/internal/incoming"
	"gasctl/internal/output"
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
	taken  incoming.Names // of the JSON files, each of which becomes an asset of that name
	notes  incoming.Notes
	header header
}

// Export returns the files of a game, and notes on what they cannot hold. values are the sources that
// the game was made from: they alone say which curves are experience.
//
// Tables of both kinds are written as JSON. In CSV all curves would need the same key times, and
// the text "7" could not be told from the number.
func Export(game *model.Game, values *loader.Project) ([]output.File, incoming.Notes, error) {
	e := &exporter{game: game, values: values, taken: incoming.Names{}, header: header{types: incoming.Names{}}}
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
	return e.files, e.notes, nil
}

func (e *exporter) note(file, format string, args ...any) {
	e.notes.Add(diag.InFile(file), format, args...)
}

var (
	notInFileName = pattern(`[\x00-\x1f<>:"/\\|?*]|^\.`)
	windowsDevice = pattern(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)
)

// fileName returns the name of a new JSON file, which every system can have.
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
	return cmp.Or(extraOf(asset, incoming.OriginalKey), asset.Name)
}

// rowNames hands out the names of a table's rows. The editor drops some characters from a name,
// takes no account of letter case, and skips a row whose name it has met, or is None.
type rowNames struct{ taken incoming.Names }

var notInRowName = strings.NewReplacer(`"`, "", "'", "", " ", "", ",", "", "\n", "", "\r", "", "\t", "")

func newRowNames() rowNames { return rowNames{incoming.Names{"": 1, "none": 1}} }

func (r rowNames) take(wanted string) string {
	kept := notInRowName.Replace(wanted)
	if free := r.taken.Take(kept); free != kept {
		return free
	}
	return wanted
}
