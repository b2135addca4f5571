package balance

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/internal/study/registry"
)

// A Part is a file that RunShard has made, and what messages call it.
type Part struct {
	Name string
	Data []byte
}

// Merge joins all the parts of a study, in any order, into the result that one machine would have
// given. It needs no project. Its error is a diag.Diagnostics.
func Merge(parts []Part) (*results.Result, Origin, error) {
	files, faults := readParts(parts)
	if len(faults) > 0 {
		return nil, Origin{}, faults
	}
	var pieces []pointPiece
	for _, file := range files {
		pieces = append(pieces, file.Pieces...)
	}
	order := func(a, b pointPiece) int { return cmp.Or(cmp.Compare(a.Point, b.Point), cmp.Compare(a.Cell, b.Cell)) }
	slices.SortStableFunc(pieces, order)
	all, first := new(results.Result), files[0]
	var cell []study.Piece
	for i, piece := range pieces {
		if cell = append(cell, piece.Piece); i+1 < len(pieces) && order(piece, pieces[i+1]) == 0 {
			continue
		}
		r, err := study.Join(cell)
		if err != nil {
			return nil, Origin{}, diag.Diagnostics{diag.New(diag.Pos{}, diag.Conflict, "%v", err).WithHelp("run all parts again")}
		}
		all.Append(first.Sweeps.label(piece.Point, r))
		cell = nil
	}
	return finishResult(all, registry.Named(first.Study), first.Sweeps), first.Origin, nil
}

// readParts returns the files in the order of their numbers. They must be all the parts of one study.
func readParts(parts []Part) (files []*shardFile, faults diag.Diagnostics) {
	read := make([]*shardFile, len(parts))
	for i, part := range parts {
		var err error
		if read[i], err = decodeShard(part.Data); errors.Is(err, errShardVersion) {
			faults = append(faults, diag.New(diag.InFile(part.Name), diag.Version, "%v", err).WithHelp("merge with the gasctl that ran the parts"))
		} else if err != nil {
			faults = append(faults, diag.New(diag.InFile(part.Name), diag.Unreadable, "%v", err).WithHelp("copy the part again, or run it again"))
		}
	}
	lead := majority(read)
	if lead < 0 {
		return nil, faults
	}
	unknown := len(faults) // each of these files may have been meant as a part that is missing
	files = make([]*shardFile, read[lead].Shard.Count)
	for i, file := range read {
		if file == nil {
			continue
		}
		pos := diag.InFile(parts[i].Name)
		if why := file.differs(read[lead], parts[lead].Name); why != "" {
			unknown++
			faults = append(faults, diag.New(pos, diag.Conflict, "this part %s", why).
				WithHelp("run every part with the same gasctl, sources and arguments"))
		} else if earlier := files[file.Shard.Index-1]; earlier != nil {
			faults = append(faults, diag.New(pos, diag.Duplicate, "part %d of %d is given twice: %s is the same part",
				file.Shard.Index, len(files), parts[slices.Index(read, earlier)].Name))
		} else {
			files[file.Shard.Index-1] = file
		}
	}
	if missing := missingParts(files); len(missing) > unknown {
		faults = append(faults, diag.New(diag.Pos{}, diag.MissingField, "%s", describeMissing(missing, len(files))).
			WithHelp("merge takes the files of all parts, from --shard 1/%d to %[1]d/%[1]d", len(files)))
	}
	return files, faults
}

// majority returns a file of the study that most files belong to, so that the fault is reported at the odd one.
func majority(files []*shardFile) int {
	votes, best := map[string]int{}, -1
	identity := func(f *shardFile) string { return fmt.Sprint(f.Origin.Program, f.Origin.Call, f.Data, f.Shard.Count) }
	for _, file := range files {
		if file != nil {
			votes[identity(file)]++
		}
	}
	for i, file := range files {
		if file != nil && (best < 0 || votes[identity(file)] > votes[identity(files[best])]) {
			best = i
		}
	}
	return best
}

// differs says how a file belongs to another study than the named one, or returns "".
func (f *shardFile) differs(other *shardFile, name string) string {
	switch {
	case f.Origin.Program != other.Origin.Program:
		return fmt.Sprintf("was made by gasctl %s, and %s by gasctl %s", f.Origin.Program, name, other.Origin.Program)
	case f.Data != other.Data:
		return "was made from different data than " + name
	case f.Origin.Call != other.Origin.Call:
		return fmt.Sprintf("is from a different study than %s: this part is from `%s`, and that one from `%s`", name, f.Origin.Call, other.Origin.Call)
	case f.Shard.Count != other.Shard.Count:
		return fmt.Sprintf("is one of %d parts, but %s is one of %d", f.Shard.Count, name, other.Shard.Count)
	}
	return ""
}

func missingParts(files []*shardFile) (numbers []string) {
	for i, file := range files {
		if file == nil {
			numbers = append(numbers, strconv.Itoa(i+1))
		}
	}
	return numbers
}

func describeMissing(numbers []string, of int) string {
	const mostNamed = 20
	last := len(numbers) - 1
	switch {
	case last == 0:
		return fmt.Sprintf("part %s of %d is missing", numbers[0], of)
	case last >= mostNamed:
		return fmt.Sprintf("parts %s and %d more of %d are missing", strings.Join(numbers[:mostNamed], ", "), len(numbers)-mostNamed, of)
	}
	return fmt.Sprintf("parts %s of %d are missing", diag.Series(numbers, "and"), of)
}
