package adopt

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A tableauType is a cell of tableau's type row. A cell that opens a list, a map or a struct over several
// columns also gives the type of the first of them, as in "[Item]uint32".
type tableauType struct {
	form   tableauForm
	name   string       // of a scalar, an enum or a struct; predefined ones start with "."
	prefix string       // that the columns of a struct start with
	keyed  bool         // "[Item]<uint32>"
	inner  *tableauType // of the first column, of a map's key, or of a list's elements if it has no name
	value  *tableauType // of a map
	fields []pair       // the names and types of "{int32 ID, string Name}Item"
	props  []pair
}

type tableauForm int

const (
	tableauScalar tableauForm = iota
	tableauEnum
	tableauList
	tableauMap
	tableauStruct
	tableauInCellStruct
)

var (
	tableauEnumType   = regexp.MustCompile(`^enum<\s*([\w.]+)\s*>$`)
	tableauMapType    = regexp.MustCompile(`^map<([^,]+),(.+)>$`)
	tableauListType   = regexp.MustCompile(`^\[\s*([\w.]*)\s*\](.*)$`)
	tableauStructType = regexp.MustCompile(`^\{\s*([\w.]+)(?:\((\w+)\))?\s*\}(.*)$`)
	tableauInCellType = regexp.MustCompile(`^\{([^{}]+)\}\s*(\w+)$`)
	tableauName       = regexp.MustCompile(`^[\w.]+$`)
	tableauProp       = regexp.MustCompile(`(\w+)\s*:\s*("(?:[^"\\]|\\.)*"|'[^']*'|[^\s,}]+)`)
)

func parseTableauType(text string) (*tableauType, error) {
	var props []pair
	if i := strings.IndexByte(text, '|'); i >= 0 {
		for _, prop := range tableauProp.FindAllStringSubmatch(text[i:], -1) {
			value, _ := strconv.Unquote(prop[2])
			props = append(props, pair{prop[1], cmp.Or(value, strings.Trim(prop[2], `"'`))})
		}
		text = text[:i]
	}
	return parseNestedTableauType(text, props, 0)
}

func parseNestedTableauType(text string, props []pair, depth int) (t *tableauType, err error) {
	if depth > maxTypeDepth {
		return nil, errTypeTooDeep
	}
	text, t = strings.TrimSpace(text), &tableauType{props: props}
	nested := func(text string) *tableauType {
		inner, innerErr := parseNestedTableauType(text, props, depth+1)
		err = cmp.Or(err, innerErr)
		return inner
	}
	if parts := tableauEnumType.FindStringSubmatch(text); parts != nil {
		t.form, t.name = tableauEnum, parts[1]
	} else if parts := tableauMapType.FindStringSubmatch(text); parts != nil {
		t.form, t.inner, t.value = tableauMap, nested(parts[1]), nested(parts[2])
	} else if parts := tableauListType.FindStringSubmatch(text); parts != nil {
		rest := strings.TrimSpace(parts[2])
		if t.keyed = strings.HasPrefix(rest, "<") && strings.HasSuffix(rest, ">"); t.keyed {
			rest = rest[1 : len(rest)-1]
		}
		if t.form, t.name = tableauList, parts[1]; rest == "" { // "[int32]" is the same as "[]int32"
			t.name, rest = "", t.name
		}
		t.inner = nested(rest)
	} else if parts := tableauStructType.FindStringSubmatch(text); parts != nil {
		t.form, t.name, t.prefix = tableauInCellStruct, parts[1], cmp.Or(parts[2], identityOf(parts[1]).original)
		if parts[3] != "" {
			t.form, t.inner = tableauStruct, nested(parts[3])
		}
	} else if parts := tableauInCellType.FindStringSubmatch(text); parts != nil {
		t.form, t.name = tableauInCellStruct, parts[2]
		for _, field := range split(parts[1], ",") {
			fieldType, name, _ := strings.Cut(field, " ")
			t.fields = append(t.fields, pair{strings.TrimSpace(name), fieldType})
		}
	} else if t.name = text; !tableauName.MatchString(text) {
		err = fmt.Errorf("%q is not one of tableau's types", text)
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

// tableauTexts are the scalars that gasctl has no type for. Their cells are kept as text.
var tableauTexts = []string{"bytes", "time", "duration", "fraction", "comparator", "version"}
