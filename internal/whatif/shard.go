package whatif

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gasctl/bundle"
	"gasctl/internal/output"
	"gasctl/internal/project"
	"gasctl/internal/render"
	"gasctl/sim"
)

// maxShards is the most parts that a study is cut into.
const maxShards = 100_000

// ParseShard reads I/N.
func ParseShard(text string) (sim.Shard, error) {
	before, after, _ := strings.Cut(text, "/")
	index, badIndex := strconv.Atoi(strings.TrimSpace(before))
	count, badCount := strconv.Atoi(strings.TrimSpace(after))
	switch {
	case badIndex != nil || badCount != nil || count < 1:
		return sim.Shard{}, errors.New("it takes a part's number and how many parts there are, such as 2/8")
	case count > maxShards:
		return sim.Shard{}, fmt.Errorf("that is more than the limit of %d parts", maxShards)
	case index < 1 || index > count:
		return sim.Shard{}, fmt.Errorf("the parts are numbered from 1 to %d", count)
	}
	return sim.Shard{Index: index, Count: count}, nil
}

// An Origin is what the parts of one study have in common, beside their data.
type Origin struct {
	Program string // its version
	Call    string // the command, with all that changes its result

	Glossary render.Glossary
}

// RunShard does one part of a survey, and returns the file that Merge takes. Points are dealt round
// to the shards, and those that are left over are divided further by sim.RunShard.
func (s Survey) RunShard(ctx context.Context, p *project.Project, shard sim.Shard, origin Origin) ([]byte, error) {
	data, err := fingerprint(p)
	if err != nil {
		return nil, err
	}
	file := shardFile{Origin: origin, Data: data, Shard: shard, Sweeps: s.Sweeps}
	points := s.Sweeps.points()
	all := len(points)
	points = slices.DeleteFunc(points, func(point int) bool { return !shard.Owns(point) && !shard.Shares(point, all) })
	err = s.each(ctx, p, points, func(point int) *sim.Shard {
		if shard.Shares(point, all) {
			return new(shard.From(point))
		}
		return nil
	}, func(point int, t *turn) {
		if point == 0 {
			file.Charts = t.result.Charts
		}
		file.Notes = eachOnce(append(file.Notes, t.result.Notes...))
		if !t.split && shard.Owns(point) {
			t.pieces = []sim.Piece{{Tables: t.result.Tables}}
		}
		for _, piece := range t.pieces {
			file.Pieces = append(file.Pieces, packPiece(point, piece))
		}
	})
	if err != nil {
		return nil, err
	}
	return file.encode()
}

// fingerprint identifies what a project was made from, wherever it lies and whichever line endings
// its checkout has.
func fingerprint(p *project.Project) (sum [sha256.Size]byte, err error) {
	if p.Folder == nil {
		data, err := bundle.Encode(p.Game)
		return sha256.Sum256(data), err
	}
	var sums []byte
	for _, name := range slices.Sorted(slices.Values(p.Folder.Files())) {
		data, err := os.ReadFile(filepath.Join(p.Folder.Root, filepath.FromSlash(name)))
		if err != nil {
			return sum, fmt.Errorf("cannot read %s: %w", name, output.Cause(err))
		}
		sums = fmt.Appendf(sums, "%q %x\n", name, sha256.Sum256(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))))
	}
	return sha256.Sum256(sums), nil
}
