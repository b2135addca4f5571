package codegen

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gasctl/bundle"
)

// nameAll gives everything its identifier. Types go first, because in C++ and C# a member cannot
// have the name of one.
func (d *describer) nameAll() {
	types := d.scope(nil, d.reserved...)
	if d.separator == "" { // the built-in types are in the same scope
		for _, e := range d.Assets.Enums {
			types.taken[e.Name] = true
		}
		for _, r := range d.Assets.Records {
			types.taken[r.Name] = true
		}
		for _, t := range d.Assets.Tables {
			types.taken[t.Name] = true
		}
	}
	types.name(d.types)
	d.nameWords(types)
	var own *scope
	if d.separator != "" {
		own = d.scope(nil, "OwnTables")
		for _, w := range d.types {
			own.taken[*w.target] = true
		}
		// A column often has the name of its enum: element is an Element. So that type is always qualified.
		for _, e := range d.namedEnums {
			delete(own.taken, e.Name)
		}
	}
	d.nameMembers(d.Own, own)
	d.nameMembers(d.Assets, nil)
}

func (d *describer) nameWords(types *scope) {
	var inPackage []nameRequest
	for _, e := range slices.Concat(d.Constants, d.Own.Enums, d.Assets.Enums) {
		var requests []nameRequest
		prefix := ""
		if d.isGo {
			prefix = e.Name + " "
			if slices.Contains(d.Constants, e) {
				prefix = strings.TrimSuffix(e.Name, "ID") + " "
			}
		}
		for _, w := range e.Words {
			requests = append(requests, nameRequest{prefix: prefix, text: w.Stored, target: &w.Name})
		}
		if !d.isGo {
			d.scope(nil).name(requests)
		} else if !slices.Contains(d.Assets.Enums, e) {
			inPackage = append(inPackage, requests...)
		}
	}
	types.name(inPackage)
	if d.isDataOnly { // names are strings there
		return
	}
	for _, e := range slices.Concat(d.Constants, d.Own.Enums) {
		for _, w := range e.Words {
			w.Doc = withOriginalName(w.Doc, w.Name, w.Stored)
		}
	}
}

func (d *describer) nameMembers(p tableGroup, types *scope) {
	for _, r := range p.Records {
		var requests []nameRequest
		for _, f := range r.Fields {
			requests = append(requests, nameRequest{text: f.Stored, target: &f.Name})
			for _, c := range f.Cases {
				requests = append(requests, nameRequest{text: "as " + c.Stored, target: &c.Name})
			}
		}
		d.scope(types, d.members...).name(requests)
		for _, f := range r.Fields {
			if !d.isDataOnly {
				f.Doc = withOriginalName(f.Doc, f.Name, f.Stored)
			}
		}
	}
	var requests []nameRequest
	for _, t := range p.Tables {
		requests = append(requests, nameRequest{text: strings.TrimPrefix(t.Stored, bundle.BuiltIn), target: &t.Member})
		d.nameParameters(t.Key)
	}
	d.scope(types, d.members...).name(requests)
}

// nameParameters puts "key" before a name, which would be in lower case and so could be a keyword.
func (d *describer) nameParameters(key []*keyPart) {
	var requests []nameRequest
	for _, k := range key {
		requests = append(requests, nameRequest{text: "key " + k.Name, target: &k.Name})
	}
	d.scope(nil).name(requests)
	for _, k := range key {
		k.Name = string(unicode.ToLower(rune(k.Name[0]))) + k.Name[1:]
		if len(key) == 1 && k.Name == "keyName" {
			k.Name = "name"
		} else if len(key) == 1 {
			k.Name = "key"
		}
	}
}

// withOriginalName says what a name stands for, if it was given a suffix.
func withOriginalName(doc []string, name, stored string) []string {
	if strings.LastIndex(name, "_") <= 0 {
		return doc
	}
	return append(doc, commentLines("This is "+strconv.Quote(stored)+".")...)
}
