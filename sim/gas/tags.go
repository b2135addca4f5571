package gas

import (
	"slices"

	"gasctl/model"
	"gasctl/sim/internal/facts"
)

// A tagCount says how many things give a unit a tag. A unit has few tags and a game may have
// thousands, so they are a short list.
type tagCount struct {
	tag    model.TagID
	count  int32 // with those below it
	direct int32
}

// Has reports whether the unit has a tag, or one below it.
func (u *Unit) Has(tag model.TagID) bool {
	for i := range u.tags {
		if u.tags[i].tag == tag {
			return true
		}
	}
	return false
}

// Tags lists the tags that the unit has been given, without their parents, in the order of their names.
func (u *Unit) Tags() []model.TagID {
	var tags []model.TagID
	for _, t := range u.tags {
		if t.direct > 0 {
			tags = append(tags, t.tag)
		}
	}
	slices.Sort(tags)
	return tags
}

func (u *Unit) hasAny(tags []model.TagID) bool {
	for _, tag := range tags {
		if u.Has(tag) {
			return true
		}
	}
	return false
}

func (u *Unit) hasAll(tags []model.TagID) bool {
	for _, tag := range tags {
		if !u.Has(tag) {
			return false
		}
	}
	return true
}

func (u *Unit) addTags(tags []model.TagID, by int32) {
	for _, tag := range tags {
		u.addTag(tag, by)
	}
}

func (u *Unit) switchTag(tag model.TagID, has *bool, want bool) {
	if tag == model.None || *has == want {
		return
	}
	if *has = want; want {
		u.addTag(tag, 1)
	} else {
		u.addTag(tag, -1)
	}
}

func (u *Unit) addTag(tag model.TagID, by int32) {
	if u.gone {
		return
	}
	moved := false // whether this is the tag's first giver or its last
	for direct := by; tag != model.None; tag, direct = u.w.game.Tags[tag].Parent, 0 {
		i := 0
		for i < len(u.tags) && u.tags[i].tag != tag {
			i++
		}
		if i == len(u.tags) {
			u.tags = append(u.tags, tagCount{tag: tag})
		}
		t := &u.tags[i]
		moved = moved || direct != 0 && (t.direct == 0 || t.direct == -direct)
		t.direct += direct
		if t.count += by; t.count == 0 {
			*t = u.tags[len(u.tags)-1]
			u.tags = u.tags[:len(u.tags)-1]
		}
	}
	if !moved && !u.w.plain {
		return
	}
	u.changed(facts.Tags)
	if u.vigilant > 0 || u.cast != nil {
		u.tagsMoved = true
		u.unsettle()
	}
}

// followTags ends, pauses and resumes the effects that watch the unit's tags, and breaks a cast.
func (u *Unit) followTags() {
	w := u.w
	u.tagsMoved = false
	if u.cast != nil && u.blockedFrom(u.cast.ability) {
		u.interrupt()
	}
	for i := 0; i < len(u.effects); i++ {
		in := u.effects[i]
		e := in.effect
		switch {
		case !e.vigilant:
		case u.hasAny(e.RemovedBy):
			w.remove(in)
			i--
		case in.paused != u.pauses(e):
			kind, by := EventResume, int32(1)
			if in.paused = !in.paused; in.paused {
				kind, by = EventPause, -1
			}
			w.setWorking(in, by)
			w.emit(kind, in.source, u, e.Name, 0)
		}
	}
}

func (u *Unit) pauses(e *effect) bool { return !u.hasAll(e.ActiveWhile) || u.hasAny(e.PausedBy) }

// blockedFrom reports whether a tag keeps the unit from an ability.
func (u *Unit) blockedFrom(a *ability) bool {
	game := u.w.game
	if u.hasAny(a.BlockedBy) {
		return true
	}
	if !u.hasAny(game.BlocksAbilities) {
		return false
	}
	for _, t := range u.tags {
		tag := []model.TagID{t.tag}
		if t.direct > 0 && game.AnyTagMatches(tag, game.BlocksAbilities) && !game.AnyTagMatches(tag, a.Ignores) {
			return true
		}
	}
	return false
}

// executionIs reports whether an execution has any of some tags.
func (w *World) executionIs(f *frame, queries []model.TagID) bool {
	for i, c := range f.effect.TagsIf {
		if f.tagged>>i&1 != 0 && w.game.AnyTagMatches([]model.TagID{c.Tag}, queries) {
			return true
		}
	}
	return w.game.AnyTagMatches(f.effect.Tags, queries)
}

// effectIs reports whether an effect has or grants any of some tags.
func (w *World) effectIs(e *effect, queries []model.TagID) bool {
	return w.game.AnyTagMatches(e.Tags, queries) || w.game.AnyTagMatches(e.Grants, queries)
}
