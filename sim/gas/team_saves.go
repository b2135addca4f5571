package gas

// unitIndexes is unitIndex for a list.
func (s *saver) unitIndexes(units []*Unit) (indexes []int) {
	for _, u := range units {
		indexes = append(indexes, s.unitIndex(u))
	}
	return indexes
}

// restoreSummon ties a summon to its summoner again. One whose summoner is not in the world leaves.
func (r *restorer) restoreSummon(i int, saved *savedUnit) {
	if u := r.units[i]; saved.Summoner != nil && saved.Other == nil {
		summoner := r.units[*saved.Summoner]
		u.summoner, u.group = summoner, summoner.summonGroup(u.archetype)
		if summoner.vitality != dead {
			summoner.summons = append(summoner.summons, u)
			return
		}
		r.adjust(u, u.archetype.path, "its summoner %s is not in the world, so it leaves", summoner.name)
		r.orphans = append(r.orphans, u)
	}
}

// restorePicks gives a use the targets that it had picked.
func (r *restorer) restorePicks(in *instance, saved *savedUse) {
	if selector := in.use.ability.selector; selector != nil {
		for _, i := range saved.Targets {
			in.picks.units = append(in.picks.units, r.units[i])
		}
		in.picks.later = saved.LaterPicks
	}
}

// teamsAreValid reports whether SaveUnits can have written the positions, summoners and picks.
func (s *SavedUnits) teamsAreValid() bool {
	valid := true
	isUnit := func(i int) bool { return i >= 0 && i < len(s.Units) }
	for _, u := range s.Units {
		// A summoner is older than its summons, so they form no cycle.
		valid = valid && u.Position >= 0 && (u.Summoner == nil || isUnit(*u.Summoner) && (s.Units[*u.Summoner].Place < u.Place || s.Units[*u.Summoner].Other != nil))
		for _, e := range u.Effects {
			valid = valid && (!e.Lifespan || e.Remaining != nil)
		}
		for _, use := range u.Uses {
			valid = valid && use.LaterPicks >= 0 && use.LaterPicks <= maxApplications
			for _, i := range use.Targets {
				valid = valid && isUnit(i)
			}
		}
	}
	return valid
}
