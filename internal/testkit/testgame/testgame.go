// Package testgame has tables with every type of column, for the tests of what reads and writes them.
package testgame

import (
	_ "embed"
	"testing"
	"testing/fstest"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/table"
	"gasctl/validate"
)

// Typed is a source file that declares those types and tables.
//
//go:embed typed.yaml
var Typed string

// Tables returns the tables of a project whose one source file is like Typed.
func Tables(tb testing.TB, source string) table.Set {
	tb.Helper()
	var report diag.List
	files := fstest.MapFS{"gasctl.yaml": {Data: []byte("gasctl: 1")}, "data/typed.yaml": {Data: []byte(source)}}
	result := validate.Project(loader.Read(files, &report).Resolve(nil, &report), &report)
	if found := report.Sorted(); found.Count(diag.Error) > 0 {
		tb.Fatal(found)
	}
	return result.Game.Tables
}
