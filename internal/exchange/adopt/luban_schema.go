package adopt

import (
	"cmp"
	"encoding/xml"
	"io"
	"slices"
	"strings"

	"gasctl/diag"
)

// A lubanSchema holds Luban's definitions as they are written. The maps are by full name.
type lubanSchema struct {
	tables    []*lubanTable
	beans     map[string]*lubanBean
	beanOrder []*lubanBean
	enums     map[string]*lubanEnum
	refGroups map[string]string
	constants map[string]string
}

type lubanTable struct {
	identity
	pos                                       diag.Pos
	value, index, mode, group, comment, input string
	typedBySheet                              bool
	files                                     []string // with sheet, in place of input
	sheet                                     string
}

type lubanBean struct {
	identity
	pos                             diag.Pos
	parentName, alias, sep, comment string
	fields                          []*lubanField

	parent   *lubanBean
	children []*lubanBean
	declared *namedType
}

type lubanField struct {
	name, alias, written, group, comment string
	pos                                  diag.Pos
	owner                                *lubanBean

	parsed   *lubanType
	declared *column
	err      error
}

type lubanEnum struct {
	identity
	pos      diag.Pos
	flags    bool
	comment  string
	items    []lubanItem
	declared *namedType
}

type lubanItem struct{ name, alias, value, comment string }

func newLubanSchema() *lubanSchema {
	return &lubanSchema{beans: map[string]*lubanBean{}, enums: map[string]*lubanEnum{}, refGroups: map[string]string{}, constants: map[string]string{}}
}

// meanings lists the full names that a name may stand for inside a module, best first.
func meanings(module []string, name string) []string {
	return slices.Compact([]string{strings.Join(append(slices.Clip(module), name), "."), name})
}

func lookUp[T any](byName map[string]*T, module []string, name string) *T {
	for _, full := range meanings(module, name) {
		if found := byName[full]; found != nil {
			return found
		}
	}
	return nil
}

func (s *lubanSchema) addBean(b *lubanBean) {
	s.beans[b.fullName()], s.beanOrder = b, append(s.beanOrder, b)
}

func (b *lubanBean) addField(f *lubanField) { f.owner, b.fields = b, append(b.fields, f) }

// linkBeans connects each bean to its parent, unless that would make a cycle.
func (s *lubanSchema) linkBeans() {
	for _, b := range s.beanOrder {
		parent := lookUp(s.beans, b.namespace, b.parentName)
		ancestor := parent
		for ancestor != nil && ancestor != b {
			ancestor = ancestor.parent
		}
		if parent != nil && ancestor == nil {
			b.parent, parent.children = parent, append(parent.children, b)
		}
	}
}

// allFields lists the fields that a bean inherits, and then its own.
func (b *lubanBean) allFields() []*lubanField {
	if b.parent == nil {
		return b.fields
	}
	return slices.Concat(b.parent.allFields(), b.fields)
}

// cases lists the beans that a value of a polymorphic bean can be: its descendants that have no children.
func (b *lubanBean) cases() (cases []*lubanBean) {
	for _, child := range b.children {
		if len(child.children) == 0 {
			cases = append(cases, child)
		}
		cases = append(cases, child.cases()...)
	}
	return cases
}

// possibleFields lists the fields of a bean and of all its cases.
func (b *lubanBean) possibleFields() []*lubanField {
	fields := slices.Clone(b.allFields())
	for _, c := range b.cases() {
		fields = append(fields, c.allFields()[len(b.allFields()):]...)
	}
	return fields
}

// An xmlElement is any element of a definition file.
type xmlElement struct {
	name     string
	attrs    map[string]string
	line     int
	children []xmlElement
}

// UnmarshalXML implements xml.Unmarshaler, to keep each element's line.
func (e *xmlElement) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	e.name, e.attrs = start.Name.Local, map[string]string{}
	e.line, _ = d.InputPos()
	for _, attr := range start.Attr {
		e.attrs[attr.Name.Local] = strings.TrimSpace(attr.Value)
	}
	var inner struct {
		Children []xmlElement `xml:",any"`
	}
	err := d.DecodeElement(&inner, &start)
	e.children = inner.Children
	return err
}

// readXML adds the definitions of a file whose root is <module>. It passes over any other XML.
func (s *lubanSchema) readXML(file, text string) error {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var root xmlElement
	if err := decoder.Decode(&root); err != nil {
		return err
	}
	if root.name == "module" {
		s.readElement(root, diag.InFile(file), nil, "")
	}
	return nil
}

