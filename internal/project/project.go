// Package project takes a game from the disk to a checked model, for every command alike.
//
// A Folder is a project whose files have been parsed, which happens once. A Project is one
// validation of it, with or without what-ifs, or else the content of a bundle.
//
// An error that is a diag.Diagnostic or diag.Diagnostics means that the content is at fault.
// Any other means that the call or the machine is.
package project

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gasctl/bundle"
	"gasctl/diag"
	"gasctl/internal/balance/target"
	"gasctl/internal/files/output"
	"gasctl/internal/study"
	"gasctl/loader"
	"gasctl/sim/gas"
	"gasctl/validate"
)

// A Project is a game that has no errors.
type Project struct {
	validate.Result // from a bundle, only the Game

	Values *loader.Project // what the sources say; nil for a bundle
	Folder *Folder         // nil for a bundle
	Plans  []*target.Plan  // of its targets; callers must not change them

	// Warn, if it is set, receives the warnings about arguments. Goroutines may call it at once.
	Warn func(diag.Diagnostics)
}

// Check validates the sources with some values replaced. The Project is nil if there are errors.
func (f *Folder) Check(overrides []loader.Override) (*Project, diag.Diagnostics) {
	var report diag.List
	values := f.sources.Resolve(overrides, &report)
	report.Add(f.found...)
	result := f.earlier.Revise(values, &report)
	f.latest.Store(result)
	return f.accept(result, values, &report)
}

// With returns the project with further values replaced, for studies and not for shipping. It
// checks only what depends on them. The error is a diag.Diagnostics, without
// warnings. Goroutines may share p, which must not be a bundle.
func (p *Project) With(overrides ...loader.Override) (*Project, error) {
	var report diag.List
	values := p.Values.With(overrides, &report)
	revised, found := p.Folder.accept(p.ReviseForErrors(values, &report), values, &report)
	if revised == nil {
		return nil, slices.DeleteFunc(found, func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
	}
	revised.Warn = p.Warn
	return revised, nil
}

// accept finishes a validation. The Project is nil if there are errors.
func (f *Folder) accept(result *validate.Result, values *loader.Project, report *diag.List) (*Project, diag.Diagnostics) {
	plans := target.Plans(result.Game, result.Targets, values, report)
	found := validate.Settle(values, report.Sorted())
	if found.Count(diag.Error) > 0 {
		return nil, found
	}
	return &Project{Result: *result, Values: values, Folder: f, Plans: plans}, found
}

// OpenBundle reads the bundle at a path. Messages call it by the name.
func OpenBundle(path, name string) (*Project, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, output.Cause(err))
	}
	game, err := bundle.Open(data)
	if err != nil {
		help := "build it again with gasctl build"
		if errors.Is(err, bundle.ErrNewer) {
			help = "update gasctl, or build the bundle again with this version"
		}
		return nil, diag.New(diag.InFile(filepath.ToSlash(name)), diag.Bundle, "%v", err).WithHelp("%s", help)
	}
	return &Project{Result: validate.Result{Game: game}}, nil
}

// Place returns where the value at a path is written. In a bundle, nothing has a place.
func (p *Project) Place(path string) diag.Pos {
	if p.Values == nil {
		return diag.Pos{}
	}
	return p.Values.Place(path)
}

// Source returns the value at a path as it is written, if that is as text, and its place.
func (p *Project) Source(path string) (text, place string) {
	if p.Values == nil {
		return "", ""
	}
	node, _ := p.Values.Find(path)
	return strings.TrimSpace(node.TextOr("")), p.Place(path).String()
}

// Locate turns an error of the runtime into a diagnostic at the place of its path. It returns any
// other error as it is.
func (p *Project) Locate(err error) error {
	fault, ok := errors.AsType[*gas.Error](err)
	if !ok {
		return err
	}
	d := diag.New(p.Place(fault.Path), diag.Code(fault.Code), "%v", err)
	if fault.Key != nil && p.Values != nil {
		if disabled, is := p.Values.Tables[fault.Table].ExplainDisabled(d, fault.Key...); is {
			d.Help = disabled.Message + "; " + disabled.Help
		}
	}
	return d
}

// Call returns a copy of a call that is about this project.
func (p *Project) Call(call study.Call) *study.Call {
	call.Project, call.Game, call.Scenarios, call.Values = p, p.Game, p.Scenarios, p.Values
	call.Economy = p.Economy
	return &call
}
