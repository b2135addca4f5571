package gas

import (
	"slices"

	"gasctl/model"
	"gasctl/sim/internal/facts"
)

// A tagSet is the tags of one unit. A unit has few and a game may have thousands, so it is a short list.
type tagSet struct {
	u       *Unit `state:"fixed"`
	counts  []tagCount
	filter  tagFilter // of counts
	changed bool      // since the unit's effects and cast last followed them
}

// A tagFilter is a set of tags in which several share a bit. It tells quickly that a tag is absent.
type tagFilter uint64

func filterOf(tags ...model.TagID) (filter tagFilter) {
	for _, tag := range tags {
		filter |= 1 << (uint(tag) % 64)
	}
	return filter
}

// A tagCount says how many things give a unit a tag.
type tagCount struct {
	tag    model.TagID
	direct int32
	total  int32 // with those that give a tag below it
}

// Has reports whether the unit has a tag, or one below it.
func (u *Unit) Has(tag model.TagID) bool {
	return u.tags.filter>>(uint(tag)%64)&1 != 0 && u.tags.index(tag) >= 0
}

// Tags lists the tags that the unit has been given, without their parents, in the order of their names.
func (u *Unit) Tags() (tags []model.TagID) {
	for _, t := range u.tags.counts {
		if t.direct > 0 {
			tags = append(tags, t.tag)
		}
	}
	slices.Sort(tags)
	return tags
}

func (ts *tagSet) index(tag model.TagID) int {
	for i := range ts.counts {
		if ts.counts[i].tag == tag {
			return i
		}
	}
	return -1
}

func (ts *tagSet) hasAny(tags []model.TagID) bool {
	return slices.ContainsFunc(tags, func(tag model.TagID) bool { return ts.index(tag) >= 0 })
}

func (ts *tagSet) hasAll(tags []model.TagID) bool {
	return !slices.ContainsFunc(tags, func(tag model.TagID) bool { return ts.index(tag) < 0 })
}

// toggle gives or takes a tag, if there is one. The flag remembers whether it has been given.
func (ts *tagSet) toggle(tag model.TagID, given *bool, want bool) {
	switch {
	case tag == model.None || *given == want:
	case want:
		ts.add(1, tag)
	default:
		ts.add(-1, tag)
	}
	*given = want
}

// add gives tags, or by -1 takes them back. A removed unit keeps its tags.
func (ts *tagSet) add(by int32, tags ...model.TagID) {
	u := ts.u
	if u.removed {
		return
	}
	changed := u.w.plain
	for _, tag := range tags {
		for direct := by; tag != model.None; tag, direct = u.w.game.Tags[tag].Parent, 0 {
			i := ts.index(tag)
			if i < 0 {
				i, ts.counts = len(ts.counts), append(ts.counts, tagCount{tag: tag})
			}
			t, last := &ts.counts[i], len(ts.counts)-1
			changed = changed || direct != 0 && (t.direct == 0 || t.direct == -direct)
			if t.direct, t.total = t.direct+direct, t.total+by; t.total == 0 {
				*t, ts.counts = ts.counts[last], ts.counts[:last]
			}
		}
	}
	if !changed {
		return
	}
	ts.filter = 0
	for _, t := range ts.counts {
		ts.filter |= filterOf(t.tag)
	}
	if u.changed(facts.Tags); u.effects.tagFollowers > 0 || u.abilities.cast != nil {
		ts.changed = true
		u.w.settler.add(u)
	}
}

func (ts *tagSet) pause(e *effect) bool { return !ts.hasAll(e.ActiveWhile) || ts.hasAny(e.PausedBy) }

func (ts *tagSet) allow(a *ability) bool {
	return ts.hasAll(a.Requires) && (ts.filter&a.blockers == 0 || !ts.block(a))
}

// block reports whether a tag keeps the unit from an ability, and breaks a cast of it.
func (ts *tagSet) block(a *ability) bool {
	game := ts.u.w.game
	return ts.hasAny(a.BlockedBy) || ts.hasAny(game.BlocksAbilities) && slices.ContainsFunc(ts.counts, func(t tagCount) bool {
		tag := []model.TagID{t.tag}
		return t.direct > 0 && game.AnyTagMatches(tag, game.BlocksAbilities) && !game.AnyTagMatches(tag, a.Ignores)
	})
}
