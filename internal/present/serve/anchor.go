package serve

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gasctl/internal/present/report"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/schema"
)

// An anchor identifies the entry of a list that a path leads through. A path has only the entry's number,
// which changes when a designer reorders the list. The page keeps the anchors, so they outlive the server.
type anchor struct {
	Step    int    `json:"step"`    // the index of the entry's number among the parts of the path
	Name    string `json:"name"`    // what the entry refers to, such as its item
	Unique  bool   `json:"unique"`  // whether no other entry has that name
	Content string `json:"content"` // a fingerprint of the entry
	Others  string `json:"others"`  // a fingerprint of the rest of the list
}

// An entryList is a list of records, such as the entries of a loot table.
type entryList struct {
	values *loader.Project
	path   string
	items  []*value.Node
}

// listAt returns the list that a path enters at one of its parts, and the index of that entry. In a list of
// bare numbers the place is what counts, so that is not an entryList.
func listAt(values *loader.Project, parts []string, step int) (_ entryList, index int, found bool) {
	number, err := strconv.Atoi(parts[step])
	path := loader.FormatPath(parts[:step]...)
	list, _ := values.Find(path)
	items := list.Elements()
	return entryList{values, path, items}, number - 1, err == nil && number > 0 && len(items) > 0 && items[0].Is(value.Map)
}

// anchorsOf returns the anchors of a path, and its parts with the name of each entry in place of its number.
func anchorsOf(values *loader.Project, path string) (label []string, anchors []anchor) {
	parts, _ := loader.ParsePath(path)
	label = slices.Clone(parts)
	for step := 1; step < len(parts); step++ {
		list, i, found := listAt(values, parts, step)
		if !found || i >= len(list.items) {
			continue
		}
		name, shown := list.name(i)
		a := anchor{step, name, name != "" && list.only(name) == i, fingerprint(list.items[i]), list.others(i)}
		if a.Unique {
			label[step] = shown
		} else if name != "" {
			label[step] = fmt.Sprintf("%s (%d)", shown, i+1)
		}
		anchors = append(anchors, a)
	}
	return label, anchors
}

// followAnchors returns the path that a value has now. It is not found if one of its entries has gone, or cannot be told from another.
func followAnchors(values *loader.Project, path string, anchors []anchor) (_ string, found bool) {
	parts, _ := loader.ParsePath(path)
	for _, a := range anchors {
		if a.Step < 1 || a.Step >= len(parts) {
			return "", false
		}
		list, old, isList := listAt(values, parts, a.Step)
		if !isList {
			return "", false
		}
		i := list.find(a, old)
		if i < 0 {
			return "", false
		}
		parts[a.Step] = strconv.Itoa(i + 1)
		path = loader.FormatPath(parts...)
	}
	return path, true
}

// find returns the index of the entry that was at the index old, or -1.
func (l entryList) find(a anchor, old int) int {
	if a.Unique && l.only(a.Name) >= 0 {
		return l.only(a.Name)
	}
	isSame := func(item *value.Node) bool { return fingerprint(item) == a.Content }
	if old < len(l.items) {
		// If the rest of the list is as it was, the entry has been edited in its place.
		if name, _ := l.name(old); isSame(l.items[old]) || name == a.Name && l.others(old) == a.Others {
			return old
		}
	}
	return slices.IndexFunc(l.items, isSame)
}

// only returns the index of the entry with a name. It is -1 if there is none, or there are several.
func (l entryList) only(name string) int {
	found := -1
	for i := range l.items {
		if own, _ := l.name(i); own == name && found >= 0 {
			return -1
		} else if own == name {
			found = i
		}
	}
	return found
}

// name returns what an entry refers to: the assets and rows in its own fields. The name that is shown
// also has the title of an asset whose name is a number.
func (l entryList) name(i int) (name, shown string) {
	var names, titles []string
	for _, field := range l.items[i].Fields {
		shape := l.values.TypeAt(loader.Below(l.path+"."+strconv.Itoa(i+1), field.Key))
		if shape == nil || shape.Refers == "" || !field.Value.Is(value.Text) && !field.Value.Is(value.Number) {
			continue
		}
		text := report.NewField("", field.Value, nil).Text
		names = append(names, field.Key+"="+text)
		if asset := l.values.Asset(shape.Refers, text); asset != nil && shape.Refers != schema.Tables && !strings.ContainsFunc(text, unicode.IsLetter) {
			text = strings.TrimSpace(text + " " + asset.Value.Get("title").TextOr(""))
		}
		titles = append(titles, text)
	}
	slices.Sort(names)
	return strings.Join(names, " "), strings.Join(titles, ", ")
}

func (l entryList) others(i int) string {
	return fingerprint(slices.Concat(l.items[:i], l.items[i+1:])...)
}

// fingerprint returns a short text that changes when the content of some values does, but not when they move.
func fingerprint(nodes ...*value.Node) string {
	hash := fnv.New64a()
	var add func(key string, n *value.Node)
	add = func(key string, n *value.Node) {
		fmt.Fprintf(hash, "%q %q %v %v %d %d;", key, n.TextOr(""), n.Number, n.Bool, len(n.Items), len(n.Fields))
		for _, item := range n.Items {
			add("", item)
		}
		for _, field := range n.Fields {
			add(field.Key, field.Value)
		}
	}
	for _, n := range nodes {
		add("", n)
	}
	return strconv.FormatUint(hash.Sum64(), 36)
}
