// Package bundle turns a game into the bytes that ship, and those bytes back into a game.
//
// A bundle is a pool of texts and a list of named tables, in a FlatBuffer whose schema is gasb.fbs,
// followed by a checksum. A project's own tables keep their names. The rest of a game is in
// built-in tables, whose names start with "gas.".
//
//	model.Game  ⇄  tables  ⇄  bytes
//	          layout.go    write.go, read.go
//
// Opening trusts nothing. The checksum catches accidents; the check_*.go files refuse whatever
// else could make a runtime index out of range or loop forever.
package bundle

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"

	"github.com/cespare/xxhash/v2"

	"gasctl/model"
	"gasctl/table"
)

// Version is the newest format that this package reads. A bundle is written in the oldest format
// that can hold it, so that older readers open it if they can.
const Version = 2

// Ending is the extension of a bundle's file.
const Ending = ".gasb"

const (
	identifier   = "GASB"
	checksumSize = 8
)

// Every error of Open is one of these, with the details added.
var (
	ErrNotBundle = errors.New("this is not a gasctl bundle")
	ErrDamaged   = errors.New("the bundle is damaged")
	ErrNewer     = errors.New("the bundle was made by a newer gasctl")
)

// Open checks a bundle and returns its game. The game's own tables and all its texts point into
// data, which must not change afterwards.
func Open(data []byte) (*model.Game, error) {
	return OpenAndBind(data, func(*model.Game, table.Set) {})
}

// OpenAndBind is Open for generated code. It calls bind with the tables in the form that Tables
// returns. After bind returns, references in the project's own tables name a kind, such as "items",
// instead of its built-in table, "gas.items".
func OpenAndBind(data []byte, bind func(game *model.Game, stored table.Set)) (*model.Game, error) {
	game, tables, err := decode(data)
	if err != nil {
		return nil, err
	}
	bind(game, tables)
	for _, t := range game.Tables {
		trimBuiltInPrefix(t.Columns)
	}
	return game, nil
}

func decode(data []byte) (*model.Game, table.Set, error) {
	tables, group, err := readTables(data)
	if err != nil {
		return nil, nil, err
	}
	game, err := gameOf(tables)
	if err != nil {
		return nil, nil, err
	}
	if err := checkGame(game); err != nil {
		return nil, nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	game.Group = group
	return game, tables, nil
}

// ReadFile opens the bundle in a file.
func ReadFile(path string) (*model.Game, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	game, err := Open(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return game, nil
}

// Tables returns all the tables of a bundle as they are stored, the built-in ones too. It checks
// them as tables, but not that they make a game. They point into data, as those of Open do.
func Tables(data []byte) (table.Set, error) {
	tables, _, err := readTables(data)
	return tables, err
}

func readTables(data []byte) (tables table.Set, group string, err error) {
	if len(data) < 8 || string(data[4:8]) != identifier {
		return nil, "", ErrNotBundle
	}
	body := data[:len(data)-checksumSize]
	if xxhash.Sum64(body) != Checksum(data) {
		return nil, "", fmt.Errorf("%w: it was cut short or changed after it was built", ErrDamaged)
	}
	if tables, group, err = read(body); err != nil {
		return nil, "", err
	}
	if err := checkTables(tables); err != nil {
		return nil, "", fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return tables, group, nil
}

// Checksum returns the checksum that a bundle ends with, which identifies its content.
func Checksum(data []byte) uint64 {
	if len(data) < checksumSize {
		return 0
	}
	return binary.LittleEndian.Uint64(data[len(data)-checksumSize:])
}

// Encode returns the bundle of a game. The same game always gives the same bytes, and they are
// known to open.
func Encode(game *model.Game) ([]byte, error) {
	data, _, err := EncodeWithTables(game)
	return data, err
}

// EncodeWithTables is like Encode, but also returns the bundle's tables, as Tables does.
func EncodeWithTables(game *model.Game) ([]byte, table.Set, error) {
	body, err := write(tablesOf(game), game.Group)
	if err != nil {
		return nil, nil, err
	}
	data := withChecksum(body)
	_, tables, err := decode(data)
	if err != nil {
		return nil, nil, fmt.Errorf("the bundle that was built cannot be opened: %w", err)
	}
	return data, tables, nil
}

// withChecksum returns a FlatBuffer with its checksum.
func withChecksum(body []byte) []byte {
	return binary.LittleEndian.AppendUint64(body, xxhash.Sum64(body))
}
