package balance

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"slices"

	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/internal/study/registry"
)

// A shard's file is a header line and then a gzipped gob of a shardFile. Gob keeps every bit of a
// number, and gzip's checksum and length reveal a file that is damaged or cut short.
const (
	shardMagic   = "gasctl shard "
	shardVersion = "2\n"

	maxShardBytes = 1<<31 - 1 // before compression
)

type shardFile struct {
	Origin Origin
	Study  string
	Data   [sha256.Size]byte
	Shard  study.Shard
	Sweeps Sweeps
	Pieces []pointPiece
}

type pointPiece struct {
	Point int
	study.Piece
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
	if err != nil || packed.Len() > 0 || gob.NewDecoder(bytes.NewReader(plain)).Decode(file) != nil || !file.valid() {
		return nil, errShardDamaged
	}
	return file, nil
}

// valid reports whether the file can be merged.
func (f *shardFile) valid() bool {
	if f.Shard.Index < 1 || f.Shard.Index > f.Shard.Count || f.Shard.Count > maxShards || f.Sweeps.Check() != nil || registry.Named(f.Study) == nil {
		return false
	}
	points := len(f.Sweeps.points())
	return !slices.ContainsFunc(f.Pieces, func(p pointPiece) bool {
		return p.Point < 0 || p.Point >= points || p.Result == nil ||
			slices.ContainsFunc(p.Result.Charts, func(c results.Chart) bool { return c.Kind == results.Picture && c.Figure == nil })
	})
}
