package adopt

import (
	"cmp"
	"encoding/xml"
	"io"
	"slices"
	"strings"

	"gasctl/diag"
)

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
