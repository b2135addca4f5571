package adopt

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/internal/exchange/assets"
	"gasctl/loader/cell"
)

// A tableauBinder declares the columns of one sheet. Vertical maps and lists, at any depth, become one flat table.
type tableauBinder struct {
	*mapping
	options *tableauSheet
	types   *tableauTypes

	columns []*column
	key     []string
	keyless bool
	levels  []int // the first column of each vertical map or list
}

// A tableauColumn is a column whose name has lost the prefixes of the structs around it.
type tableauColumn struct {
	number     int
	name, note string
	pos        diag.Pos
	written    string
	opened     *tableauType // what is left of its type inside the list, map or struct that it opens
}

func bindTableauSheet(sheet *worksheet, options *tableauSheet, types *tableauTypes) (*tableauBinder, error) {
	if isTrue(options.options["Transpose"]) {
		sheet = sheet.transpose()
	}
	m := &mapping{sheet: sheet, header: options.number("Namerow", 1), first: options.number("Datarow", 4)}
	b := &tableauBinder{mapping: m, options: options, types: types}
	line := func(r row, column int, option string) string {
		lines := strings.Split(r.cell(column).Text, "\n")
		if n := options.number(option, 0); n > len(lines) {
			return ""
		} else if n > 0 {
			return cell.Trim(lines[n-1])
		}
		return strings.Join(split(r.text(column), "\r\n"), "")
	}
	var columns []tableauColumn
	typeRow := sheet.row(options.number("Typerow", 2))
	for _, header := range sheet.row(m.header).cells {
		c := tableauColumn{number: header.column, pos: sheet.pos(typeRow.number, header.column), written: line(typeRow, header.column, "Typeline")}
		c.name, c.note = line(sheet.row(m.header), c.number, "Nameline"), sheet.row(options.number("Noterow", 3)).text(c.number)
		if c.name != "" && !strings.HasPrefix(c.name, "#") {
			columns = append(columns, c)
		}
	}
	var err error
	if b.columns, err = b.fields(columns, ""); err != nil {
		return nil, err
	}
	if len(b.columns) == 0 {
		return nil, errorAt(sheet.pos(m.header, 1), "the sheet has no names in this row")
	}
	m.data = slices.DeleteFunc(slices.Clone(sheet.from(m.first)), func(r row) bool { return !m.hasValue(r) })
	return b, b.checkLevels()
}

// fields declares the columns of a table, or of the struct at a path.
func (b *tableauBinder) fields(columns []tableauColumn, path string) (declared []*column, err error) {
	for len(columns) > 0 {
		first := columns[0]
		t := first.opened
		if t == nil {
			if t, err = parseTableauType(first.written); err != nil {
				return nil, errorAt(first.pos, "%v", err)
			}
		}
		var c *column
		used := 1
		switch prefix, _, numbered := strings.Cut(first.name, "1"); {
		case t.form == tableauStruct:
			c, used, err = b.crossCellStruct(t, columns, path)
		case numbered && prefix != "" && (b.opensStruct(t) || t.form == tableauList && len(columns) > 1 && strings.HasPrefix(columns[1].name, prefix+"2")):
			c, used, err = b.horizontal(t, prefix, columns, path)
		case b.opensStruct(t):
			if path != "" || len(b.levels) == 0 && len(declared) > 0 {
				return nil, errorAt(first.pos, "gasctl reads a vertical map or list only in the first column, or inside another")
			}
			b.openVertical(t, first)
			columns[0].opened = t.inner
			continue
		default:
			if c, err = b.inCell(t, first); err == nil {
				c.name, c.description = assets.Name(first.name), oneLine(first.note)
				b.bind(subPath(path, c.name), first.number)
			}
		}
		if err != nil {
			return nil, err
		}
		declared, columns = append(declared, c), columns[used:]
	}
	return declared, nil
}

// opensStruct is true for a list or a map whose elements have several columns.
func (b *tableauBinder) opensStruct(t *tableauType) bool {
	if t.form == tableauMap {
		return t.value.form == tableauScalar && scalarTypes[t.value.name] == "" && !slices.Contains(tableauTexts, t.value.name)
	}
	return t.form == tableauList && t.name != ""
}

func (b *tableauBinder) openVertical(t *tableauType, first tableauColumn) {
	b.levels = append(b.levels, first.number)
	if b.keyless = b.keyless || t.form == tableauList && !t.keyed; !b.keyless {
		b.key = append(b.key, assets.Name(first.name))
	}
	if len(b.levels) > 1 {
		b.note(first.pos, "its nested vertical maps and lists become one table, with a row for each row of the sheet")
	}
}

