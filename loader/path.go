package loader

import (
	"strings"

	"gasctl/diag"
	"gasctl/loader/internal/keypath"
	"gasctl/schema"
)

// ParsePath takes a path apart at its dots. A part in quotes may have dots of its own, and a quote
// in it is doubled: curves.Ease.keys."0.5". The error is a diag.Diagnostic.
func ParsePath(path string) ([]string, error) {
	steps, fault := keypath.Parse(path, diag.Pos{})
	if fault != nil {
		return nil, *fault
	}
	return keypath.Texts(steps), nil
}

// FormatPath is the reverse of ParsePath.
func FormatPath(parts ...string) string {
	written := make([]string, len(parts))
	for i, part := range parts {
		written[i] = quotePart(part)
	}
	return strings.Join(written, ".")
}

// Below returns the path of a key under another path.
func Below(path, key string) string { return path + "." + quotePart(key) }

func quotePart(part string) string {
	if part != "" && !strings.ContainsFunc(part, func(r rune) bool { return !schema.IsNameRune(r) }) {
		return part
	}
	return `"` + strings.ReplaceAll(part, `"`, `""`) + `"`
}
