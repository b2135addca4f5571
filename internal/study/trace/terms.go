package trace

import (
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/sim/gas"
)

// eventCells are the kinds of events. In English each is the word that --event takes.
var eventCells = func() map[gas.EventKind]results.Cell {
	cells := map[gas.EventKind]results.Cell{}
	for kind, label := range map[gas.EventKind]locale.Message{
		gas.EventUse: locale.Msg("use##event"), gas.EventSkip: locale.Msg("skip##event"), gas.EventInterrupt: locale.Msg("interrupt##event"),
		gas.EventApply: locale.Msg("apply##event"), gas.EventStop: locale.Msg("stop##event"), gas.EventTick: locale.Msg("tick##event"),
		gas.EventExpire: locale.Msg("expire##event"), gas.EventRemove: locale.Msg("remove##event"), gas.EventPause: locale.Msg("pause##event"),
		gas.EventResume: locale.Msg("resume##event"), gas.EventTrigger: locale.Msg("trigger##event"), gas.EventDamage: locale.Msg("damage"),
		gas.EventAbsorb: locale.Msg("absorb##event"), gas.EventOverkill: locale.Msg("overkill"), gas.EventHeal: locale.Msg("heal##event"),
		gas.EventXP: locale.Msg("xp##event"), gas.EventLevel: locale.Msg("level##event"), gas.EventDeath: locale.Msg("death##event"),
		gas.EventRevive: locale.Msg("revive##event"), gas.EventEquip: locale.Msg("equip##event"), gas.EventUnequip: locale.Msg("unequip##event"),
		gas.EventMute: locale.Msg("mute##event"), gas.EventUnmute: locale.Msg("unmute##event"), gas.EventCost: locale.Msg("cost##event"),
		gas.EventChange: locale.Msg("change##event"), gas.EventTurn: locale.Msg("turn##event"), gas.EventSummon: locale.Msg("summon##event"),
		gas.EventLeave: locale.Msg("leave##event"), gas.EventEnter: locale.Msg("enter##event"),
	} {
		cells[kind] = results.Term(kind.String(), label)
	}
	return cells
}()

// reasonLabels are the reasons of events that are not the name of a field.
var reasonLabels = map[string]locale.Message{
	"dead": locale.Msg("dead##reason"), "alive": locale.Msg("alive##reason"), "immune": locale.Msg("immune##reason"), "busy": locale.Msg("busy##reason"),
	"not learned": locale.Msg("not learned"), "passive": locale.Msg("passive##reason"), "on cooldown": locale.Msg("on cooldown"),
	"blocked": locale.Msg("blocked##reason"), "no target": locale.Msg("no target"), "cannot pay": locale.Msg("cannot pay"),
	"extra": locale.Msg("extra##reason"), "summoner": locale.Msg("summoner##reason"),
}
