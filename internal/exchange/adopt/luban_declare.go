package adopt

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gasctl/internal/exchange/assets"
	"gasctl/schema"
)

// A lubanDeclarer turns Luban's beans, enums and fields into gasctl's declarations.
type lubanDeclarer struct {
	schema *lubanSchema
	config *lubanConfig
	notes  *assets.Notes
}

// caseField is the field that holds the case of a union.
const caseField = "type"

// bean declares a bean and all that it uses. Faults are left in its fields, for check to find.
func (d *lubanDeclarer) bean(b *lubanBean) *namedType {
	if b.declared != nil {
		return b.declared
	}
	t := &namedType{identity: b.identity, kind: "record", description: oneLine(b.comment), sep: lubanSep(b.sep)}
	b.declared = t // before its fields, which may refer to it
	t.columns = d.fields(b.allFields())
	cases := b.cases()
	for _, c := range cases {
		declared := unionCase{name: c.original, columns: d.fields(c.allFields()[len(t.columns):])}
		if slices.ContainsFunc(cases, func(other *lubanBean) bool { return other != c && other.original == c.original }) {
			declared.name = assets.Name(c.fullName())
		}
		if c.alias != "" && c.alias != declared.name {
			declared.aliases = []string{c.alias}
		}
		if !slices.Equal(c.namespace, b.namespace) && c.fullName() != declared.name { // as Luban's own output names it
			declared.aliases = append(declared.aliases, c.fullName())
		}
		t.kind, t.cases = "union", append(t.cases, declared)
	}
	return t
}

// check returns the first reason why a bean, or one inside it, cannot be declared.
func (d *lubanDeclarer) check(b *lubanBean) (err error) {
	(&lubanType{bean: b}).contains(func(t *lubanType) bool {
		if t.bean == nil {
			return false
		}
		for _, member := range append(t.bean.cases(), t.bean) {
			for ; member != nil; member = member.parent {
				if member.parentName != "" && member.parent == nil {
					err = errorAt(member.pos, "the parent %s of the bean %s is not defined", member.parentName, member.original)
				}
			}
		}
		if len(t.bean.allFields()) == 0 && len(t.bean.children) == 0 {
			err = errorAt(t.bean.pos, "the bean %s has no fields", t.bean.original)
		}
		for _, f := range t.bean.possibleFields() {
			if f.err != nil {
				err = errorAt(f.pos, "the field %s: %v", f.name, f.err)
			}
		}
		return err != nil
	})
	return err
}

func (d *lubanDeclarer) fields(fields []*lubanField) (columns []*column) {
	for _, f := range fields {
		if f.declared == nil {
			d.field(f)
		}
		columns = append(columns, f.declared)
	}
	return columns
}

func (d *lubanDeclarer) field(f *lubanField) {
	c := &column{name: assets.Name(f.name), pos: f.pos, description: oneLine(f.comment), only: d.config.only(f.group)}
	if schema.Fold(c.name) == caseField && (f.owner.parent != nil || f.owner.children != nil) {
		c.name = f.owner.original + "_" + c.name
		d.notes.Add(f.pos, "the field %s is called %s, because `type` holds the case of a union", f.name, c.name)
	}
	f.declared = c
	if f.parsed, f.err = parseLubanType(f.written); f.err == nil {
		f.err = d.fill(c, f.parsed, f.owner.namespace)
	}
}

// fill gives a column its type and its checks.
func (d *lubanDeclarer) fill(c *column, t *lubanType, module []string) error {
	err := d.fillType(c, t, module)
	c.sep, c.optional = t.separators(nil), t.nullable && !c.isCollection()
	return err
}

func (d *lubanDeclarer) fillType(c *column, t *lubanType, module []string) error {
	switch inner := t.element; {
	case inner == nil:
		if err := d.fillElement(c, t, module); err != nil {
			return err
		}
	case c.mapKey != nil || c.list > 0 && t.key != nil || c.list == 2:
		// A column has lists or a map. Any other collection in a collection needs a name.
		c.named = &namedType{identity: identity{namespace: module, original: c.name + "_element"}, collection: &column{name: c.name, pos: c.pos}}
		return d.fill(c.named.collection, t, module)
	default:
		if t.key == nil {
			c.list++
		} else {
			c.mapKey = new(column)
			if err := d.fillElement(c.mapKey, t.key, module); err != nil {
				return err
			}
			if tagValue(t.key.tags, "ref") != "" {
				c.unchecked = append(c.unchecked, "the references of its keys")
			}
		}
		if err := d.fillType(c, inner, module); err != nil {
			return err
		}
		if t.name == "set" && c.list == 1 && inner.isScalar() {
			c.unique = "row"
		}
	}
	for _, tag := range t.tags {
		d.addCheck(c, tag, module)
	}
	return nil
}

