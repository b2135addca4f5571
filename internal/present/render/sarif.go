package render

import (
	"bufio"
	"encoding/json"
	"net/url"
	"slices"

	"gasctl/diag"
	"gasctl/internal/results"
	"gasctl/loader"
)

// An object is a JSON object. The encoder sorts its keys.
type object = map[string]any

// writeSARIF writes diagnostics as a SARIF 2.1.0 log, which code scanning services read.
func writeSARIF(w *bufio.Writer, result *results.Result, options Options) error {
	var codes []diag.Code
	rules, results := []object{}, []object{}
	for i := range result.Diagnostics {
		d := &result.Diagnostics[i]
		if !slices.Contains(codes, d.Code) {
			codes = append(codes, d.Code)
			rules = append(rules, object{"id": d.Code, "defaultConfiguration": object{"level": d.Code.Severity()}})
		}
		results = append(results, object{
			"ruleId":    d.Code,
			"ruleIndex": slices.Index(codes, d.Code),
			"level":     d.Severity,
			"message":   object{"text": annotation(d, options)},
			"locations": sarifLocations(d, options),
		})
	}
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	out.SetEscapeHTML(false)
	return out.Encode(object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":       object{"driver": object{"name": "gasctl", "rules": rules}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	})
}

func sarifLocations(d *diag.Diagnostic, options Options) []object {
	if repositoryFile(d, options) == "" { // GitHub rejects the whole log if one result has no location
		d = &diag.Diagnostic{Pos: diag.InFile(loader.SettingsFile)}
	}
	file := repositoryFile(d, options)
	// GitHub wants a line even of a workbook.
	region := object{"startLine": max(1, d.Pos.Line)}
	if d.Pos.Column > 0 {
		region["startColumn"] = d.Pos.Column
		if d.Width > 0 {
			region["endColumn"] = int(d.Pos.Column) + d.Width
		}
	}
	location := object{"physicalLocation": object{
		"artifactLocation": object{"uri": (&url.URL{Path: file}).String()},
		"region":           region,
	}}
	if d.Pos.Sheet() != "" {
		location["logicalLocations"] = []object{{"fullyQualifiedName": d.Pos.Sheet() + "!" + d.Pos.Cell.String()}}
	}
	return []object{location}
}
