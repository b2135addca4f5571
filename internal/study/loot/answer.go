package loot

import (
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
)

// subjects names the loot table, and the rolls that the figures are about.
func (c *cell) subjects() []locale.Message {
	name := results.Name(&c.game.Loot[c.table].Asset).Message()
	if c.rolls > 1 {
		return []locale.Message{locale.Msg("the first {0} rolls of {1}", c.rolls, name)}
	}
	return []locale.Message{locale.Msg("one roll of {0}", name)}
}

// answer starts with what the flags have asked for, and then gives the range of the chances.
func answer(r *results.Result) {
	rolls := r.Subject(0, locale.Msg("one roll"))
	if fill := r.Table("fill").Rows("container", "rolls"); fill.Len() > 0 {
		r.Answer.Add(locale.Msg("on average, it takes {1} rolls until something has no room in {0}", fill.Text("container", fill.First()), fill.Span("rolls")))
	}
	if chosen := r.Table("any").Rows("probability"); chosen.Len() > 0 {
		r.Answer.Add(locale.Msg("in {0}, the chance of any of the chosen drops is {1}", rolls, chosen.Span("probability")))
		return
	}
	drops := r.Table("drops").Rows("item", "probability")
	if drops.Len() == 0 {
		r.Answer.Add(locale.Msg("nothing can drop in {0}", rolls))
		return
	}
	r.Answer.Add(locale.Plural(len(drops.By("item")), "{0} item has a chance to drop in {1}", "{0} items have a chance to drop in {1}", rolls))
	r.Answer.Add(study.Absences(drops, func(items locale.Message) locale.Message { return locale.Msg("{0} cannot drop", items) }, "item", "rarity")...)
	r.Answer.Add(locale.Msg("the chance of each drop is {0}", drops.Span("probability")))
}