func (d *lubanDeclarer) fillElement(c *column, t *lubanType, module []string) (err error) {
	t.bean, t.enum = lookUp(d.schema.beans, module, t.name), lookUp(d.schema.enums, module, t.name)
	switch {
	case t.bean != nil:
		c.named = d.bean(t.bean)
	case t.enum != nil:
		c.named, err = d.enum(t.enum)
	case scalarTypes[t.name] == "":
		err = fmt.Errorf("no type is named %q", t.name)
	default:
		if c.builtin = scalarTypes[t.name]; t.name == "text" {
			c.unchecked = append(c.unchecked, "its keys of localised text, which stay untranslated")
		}
	}
	return err
}

func (d *lubanDeclarer) enum(e *lubanEnum) (*namedType, error) {
	if e.declared != nil {
		return e.declared, nil
	}
	t := &namedType{identity: e.identity, kind: "enum", description: oneLine(e.comment)}
	if e.flags {
		t.kind = "flags"
	}
	numbers, number := map[string]int64{}, int64(-1)
	for _, item := range e.items {
		if number++; item.value != "" {
			number = 0
		}
		for _, part := range split(item.value, "|") {
			bits, found := numbers[part]
			if !found {
				var err error
				if bits, err = parseInteger(part); err != nil {
					return nil, fmt.Errorf("the value %q of %s.%s is not a number", item.value, e.original, item.name)
				}
			}
			number |= bits
		}
		numbers[item.name] = number
		if same := t.addValue(enumValue{item.name, oneLine(item.comment), number, []string{item.alias}}); same != "" {
			d.notes.Add(e.pos, "%s.%s has the same number as %s, so it becomes an alias of it", e.original, item.name, same)
		}
	}
	if len(t.values) == 0 {
		return nil, fmt.Errorf("the enum %s has no values", e.original)
	}
	e.declared = t
	return t, nil
}

// addCheck carries over a validator, or records that it is lost. Other tags are the project's own.
func (d *lubanDeclarer) addCheck(c *column, tag pair, module []string) {
	carried := false
	switch tag.key {
	case "ref":
		carried = d.addRef(c, tag.value, module)
	case "range":
		carried = addRange(c, tag.value)
	case "path":
		// gasctl checks a path as it stands, so Luban's patterns and Unreal's paths do not carry over.
		if carried = d.config.pathRoot != "" && c.builtin == "string" && (tag.value == "unity" || tag.value == "normal;*"); carried {
			c.builtin, c.root = "path", path.Clean(d.config.pathRoot)
		}
	case "regex":
		_, err := regexp.Compile(tag.value)
		if carried = err == nil && c.builtin == "string"; carried {
			c.pattern = tag.value
		}
	case "set":
		if carried = c.builtin == "string"; carried {
			c.pattern = "^(" + strings.Join(split(regexp.QuoteMeta(trimParentheses(tag.value)), ",;"), "|") + ")$"
		}
	case "size", "index", "not-default":
	default:
		return
	}
	if !carried {
		c.unchecked = append(c.unchecked, "`"+tag.key+"="+tag.value+"`")
	}
}

// addRef reads "TbItem" or "id@TbItem". It cannot carry over a choice of tables, or "TbItem?", which allows 0 too.
func (d *lubanDeclarer) addRef(c *column, written string, module []string) bool {
	written = trimParentheses(written)
	written = cmp.Or(d.schema.refGroups[written], written)
	if strings.ContainsAny(written, ",?") {
		return false
	}
	column, table, found := strings.Cut(written, "@")
	if !found {
		column, table = "", column
	}
	c.ref = &reference{names: candidateNames(module, table), column: column}
	return true
}

var interval = regexp.MustCompile(`^([\[(])\s*(-?\d+(?:\.\d+)?)?\s*,\s*(-?\d+(?:\.\d+)?)?\s*([\])])$`)

// addRange reads "[1,9]", "(0,]" or "5". It reports false if gasctl's bounds allow more than that.
func addRange(c *column, written string) bool {
	if !strings.Contains(written, ",") {
		written = "[" + written + "," + written + "]"
	}
	parts := interval.FindStringSubmatch(written)
	if parts == nil || c.builtin != "int" && c.builtin != "float" {
		return false
	}
	exact := true
	bound := func(text string, excluded bool, inward int64) string {
		n, err := strconv.ParseInt(text, 10, 64)
		if excluded && err == nil && c.builtin == "int" {
			return strconv.FormatInt(n+inward, 10)
		}
		exact = exact && (text == "" || !excluded)
		return text
	}
	c.min, c.max = bound(parts[2], parts[1] == "(", 1), bound(parts[3], parts[4] == ")", -1)
	return exact
}
