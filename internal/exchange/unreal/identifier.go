package unreal

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"gasctl/schema"
)

// lazyRegexp compiles an expression when it is first used, so that other commands do not start slower for it.
func lazyRegexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// identifier spells a name in the ASCII that Unreal's header tool needs. Any other character, and a
// digit at the start, is written as its number, so that fromIdentifier can give the name back.
func identifier(name string) string {
	var out strings.Builder
	for i, r := range name {
		switch {
		case r == '_' || r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r) && i > 0):
			out.WriteRune(r)
		case r <= 0xFFFF:
			fmt.Fprintf(&out, "_u%04X", r)
		default:
			fmt.Fprintf(&out, "_x%06X", r)
		}
	}
	return out.String()
}

var escapedRune = lazyRegexp(`_u[0-9A-F]{4}|_x[0-9A-F]{6}`)

// fromIdentifier returns the name for which a member has this identifier, or else the text itself.
func fromIdentifier(text string) string {
	if name, found := strings.CutSuffix(text, "_"); found && reservedInStruct().MatchString(name) {
		return name
	}
	name := escapedRune().ReplaceAllStringFunc(text, func(numbered string) string {
		if r, _ := strconv.ParseInt(numbered[2:], 16, 32); schema.IsNameRune(rune(r)) {
			return string(rune(r))
		}
		return numbered
	})
	if identifier(name) != text {
		return text
	}
	return name
}

// memberIdentifier returns the C++ name of a struct's member. Unreal ignores letter case when it matches
// members to fields, so mixed case is used: C++ keywords are all lower case, and macros all upper case.
func memberIdentifier(name string) string {
	id := identifier(name)
	if id == strings.ToUpper(id) {
		id = strings.ToLower(id)
	}
	id = strings.ToUpper(id[:1]) + id[1:]
	if reservedInStruct().MatchString(id) {
		id += "_"
	}
	return id
}

// reservedInStruct matches the types that a generated struct uses, and the members that Unreal adds to one.
var reservedInStruct = lazyRegexp(`^(F\w+(Row|Record)(_\d+)?|F(String|Name|DateTime|GameplayTag|GameplayTagContainer|TableRowBase)|TArray|TMap|Super|StaticStruct|OnPostDataImport|OnDataTableChanged)$`)
