// Package testbook writes workbooks for tests, with cells that no library would write on purpose.
//
// A workbook is described in text. A line "[name] options" starts a sheet, every other line is a
// row, and "|" parts its cells:
//
//	[units] merge=A2:A3
//	name | Attack
//	Mage | percent:0.15
//
// The options of a sheet are hidden, merge=RANGE, wrong-dimension, prefixed (tags such as <x:c>) and
// no-references (no r attributes). Others hold for the whole workbook: 1904, calc-on-load,
// manual-calc and macro-module.
//
// table=Heroes:A1:B3 formats cells as a table; it must start at A1. link=other.xlsx adds a link to
// another workbook, which formulas call [1], and the next [2]. A sheet with saved=1 is not the
// workbook's own, but the copy of a sheet that its first link has saved.
//
// A cell is a number, TRUE, FALSE, text, or one of these:
//
//	text:007          text that looks like something else
//	percent:0.15      a number in that format; likewise date:45659, time:0.5, rounded:2.6 and thousands:100200
//	error:#REF!       an error value
//	formula:1+2=3     a formula and its saved value; formula:1+2 has none
//	xml: t="b"/>      all of the element that follows its r attribute
package testbook

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A Sheet is a described sheet.
type Sheet struct {
	Name    string
	Options []string
	Rows    [][]string
}

func (s Sheet) has(option string) bool { return slices.Contains(s.Options, option) }

// values returns the values of the options that are written name=value.
func (s Sheet) values(name string) (values []string) {
	for _, option := range s.Options {
		if value, found := strings.CutPrefix(option, name+"="); found {
			values = append(values, value)
		}
	}
	return values
}

var sheetLine = regexp.MustCompile(`^\[([^\]|]+)\]([^|]*)$`)

// FromText returns the bytes of the workbook that a text describes.
func FromText(text string) ([]byte, error) {
	sheets, err := Parse(text)
	if err != nil {
		return nil, err
	}
	return Zip(Parts(sheets...))
}

// Parse reads a description.
func Parse(text string) ([]Sheet, error) {
	var sheets []Sheet
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		if match := sheetLine.FindStringSubmatch(line); match != nil {
			sheets = append(sheets, Sheet{Name: match[1], Options: strings.Fields(match[2])})
			continue
		}
		if len(sheets) == 0 {
			return nil, fmt.Errorf("the row %q comes before any [sheet]", line)
		}
		row := strings.Split(line, "|")
		for i := range row {
			row[i] = strings.TrimSpace(row[i])
		}
		last := &sheets[len(sheets)-1]
		last.Rows = append(last.Rows, row)
	}
	return sheets, nil
}

// Zip packs the parts of a workbook, which a test may have tampered with.
func Zip(parts map[string]string) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		part, err := archive.Create(name)
		if err != nil {
			return nil, err
		}
		if _, err := part.Write([]byte(parts[name])); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}
