package loader

import (
	"fmt"
	"strings"

	"gasctl/diag"
	"gasctl/schema"
)

// Explain words the fault of a name that is none of the live assets of some kinds anew, if the
// sources show why: it is shelved, or it is an asset's title. It reads every asset of those kinds.
// A nil Project, such as a bundle has, explains nothing.
func (p *Project) Explain(d diag.Diagnostic, name string, kinds ...schema.Kind) diag.Diagnostic {
	if p == nil {
		return d
	}
	var titled []string
	for _, kind := range kinds {
		if explained, is := p.ExplainShelved(d, name, kind); is {
			return explained
		}
		for _, asset := range p.Assets[kind] {
			if name != "" && asset.Value.Get("title").TextOr("") == name {
				titled = append(titled, asset.Name)
			}
		}
	}
	const most = 5
	if len(titled) > most {
		titled = append(titled[:most], "others")
	}
	if titled != nil {
		return d.WithHelp("%q is the title of %s; write the name", name, diag.Series(titled, "and"))
	}
	return d
}

// ExplainShelved is the part of Explain that is quick: whether the name is disabled, is a template,
// or stands above a sheet's first row of data.
func (p *Project) ExplainShelved(d diag.Diagnostic, name string, kind schema.Kind) (diag.Diagnostic, bool) {
	if i, found := searchName(p.Shelved[kind], name); found {
		return p.Shelved[kind][i].refusing(d), true
	}
	if row, found := p.sources.remarks.leftOut[assetName{kind, name}]; found {
		return row.Explain(d, name), true
	}
	return d, false
}

// refusing words the fault of a reference to a shelved asset.
func (a *Asset) refusing(d diag.Diagnostic) diag.Diagnostic {
	state := "a template, which can only be extended"
	if a.Disabled {
		state = "disabled"
	}
	d.Message = fmt.Sprintf("the %s %q is %s", a.Kind.Noun(), a.Name, state)
	return d.WithHelp("it is at %s", a.Pos)
}

// Misspelt returns a search for the asset that would have a name but for characters that no name may
// have. Those are reported, so a use of that name is no fault of its own. It gives the name as it is
// declared, or "".
func (p *Project) Misspelt(kind schema.Kind) func(name string) string {
	isStray := func(r rune) bool { return !IsNameRune(r) && (r != '.' || kind != schema.Tags) }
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
