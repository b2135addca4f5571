package compile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/schema"
	"gasctl/table"
)

// The loader has checked the type of each value. What is left of its JSON Schema is the required
// fields, and the keywords that limit a value, such as "minimum".
//
// The JSON Schema library checks the limits, one value at a time. Giving it whole assets would be
// simpler, but compiling the whole schemas would be a third of the work on a small project, and
// converting the assets for it much of the work on a large one.

// checkSchema checks an asset, or the settings, against its schema.
func checkSchema(a *asset) {
	shape := schema.Settings()
	if a.Kind != "" {
		shape = schema.Of(a.Kind)
	}
	(&schemaChecker{asset: a}).check(a.Value, shape, a.Pos)
}

type schemaChecker struct {
	asset *asset
	path  []string // from the asset to the value that is being checked
}

func (s *schemaChecker) check(n *value.Node, shape *schema.Type, pos diag.Pos) {
	if shape.Form == schema.Raw || n.Kind == value.Invalid || n.Kind == value.Null {
		return
	}
	if len(shape.Limits) > 0 {
		s.checkLimits(n, shape, pos)
	}
	for i := 0; n.Kind == value.Map && i < len(shape.Fields); i++ {
		if field := &shape.Fields[i]; field.Required && n.Get(field.Name) == nil && !s.asset.Partial {
			s.asset.fail(diag.New(pos, diag.MissingField, "%s needs `%s`", s.subject(), field.Name).WithHelp("%s", asHelp(field.Type.Description)))
		}
	}
	for i, item := range n.Items {
		s.checkBelow(strconv.Itoa(i+1), item, shape.Element)
	}
	for _, field := range n.Fields {
		s.checkBelow(field.Key, field.Value, shape.Entry(field.Key))
	}
}

func (s *schemaChecker) checkBelow(key string, n *value.Node, shape *schema.Type) {
	s.path = append(s.path, key)
	s.check(n, shape, n.Pos)
	s.path = s.path[:len(s.path)-1]
}

var boundWords = map[string]string{"minimum": "at least", "maximum": "at most", "exclusiveMinimum": "more than", "exclusiveMaximum": "less than"}

func (s *schemaChecker) checkLimits(n *value.Node, shape *schema.Type, pos diag.Pos) {
	failure, failed := errors.AsType[*jsonschema.ValidationError](limitsOf(shape).Validate(shallowJSON(n)))
	if !failed {
		return
	}
	for len(failure.Causes) > 0 {
		failure = failure.Causes[0]
	}
	switch keyword := path.Base(failure.KeywordLocation); {
	case boundWords[keyword] != "":
		s.asset.fail(diag.New(pos, diag.OutOfRange, "%s is %s, but must be %s %s", s.subject(), table.FormatFloat(n.Number), boundWords[keyword], shape.Limits[keyword]))
	case keyword == "minItems" || keyword == "minProperties":
		s.asset.fail(diag.New(pos, diag.MissingField, "%s is empty", s.subject()))
	default:
		s.asset.fail(diag.New(pos, diag.WrongType, "%s is not written as it should be", s.subject()).WithHelp("%s", asHelp(shape.Description)))
	}
}

// subject is how a message calls the value that is being checked.
func (s *schemaChecker) subject() string {
	switch a := s.asset; {
	case a.Kind == "":
		return cmp.Or(loader.FormatPath(s.path...), loader.SettingsFile)
	case len(s.path) == 0:
		return fmt.Sprintf("the %s %q", a.Kind.Noun(), a.Name)
	default:
		return fmt.Sprintf("%s of %q", loader.FormatPath(s.path...), a.Name)
	}
}

// shallowJSON converts a value for the library, with null for each of its elements.
func shallowJSON(n *value.Node) any {
	switch n.Kind {
	case value.Number:
		return n.Number
	case value.List:
		return make([]any, len(n.Items))
	case value.Map:
		object := make(map[string]any, len(n.Fields))
		for _, field := range n.Fields {
			object[field.Key] = nil
		}
		return object
	default:
		return n.Text
	}
}

// compiledLimits caches the results of limitsOf, by type and by text, since many types have the same limits.
var compiledLimits sync.Map

// limitsOf returns a JSON Schema with only the limits of a type.
func limitsOf(shape *schema.Type) *jsonschema.Schema {
	compiled, found := compiledLimits.Load(shape)
	if !found {
		text := `{"$schema": "http://json-schema.org/draft-07/schema#"`
		for _, keyword := range slices.Sorted(maps.Keys(shape.Limits)) {
			text += fmt.Sprintf(", %q: %s", keyword, shape.Limits[keyword])
		}
		if compiled, found = compiledLimits.Load(text); !found {
			compiled = jsonschema.MustCompileString("gasctl://schema/limits.json", text+"}")
			compiledLimits.Store(text, compiled)
		}
		compiledLimits.Store(shape, compiled)
	}
	return compiled.(*jsonschema.Schema)
}

// asHelp writes a description as help is written: in lower case, with no full stop.
func asHelp(description string) string {
	text := strings.TrimSuffix(description, ".")
	return strings.ToLower(text[:min(1, len(text))]) + text[min(1, len(text)):]
}
