package compile

import "gasctl/model"

// compileCooldowns compiles an ability's charges and shared cooldowns.
func compileCooldowns(s scope, ability *model.Ability) {
	a := s.owner
	ability.Charges = integer(a.Get("charges"), 0)
	timers := a.Get("shared_cooldowns")
	for _, entry := range sortedEntries(timers) {
		if seconds := s.seconds(timers, a.Path()+".shared_cooldowns", entry.Key, false); seconds != model.None {
			ability.SharedCooldowns = append(ability.SharedCooldowns, model.SharedCooldown{Timer: entry.Key, Seconds: seconds})
		}
	}
}