func (s *lubanSchema) readElement(e xmlElement, pos diag.Pos, module []string, parent string) {
	id, a := identity{namespace: module, original: e.attrs["name"]}, e.attrs
	pos.Line = int32(e.line)
	switch e.name {
	case "module":
		module = slices.Concat(module, split(id.original, "."))
	case "table":
		s.tables = append(s.tables, &lubanTable{
			identity: id, pos: pos, value: a["value"], index: a["index"], mode: a["mode"], group: a["group"], comment: a["comment"], input: a["input"],
			typedBySheet: isTrue(cmp.Or(a["readSchemaFromFile"], a["define_from_file"])),
		})
	case "enum":
		enum := &lubanEnum{identity: id, pos: pos, flags: isTrue(a["flags"]), comment: a["comment"]}
		for _, item := range e.children {
			if v := item.attrs; item.name == "var" {
				enum.items = append(enum.items, lubanItem{v["name"], v["alias"], v["value"], v["comment"]})
			}
		}
		s.enums[id.fullName()] = enum
	case "bean":
		bean := &lubanBean{identity: id, pos: pos, parentName: cmp.Or(a["parent"], parent), alias: a["alias"], sep: a["sep"], comment: a["comment"]}
		for _, field := range e.children {
			if v := field.attrs; field.name == "var" {
				f := &lubanField{name: v["name"], alias: v["alias"], written: v["type"], group: v["group"], comment: v["comment"], pos: pos}
				f.pos.Line = int32(field.line)
				for _, tag := range []string{"ref", "path"} { // short for tags of the type
					if v[tag] != "" {
						f.written += "#(" + tag + "=" + v[tag] + ")"
					}
				}
				bean.addField(f)
			}
		}
		s.addBean(bean)
		parent = id.fullName()
	case "refgroup":
		s.refGroups[id.original] = a["ref"]
	case "constalias":
		s.constants[id.original] = a["value"]
	}
	for _, child := range e.children {
		s.readElement(child, pos, module, parent)
	}
}

// readSheet adds the definitions of __tables__, __beans__ or __enums__. kind is table, bean or enum.
func (s *lubanSchema) readSheet(kind string, sheet *lubanSheet) error {
	root, members := sheet.root, sheet.root.title("fields", "items")
	if root.title("full_name") == nil || kind != "table" && (members == nil || members.title("name") == nil) {
		return errorAt(root.pos, "it lacks the headers that define a %s", kind)
	}
	var bean *lubanBean
	var enum *lubanEnum
	for _, r := range sheet.data() {
		text := func(names ...string) string { return root.text(r, names...) }
		id, pos := identityOf(text("full_name")), sheet.pos(r.number, root.title("full_name").first)
		switch {
		case id.original == "":
		case kind == "table":
			s.tables = append(s.tables, &lubanTable{
				identity: id, pos: pos, value: text("value_type"), index: text("index"), mode: text("mode"), group: text("group"),
				comment: text("comment"), input: text("input"), typedBySheet: isTrue(text("read_schema_from_file", "define_from_file", "define_from_excel")),
			})
		case kind == "bean":
			bean = &lubanBean{identity: id, pos: pos, parentName: text("parent"), alias: text("alias"), sep: text("sep"), comment: text("comment")}
			s.addBean(bean)
		case kind == "enum":
			enum = &lubanEnum{identity: id, pos: pos, flags: isTrue(text("flags")), comment: text("comment")}
			s.enums[id.fullName()] = enum
		}
		member := func(name string) string { return members.text(r, name) }
		switch {
		case kind == "table" || member("name") == "":
		case bean != nil:
			bean.addField(&lubanField{
				name: member("name"), alias: member("alias"), written: member("type"), group: member("group"), comment: member("comment"),
				pos: sheet.pos(r.number, members.first),
			})
		case enum != nil:
			enum.items = append(enum.items, lubanItem{member("name"), member("alias"), member("value"), member("comment")})
		}
	}
	return nil
}

// beanOfSheet makes the bean of a table whose types stand in its ##type row.
func beanOfSheet(id identity, sheet *lubanSheet) (*lubanBean, error) {
	types, groups, comments := sheet.tagged("##type"), sheet.tagged("##group"), sheet.tagged("##desc", "##comment", "##")
	if types.number == 0 {
		return nil, errorAt(sheet.root.pos, "the sheet has no ##type row")
	}
	bean := &lubanBean{identity: id, pos: sheet.root.pos}
	for _, title := range sheet.root.titles {
		if strings.HasPrefix(title.name, "__") || strings.ContainsAny(title.name, "$@") {
			continue
		}
		f := &lubanField{name: title.name, pos: sheet.pos(types.number, title.first)}
		if len(title.titles) < 2 || len(comments.between(title.first, title.last)) == 1 {
			f.comment = comments.text(title.first)
		}
		written, rest, more := cutOutsideBrackets(types.text(title.first), "&")
		for f.written = written; more; {
			written, rest, more = cutOutsideBrackets(rest, "&")
			switch attr := parseTag(written); attr.key {
			case "group":
				f.group = attr.value
			case "comment":
				f.comment = attr.value
			case "tags":
			default: // older versions of Luban write all tags so
				f.written += "#(" + written + ")"
			}
		}
		f.group = cmp.Or(groups.text(title.first), f.group)
		bean.addField(f)
	}
	return bean, nil
}