// checkLevels refuses rows that leave out what an earlier row with the same key has. A flat table would give them a 0.
func (b *tableauBinder) checkLevels() error {
	if len(b.levels) < 2 {
		return nil
	}
	last, firsts := b.levels[len(b.levels)-1], map[string]row{}
	for _, r := range b.data {
		key := ""
		for i, start := range b.levels[:len(b.levels)-1] {
			if r.text(start) == "" || r.text(last) == "" {
				return errorAt(b.sheet.pos(r.number, start), "gasctl needs the keys of nested maps and lists in every row")
			}
			key += r.text(start) + "\x00"
			if first, found := firsts[key]; !found {
				firsts[key] = r
			} else if end := b.levels[i+1] - 1; i < len(b.key) && !slices.Equal(first.between(start, end), r.between(start, end)) {
				return errorAt(b.sheet.pos(r.number, start), "this row has the key of row %d but not its values, and gasctl needs them in every row", first.number)
			}
		}
	}
	return nil
}

// withPrefix returns the first columns, as far as they have a prefix, without it.
func withPrefix(columns []tableauColumn, prefix string) (found []tableauColumn) {
	for _, c := range columns {
		rest, has := strings.CutPrefix(c.name, prefix)
		if !has || strings.TrimLeft(rest, "0123456789") != rest && strings.TrimRight(prefix, "0123456789") != prefix { // Item1 is no prefix of Item10
			break
		}
		c.name = rest
		found = append(found, c)
	}
	return found
}

func (b *tableauBinder) crossCellStruct(t *tableauType, columns []tableauColumn, path string) (*column, int, error) {
	before, rest, found := strings.Cut(columns[0].name, t.prefix)
	if !found || rest == "" {
		return nil, 0, errorAt(columns[0].pos, "the name %s does not start with %s, the name of its struct", columns[0].name, t.prefix)
	}
	c := &column{name: assets.Name(before + t.prefix), named: &namedType{kind: "record"}, optional: true}
	members := withPrefix(columns, before+t.prefix)
	members[0].opened = t.inner
	var err error
	c.named.columns, err = b.fields(members, subPath(path, c.name))
	return c, len(members), err
}

// horizontal declares a list or a map whose elements have numbered columns: Item1ID, Item1Num, Item2ID.
func (b *tableauBinder) horizontal(t *tableauType, prefix string, columns []tableauColumn, path string) (c *column, used int, err error) {
	var firstElement []tableauColumn
	for n := 1; ; n++ {
		members := withPrefix(columns[used:], prefix+strconv.Itoa(n))
		if len(members) == 0 {
			break
		}
		if n == 1 {
			members[0].opened = t.inner
			firstElement = slices.Clone(members)
		}
		for i := range members { // only the first element's types count
			j := slices.IndexFunc(firstElement, func(first tableauColumn) bool { return first.name == members[i].name })
			if j < 0 {
				return nil, 0, errorAt(members[i].pos, "the first element of %s has no column like this one", prefix)
			}
			members[i].written, members[i].opened = firstElement[j].written, firstElement[j].opened
		}
		element, elementPath := &column{named: &namedType{kind: "record"}}, subPath(path, assets.Name(prefix)+"."+strconv.Itoa(n))
		if b.opensStruct(t) {
			element.named.columns, err = b.fields(members, elementPath)
		} else {
			members = members[:1]
			element, err = b.inCell(t.inner, members[0])
			b.bind(elementPath, members[0].number)
		}
		if err != nil {
			return nil, 0, err
		}
		c, used = cmp.Or(c, element), used+len(members)
	}
	if c == nil || c.isCollection() {
		return nil, 0, errorAt(columns[0].pos, "gasctl cannot read the numbered columns of %s", prefix)
	}
	if tagValue(t.props, "size") != "" || isTrue(tagValue(t.props, "fixed")) {
		return nil, 0, errorAt(columns[0].pos, "%s has a fixed size, and gasctl would leave its blank elements out", prefix)
	}
	c.name, c.list, c.defaultValue, c.optional = assets.Name(prefix), 1, "", false
	if t.form == tableauMap {
		c.named.columns[0].unique = "row"
		b.note(columns[0].pos, "the map "+prefix+" becomes a list of records with different keys")
	}
	return c, used, nil
}

func (b *tableauBinder) separator(t *tableauType, option, fallback string) separator {
	return separator{cmp.Or(tagValue(t.props, strings.ToLower(option)), b.options.options[option], fallback)}
}

