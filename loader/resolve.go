package loader

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader/cell"
	"gasctl/loader/internal/decode"
	"gasctl/loader/internal/keypath"
	"gasctl/loader/value"
	"gasctl/loader/yaml"
	"gasctl/schema"
)

// Resolve recalculates the Excel formulas that depend on the overrides, applies the overrides in
// their order, and then applies `extends`. An asset that none of that changes is the same pointer in
// every Project of these Sources.
//
// If the sources were read for a question, the result is the part that it depends on.
func (s *Sources) Resolve(overrides []Override, report *diag.List) *Project {
	if s.question != nil {
		return s.resolvePart(overrides, report)
	}
	return s.resolveAll(overrides, report)
}

func (s *Sources) resolveAll(overrides []Override, report *diag.List) *Project {
	edited, overrides := s.recalculate(overrides, report)
	return edited.applyAll(overrides, report)
}

// applyAll changes a copy of the sources, and returns it as a project.
func (s *Sources) applyAll(overrides []Override, report *diag.List) *Project {
	for _, override := range overrides {
		s.apply(override, report)
	}
	project := &Project{
		Settings: s.settings, Tables: s.tables, Incomplete: s.incomplete, sources: s,
		Assets: map[schema.Kind][]*Asset{}, Inactive: map[schema.Kind][]*Asset{},
	}
	for kind, f := range s.kinds {
		project.Assets[kind], project.Inactive[kind] = slices.Clip(f.active), slices.Clip(f.inactive)
		report.Add(f.faults...)
	}
	project.reportCellWarnings(report)
	return project
}

// With is Resolve for further overrides, on top of those that made p.
func (p *Project) With(overrides []Override, report *diag.List) *Project {
	return p.sources.Resolve(overrides, report)
}

// ReadingSettings say how the files are read, which happens before any override. They are no values of the game.
var ReadingSettings = []string{"gasctl", "sources", "exclude", "sheets"}

// apply changes a copy of the sources, and nothing that it shares with the original.
func (s *Sources) apply(override Override, report *diag.List) {
	start := diag.InText(override.Flag, override.Path+"="+override.Value)
	steps, root, fault := parseRooted(override.Path, start, s.tables)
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
			WithHelp("write PATH=VALUE; to remove a value, write PATH=null"))
		return
	}
	e := keypath.Editor{Decoder: decode.New(report), Raw: yaml.ReadValue(override.Value, pos, report)}
	if e.Raw.Kind == value.Null && e.Raw.Text == "" { // all of it was a comment
		e.Raw = &value.Node{Kind: value.Raw, Pos: pos, Cell: cell.Cell{Text: override.Value, Form: cell.Typed}}
	}
	s.checkScale(keypath.Texts(steps), e.Raw, report)
	switch {
	case root.isTable:
		s.tables = s.tables.With(keypath.Texts(steps), start, e.Raw, report)
	case root.kind == schema.Tables, root.kind == schema.Types:
		report.Add(diag.New(start, diag.Conflict, "%s cannot change how a table is declared", override.Flag).
			WithHelp("name a cell by its table, key and column, as in Quests.1001.level"))
	case root.kind != "":
		s.applyToAsset(root.kind, steps[1:], &e)
	case slices.Contains(ReadingSettings, schema.Settings().Field(steps[0].Text).Name):
		report.Add(diag.New(start, diag.Conflict, "%s cannot change %q, which says how the files are read", override.Flag, steps[0].Text))
	default:
		s.settings = e.Edit(s.settings, nil, schema.Settings(), steps, decode.Subject{})
	}
}

func (s *Sources) applyToAsset(kind schema.Kind, steps []keypath.Step, e *keypath.Editor) {
	f, shape := s.kinds[kind], schema.Of(kind)
	i, rest, found := assetAt(f.declared, steps)
	if found && f.declared[i].Disabled {
		found = len(rest) == 1 && schema.Fold(rest[0].Text) == "disabled"
	}
	if !found {
		if !s.incomplete[kind] {
			e.Fail(f.notFound(kind, steps[0].Text, steps[0].Pos, new(diag.Suggester)))
		}
		return
	}
	asset := *f.declared[i]
	if asset.raw != nil {
		if stays, _ := e.Raw.Cell.Bool(); stays {
			return
		}
		asset.decode(e.Decoder, shape, asset.raw)
		asset.raw = nil
		asset.join(nil)
	}
	e.Owner = asset.Name
	if edited := e.Edit(asset.Value, f.inherited(f.declared[i]), shape, rest, decode.Subject{}); edited.Is(value.Map) {
		asset.Value = edited
	} else if edited == nil {
		e.WrongShape(e.Raw, decode.Subject{}, "a map of fields")
	}
	asset.readFlags()
	asset.Faulty = asset.Faulty || e.Faulty

	declared := slices.Clone(f.declared)
	declared[i] = &asset
	if asset.Disabled != f.declared[i].Disabled {
		slices.SortFunc(declared, nameOrder)
	}
	s.kinds[kind] = s.extend(declared, f)
}

// reportCellWarnings reports the warnings about the cells of assets, except those that the asset allows.
func (p *Project) reportCellWarnings(report *diag.List) {
	for owner, warnings := range p.sources.sheets.Warnings {
		asset, _ := p.anyAssetAt(owner.Kind, []keypath.Step{{Text: owner.Name}})
		for _, d := range warnings {
			if asset == nil || !asset.Allows(d.Code) {
				report.Add(d)
			}
		}
	}
}
