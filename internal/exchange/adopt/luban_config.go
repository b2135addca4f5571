package adopt

import (
	"cmp"
	"encoding/json"
	"path"
	"regexp"
	"slices"
	"strings"
)

const lubanConfigFile = "luban.conf"

// A lubanConfig is luban.conf. Its paths are made to start at the adopted folder.
type lubanConfig struct {
	Groups      []lubanGroup
	SchemaFiles []lubanSchemaFile
	DataDir     string
	Xargs       []string

	pathRoot string
	found    bool
}

type lubanGroup struct {
	Names   []string
	Default bool
}

type lubanSchemaFile struct{ FileName, Type string }

// jsonExtras matches a string, or a comment or trailing comma, both of which Luban allows.
var jsonExtras = regexp.MustCompile(`(?s)("(?:[^"\\]|\\.)*")|//[^\n]*|/\*.*?\*/|,(\s*[\]}])`)

func readLubanConfig(f *folder) (*lubanConfig, error) {
	configs := slices.DeleteFunc(slices.Clone(f.files), func(file string) bool { return path.Base(file) != lubanConfigFile })
	if len(configs) == 0 {
		return new(lubanConfig), nil
	}
	file := slices.MinFunc(configs, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	text, err := f.text(file)
	config := &lubanConfig{found: true}
	if err == nil {
		text = jsonExtras.ReplaceAllString(jsonExtras.ReplaceAllString(text, "$1$2"), "$1$2") // a comment may hide a trailing comma
		err = json.Unmarshal([]byte(text), config)
	}
	if err != nil {
		return new(lubanConfig), err
	}
	fromTop := func(name string) string { return path.Join(path.Dir(file), strings.ReplaceAll(name, `\`, "/")) }
	config.DataDir = fromTop(config.DataDir)
	for i := range config.SchemaFiles {
		config.SchemaFiles[i].FileName = fromTop(config.SchemaFiles[i].FileName)
	}
	for _, arg := range config.Xargs {
		if root, found := strings.CutPrefix(arg, "pathValidator.rootDir="); found {
			config.pathRoot = fromTop(root)
		}
	}
	return config, nil
}

// guess stands in for a missing luban.conf. It reports whether the folder has any of Luban's sheets.
func (c *lubanConfig) guess(f *folder) (found bool) {
	c.DataDir = "."
	for _, file := range f.files {
		if kind := schemaKinds[stem(file)]; kind != "" || hasEnding(file, []string{".xml"}) {
			c.SchemaFiles = append(c.SchemaFiles, lubanSchemaFile{file, kind})
		}
		if schemaKinds[stem(file)] == "table" {
			c.DataDir = path.Dir(file)
		}
	}
	for _, name := range []string{"c", "s", "e"} {
		c.Groups = append(c.Groups, lubanGroup{[]string{name}, true})
	}
	return slices.ContainsFunc(f.spreadsheets(), func(file string) bool {
		sheets, _ := f.sheets(file)
		return slices.ContainsFunc(sheets, hasLubanTypes) || schemaKinds[stem(file)] != ""
	})
}

// hasLubanTypes tells Luban's sheets from those that merely start with "##".
func hasLubanTypes(s *worksheet) bool {
	if !isLuban(s) {
		return false
	}
	sheet, _ := readLubanSheet(s)
	return sheet != nil && sheet.tagged("##type").number > 0
}

// only reads a list of groups. It gives nil for all of them.
func (c *lubanConfig) only(written string) (only []string) {
	names := split(written, ",;")
	for _, group := range c.Groups {
		if hasAny(names, group.Names...) {
			only, names = append(only, group.Names[0]), slices.DeleteFunc(names, func(name string) bool { return slices.Contains(group.Names, name) })
		}
	}
	if slices.Contains(names, "*") || len(only) == len(c.Groups) && len(names) == 0 {
		return nil
	}
	return append(only, names...) // validate reports a group that is not declared
}

// tableOnly is only for a table, which goes to the default groups unless it names others.
func (c *lubanConfig) tableOnly(written string) []string {
	var defaults []string
	for _, group := range c.Groups {
		if group.Default {
			defaults = append(defaults, group.Names...)
		}
	}
	return c.only(cmp.Or(written, strings.Join(defaults, ",")))
}
