package unreal

import (
	"fmt"
	"path"
	"strings"

	"gasctl/loader/sheet"
	"gasctl/model/curve"
	"gasctl/schema"
)

// Interps holds the interpolation of CurveTables, which their files do not record. The key is a
// file's name without its ending, in lower case, or "" for all other files.
type Interps map[string]curve.Interp

// ParseInterps reads the values of --interp: MODE, or FILE=MODE for one of the files.
func ParseInterps(values, files []string) (Interps, error) {
	modes := map[string]curve.Interp{"linear": curve.Linear, "constant": curve.Step, "step": curve.Step, "cubic": curve.Cubic}
	tables := map[string]string{"": ""}
	for _, file := range files {
		stem := strings.ToLower(sheet.FileStem(file))
		tables[stem], tables[strings.ToLower(path.Base(file))], tables[strings.ToLower(file)] = stem, stem, stem
	}
	interps := Interps{}
	for _, given := range values {
		at := strings.LastIndex(given, "=")
		file := given[:max(at, 0)]
		mode, isMode := modes[schema.Fold(given[at+1:])]
		table, isFile := tables[strings.ToLower(strings.ReplaceAll(file, `\`, "/"))]
		earlier, repeated := interps[table]
		switch {
		case !isMode:
			return nil, fmt.Errorf("--interp takes linear, constant or cubic, or one for a file, as in CT_Stats=cubic; not %q", given)
		case !isFile:
			return nil, fmt.Errorf("--interp names %q, which is not among the files to import", file)
		case repeated && earlier != mode:
			return nil, fmt.Errorf("--interp %s contradicts an earlier --interp", given)
		}
		interps[table] = mode
	}
	return interps, nil
}

// of returns the interpolation that was given for a file, if any.
func (m Interps) of(file string) (curve.Interp, bool) {
	mode, given := m[strings.ToLower(sheet.FileStem(file))]
	if !given {
		mode, given = m[""]
	}
	return mode, given
}
