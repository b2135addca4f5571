package inventory

import (
	"maps"
	"slices"

	"gasctl/model"
)

// A SavedItem is an item that refers to assets by name, so that it can be restored after the game
// is rebuilt. It suits encoding/json. Store all of its fields.
type SavedItem struct {
	Item       string `json:"item"`
	Count      int64  `json:"count"`
	Level      int32  `json:"level"`
	Rarity     string `json:"rarity,omitempty"`
	Identified bool   `json:"identified"`

	// Rolls has the result of each roll. A roll is named after where it is written: "add.Attack",
	// "let.quality", and "add.Attack#2" for a second one there.
	Rolls map[string]float64 `json:"rolls,omitempty"`
	// Formulas has the text of each roll, such as "randint(10, 20)". Saves of the first release have
	// neither this nor Stats.
	Formulas map[string]string `json:"formulas,omitempty"`
	Stats    []SavedStat       `json:"stats,omitempty"`

	Affixes []SavedAffix `json:"affixes,omitempty"`
}

// A SavedAffix is an affix of a saved item. Its other fields are like those of SavedItem.
type SavedAffix struct {
	Affix    string             `json:"affix"`
	Rolls    map[string]float64 `json:"rolls,omitempty"`
	Formulas map[string]string  `json:"formulas,omitempty"`
	Stats    []SavedStat        `json:"stats,omitempty"`
}

// A SavedStat is a modifier, or an argument of an effect, that depends on rolls.
type SavedStat struct {
	Name   string       `json:"name"`  // such as "add.Attack" or "effects.Aura.with.power"
	Rolls  []string     `json:"rolls"` // the names of the rolls that it reads
	Values []SavedValue `json:"values,omitempty"`
}

// A SavedValue is the value of a stat. Min and Max are the least and the greatest value with each
// roll at one of its ends. They tell a formula that was rebalanced from one that was only rewritten.
type SavedValue struct {
	// Wearer is 0 unless the stat reads its wearer. Such a stat has no single value, so it is saved
	// for two fixed sample wearers, 1 and 2.
	Wearer int     `json:"wearer,omitempty"`
	Value  float64 `json:"value"`
	Min    float64 `json:"min"`
	Max    float64 `json:"max"`
}

// A SavedInventory is all the items of an inventory.
type SavedInventory struct {
	Contents []SavedPlace `json:"contents,omitempty"`
	Equipped []SavedItem  `json:"equipped,omitempty"`
	Held     []SavedItem  `json:"held,omitempty"`
}

// A SavedPlace is an item in a grid.
type SavedPlace struct {
	SavedItem
	X int32 `json:"x"`
	Y int32 `json:"y"`

	Rotation int32 `json:"rotation,omitempty"`
}

// savedBonus is the part that a SavedItem and a SavedAffix have in common.
type savedBonus struct {
	rolls    map[string]float64
	formulas map[string]string
	stats    []SavedStat
}

// Save returns everything that is needed to restore the item. The names are those of the game that
// made the item. The game that is passed is used only for an Item that no Dropper made.
func (item *Item) Save(game *model.Game) SavedItem {
	if item.game != nil {
		game = item.game
	}
	return NewDropper(game, 0).save(item)
}

func (d *Dropper) save(item *Item) SavedItem {
	asset := &d.game.Items[item.ID]
	own := d.saveBonus(&asset.Bonus, item.Level, item.Rolls)
	saved := SavedItem{
		Item: asset.Name, Count: item.Count, Level: item.Level, Identified: item.Identified,
		Rolls: own.rolls, Formulas: own.formulas, Stats: own.stats,
	}
	if item.Rarity != model.None {
		saved.Rarity = d.game.Rarities[item.Rarity].Name
	}
	for _, affix := range item.Affixes {
		asset := &d.game.Affixes[affix.ID]
		bonus := d.saveBonus(&asset.Bonus, item.Level, affix.Rolls)
		saved.Affixes = append(saved.Affixes, SavedAffix{asset.Name, bonus.rolls, bonus.formulas, bonus.stats})
	}
	return saved
}

func (d *Dropper) saveBonus(bonus *model.Bonus, level int32, variables []float64) savedBonus {
	if len(variables) != len(bonus.Variables) || !hasRolls(d.game, bonus) {
		return savedBonus{}
	}
	b := d.newRolledBonus(bonus, level)
	saved := savedBonus{rolls: map[string]float64{}, formulas: map[string]string{}}
	for _, r := range b.rolls {
		saved.rolls[r.name], saved.formulas[r.name] = variables[r.variable], r.text
	}
	for _, s := range b.stats {
		if len(s.rolls) == 0 {
			continue
		}
		stat := SavedStat{Name: s.name}
		for _, r := range s.rolls {
			stat.Rolls = append(stat.Rolls, r.name)
		}
		for _, e := range s.expressions {
			if value, err := e.evalWith(saved.resultsOf(s.rolls)); err == nil {
				low, high := e.bounds()
				stat.Values = append(stat.Values, SavedValue{e.wearer, value, low, high})
			}
		}
		saved.stats = append(saved.stats, stat)
	}
	return saved
}

// resultsOf looks rolls up by their names.
func (s savedBonus) resultsOf(rolls []*roll) rollResults {
	results := rollResults{}
	for _, r := range rolls {
		if x, found := s.rolls[r.name]; found {
			results[r] = x
		}
	}
	return results
}

// Save returns all the inventory's items, including those that RestoreInventory set aside.
func (v *Inventory) Save() SavedInventory {
	d, aside := NewDropper(v.game, 0), v.setAside.clone()
	// The order makes an item that was set aside give way, if its place is taken when it comes back.
	saved := SavedInventory{Equipped: aside.Equipped, Held: aside.Held}
	for _, p := range v.Contents() {
		saved.Contents = append(saved.Contents, SavedPlace{d.save(p.Item), p.X, p.Y, p.Rotation})
	}
	saved.Contents = append(saved.Contents, aside.Contents...)
	for _, w := range v.worn {
		saved.Equipped = append(saved.Equipped, d.save(w.Item))
	}
	for _, item := range v.held {
		saved.Held = append(saved.Held, d.save(item))
	}
	return saved
}

func (s SavedInventory) clone() SavedInventory {
	return SavedInventory{
		Contents: cloneEach(s.Contents, func(p SavedPlace) SavedPlace { return SavedPlace{p.clone(), p.X, p.Y, p.Rotation} }),
		Equipped: cloneEach(s.Equipped, SavedItem.clone),
		Held:     cloneEach(s.Held, SavedItem.clone),
	}
}

func (s SavedItem) clone() SavedItem {
	s.Rolls, s.Formulas, s.Stats = maps.Clone(s.Rolls), maps.Clone(s.Formulas), cloneEach(s.Stats, SavedStat.clone)
	s.Affixes = cloneEach(s.Affixes, func(a SavedAffix) SavedAffix {
		return SavedAffix{a.Affix, maps.Clone(a.Rolls), maps.Clone(a.Formulas), cloneEach(a.Stats, SavedStat.clone)}
	})
	return s
}

func (s SavedStat) clone() SavedStat {
	return SavedStat{s.Name, slices.Clone(s.Rolls), slices.Clone(s.Values)}
}

func cloneEach[T any](list []T, clone func(T) T) []T {
	list = slices.Clone(list)
	for i := range list {
		list[i] = clone(list[i])
	}
	return list
}
