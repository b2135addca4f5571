package loader

import (
	"slices"
	"strings"
	"unicode/utf8"

	"gasctl/loader/value"
	"gasctl/schema"
)

// globalKinds are in every part, because their assets can act on a result that does not name them.
// For example, an effect has another default layer if any profile starts with it.
var globalKinds = []schema.Kind{schema.Tags, schema.Attributes, schema.DamageTypes, schema.HealTypes, schema.Profiles}

// impliedKinds gives, for a kind, those whose assets can act wherever one of it does.
var impliedKinds = map[schema.Kind][]schema.Kind{
	schema.Items:      {schema.Affixes, schema.Rarities},
	schema.Loot:       {schema.Counters, schema.Affixes, schema.Rarities},
	schema.Activities: {schema.Counters},
	schema.Players:    {schema.Counters, schema.Activities},
}

// placeholderKinds are those that a text such as "Boss{stage}" in an activity can name.
var placeholderKinds = []schema.Kind{schema.Units, schema.Items, schema.Affixes, schema.Effects, schema.Abilities, schema.Loot, schema.Scenarios}

// proseFields are the fields of every kind that name nothing.
var proseFields = []string{"title", "description", "extra"}

// A partFinder finds the assets that a question depends on. An asset is wanted if its name is a word
// of the question, of the settings or of a wanted asset, whatever its kind. That takes a few too many,
// but it needs to know nothing about fields, formulas or loadouts, and so cannot miss a reference.
type partFinder struct {
	whole    *Project
	question Question
	words    map[string]bool
	kinds    map[schema.Kind]bool // those that are wanted whole
	wanted   map[*Asset]bool
	skimmed  map[*yamlFile]bool // the files of wanted assets that are not parsed yet, so what those use is still missing
	assets   []*Asset           // the same, in the order that they were found
}

func findPart(whole *Project, q Question, overrides []Override) *partFinder {
	f := &partFinder{
		whole: whole, question: q, words: map[string]bool{}, kinds: map[schema.Kind]bool{}, wanted: map[*Asset]bool{}, skimmed: map[*yamlFile]bool{},
	}
	for _, text := range q.Texts {
		f.addText(text)
	}
	f.addTagged()
	for _, o := range overrides {
		f.addText(o.Path)
		f.addText(o.Value)
	}
	f.addKinds(globalKinds...)
	f.addKinds(q.Kinds...)
	for _, setting := range whole.Settings.Entries() {
		if setting.Key != "name" && !slices.Contains(ReadingSettings, setting.Key) {
			f.addValue(setting.Value, false)
		}
	}
	for i := 0; i < len(f.assets); i++ { //nolint:intrange // The list grows on the way.
		f.addUsesOf(f.assets[i])
	}
	return f
}

func (f *partFinder) add(asset *Asset) {
	if !f.wanted[asset] {
		f.wanted[asset], f.assets = true, append(f.assets, asset)
	}
}

func (f *partFinder) addKinds(kinds ...schema.Kind) {
	for _, kind := range kinds {
		if !f.kinds[kind] {
			f.kinds[kind] = true
			f.addPrefixed("", kind)
		}
	}
}

// addPrefixed adds the active assets whose names have a prefix.
func (f *partFinder) addPrefixed(prefix string, kinds ...schema.Kind) {
	for _, kind := range kinds {
		assets := f.whole.Assets[kind]
		for i, _ := searchName(assets, prefix); i < len(assets) && strings.HasPrefix(assets[i].Name, prefix); i++ {
			f.add(assets[i])
		}
	}
}

// addTagged adds the units and items that a tag among the words so far may stand for, as in tags.Role@6.
func (f *partFinder) addTagged() {
	isNamed := func(tag string) bool {
		root, _, _ := strings.Cut(tag, ".")
		return f.words[root]
	}
	if !slices.ContainsFunc(f.whole.Assets[schema.Tags], func(tag *Asset) bool { return isNamed(tag.Name) }) {
		return
	}
	for _, asset := range slices.Concat(f.whole.Assets[schema.Units], f.whole.Assets[schema.Items]) {
		if asset.skimmedIn != nil || slices.ContainsFunc(asset.Value.Get("tags").Texts(), isNamed) {
			f.add(asset)
		}
	}
}

