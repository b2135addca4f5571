package whatif

import (
	"fmt"

	"gasctl/diag"
	"gasctl/internal/project"
	"gasctl/internal/render"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/schema"
)

// PlaceToWrite says where a value that has been tried at a path can be kept, and how an edit there
// would differ from the what-if.
func PlaceToWrite(p *project.Project, path string) (_ diag.Pos, cautions []string) {
	written, err := p.Values.Find(path)
	if err != nil || written.Is(value.Null) {
		return p.Place(path), nil
	}
	parts, _ := loader.ParsePath(path)
	if row, column, is := defaultedCell(p, parts, written); is {
		return row, []string{fmt.Sprintf("The cell is blank, so it has the default of its column. The place is that of its row: write the value there, under %s.", column)}
	}
	if parent, is := inheritedThrough(p.Values, parts, written); is {
		cautions = append(cautions, "The value is inherited through "+parent+
			". It was varied for this asset alone, and an edit at that place changes the others that share it too.")
	}
	if aliases := p.Values.Aliases(written); aliases > 0 {
		cautions = append(cautions, fmt.Sprintf("The place is under a YAML anchor. The value was varied at this path alone, and an edit there changes %s too.",
			render.Count(aliases, "other value")))
	}
	return written.Pos, append(cautions, p.Folder.Cautions(path)...)
}

// defaultedCell reports whether a value is a table's cell that is left to its column's default, and gives its row's place.
func defaultedCell(p *project.Project, parts []string, written *value.Node) (row diag.Pos, column string, is bool) {
	t := p.Values.Tables[parts[0]]
	if t == nil || len(t.Key) == 0 || len(parts) < len(t.Key)+2 {
		return row, "", false
	}
	column = parts[len(t.Key)+1]
	fallback, _ := p.Values.Find(loader.FormatPath(string(schema.Tables), parts[0], "columns", column, "default"))
	return RowPlace(p, parts), column, fallback != nil && fallback.Pos == written.Pos
}

// RowPlace gives the place of the asset that a path leads into, or of the first key cell of its row.
func RowPlace(p *project.Project, parts []string) diag.Pos {
	if t := p.Values.Tables[parts[0]]; t != nil && len(parts) > len(t.Key) && len(t.Key) > 0 {
		return p.Place(loader.FormatPath(parts[:1+len(t.Key)]...) + "." + loader.FormatPath(t.Columns[t.Key[0]].Name))
	}
	return p.Place(loader.FormatPath(parts[:min(2, len(parts))]...))
}

// inheritedThrough reports whether a value is that of what its asset extends, and names that.
func inheritedThrough(values *loader.Project, parts []string, written *value.Node) (parent string, is bool) {
	if len(parts) < 3 {
		return "", false
	}
	extends, _ := values.Find(loader.FormatPath(parts[0], parts[1], "extends"))
	parent = extends.TextOr("")
	theirs, _ := values.Find(loader.FormatPath(parts[0], parent) + "." + loader.FormatPath(parts[2:]...))
	return parent, theirs == written
}
