package balance

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/internal/present/listing"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/table"
)

// changesOf gives the table `changes`: each value that differs between two versions, with what it
// inherits. Where and how a value is written does not count. The earlier version may have errors,
// and a value, asset or table that they hide gets a row that says so, because it may have changed.
//
// It also gives the names of the tables whose rows differ.
func changesOf(before, after *loader.Project) (_ *table.Table, changedRows map[string]bool) {
	c := changes{table.New("changes", table.NewColumn("path", table.Text),
		table.NewColumn("before", table.Mixed), table.NewColumn("after", table.Mixed), table.NewColumn("place", table.Text))}
	changedRows = map[string]bool{}
	if slices.ContainsFunc(schema.Kinds, func(kind schema.Kind) bool { return !before.Incomplete[kind] }) {
		c.compare("", without(before.Settings, loader.ReadingSettings...), without(after.Settings, loader.ReadingSettings...), schema.Settings())
	}
	for _, kind := range schema.Kinds {
		was, is := assetsByName(before, kind), assetsByName(after, kind)
		for _, name := range namesOfBoth(was, is) {
			if was[name] != nil && was[name].Partial {
				c.add(assetPath(kind, name), unreadable, table.Null, cmp.Or(is[name], was[name]).Pos)
			} else if was[name] != is[name] && (was[name] != nil || !before.Incomplete[kind]) {
				c.asset(was[name], is[name])
			}
		}
	}
	for _, name := range namesOfBoth(before.Tables, after.Tables) {
		if was, is, listed := before.Tables[name], after.Tables[name], c.Len(); was != is && (was != nil || !before.Incomplete[schema.Tables]) {
			c.rows(name, was, is)
			changedRows[name] = c.Len() > listed
		}
	}
	if c.Len() == 0 {
		// An empty table would say that nothing has changed, which is not known of a file that cannot be parsed.
		for _, kind := range schema.Kinds {
			if before.Incomplete[kind] {
				c.add(string(kind), unreadable, table.Null, diag.Pos{})
			}
		}
	}
	return c.Table, changedRows
}

func assetPath(kind schema.Kind, name string) string { return string(kind) + "." + name }

// unreadable stands in the column `before` for what an error in the earlier version hides.
var unreadable = table.TextOf("(cannot be read)")

type changes struct{ *table.Table }

func (c changes) add(path string, before, after table.Value, pos diag.Pos) {
	c.Append(table.TextOf(path), before, after, table.TextOf(pos.String()))
}

func namesOfBoth[V any](a, b map[string]V) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b)))))
}

func assetsByName(p *loader.Project, kind schema.Kind) map[string]*loader.Asset {
	byName := map[string]*loader.Asset{}
	for _, asset := range slices.Concat(p.Inactive[kind], p.Assets[kind]) {
		if byName[asset.Name] == nil || !asset.Disabled {
			byName[asset.Name] = asset
		}
	}
	return byName
}

func without(n *value.Node, keys ...string) *value.Node {
	if n == nil {
		return nil
	}
	return &value.Node{Kind: value.Map, Pos: n.Pos, Fields: slices.DeleteFunc(slices.Clone(n.Fields), func(f value.Field) bool { return slices.Contains(keys, f.Key) })}
}

// asset compares two versions of one, of which one may be nil.
func (c changes) asset(before, after *loader.Asset) {
	some := cmp.Or(after, before)
	wasLive, isLive := before != nil && !before.Disabled, after != nil && !after.Disabled
	if !wasLive && !isLive {
		return
	}
	if before != nil && after != nil && wasLive != isLive {
		c.add(some.Path()+".disabled", table.BoolOf(!wasLive), table.BoolOf(!isLive), some.Pos)
		return
	}
	var was, is *value.Node
	if wasLive {
		was = before.Value
	}
	if isLive {
		is = after.Value
	}
	if some.Kind == schema.Tables {
		was, is = without(was, "rows"), without(is, "rows")
	}
	if some.Kind == schema.Curves && (was.Get("values") == nil) != (is.Get("values") == nil) && wasLive == isLive {
		was, is = valuesAsKeys(was), valuesAsKeys(is)
	}
	listed := c.Len()
	c.compare(some.Path(), was, is, schema.Of(some.Kind))
	if empty := table.TextOf("{}"); c.Len() == listed && !wasLive {
		c.add(some.Path(), table.Null, empty, some.Pos)
	} else if c.Len() == listed && !isLive {
		c.add(some.Path(), empty, table.Null, some.Pos)
	}
}

