package balance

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
	"gasctl/internal/files/output"
	"gasctl/internal/project"
	"gasctl/internal/study"
	"gasctl/sim/sample"
)

// maxShards is the most parts that a study is cut into.
const maxShards = 100_000

// ParseShard reads I/N.
func ParseShard(text string) (study.Shard, error) {
	before, after, _ := strings.Cut(text, "/")
	index, badIndex := strconv.Atoi(strings.TrimSpace(before))
	count, badCount := strconv.Atoi(strings.TrimSpace(after))
	switch {
	case badIndex != nil || badCount != nil || count < 1:
		return study.Shard{}, errors.New("write the part's number and the total number of parts, such as 2/8")
	case count > maxShards:
		return study.Shard{}, fmt.Errorf("that is more than the limit of %d parts", maxShards)
	case index < 1 || index > count:
		return study.Shard{}, fmt.Errorf("the parts are numbered from 1 to %d", count)
	}
	return study.Shard{Index: index, Count: count}, nil
}

// An Origin is what the parts of one study have in common, beside their data.
type Origin struct {
	Program string // its version
	Call    string // the command, with all that changes its result
}

// RunShard does one part of a survey, and returns the file that Merge takes. Whole points go to the
// shards in turn, and those of the last, incomplete round are divided further.
func (s Survey) RunShard(ctx context.Context, p *project.Project, shard study.Shard, origin Origin) ([]byte, error) {
	data, err := fingerprint(p)
	if err != nil {
		return nil, err
	}
	file := shardFile{Origin: origin, Study: s.Study.Name(), Data: data, Shard: shard, Sweeps: s.Sweeps}
	all := len(s.Sweeps.points())
	among := func(point int) (_ study.Shard, works bool) {
		if !s.Study.Adaptive && shard.Shares(point, all) {
			return shard.From(point), true
		}
		return shard.Within(point, all)
	}
	points := slices.DeleteFunc(s.Sweeps.points(), func(point int) bool {
		_, works := among(point)
		return !works
	})
	err = eachPoint(ctx, s, p, points, func(ctx context.Context, plan *study.Plan, point int, o sample.Options) ([]study.Piece, error) {
		if shard, _ := among(point); shard.Count > 1 {
			return plan.RunShard(ctx, o, shard)
		}
		r, err := plan.Run(ctx, o)
		return []study.Piece{{Result: r}}, err
	}, func(point int, pieces []study.Piece) {
		for _, piece := range pieces {
			if point > 0 {
				piece.Result.Charts = nil // only those of the first point are used
			}
			file.Pieces = append(file.Pieces, pointPiece{point, piece})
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
