package trace

import (
	"slices"

	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/sim/gas"
	"gasctl/table"
)

func timeColumn(game *model.Game) results.Column {
	return results.Column{Name: "time", Label: locale.Msg("time"), Role: results.Key, Unit: study.TimeUnit(game)}
}

// eventColumns declares the table of events. In turns, it is grouped if it has the events that begin them.
func eventColumns(game *model.Game, f *filter) []results.Column {
	columns := []results.Column{
		timeColumn(game), results.Texts("event").WithLabel(locale.Msg("event")),
		results.Names("source", schema.Units).WithLabel(locale.Msg("source##of an event")), results.Names("target", schema.Units).WithLabel(locale.Msg("target##of an event")),
		results.Texts("name").WithLabel(locale.Msg("name")), {Name: "amount", Label: locale.Msg("amount")}, results.Texts("reason").WithLabel(locale.Msg("reason")),
	}
	if game.TurnBased() {
		groups := allowed(f.events, gas.EventTurn.String()) && len(f.events) != 1 && len(f.names) == 0
		columns = slices.Insert(columns, 1, results.Column{Name: "turn", Label: locale.Msg("turn##event"), Type: table.Int, Role: results.Key, Groups: groups})
	}
	return columns
}

func eventRow(game *model.Game, e gas.Event) []results.Cell {
	var amount results.Cell
	if e.Kind.HasAmount() {
		amount = results.Float(e.Amount)
	}
	_, reasonKind := namedKinds(e.Kind)
	reason := study.Mention(e.Reason, game, reasonKind, e.Reason)
	if label, isOwn := reasonLabels[e.Reason]; isOwn && reasonKind == "" {
		reason = results.Term(e.Reason, label)
	}
	row := []results.Cell{
		results.Float(gas.Seconds(e.Time)), eventCells[e.Kind], unitName(game, e.Source), unitName(game, e.Target),
		eventName(game, e), amount, reason,
	}
	if !game.TurnBased() {
		return row
	}
	var turn results.Cell
	if e.Turn > 0 {
		turn = results.Int(e.Turn)
	}
	return slices.Insert(row, 1, turn)
}

func eventName(game *model.Game, e gas.Event) results.Cell {
	kind, _ := namedKinds(e.Kind)
	return study.Mention(e.Name, game, kind, e.Name)
}

// namedKinds says what the name and the reason of an event refer to, where that is one kind of asset.
func namedKinds(kind gas.EventKind) (name, reason schema.Kind) {
	switch kind {
	case gas.EventUse, gas.EventSkip, gas.EventInterrupt:
		return schema.Abilities, ""
	case gas.EventEquip, gas.EventUnequip:
		return schema.Items, ""
	case gas.EventCost:
		return schema.Attributes, schema.Abilities
	case gas.EventChange:
		return schema.Attributes, schema.Effects
	case gas.EventMute, gas.EventUnmute: // an item or an effect
		return "", ""
	default:
		return schema.Effects, ""
	}
}

func unitName(game *model.Game, u *gas.Unit) results.Cell {
	if u == nil {
		return results.Cell{}
	}
	return results.Mention(u.Name(), &game.Units[u.ID()].Asset)
}

func stateColumns(game *model.Game) []results.Column {
	return study.WithAssets([]results.Column{
		timeColumn(game), study.UnitColumn, study.OwnLevelColumn, study.XPColumn, study.PointsColumn, {Name: "tags", Label: locale.Msg("tags"), Type: table.Text, List: true},
	}, schema.Attributes, model.Names(game.Attributes))
}

func (f *filter) addState(state *results.Table, game *model.Game, at float64, units []*gas.Unit) error {
	for _, u := range units {
		if !f.allowsUnit(u) {
			continue
		}
		var tags []results.Cell
		for _, tag := range u.Tags() {
			tags = append(tags, results.Text(game.Tags[tag].Name))
		}
		progress := u.Progress()
		row, err := study.WithAttributes([]results.Cell{
			results.Float(at), unitName(game, u), results.Int(progress.Level), results.Float(progress.XP), results.Int(progress.Points), results.List(tags),
		}, game, u)
		if err != nil {
			return err
		}
		state.Add(row...)
	}
	return nil
}
