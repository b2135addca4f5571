package whatif

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"slices"

	"gasctl/internal/render"
	"gasctl/sim"
	"gasctl/table"
)

// A shard's file is a line that says what it is, and then a shardFile in gob, which keeps every bit
// of a number, in gzip, whose checksum and length show a file that is damaged or cut short.
const (
	shardMagic   = "gasctl shard "
	shardVersion = "1\n"

	maxShardBytes = 1<<31 - 1 // before compression
)

type shardFile struct {
	Origin Origin
	Data   [sha256.Size]byte
	Shard  sim.Shard
	Sweeps Sweeps
	Pieces []packedPiece
	Notes  []string
	Charts []render.Chart // the study's own, from the shards that had the first point
}

// A packedPiece is a sim.Piece at a point.
type packedPiece struct {
	Point, Cell int
	Tables      []packedTable
	Legend      *sim.Legend
	Blocks      []*sim.Sums
}

type packedTable struct {
	Name    string
	Columns []packedColumn
}

type packedColumn struct {
	Name   string
	Type   table.Type
	List   bool
	Values []table.Value
}

func packPiece(point int, piece sim.Piece) packedPiece {
	packed := packedPiece{Point: point, Cell: piece.Cell, Legend: piece.Legend, Blocks: piece.Blocks}
	for _, t := range piece.Tables {
		columns := make([]packedColumn, len(t.Columns))
		for i, column := range t.Columns {
			columns[i] = packedColumn{Name: column.Name, Type: column.Type, List: column.List, Values: make([]table.Value, t.Len())}
			for row := range t.Len() {
				columns[i].Values[row] = column.Value(row)
			}
		}
		packed.Tables = append(packed.Tables, packedTable{t.Name, columns})
	}
	return packed
}

func (p *packedPiece) unpack() sim.Piece {
	piece := sim.Piece{Cell: p.Cell, Legend: p.Legend, Blocks: p.Blocks}
	for _, packed := range p.Tables {
		t := table.New(packed.Name)
		for _, c := range packed.Columns {
			column := render.BlankColumn(&table.Column{Name: c.Name, Type: c.Type, List: c.List})
			for _, v := range c.Values {
				column.Append(v)
			}
			t.Columns = append(t.Columns, column)
		}
		piece.Tables = append(piece.Tables, t)
	}
	return piece
}

func (f *shardFile) encode() ([]byte, error) {
	var plain bytes.Buffer
	if err := gob.NewEncoder(&plain).Encode(f); err != nil || plain.Len() > maxShardBytes {
		return nil, errors.Join(fmt.Errorf("this part is larger than the limit of %d MB; use more shards", maxShardBytes>>20+1), err)
	}
	return sealShard(plain.Bytes())
}

func sealShard(plain []byte) ([]byte, error) {
	out := bytes.NewBufferString(shardMagic + shardVersion)
	packer := gzip.NewWriter(out)
	_, err := packer.Write(plain)
	err = errors.Join(err, packer.Close())
	return out.Bytes(), err
}

// The faults of a shard's file.
var (
	errNoShard      = errors.New("this file was not written by --shard")
	errShardVersion = errors.New("this part was written by another version of gasctl")
	errShardCut     = errors.New("this part is cut short")
	errShardDamaged = errors.New("this part is damaged")
)

func decodeShard(data []byte) (*shardFile, error) {
	const header = shardMagic + shardVersion
	switch {
	case bytes.HasPrefix([]byte(header), data):
		return nil, errShardCut
	case !bytes.HasPrefix(data, []byte(shardMagic)):
		return nil, errNoShard
	case !bytes.HasPrefix(data, []byte(header)):
		return nil, errShardVersion
	}
	var plain []byte
	packed := bytes.NewReader(data[len(header):])
	unpacker, err := gzip.NewReader(packed)
	if err == nil {
		unpacker.Multistream(false)
		plain, err = io.ReadAll(io.LimitReader(unpacker, maxShardBytes))
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errShardCut
	}
	file := new(shardFile)
	if err != nil || packed.Len() > 0 || gob.NewDecoder(bytes.NewReader(plain)).Decode(file) != nil || !file.sound() {
		return nil, errShardDamaged
	}
	return file, nil
}

// sound reports whether all in the file is of a shape that can be merged and written.
func (f *shardFile) sound() bool {
	if f.Shard.Index < 1 || f.Shard.Index > f.Shard.Count || f.Shard.Count > maxShards || f.Sweeps.Check() != nil {
		return false
	}
	points := len(f.Sweeps.points())
	for _, piece := range f.Pieces {
		if piece.Point < 0 || piece.Point >= points {
			return false
		}
		for _, t := range piece.Tables {
			for _, column := range t.Columns {
				if len(column.Values) != len(t.Columns[0].Values) || slices.ContainsFunc(column.Values, misshapen) {
					return false
				}
			}
		}
	}
	return true
}

func misshapen(v table.Value) bool {
	return v.Kind > table.RecordKind || v.Kind == table.RecordKind && len(v.Names) != len(v.Items) || slices.ContainsFunc(v.Items, misshapen)
}
