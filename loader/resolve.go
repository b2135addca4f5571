package loader

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/value"
	"gasctl/loader/yaml"
	"gasctl/schema"
)

// Resolve recalculates the Excel formulas that depend on the overrides, applies the overrides in
// their order, and then applies `extends`. An asset that none of that changes is the same pointer in
// every Project of these Sources.
func (s *Sources) Resolve(overrides []Override, report *diag.List) *Project {
	edited, overrides := s.recalculate(overrides, report)
	for _, override := range overrides {
		edited.apply(override, report)
	}
	project := &Project{
		Settings: edited.settings, Tables: edited.tables, Incomplete: s.incomplete, sources: edited,
		Assets: map[schema.Kind][]*Asset{}, Shelved: map[schema.Kind][]*Asset{},
	}
	for kind, f := range edited.kinds {
		project.Assets[kind], project.Shelved[kind] = slices.Clip(f.live), slices.Clip(f.shelved)
		report.Add(f.faults...)
	}
	project.reportDoubts(report)
	return project
}

// With is Resolve for further overrides, on top of those that made p.
func (p *Project) With(overrides []Override, report *diag.List) *Project {
	return p.sources.Resolve(overrides, report)
}

// readingSettings are the settings that have done their work before any override.
var readingSettings = []string{"gasctl", "sources", "exclude", "sheets"}

// apply changes a copy of the sources, and nothing that it shares with the original.
func (s *Sources) apply(override Override, report *diag.List) {
	start := diag.InText(override.Flag, override.Path+"="+override.Value)
	steps, fault := parseSteps(override.Path, start)
	var root pathRoot
	if fault == nil {
		root, fault = rootOf(steps, s.tables)
	}
	if fault != nil {
		if !s.incomplete[schema.Tables] || fault.Code != diag.UnknownName {
			report.Add(*fault)
		}
		return
	}
	pos := start
	pos.Column += int32(len([]rune(override.Path)) + 1)
	if cell.Trim(override.Value) == "" {
		report.Add(diag.New(pos, diag.MissingField, "no value is given for %s", override.Path).
			WithHelp("write PATH=VALUE; the value null takes out what is written"))
		return
	}
	e := editor{typer: typer{report: report}, raw: yaml.ReadValue(override.Value, pos, report)}
	if e.raw.Kind == value.Null && e.raw.Text == "" { // all of it was a comment
		e.raw = &value.Node{Kind: value.Raw, Pos: pos, Cell: cell.Cell{Text: override.Value, Form: cell.Typed}}
	}
	s.checkScale(stepTexts(steps), e.raw, report)
	switch {
	case root.isTable:
		s.tables = s.tables.with(stepTexts(steps), start, e.raw, report)
	case root.kind == schema.Tables:
		report.Add(diag.New(start, diag.Conflict, "%s cannot change how a table is declared", override.Flag).
			WithHelp("name a cell by its table, key and column, as in Quests.1001.level"))
	case root.kind != "":
		s.applyToAsset(root.kind, steps[1:], &e)
	case slices.Contains(readingSettings, schema.Settings().Field(steps[0].text).Name):
		report.Add(diag.New(start, diag.Conflict, "%s cannot change %q, which says how the files are read", override.Flag, steps[0].text))
	default:
		s.settings = e.edit(s.settings, nil, schema.Settings(), steps, subject{})
	}
}

func (s *Sources) applyToAsset(kind schema.Kind, steps []pathStep, e *editor) {
	f, shape := s.kinds[kind], schema.Of(kind)
	i, rest, found := assetAt(f.declared, steps)
	if found && f.declared[i].Disabled {
		found = len(rest) == 1 && schema.Fold(rest[0].text) == "disabled"
	}
	if !found {
		if !s.incomplete[kind] {
			e.fail(f.notFound(kind, steps[0].text, steps[0].pos, new(diag.Suggester)))
		}
		return
	}
	asset := *f.declared[i]
	if asset.raw != nil {
		if stays, _ := e.raw.Cell.Bool(); stays {
			return
		}
		e.fillAsset(&asset, shape, asset.raw)
		asset.raw = nil
	}
	var inherited *value.Node
	if parent := f.extended[f.declared[i]].parent; parent != nil {
		inherited = parent.Value
	}
	e.owner = asset.Name
	if edited := e.edit(asset.Value, inherited, shape, rest, subject{}); edited.Is(value.Map) {
		asset.Value = edited
	} else if edited == nil {
		e.misshapen(e.raw, subject{}, "a map of fields")
	}
	asset.readFlags()
	asset.Faulty = asset.Faulty || e.faulty

	declared := slices.Clone(f.declared)
	declared[i] = &asset
	if asset.Disabled != f.declared[i].Disabled {
		slices.SortFunc(declared, nameOrder)
	}
	s.kinds[kind] = s.extend(declared, f)
}
