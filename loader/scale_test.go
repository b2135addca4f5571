package loader

import (
	"strings"
	"testing"
)

const scaledSettings = `sheets:
  - {file: data/M.csv, scale: {odds: 10000, ms: 1000}, set: {hp: "{base}0"}}
  - {file: data/abilities.csv, scale: {cooldown: 1000, cast_time: 1000}, words: {cast_time: {"500": 0}}}
tables:
  M: {key: id, columns: {id: int, odds: float, ms: float, hp: int}}
  T:
    key: id
    columns:
      id: int
      odds: {type: float, scale: 10000, default: 100}
      wide: {type: float, scale: 1000, max: 60, default: 0}
      pct: {type: float, scale: 100, default: 0}
      many: {type: float, scale: 10000, list: true}
      c: {type: record, list: true, columns: {third: {type: float, scale: 3}, p: {type: float, scale: 10000}}}
    rows: [{id: 1, odds: 2500, many: [1, 2], c: [{third: 1, p: 700}]}]
`

var scaledFiles = []string{"M.csv", "id,odds,ms,base\n1,2500,12000,5", "abilities.csv", "name,cooldown,cast_time\nA,45000,250\nB,1500,"}

func TestAnOverrideTakesTheValueAfterItsScale(t *testing.T) {
	fsys := sheetProject(t, scaledSettings, scaledFiles...)
	for _, c := range []struct {
		set, read string
		want      float64
	}{
		{"T.1.odds=0.3", "T.1.odds", 0.3},
		{"T.1.odds=30%", "T.1.odds", 0.3},
		{"T.1.odds=0.00025", "T.1.odds", 0.00025},
		{"T.1.odds=3000.0", "T.1.odds", 3000},
		{"T.1.odds=null", "T.1.odds", 0.01},
		{"T.1.many=0.1, 0.2", "T.1.many.2", 0.2},
		{"T.1.many.1=0.5", "T.1.many.2", 0.0002},
		{"T.1.c.1.p=0.5", "T.1.c.1.third", 1.0 / 3},
		{"T.1.c=[{third: 2, p: 0.07}]", "T.1.c.1.p", 0.07},
		{"T.1.wide=60", "T.1.wide", 60},
		{"T.1.pct=50", "T.1.pct", 50},
		{"M.1.odds=0.3", "M.1.odds", 0.3},
		{"M.1.ms=15", "M.1.ms", 15},
		{"abilities.B.cooldown=30", "abilities.B.cooldown", 30},
		{"abilities.A.cast_time=9", "abilities.A.cast_time", 9},
	} {
		path, text, _ := strings.Cut(c.set, "=")
		project, faults, _ := loadSheets(fsys, Override{"--set", path, text})
		if got, _ := project.Find(c.read); got.NumberOr(-1) != c.want || faults != "" {
			t.Errorf("%s: %s is %v with faults %q, want %v", c.set, c.read, got.NumberOr(-1), faults, c.want)
		}
	}
}

func TestAnOverrideThatLooksLikeAScaledCellIsAmbiguous(t *testing.T) {
	fsys := sheetProject(t, scaledSettings, scaledFiles...)
	for _, set := range []string{
		"T.1.odds=3000", "T.1.odds=10", "T.1.odds=-3000", "T.1.wide=3000", "T.1.many=0.1, 2000", "T.1.c=[{third: 1, p: 700}]",
		"M.1.odds=3000", "M.1.ms=3000", "abilities.B.cooldown=3000", "abilities.A.cast_time=250", "abilities.B.cast_time=250", "abilities.B={cast_time: 250}",
	} {
		path, text, _ := strings.Cut(set, "=")
		if _, faults, _ := loadSheets(fsys, Override{"--set", path, text}); !strings.Contains(faults, "ambiguous") {
			t.Errorf("%s gives %q", set, faults)
		}
	}
}
