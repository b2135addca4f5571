package model

import "strings"

// Repeated is the name of what `simulate until` repeats: an activity, or else a loot table.
type Repeated struct {
	Name                   string
	Each                   string // one of the names in the activity's `each`, or ""
	OnlyActivity, OnlyLoot bool   // whether the text says which kind it is
}

// ParseRepeated reads Pull, activities.Pull, loot.Pull or Train.Knight.
func ParseRepeated(text string) (r Repeated) {
	if text, r.OnlyLoot = strings.CutPrefix(text, "loot."); !r.OnlyLoot {
		text, r.OnlyActivity = strings.CutPrefix(text, "activities.")
	}
	r.Name, r.Each, _ = strings.Cut(text, ".")
	return r
}
