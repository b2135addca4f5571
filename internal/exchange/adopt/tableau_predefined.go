package adopt

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// tableauTypes holds the predefined types, by name. A struct is the names and types of its fields.
type tableauTypes struct {
	enums    map[string]*namedType
	structs  map[string][]pair
	declared map[string]*namedType // structs, by name and separator
}

var wordStart = regexp.MustCompile(`([a-z\d])([A-Z])`)

// readEnum reads a sheet of Name, Alias and Number. Numbers start at 1, and tableau adds a value for 0.
func (t *tableauTypes) readEnum(s *tableauSheet) {
	enum := &namedType{identity: identity{original: s.tableName}, kind: "enum"}
	for i, record := range readRecords(s.worksheet) {
		number, err := parseInteger(record["Number"])
		if err != nil {
			number = int64(i + 1)
		}
		enum.addValue(enumValue{name: record["Name"], number: number, aliases: []string{record["Alias"]}})
	}
	if (&column{named: enum}).zero() == "" {
		enum.values = slices.Insert(enum.values, 0, enumValue{name: strings.ToUpper(wordStart.ReplaceAllString(s.tableName, "${1}_$2")) + "_INVALID"})
	}
	t.enums[s.tableName] = enum
}

var (
	protoComment = regexp.MustCompile(`(?s)("(?:[^"\\]|\\.)*")|//[^\n]*|/\*.*?\*/`)
	protoBlock   = regexp.MustCompile(`\b(enum|message)\s+(\w+)\s*\{((?:[^{}]|[=:]\s*\{(?:[^{}]|\{[^{}]*\})*\})*)\}`)
	protoMember  = regexp.MustCompile(`(?:^|;)\s*(?:optional\s+)?([\w.<>, ]+\s)?\s*(\w+)\s*=\s*(-?\w+)\s*(\[[^\]]*\])?`)
	protoName    = regexp.MustCompile(`\bname\s*[=:]\s*"([^"]*)"`)
)

// readProto reads the enums of a .proto file, and the messages that have no declarations inside them.
func (t *tableauTypes) readProto(text string) {
	for _, block := range protoBlock.FindAllStringSubmatch(protoComment.ReplaceAllString(text, "$1"), -1) {
		enum, fields := &namedType{identity: identity{original: block[2]}, kind: "enum"}, []pair(nil)
		for _, member := range protoMember.FindAllStringSubmatch(block[3], -1) {
			memberType, name := strings.TrimSpace(member[1]), ""
			if named := protoName.FindStringSubmatch(member[4]); named != nil {
				name = named[1]
			}
			if number, err := parseInteger(member[3]); err == nil && memberType != "option" {
				enum.addValue(enumValue{name: member[2], number: number, aliases: []string{name}})
				fields = append(fields, pair{cmp.Or(name, member[2]), memberType})
			}
		}
		if block[1] == "message" {
			t.structs[block[2]] = fields
		} else if len(enum.values) > 0 {
			t.enums[block[2]] = enum
		}
	}
}
