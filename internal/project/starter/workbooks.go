package starter

import (
	"io/fs"
	"strings"

	"gasctl/examples"
)

// Workbooks lists the workbooks of one of Templates, from the project's root.
func Workbooks(template string) []string {
	names, _ := fs.Glob(examples.Files, template+"/data/[^~]*.xlsx") // "~" starts the name of Excel's lock
	for i, name := range names {
		names[i] = strings.TrimPrefix(name, template+"/")
	}
	return names
}
