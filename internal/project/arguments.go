package project

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/validate"
)

// ParseOverride reads a flag's PATH=VALUE. A part of the path that is in quotes may hold a "=".
func ParseOverride(flag, text string) (loader.Override, error) {
	quoted := false
	at := strings.IndexFunc(text, func(r rune) bool {
		quoted = quoted != (r == '"')
		return (r == '=' || r == '＝') && !quoted
	})
	if at <= 0 {
		return loader.Override{}, fmt.Errorf("%s takes PATH=VALUE, such as units.Mage.stats.Attack=60, not %q", flag, text)
	}
	_, sign := utf8.DecodeRuneInString(text[at:])
	return loader.Override{Flag: flag, Path: strings.TrimSpace(text[:at]), Value: text[at+sign:]}, nil
}

// Loadout reads a loadout that was given as an argument.
func (p *Project) Loadout(text string) (model.Loadout, error) {
	loadout, err := validate.Loadout(p.Game, text, diag.InText("argument", text))
	faults, _ := diag.Of(err)
	for i, d := range faults {
		if line, at := d.Pos.Excerpt(); d.Code == diag.UnknownName && at >= 0 {
			kinds, marked := []schema.Kind{schema.Items, schema.Affixes, schema.Effects, schema.Abilities}, []rune(line[at:])
			if strings.TrimSpace(line[:at]) == "" {
				kinds = []schema.Kind{schema.Units}
			}
			faults[i] = p.Values.Explain(d, string(marked[:min(d.Width, len(marked))]), kinds...)
		}
	}
	return loadout, err
}

// Formula compiles a formula that was given as an argument.
func (p *Project) Formula(text string, pos diag.Pos) (*formula.Formula, []formula.Step, error) {
	f, steps, found := validate.Formula(p.Game, text, pos)
	if f == nil {
		return nil, nil, found
	}
	p.warn(found)
	return f, steps, nil
}

func (p *Project) warn(found diag.Diagnostics) {
	if p.Values != nil {
		found = validate.Settle(p.Values, found)
	}
	for i := range found {
		found[i].Severity = diag.Warning // an argument is no fault of the project
	}
	if p.Warn != nil && len(found) > 0 {
		p.Warn(found)
	}
}
