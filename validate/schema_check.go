package validate

import (
	"errors"
	"fmt"
	"io"
	"net/url"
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

// checkSchemas checks the settings and every live asset against their JSON Schemas, for what
// typing leaves open: required fields and ranges. It returns the assets at fault.
func checkSchemas(project *loader.Project, report *diag.List) (failed map[*loader.Asset]bool) {
	failed = map[*loader.Asset]bool{}
	check := func(file string, shape *schema.Type, asset *loader.Asset) (faults []diag.Diagnostic) {
		if !plainlyFits(asset.Value, shape) {
			faults = schemaFaults(file, shape, asset)
			report.Add(faults...)
		}
		return faults
	}
	check(schema.SettingsFile, schema.Settings(), &loader.Asset{Value: project.Settings, Pos: project.Settings.Pos})
	for kind, assets := range project.Assets {
		if len(assets) == 0 {
			continue // its schema need not be read
		}
		file, shape := kind.File(), schema.Of(kind)
		for _, asset := range assets {
			if check(file, shape, asset) != nil {
				failed[asset] = true
			}
		}
	}
	return failed
}

// plainlyFits reports whether a typed value has its required fields and is within its limits. The
// library is asked only about the rest, because compiling the schemas would be a third of the work
// on a small project, and running them much of that on a large one.
func plainlyFits(n *value.Node, shape *schema.Type) bool {
	if shape.Form == schema.Raw {
		return true
	}
	for keyword, limit := range shape.Limits {
		if !withinLimit(n, keyword, limit) {
			return false
		}
	}
	for i := 0; n.Kind == value.Map && i < len(shape.Fields); i++ {
		if field := &shape.Fields[i]; field.Required && n.Get(field.Name) == nil {
			return false
		}
	}
	return !slices.ContainsFunc(n.Items, func(item *value.Node) bool { return !plainlyFits(item, shape.Element) }) &&
		!slices.ContainsFunc(n.Fields, func(f value.Field) bool { return !plainlyFits(f.Value, shape.Entry(f.Key)) })
}

// withinLimit is false for a keyword that it does not know.
func withinLimit(n *value.Node, keyword, limit string) bool {
	bound, _ := strconv.ParseFloat(limit, 64)
	switch keyword {
	case "minimum":
		return n.Number >= bound
	case "exclusiveMinimum":
		return n.Number > bound
	case "maximum":
		return n.Number <= bound
	case "minItems", "minProperties":
		return float64(len(n.Items)+len(n.Fields)) >= bound
	}
	return false
}

// schemaInstance gives a typed value as the library takes it. Typing has let no number through that
// is not finite, on which the library would panic.
func schemaInstance(n *value.Node, shape *schema.Type) any {
	switch {
	case shape.Form == schema.Raw:
	case n.Kind == value.Text:
		return n.Text
	case n.Kind == value.Number:
		return n.Number
	case n.Kind == value.Bool:
		return n.Bool
	case n.Kind == value.List:
		items := make([]any, len(n.Items))
		for i, item := range n.Items {
			items[i] = schemaInstance(item, shape.Element)
		}
		return items
	case n.Kind == value.Map:
		fields := make(map[string]any, len(n.Fields))
		for _, field := range n.Fields {
			fields[field.Key] = schemaInstance(field.Value, shape.Entry(field.Key))
		}
		return fields
	}
	return nil
}

// schemaCompiler compiles a schema when it is first needed, and keeps it.
var schemaCompiler struct {
	sync.Mutex
	*jsonschema.Compiler
	compiled map[string]*jsonschema.Schema
}

func compiledSchema(file string) *jsonschema.Schema {
	c := &schemaCompiler
	c.Lock()
	defer c.Unlock()
	if c.Compiler == nil {
		c.Compiler, c.compiled = jsonschema.NewCompiler(), map[string]*jsonschema.Schema{}
		c.LoadURL = func(address string) (io.ReadCloser, error) { return schema.Files.Open(path.Base(address)) }
	}
	if c.compiled[file] == nil {
		c.compiled[file] = c.MustCompile("gasctl://schema/" + file)
	}
	return c.compiled[file]
}

// schemaFaults checks one asset, or the settings, which have no name.
func schemaFaults(file string, shape *schema.Type, asset *loader.Asset) (faults []diag.Diagnostic) {
	failure, _ := errors.AsType[*jsonschema.ValidationError](compiledSchema(file).Validate(schemaInstance(asset.Value, shape)))
	for pending := []*jsonschema.ValidationError{failure}; failure != nil && len(pending) > 0; {
		next := pending[0]
		if pending = append(pending[1:], next.Causes...); len(next.Causes) == 0 {
			faults = append(faults, schemaPlaceOf(asset, shape, next.InstanceLocation).explain(path.Base(next.KeywordLocation))...)
		}
	}
	return faults
}

// A schemaPlace is a value that a schema has refused.
type schemaPlace struct {
	asset   *loader.Asset
	node    *value.Node
	shape   *schema.Type
	pos     diag.Pos
	subject string // how a message calls it
}

var jsonPointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

func schemaPlaceOf(asset *loader.Asset, shape *schema.Type, pointer string) schemaPlace {
	at := schemaPlace{asset: asset, node: asset.Value, shape: shape, pos: asset.Pos}
	var parts []string
	for _, escaped := range strings.Split(pointer, "/")[1:] {
		key, _ := url.PathUnescape(escaped)
		key = jsonPointerEscapes.Replace(key)
		at.shape = at.shape.Entry(key)
		if i, _ := strconv.Atoi(key); at.node.Kind == value.List {
			at.node, key = at.node.Items[i], strconv.Itoa(i+1)
		} else {
			at.node = at.node.Get(key)
		}
		parts, at.pos = append(parts, key), at.node.Pos
	}
	switch at.subject = loader.FormatPath(parts...); {
	case asset.Kind == "" && parts == nil:
		at.subject = loader.SettingsFile
	case parts == nil:
		at.subject = fmt.Sprintf("the %s %q", asset.Kind.Noun(), asset.Name)
	case asset.Kind != "":
		at.subject += fmt.Sprintf(" of %q", asset.Name)
	}
	return at
}

var schemaBounds = map[string]string{
	"minimum": "at least", "maximum": "at most", "exclusiveMinimum": "more than", "exclusiveMaximum": "less than",
}

// explain says in a designer's words how the value fails a keyword.
func (at schemaPlace) explain(keyword string) []diag.Diagnostic {
	var fault diag.Diagnostic
	switch {
	case at.node.Kind == value.Invalid || at.node.Kind == value.Null:
		return nil
	case keyword == "required":
		return at.missingFields()
	case schemaBounds[keyword] != "":
		fault = diag.New(at.pos, diag.OutOfRange, "%s is %s, but must be %s %s",
			at.subject, table.FormatFloat(at.node.Number), schemaBounds[keyword], at.shape.Limits[keyword])
	case keyword == "minItems" || keyword == "minProperties":
		fault = diag.New(at.pos, diag.MissingField, "%s is empty", at.subject)
	default:
		fault = diag.New(at.pos, diag.WrongType, "%s is not written as it should be", at.subject)
		fault.Help = schemaHelp(at.shape)
	}
	return []diag.Diagnostic{fault}
}

func (at schemaPlace) missingFields() (faults []diag.Diagnostic) {
	for _, field := range at.shape.Fields {
		if field.Required && at.node.Get(field.Name) == nil && !at.asset.Partial {
			fault := diag.New(at.pos, diag.MissingField, "%s needs `%s`", at.subject, field.Name)
			fault.Help = schemaHelp(field.Type)
			faults = append(faults, fault)
		}
	}
	return faults
}

// schemaHelp gives a description as advice is written: in lower case, with no full stop.
func schemaHelp(shape *schema.Type) string {
	text := strings.TrimSuffix(shape.Description, ".")
	return strings.ToLower(text[:min(1, len(text))]) + text[min(1, len(text)):]
}
