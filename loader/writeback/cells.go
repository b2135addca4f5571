package writeback

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/sheet"
	"gasctl/loader/value"
	"gasctl/loader/yaml"
	"gasctl/schema"
)

// adviseCell gives the advice for an asset or a row that a sheet holds, and whose key is at owner.
func adviseCell(conversions []sheet.Conversion, owner diag.Pos, changes []change) Advice {
	path := keysOf(changes)
	// Start from the deepest value on the way that the sheet has already.
	depth := len(path)
	for changes[depth].before == nil {
		depth--
	}
	nearest := changes[depth].before
	if depth == len(path) && len(nearest.Items) > 0 {
		nearest = nearest.Items[len(nearest.Items)-1] // where a longer list goes on
	}
	isLeaf := !changes[depth].before.Is(value.Map) && !changes[depth].before.Is(value.List)
	headerPath, row := path, owner
	for _, c := range conversions {
		if depth == 0 || !c.Reads(nearest.Pos) || c.Field.IsInPair() {
			continue
		}
		renumbered := c.Field.Renumber(path)
		if c.Field.Holds(renumbered[:depth]) {
			if changed := changes[len(c.Field.Path)]; cellsReplaced(changed) > 1 {
				return spread(changed.before.Pos)
			}
			return cellAdvice(conversions, c, c.OwnCell(nearest.Pos, owner), changes[len(c.Field.Path)])
		}
		if headerPath = renumbered; slices.Contains(renumbered, "") {
			row = nearest.Pos
		}
	}
	for _, c := range conversions {
		// The column names no field of its own: each row does, or it is one of a curve's columns.
		// Or it is the value of a pair, whose key is in another column.
		isPairValue := c.Field.IsInPair() && depth == len(path) && !c.Field.Type.HasParts()
		if isLeaf && c.Reads(nearest.Pos) && (c.Field == nil || c.IsCurve(owner) || isPairValue) {
			return cellAdvice(conversions, c, c.OwnCell(nearest.Pos, owner), changes[depth])
		}
	}
	isPart := func(c sheet.Conversion) bool {
		return c.Field.IsInPair() && c.Field.Path[0].Key == path[0] || c.Field != nil && c.Field.IsInside(strings.Join(path, "."))
	}
	if depth == len(path) && !isLeaf || len(path) > 0 && slices.ContainsFunc(conversions, isPart) && changes[len(path)].shape.InTable {
		advice := spread(changes[depth].before.Pos)
		advice.Place = nearest.Pos
		return advice
	}
	if c, found := sheet.ColumnFor(conversions, headerPath); found {
		return cellAdvice(conversions, c, c.InRowOf(row), changes[len(c.Field.Path)])
	}
	return adviseNewColumn(conversions, owner, row, headerPath, changes)
}

// adviseNewColumn gives the advice for a value that no column of the sheet holds. It would be in the row of a position.
func adviseNewColumn(conversions []sheet.Conversion, owner, row diag.Pos, headerPath []string, changes []change) Advice {
	if slices.ContainsFunc(conversions, func(c sheet.Conversion) bool { return c.IsCurve(owner) }) {
		return Advice{Place: owner, Notes: []string{fmt.Sprintf("No cell of %s holds this value yet, so the curve needs one in the row of that key.", diag.Pos{Source: owner.Source})}}
	}
	last := changes[len(changes)-1]
	if holder := changes[len(changes)-2]; holder.shape.Form == schema.Record && holder.shape.Short == last.key && holder.before == nil {
		headerPath = headerPath[:len(headerPath)-1] // keys.7 is short for keys.7.value
	}
	header := strings.Join(slices.DeleteFunc(slices.Clone(headerPath), func(part string) bool { return part == "" }), ".")
	if len(conversions) > 0 && conversions[0].IsTransposed() {
		return Advice{Place: owner, Notes: []string{fmt.Sprintf("No cell of %s holds this value yet, so the sheet needs a row with the header %s.", diag.Pos{Source: owner.Source}, header)}}
	}
	row.Cell.Column = 0
	text, err := cellText(sheet.Conversion{Scale: 1}, last.after, last.shape)
	if err != nil {
		return Advice{Place: row, Notes: []string{fmt.Sprintf("The value needs a column with the header %s, but %v.", header, err)}}
	}
	return Advice{Place: row, Edits: []Edit{{Action: AddColumn, Place: row, Header: header, New: text}}}
}

func spread(first diag.Pos) Advice {
	return Advice{Place: first, Notes: []string{fmt.Sprintf("The value is spread over several cells, from %s on, so no single cell can be named.", first)}}
}