// inCell declares a value that has one cell.
func (b *tableauBinder) inCell(t *tableauType, at tableauColumn) (c *column, err error) {
	sep, subsep := b.separator(t, "Sep", ","), b.separator(t, "Subsep", ":")
	switch t.form {
	case tableauList:
		if c, err = b.element(t.inner, subsep, at); err == nil {
			c.list, c.sep = 1, []separator{sep}
		}
	case tableauMap:
		if c, err = b.element(t.value, nil, at); err == nil {
			c.sep = []separator{sep, subsep}
			c.mapKey, err = b.element(t.inner, nil, at)
		}
	default:
		if c, err = b.element(t, sep, at); err == nil && !isTrue(tagValue(t.props, "present")) {
			c.optional = c.builtin == "date" || c.builtin == "datetime" || t.form == tableauInCellStruct
		}
	}
	if err != nil {
		return nil, errorAt(at.pos, "%v", err)
	}
	addTableauProps(c, t.props)
	return c, nil
}

// element declares a scalar, an enum, or a struct whose fields sep separates.
func (b *tableauBinder) element(t *tableauType, sep separator, at tableauColumn) (*column, error) {
	c, name := &column{pos: at.pos}, identityOf(t.name).original
	switch {
	case t.form == tableauScalar && scalarTypes[t.name] != "":
		c.builtin = scalarTypes[t.name]
	case (t.form == tableauEnum || t.form == tableauScalar) && b.types.enums[name] != nil:
		c.named = b.types.enums[name]
	case t.form == tableauEnum:
		c.builtin = "string"
		b.note(at.pos, "the enum "+name+" is not defined in the folder, so its cells are kept as text")
	case t.form == tableauScalar && slices.Contains(tableauTexts, t.name):
		c.builtin = "string"
		b.note(at.pos, "gasctl has no type "+t.name+", so such cells are kept as text")
	case t.form == tableauInCellStruct && sep != nil && tagValue(t.props, "form") == "":
		return c, b.inCellStruct(c, t, sep, at)
	default:
		return nil, fmt.Errorf("gasctl cannot read the type %s", at.written)
	}
	return c, nil
}

func (b *tableauBinder) inCellStruct(c *column, t *tableauType, sep separator, at tableauColumn) error {
	id, fields := identity{namespace: []string{b.options.tableName}, original: t.name}, t.fields
	if fields == nil {
		id = identity{original: identityOf(t.name).original}
		if fields = b.types.structs[id.original]; fields == nil {
			return fmt.Errorf("the struct %s is not defined in the folder", id.original)
		}
	}
	key := fmt.Sprint(id.original, fields, sep)
	if c.named = b.types.declared[key]; c.named != nil {
		return nil
	}
	c.named = &namedType{identity: id, kind: "record", sep: sep}
	for _, field := range fields {
		fieldType, err := parseTableauType(field.value)
		if err != nil {
			return err
		}
		member, err := b.element(fieldType, nil, at)
		if err != nil {
			return err
		}
		member.name, member.defaultValue = assets.Name(field.key), member.zero()
		c.named.columns = append(c.named.columns, member)
	}
	b.types.declared[key] = c.named
	return nil
}

// tableauRefer matches "ItemConf.ID" and "Sheet1(ItemConf).ID".
var tableauRefer = regexp.MustCompile(`^(?:[^(),.]+\()?([^(),.]+)\)?\.(\w+)$`)

func addTableauProps(c *column, props []pair) {
	for _, prop := range props {
		low, high, _ := strings.Cut(strings.NewReplacer("~", "", " ", "").Replace(prop.value), ",")
		switch refer := tableauRefer.FindStringSubmatch(prop.value); {
		case prop.key == "range" && addRange(c, "["+low+","+high+"]"):
		case prop.key == "refer" && refer != nil && c.mapKey == nil:
			c.ref = &reference{names: refer[1:2], column: refer[2]}
		case prop.key == "unique" && !isTrue(prop.value):
		case prop.key == "unique" && !c.isCollection():
			c.unique = "true"
		case slices.Contains([]string{"range", "refer", "unique", "sequence", "order", "validate"}, prop.key):
			c.unchecked = append(c.unchecked, "`"+prop.key+":"+prop.value+"`")
		}
	}
	if isTrue(tagValue(props, "present")) {
		return
	}
	c.defaultValue = cmp.Or(tagValue(props, "default"), c.zero())
	// tableau checks no blank cell. gasctl would check the 0 that stands for one.
	if !c.isCollection() && tagValue(props, "default") == "" && (c.ref != nil || c.defaultValue == "" && c.min+c.max != "") {
		c.optional, c.defaultValue = true, ""
	}
}
