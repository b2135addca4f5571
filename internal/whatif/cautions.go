package whatif

import (
	"fmt"

	"gasctl/internal/project"
	"gasctl/internal/render"
	"gasctl/loader"
	"gasctl/loader/value"
)

// Cautions says how an edit of the value at a path would differ from a what-if on it.
func Cautions(p *project.Project, path string) (cautions []string) {
	written, err := p.Values.Find(path)
	if err != nil || written.Is(value.Null) {
		return nil
	}
	parts, _ := loader.ParsePath(path)
	if parent, is := inheritedThrough(p.Values, parts, written); is {
		cautions = append(cautions, "The value is inherited through "+parent+
			". It was varied for this asset alone, and an edit at that place changes the others that share it too.")
	}
	if aliases := p.Values.Aliases(written); aliases > 0 {
		cautions = append(cautions, fmt.Sprintf("The place is under a YAML anchor. The value was varied at this path alone, and an edit there changes %s too.",
			render.Count(aliases, "other value")))
	}
	return append(cautions, p.Folder.Cautions(path)...)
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