// cellAdvice says what to write in the cell at pos, whose column feeds the value that is changed.
func cellAdvice(all []sheet.Conversion, c sheet.Conversion, pos diag.Pos, changed change) Advice {
	refuse := func(place diag.Pos, format string, args ...any) Advice {
		return Advice{Place: place, Notes: []string{fmt.Sprintf(format, args...)}}
	}
	now := inCell(changed.after, changed.before, pos)
	if c.Column == 0 {
		return refuse(c.Pos, "The value comes from `set` at %s, which gives it to every row of the sheet. To change one row alone, the field needs a column.", c.Pos)
	}
	if c.InRange {
		return spread(pos)
	}
	if c.Template != "" {
		var found bool
		if c, now, found = invertTemplate(all, c, changed); !found {
			return refuse(pos, "The value is made by %q in `set` at %s, and no single cell can be changed to give this one.", c.Template, c.Pos)
		}
		pos = c.InRowOf(pos)
	}
	text, err := cellText(c, now, changed.shape)
	if err != nil {
		return refuse(pos, "The value cannot be written in %s: %v.", pos, err)
	}
	advice := Advice{Place: pos, Edits: []Edit{{Action: WriteCell, Place: pos, New: text}}}
	note := func(format string, args ...any) { advice.Notes = append(advice.Notes, fmt.Sprintf(format, args...)) }
	for _, merge := range c.Merges {
		if at := c.Address(pos); merge.First.Row <= at.Row && at.Row <= merge.Last.Row && merge.First.Column <= at.Column && at.Column <= merge.Last.Column {
			note("%s:%s is merged. First unmerge it and copy its value into each of those cells, or all of them will change.", c.Locator.Pos(merge.First).Cell, c.Locator.Pos(merge.Last).Cell)
		}
	}
	for _, other := range all {
		if other.Column == c.Column && other.Field != nil && c.Field != nil && other.Field.Name != c.Field.Name {
			note("The cell also gives %s, which changes too.", other.Field.Name)
		}
	}
	switch _, fault := now.Float(); {
	case fault == nil || pos.Sheet() == "":
	case strings.IndexAny(text, "+-=") == 0:
		note("Type ' in front of it, or Excel will read it as an Excel formula.")
	case isPacked(c) && strings.Trim(text, "0123456789") != "" && strings.Trim(text, "0123456789:,./-") == "":
		note("Type ' in front of it, or Excel may read it as a time or a number.")
	}
	return advice
}

// divisionTemplate matches "{k}%" and "{k} / 10000".
var divisionTemplate = regexp.MustCompile(`^\s*\{[^{}]+\}\s*(?:%|/\s*([1-9]\d*))\s*$`)

// invertTemplate finds the one cell of a `set` template that differs between two values, and its new number.
func invertTemplate(all []sheet.Conversion, first sheet.Conversion, changed change) (sheet.Conversion, *value.Node, bool) {
	if changed.before == nil {
		return first, nil, false
	}
	before, after := asWritten(changed.before, changed.shape), asWritten(changed.after, changed.shape)
	if x, fault := after.Float(); fault == nil {
		if parts := divisionTemplate.FindStringSubmatch(first.Template); parts != nil {
			divisor, _ := strconv.ParseFloat(cmp.Or(parts[1], "100"), 64)
			after.Text = cell.Multiply(x, divisor)
			return first, after, true
		}
	}
	for _, c := range all {
		if c.Pos != first.Pos {
			continue
		}
		if number, ok := c.Invert(before.Text, after.Text); ok {
			after.Text = number
			return c, after, true
		}
	}
	return first, nil, false
}

// inCell returns a changed value without the parts that other cells give, or nil if nothing is left.
func inCell(after, before *value.Node, cell diag.Pos) *value.Node {
	if before == nil || before.Kind != after.Kind {
		return after
	}
	if len(after.Items)+len(after.Fields) == 0 {
		if after == before && after.Pos != cell {
			return nil
		}
		return after
	}
	kept := &value.Node{Kind: after.Kind}
	for i, item := range after.Items {
		if i < len(before.Items) {
			item = inCell(item, before.Items[i], cell)
		}
		if item != nil {
			kept.Items = append(kept.Items, item)
		}
	}
	for _, field := range after.Fields {
		if field.Value = inCell(field.Value, before.Get(field.Key), cell); field.Value != nil {
			kept.Fields = append(kept.Fields, field)
		}
	}
	if len(kept.Items)+len(kept.Fields) == 0 {
		return nil
	}
	return kept
}

func isPacked(c sheet.Conversion) bool {
	return c.Field != nil && c.Field.Type != nil && c.Template == "" && c.Field.Type.IsPacked()
}

// cellText writes a value as a cell of a column must have it.
func cellText(c sheet.Conversion, typed *value.Node, shape *schema.Type) (string, error) {
	n := asWritten(typed, shape)
	if !isPacked(c) && shape.IsPacked() { // a new column, or one that the cases of a union share
		c.Field = &sheet.Field{Type: shape}
	}
	if isPacked(c) {
		return packedText(c, n)
	}
	items := []*value.Node{n}
	if n.Kind == value.List {
		items = n.Items
	}
	texts := make([]string, len(items))
	for i, item := range items {
		x, fault := item.Float()
		switch texts[i] = item.Text; {
		case item.Kind == value.Map || item.Kind == value.List || n.Kind == value.List && fault != nil:
			return yaml.Inline(n), nil
		case fault != nil && c.Scale != 1 && schema.Fold(item.Text) != "infinite":
			return "", errors.New("a column with a `scale` takes only numbers")
		case fault != nil:
			continue
		case c.Scale != 1:
			texts[i] = cell.Multiply(x, c.Scale)
		}
		if err := c.CheckWords(texts[i]); err != nil {
			return "", err
		}
		// A lone number with a comma in a list's cell could be a list of two.
		if c.DecimalComma && (n.Kind != value.List || len(items) > 1) {
			texts[i] = strings.Replace(texts[i], ".", ",", 1)
		}
	}
	return strings.Join(texts, "; "), nil
}
