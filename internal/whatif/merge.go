package whatif

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/internal/render"
	"gasctl/sim"
)

// A Part is a file that RunShard has made, and what messages call it.
type Part struct {
	Name string
	Data []byte
}

// Merge joins all the parts of a study, in any order, into the result that one machine would have
// given. It needs no project. Its error is a diag.Diagnostics.
func Merge(parts []Part) (*render.Result, Origin, error) {
	files, faults := readParts(parts)
	if len(faults) > 0 {
		return nil, Origin{}, faults
	}
	var pieces []packedPiece
	var notes []string
	for _, file := range files {
		pieces, notes = append(pieces, file.Pieces...), append(notes, file.Notes...)
	}
	order := func(a, b packedPiece) int { return cmp.Or(cmp.Compare(a.Point, b.Point), cmp.Compare(a.Cell, b.Cell)) }
	slices.SortStableFunc(pieces, order)
	rows := stack{sweeps: files[0].Sweeps}
	var cell []sim.Piece
	for i, piece := range pieces {
		if cell = append(cell, piece.unpack()); i+1 < len(pieces) && order(piece, pieces[i+1]) == 0 {
			continue
		}
		tables, err := sim.Join(cell)
		if err != nil {
			return nil, Origin{}, diag.Diagnostics{diag.New(diag.Pos{}, diag.Conflict, "%v", err).WithHelp("run all parts again")}
		}
		rows.add(piece.Point, tables)
		cell = nil
	}
	result := rows.result(files[0].Charts)
	result.Notes = eachOnce(notes)
	return result, files[0].Origin, nil
}

// readParts returns the files by their numbers, if they are all there is of one study.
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
	lead := commonest(read)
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
			faults = append(faults, diag.New(pos, diag.Duplicate, "part %d of %d is repeated: %s is that part too",
				file.Shard.Index, len(files), parts[slices.Index(read, earlier)].Name))
		} else {
			files[file.Shard.Index-1] = file
		}
	}
	if missing := missingParts(files); len(missing) > unknown {
		faults = append(faults, diag.New(diag.Pos{}, diag.MissingField, "%s", wordMissing(missing, len(files))).
			WithHelp("merge takes the files of all parts, from --shard 1/%d to %[1]d/%[1]d", len(files)))
	}
	return files, faults
}

// commonest picks a file of the study that most are of, so that the odd one out gets the blame.
func commonest(files []*shardFile) int {
	votes, best := map[string]int{}, -1
	study := func(f *shardFile) string { return fmt.Sprint(f.Origin.Program, f.Origin.Call, f.Data, f.Shard.Count) }
	for _, file := range files {
		if file != nil {
			votes[study(file)]++
		}
	}
	for i, file := range files {
		if file != nil && (best < 0 || votes[study(file)] > votes[study(files[best])]) {
			best = i
		}
	}
	return best
}

// differs says how a file is of another study than the one that has a name, or gives "".
func (f *shardFile) differs(other *shardFile, name string) string {
	switch {
	case f.Origin.Program != other.Origin.Program:
		return fmt.Sprintf("was made by gasctl %s, and %s by gasctl %s", f.Origin.Program, name, other.Origin.Program)
	case f.Data != other.Data:
		return "is from other data than " + name
	case f.Origin.Call != other.Origin.Call:
		return fmt.Sprintf("is from another study than %s: it is of `%s`, and that one of `%s`", name, f.Origin.Call, other.Origin.Call)
	case f.Shard.Count != other.Shard.Count:
		return fmt.Sprintf("is one of %d, and %s is one of %d", f.Shard.Count, name, other.Shard.Count)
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

func wordMissing(numbers []string, of int) string {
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
