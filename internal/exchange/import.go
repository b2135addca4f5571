// Package exchange converts between gasctl's assets and the files of game engines and other tools.
//
// Import turns Unreal's and Unity's files into YAML, and JSONTables exports a game as JSON. The
// sub-packages unreal and unity know the engines' formats, and assets collects what they read.
package exchange

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/internal/exchange/assets"
	"gasctl/internal/exchange/unity"
	"gasctl/internal/exchange/unreal"
	"gasctl/internal/files/output"
	"gasctl/loader/csv"
	"gasctl/table"
)

const maxFileBytes = 256 << 20

// A File is the content of an engine's file.
type File struct {
	Name string // as the user gave it, with "/"
	Data []byte
	Meta []byte // of a Unity prefab: the .meta file beside it, by whose guid its variants find it
}

// ReadFile reads a file, and stops one byte after the size limit so that Import can refuse it.
func ReadFile(path, name string) (File, error) {
	file, err := os.Open(path)
	var data []byte
	if err == nil {
		defer file.Close()
		data, err = io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	}
	if err != nil {
		return File{}, fmt.Errorf("cannot read %s: %w", name, output.Cause(err))
	}
	var meta []byte
	if strings.EqualFold(filepath.Ext(path), ".prefab") {
		meta, _ = os.ReadFile(path + ".meta") // a prefab that was copied out of its project has none
	}
	return File{name, data, meta}, nil
}

// Options supply what the files do not record.
type Options struct {
	Encoding string // of those without a byte-order mark; "" is UTF-8
	Interps  unreal.Interps
	Wrap     unity.Wrap
}

// A Result is the YAML of an import, the table that lists its assets, and its notes.
type Result struct {
	YAML     []byte
	Imported *table.Table
	Notes    assets.Notes
}

// Import reads the files together, so that their names do not clash. If any has a fault there is no
// result, and the error is a diag.Diagnostics.
func Import(files []File, options Options) (*Result, error) {
	if !csv.KnowsEncoding(options.Encoding) {
		return nil, fmt.Errorf("no encoding is named %q; examples are gbk, big5, shift_jis and windows-1252", options.Encoding)
	}
	var set assets.Set
	var unityFiles unity.Files
	// The order of the arguments must change nothing in the result.
	for _, file := range slices.SortedStableFunc(slices.Values(files), func(a, b File) int { return strings.Compare(a.Name, b.Name) }) {
		if err := read(file, options, &unityFiles, &set); err != nil {
			fault, ok := errors.AsType[diag.Diagnostic](err)
			if !ok {
				return nil, err
			}
			set.Faults.Add(fault)
		}
	}
	unityFiles.Import(options.Wrap, &set)
	if faults := set.Faults.Sorted(); len(faults) > 0 {
		return nil, faults
	}
	data, imported := set.YAML()
	return &Result{data, imported, set.Notes}, nil
}

func read(file File, options Options, unityFiles *unity.Files, into *assets.Set) error {
	whole := diag.InFile(file.Name)
	if strings.HasPrefix(path.Base(file.Name), output.ManifestPrefix) {
		return nil // a wildcard over an export's folder brings it in
	}
	var reader func(*diag.Source) error
	switch strings.ToLower(path.Ext(file.Name)) {
	case ".csv", ".tsv":
		reader = func(s *diag.Source) error { return unreal.ReadCSV(s, options.Interps, into) }
	case ".json":
		reader = func(s *diag.Source) error { return unreal.ReadJSON(s, options.Interps, into) }
	case ".ini":
		reader = func(s *diag.Source) error { return unreal.ReadTags(s, into) }
	case ".asset", ".prefab":
		reader = func(s *diag.Source) error { return unityFiles.Add(s, file.Meta) }
	case ".h", ".meta": // they lie among the others, so a wildcard brings them in
		into.Notes.Add(whole, "the file holds no data, and is passed over")
		return nil
	default:
		return diag.New(whole, diag.Unreadable, "gasctl imports only .csv, .json, .ini, .asset and .prefab files").
			WithHelp("for a table in a .uasset, choose Export as CSV or Export as JSON in Unreal's Content Browser")
	}
	source, err := decode(file, options.Encoding)
	if err != nil {
		return err
	}
	return reader(source)
}

func decode(file File, encoding string) (*diag.Source, error) {
	whole := diag.InFile(file.Name)
	switch {
	case len(file.Data) > maxFileBytes:
		return nil, diag.New(whole, diag.Limit, "the file is larger than 256 MB")
	case bytes.HasPrefix(file.Data, []byte("version https://git-lfs")):
		return nil, diag.New(whole, diag.Unreadable, "this is a Git LFS pointer, not the file itself").WithHelp(`run "git lfs pull"`)
	}
	source, err := csv.Decode(file.Name, file.Data, encoding)
	if fault, ok := errors.AsType[diag.Diagnostic](err); ok && fault.Pos.Line > 0 {
		// The loader's advice is about a project's settings, which an import does not read.
		fault = diag.New(fault.Pos, fault.Code, "the file is not text in the encoding that was expected").
			WithHelp("save it as UTF-8, or name its encoding, as in --encoding gbk")
		if strings.EqualFold(path.Ext(file.Name), ".asset") {
			fault.Help = "in Unity's project settings, set Asset Serialization to Force Text"
		}
		return nil, fault
	}
	return source, err
}
