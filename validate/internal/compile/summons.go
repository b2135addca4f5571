package compile

import (
	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/table"
)

func compileSummon(s scope, n *value.Node, path string) []model.Summon {
	if n == nil {
		return nil
	}
	a := s.owner
	summon := model.Summon{
		Unit: ref[model.UnitID](a, schema.Units, n.Get("unit")), Count: s.count(n, path), Limit: integer(n.Get("limit"), 0),
		Duration: model.None, Level: s.field(n, path, "level"),
	}
	if n.Get("duration").TextOr("") != "infinite" {
		summon.Duration = s.seconds(n, path, "duration", true)
	}
	if level, constant := a.c.Constant(summon.Level); constant && level < 1 {
		a.fail(diag.New(n.Get("level").Pos, diag.OutOfRange, "a level must be at least 1"))
	}
	for _, entry := range sortedEntries(n.Get("stats")) {
		id := model.AttributeID(a.resolve(schema.Attributes, entry.Key, entry.Pos))
		if id != model.None && a.c.Game.Attributes[id].Shared {
			a.fail(diag.New(fieldPos(&entry), diag.Conflict, "%s is shared by the whole side, so a summon cannot have its own amount of it", entry.Key))
		}
		summon.Stats = append(summon.Stats, model.Stat{Attribute: id, Value: s.number(entry.Value, loader.Below(path+".stats", entry.Key))})
	}
	if summon.Unit == model.None {
		return nil
	}
	return []model.Summon{summon}
}

func compileRevive(s scope) model.FormulaID {
	a := s.owner
	id, n := s.field(a.Value, a.Path(), "revive"), a.Get("revive")
	if checkLifePool(a, a.Value.Field("revive")); n != nil {
		a.refuse(a.Value, "cannot be used with revive, because effects do not tick on a dead unit", "apply a periodic effect in `then`", "period")
	}
	share, constant := a.c.Constant(id)
	switch literal, percent := a.c.Literal(n); {
	case !constant:
	case literal && !percent && share >= 1:
		a.fail(diag.New(n.Pos, diag.Ambiguous, "revive takes a share of life, and %s could be an amount or a percentage", table.FormatFloat(share)).
			WithHelp("write a percentage with a %% sign: 30%%, or 100%% for full life"))
	case share <= 0 || share > 1:
		a.fail(diag.New(n.Pos, diag.OutOfRange, "revive takes a share of life above 0%% and up to 100%%"))
	}
	return id
}
