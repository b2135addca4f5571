package loader

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"gasctl/diag"
	"gasctl/loader/internal/workbook"
	"gasctl/schema"
)

// Explain improves the diagnostic for an unknown name, if the name is an inactive asset or the title of an asset
// of one of the kinds, or is close to that of an asset outside a part. It reads every asset of those kinds.
// A bundle has a nil Project, which returns d as it is.
func (p *Project) Explain(d diag.Diagnostic, name string, kinds ...schema.Kind) diag.Diagnostic {
	if p == nil {
		return d
	}
	if p.IsPart() {
		var names []string
		for _, kind := range kinds {
			names = append(names, assetNames(p.sources.kinds[kind].activeAssets())...)
		}
		d = d.SuggestingToo(name, names)
	}
	var titled, partly []string
	for _, kind := range kinds {
		if explained, is := p.ExplainInactive(d, name, kind); is {
			return explained
		}
		for _, asset := range p.sources.kinds[kind].activeAssets() {
			switch title := asset.Value.Get("title").TextOr(""); {
			case name != "" && title == name:
				titled = append(titled, asset.Name)
			case utf8.RuneCountInString(name) > 1 && strings.Contains(title, name):
				partly = append(partly, asset.Name)
			}
		}
	}
	switch {
	case titled != nil:
		return d.WithHelp("%q is the title of %s; write the name", name, firstFew(titled))
	case partly != nil && d.Help == "":
		return d.WithHelp("%q is in the title of %s; write the name", name, firstFew(partly))
	}
	return d
}

func firstFew(names []string) string {
	const most = 5
	if len(names) > most {
		names = append(names[:most], "others")
	}
	return diag.Series(names, "and")
}

// ExplainInactive is the quick part of Explain. It reports whether the name is disabled, is a template, or is in a
// row above the first row of data.
func (p *Project) ExplainInactive(d diag.Diagnostic, name string, kind schema.Kind) (diag.Diagnostic, bool) {
	if i, found := searchName(p.Inactive[kind], name); found {
		return p.Inactive[kind][i].explainInactive(d), true
	}
	if row, found := p.sources.sheets.Omitted[workbook.AssetName{Kind: kind, Name: name}]; found {
		return row.Explain(d, name), true
	}
	return d, false
}

// explainInactive rewrites the diagnostic for a reference to this inactive asset.
func (a *Asset) explainInactive(d diag.Diagnostic) diag.Diagnostic {
	state := "a template, which can only be extended"
	if a.Disabled {
		state = "disabled"
	}
	d.Message = fmt.Sprintf("the %s %q is %s", a.Kind.Noun(), a.Name, state)
	return d.WithHelp("it is at %s", a.Pos)
}

// Misspelt returns a function that finds an asset whose declared name has illegal characters, given the name
// without them: "FireBall" finds "Fire Ball". The declaration has been reported, so the reference need not be. The
// function returns the declared name, or "".
func (p *Project) Misspelt(kind schema.Kind) func(name string) string {
	isStray := func(r rune) bool { return !schema.IsNameRune(r) && (r != '.' || kind != schema.Tags) }
	bare := func(text string) string {
		return strings.Map(func(r rune) rune {
			if isStray(r) || r == '_' || r == '-' {
				return -1
			}
			return r
		}, text)
	}
	declared := map[string]string{}
	for _, asset := range p.Assets[kind] {
		if asset.Faulty && strings.ContainsFunc(asset.Name, isStray) {
			declared[bare(asset.Name)] = asset.Name
		}
	}
	return func(name string) string { return declared[bare(name)] }
}
