package unreal

import (
	"cmp"
	"math"
	"slices"

	"gasctl/internal/exchange/assets"
	"gasctl/internal/files/output"
	"gasctl/model"
	"gasctl/model/curve"
	"gasctl/schema"
	"gasctl/table"
)

// A curveTable is a CurveTable file that is being written.
type curveTable struct {
	*jsonFile
	name string
	rows rowNames
}

func (e *exporter) newCurveTable(stem string) *curveTable {
	return &curveTable{newJSONFile(), e.fileName(stem), newRowNames()}
}

// curves writes each curve into the CurveTable that it was imported from, and the others into one more.
func (e *exporter) curves() {
	experience, maxLevel := e.experience(), e.highestLevelOrRank()
	var tables []*curveTable
	byStem := map[string]*curveTable{}
	for _, c := range e.game.Curves {
		stem := cmp.Or(extraOf(c.Asset, assets.TableKey), curvesFile)
		if byStem[stem] == nil {
			byStem[stem] = e.newCurveTable(stem)
			tables = append(tables, byStem[stem])
		}
		t := byStem[stem]
		if totals := experience[c.Name]; totals != nil {
			if len(totals) != len(c.Keys) {
				e.note(t.name, "%s holds the total experience at each level, and not the cost of each", c.Name)
			}
			e.curveRow(t, original(c.Asset), totals)
			continue
		}
		if slices.ContainsFunc(c.Keys[:len(c.Keys)-1], func(k curve.Key) bool { return k.Interp != curve.Linear }) {
			e.note(t.name, "%s is not linear, so it is sampled", c.Name)
		}
		points := sample(&c.Curve)
		if len(c.Keys) > 1 && (c.Before != curve.Clamp || c.After != curve.Clamp) {
			points = extrapolated(&c.Curve, points, maxLevel)
			e.note(t.name, "%s has before: %s and after: %s; in Unreal it is flat below %s and above %s", c.Name,
				c.Before.Words()[c.Before], c.After.Words()[c.After], plainDecimal(points[0].x), plainDecimal(points[len(points)-1].x))
		}
		e.curveRow(t, original(c.Asset), points)
	}
	for _, t := range tables {
		e.files = append(e.files, output.File{Name: t.name, Data: t.end()})
	}
}

// experience returns the total at each level for each curve that a profile takes its levels from, by
// its name. A game counts the keys to find the top level, so none may be added or dropped.
func (e *exporter) experience() map[string][]point {
	curves := map[string][]point{}
	for _, profile := range e.values.Assets[schema.Profiles] {
		id, written := model.Find[model.ProfileID](e.game.Profiles, profile.Name), profile.Value
		if id == model.None { // it is for another group
			continue
		}
		var totals []point
		for i, total := range e.game.Profiles[id].TotalXP {
			totals = append(totals, point{float64(i + 1), total})
		}
		curves[written.Get("total_xp").TextOr(written.Get("xp_to_next").TextOr(""))] = totals
	}
	return curves
}

// highestLevelOrRank is the largest x at which the game is known to read its curves.
func (e *exporter) highestLevelOrRank() int32 {
	maxLevel := int32(1)
	for i := range e.game.Profiles {
		maxLevel = max(maxLevel, e.game.Profiles[i].MaxLevel)
	}
	for i := range e.game.Abilities {
		maxLevel = max(maxLevel, e.game.Abilities[i].MaxRank)
	}
	return maxLevel
}

func (e *exporter) curveRow(t *curveTable, wanted string, points []point) {
	name := t.rows.take(wanted)
	if name != wanted {
		e.note(t.name, "Unreal cannot have a row named %q here, so it is called %s", wanted, name)
	}
	// The editor drops the whole row if two key times are equal as 32-bit floats.
	count := len(points)
	if points = slices.CompactFunc(points, func(a, b point) bool { return float32(a.x) == float32(b.x) }); len(points) < count {
		e.note(t.name, "keys of %s that are too close together for Unreal's 32-bit numbers are left out", name)
	}
	isInexact := func(p point) bool { return math.Abs(p.x) != farX && math.Abs(float64(float32(p.y))-p.y) >= 1 }
	if i := slices.IndexFunc(points, isInexact); i >= 0 {
		e.note(t.name, "%s is %s at %s, which Unreal's 32-bit numbers cannot hold exactly", name, table.FormatFloat(points[i].y), table.FormatFloat(points[i].x))
	}
	t.startRow(nameField, name)
	for _, p := range points {
		t.key(plainDecimal(p.x))
		t.WriteString(table.FormatFloat(p.y))
	}
	t.WriteByte('}')
}
