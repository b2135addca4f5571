package adopt

import (
	"cmp"
	"strings"
)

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