// valuesAsKeys writes a curve's `values` as the keys that they stand for, as a sheet has them.
func valuesAsKeys(curve *value.Node) *value.Node {
	if !curve.Get("values").Is(value.List) || curve.Get("keys") != nil {
		return curve
	}
	keys := &value.Node{Kind: value.Map}
	for i, n := range curve.Get("values").Items {
		key := &value.Node{Kind: value.Map, Pos: n.Pos, Fields: []value.Field{{Key: "value", Value: n}}}
		keys.Fields = append(keys.Fields, value.Field{Key: strconv.Itoa(i + 1), Value: key})
	}
	curve = without(curve, "values")
	curve.Fields = append(curve.Fields, value.Field{Key: "keys", Value: keys})
	return curve
}

// compare walks two typed values, either of which may be nil.
func (c changes) compare(path string, before, after *value.Node, shape *schema.Type) {
	if shape.Form == schema.Magnitude {
		before, after = unwrapField(before, "formula"), unwrapField(after, "formula")
	}
	either := func(kind value.Kind) bool {
		return (before == nil || before.Kind == kind) && (after == nil || after.Kind == kind)
	}
	switch {
	case before == nil && after == nil:
	case before.Is(value.Invalid):
		c.add(path, unreadable, displayValue(after), cmp.Or(after, before).Pos)
	case either(value.Map) && shape.Form != schema.Raw:
		c.compareMaps(path, before, after, shape)
	case either(value.List) && shape.Form != schema.Raw && comparesByEntry(before, after, shape):
		was, is := before.Elements(), after.Elements()
		for i := range max(len(was), len(is)) {
			c.compare(path+"."+strconv.Itoa(i+1), nodeAt(was, i), nodeAt(is, i), shape.Element)
		}
	case canonicalText(before, shape) != canonicalText(after, shape):
		c.add(path, displayValue(before), displayValue(after), cmp.Or(after, before).Pos)
	}
}

// unwrapField returns the one field that a record has, or else the record.
func unwrapField(n *value.Node, field string) *value.Node {
	if len(n.Entries()) == 1 && n.Get(field) != nil {
		return n.Get(field)
	}
	return n
}

func nodeAt(nodes []*value.Node, i int) *value.Node {
	if i < len(nodes) {
		return nodes[i]
	}
	return nil
}

// comparesByEntry is false for a list of names or numbers that has grown or shrunk, which is easier to read whole.
func comparesByEntry(before, after *value.Node, list *schema.Type) bool {
	return list.Element.Form == schema.Record || len(before.Elements()) == len(after.Elements()) && list.Element.Refers != schema.Tags
}

func (c changes) compareMaps(path string, before, after *value.Node, shape *schema.Type) {
	// A record that is usually written as one number, such as a curve's key, has that number's path.
	if short := shape.Field(shape.Short); shape.Form == schema.Record && short != nil && short.Type.Form != schema.Name {
		c.compare(path, before.Get(short.Name), after.Get(short.Name), short.Type)
		before, after = without(before, short.Name), without(after, short.Name)
	}
	if path != "" {
		path += "."
	}
	was := make(map[string]*value.Node, len(before.Entries()))
	for _, field := range before.Entries() {
		was[field.Key] = field.Value
	}
	entry := func(key string, is *value.Node) {
		if shape.Element != nil || shape.Field(key) != nil {
			c.compare(path+loader.FormatPath(key), was[key], is, shape.Entry(key))
		}
		delete(was, key)
	}
	for _, field := range after.Entries() {
		entry(field.Key, field.Value)
	}
	for _, field := range before.Entries() {
		if was[field.Key] != nil {
			entry(field.Key, nil)
		}
	}
}

// canonicalText is a text that two values share if they say the same. One that is left out says its default.
func canonicalText(n *value.Node, shape *schema.Type) string {
	switch {
	case n == nil:
		text := shape.Default
		_ = json.Unmarshal([]byte(text), &text) // a number or a Boolean is its own text
		return text
	case n.Kind == value.List && shape.Element != nil:
		var items []string
		for _, item := range n.Items {
			items = append(items, canonicalText(item, shape.Element))
		}
		if shape.Element.Refers == schema.Tags {
			slices.Sort(items)
		}
		return strings.Join(items, "\x00")
	case n.Kind == value.Text && shape.Form.TakesFormula():
		ends := strings.Split(n.Text, "..")
		for i, end := range ends {
			if e := formula.Parse(end, func(formula.Fault) {}); e != nil {
				ends[i] = e.String()
			}
		}
		return strings.Join(ends, "..")
	}
	return strings.ReplaceAll(displayValue(n).String(), "\r\n", "\n")
}

// displayValue gives a value as it is written, without its position.
func displayValue(n *value.Node) table.Value {
	switch {
	case n == nil:
		return table.Null
	case n.Kind == value.Null: // a parameter that has no default
		return table.TextOf("null")
	}
	v := listing.Plain(n)
	v.Text = strings.TrimSpace(v.Text)
	return v
}