func (f *partFinder) addName(name string) {
	if f.words[name] {
		return
	}
	f.words[name] = true
	for _, set := range f.whole.sources.kinds {
		for _, assets := range [][]*Asset{set.active, set.inactive} {
			for i, _ := searchName(assets, name); i < len(assets) && assets[i].Name == name; i++ {
				f.add(assets[i])
			}
		}
	}
}

func (f *partFinder) addText(text string) { eachWord(text, f.addName) }

// eachWord visits every piece of a text that can be a name, and the whole text.
func eachWord(text string, visit func(string)) {
	visit(text)
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !schema.IsNameRune(r) }) {
		visit(word)
		for operand := range strings.SplitSeq(word, "-") { // a hyphen in a name is also a minus in a formula
			visit(operand)
		}
	}
}

// addPlaceholders adds all that a text can name once its placeholders are filled in. It leaves out
// {each}, whose names are written in the same asset, and the levels and rolls of loadouts.
func (f *partFinder) addPlaceholders(text string) {
	for at, r := range text {
		if r != '{' && r != '｛' {
			continue
		}
		before := strings.TrimRightFunc(text[:at], schema.IsNameRune)
		prefix, inside := text[len(before):at], text[at+utf8.RuneLen(r):]
		sign, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(before))
		after, isEach := strings.CutPrefix(inside, "each}")
		next, _ := utf8.DecodeRuneInString(after)
		if isWholeName := prefix == "" && !schema.IsNameRune(next); !strings.ContainsRune("@＠", sign) && (!isEach || !isWholeName) {
			f.addPrefixed(prefix, placeholderKinds...)
		}
	}
}

func (f *partFinder) addValue(n *value.Node, hasPlaceholders bool) {
	n.Walk(func(n *value.Node) {
		for _, field := range n.Fields {
			f.addText(field.Key)
		}
		if n.Kind == value.Number {
			return
		}
		if f.addText(n.Text); hasPlaceholders {
			f.addPlaceholders(n.Text)
		}
	})
}

func (f *partFinder) addUsesOf(asset *Asset) {
	if asset.skimmedIn != nil {
		f.skimmed[asset.skimmedIn] = true
	}
	for _, field := range asset.Value.Fields {
		if !slices.Contains(proseFields, field.Key) {
			f.addValue(field.Value, asset.Kind.IsForStudies())
		}
	}
	if asset.Disabled || asset.Template {
		return
	}
	f.addKinds(impliedKinds[asset.Kind]...)
	if f.question.KindsReadBy != nil {
		f.addKinds(f.question.KindsReadBy(asset)...)
	}
	if t := f.whole.Tables[asset.Name]; asset.Kind == schema.Tables && t != nil {
		t.EachAssetName(f.addName)
	}
}

// names lists those of the wanted assets of a kind.
func (f *partFinder) names(kind schema.Kind) (names []string) {
	for _, asset := range f.assets {
		if asset.Kind == kind {
			names = append(names, asset.Name)
		}
	}
	return names
}

// project returns the part. Its assets keep their order, so their ids do too.
func (f *partFinder) project() *Project {
	part := *f.whole
	part.Assets, part.Inactive = map[schema.Kind][]*Asset{}, map[schema.Kind][]*Asset{}
	for _, asset := range slices.SortedFunc(slices.Values(f.assets), nameOrder) {
		if asset.Disabled || asset.Template {
			part.Inactive[asset.Kind] = append(part.Inactive[asset.Kind], asset)
		} else {
			part.Assets[asset.Kind] = append(part.Assets[asset.Kind], asset)
		}
	}
	return &part
}
