package inventory

import (
	"slices"
	"strconv"
	"strings"

	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/sim/gas"
)

// A SavedItem is an item by names alone, so that it outlives a rebuild of the game. It suits encoding/json.
type SavedItem struct {
	Item       string             `json:"item"`
	Count      int64              `json:"count"`
	Level      int32              `json:"level"`
	Rarity     string             `json:"rarity,omitempty"`
	Identified bool               `json:"identified"`
	Rolls      map[string]float64 `json:"rolls,omitempty"`
	Affixes    []SavedAffix       `json:"affixes,omitempty"`
}

// A SavedAffix is an affix with its rolls. A roll is named after where it stands: "add.Attack",
// "let.quality", and "add.Attack#2" for a second one there.
type SavedAffix struct {
	Affix string             `json:"affix"`
	Rolls map[string]float64 `json:"rolls,omitempty"`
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
}

// Save returns all that there is to know of the item.
func (item *Item) Save(game *model.Game) SavedItem {
	asset := &game.Items[item.ID]
	saved := SavedItem{
		Item: asset.Name, Count: item.Count, Level: item.Level, Identified: item.Identified,
		Rolls: saveRolls(game, &asset.Bonus, item.Rolls),
	}
	if item.Rarity != model.None {
		saved.Rarity = game.Rarities[item.Rarity].Name
	}
	for _, affix := range item.Affixes {
		asset := &game.Affixes[affix.ID]
		saved.Affixes = append(saved.Affixes, SavedAffix{asset.Name, saveRolls(game, &asset.Bonus, affix.Rolls)})
	}
	return saved
}

func saveRolls(game *model.Game, bonus *model.Bonus, rolls []float64) (saved map[string]float64) {
	for i, name := range rollNames(game, bonus) {
		if name == "" || i >= len(rolls) {
			continue
		}
		if saved == nil {
			saved = map[string]float64{}
		}
		saved[name] = rolls[i]
	}
	return saved
}

// rollNames has a name for each variable that is a roll. That of a modifier is its operation and
// its attribute, because its place in a list may change.
func rollNames(game *model.Game, bonus *model.Bonus) []string {
	names, seen := make([]string, len(bonus.Variables)), map[string]int{}
	for i, v := range bonus.Variables {
		if v.When != model.OnDrop || !hasRoll(game, v.Formula) {
			continue
		}
		path := game.Formulas[v.Formula].Path
		parts := strings.SplitN(path, ".", 3) // the kind, the asset and the rest
		names[i] = parts[len(parts)-1]
		if m := slices.IndexFunc(bonus.Modifiers, func(m model.Modifier) bool { return game.Formulas[m.Magnitude].Path == path }); m >= 0 {
			op := bonus.Modifiers[m].Op
			names[i] = op.Words()[op] + "." + game.Attributes[bonus.Modifiers[m].Attribute].Name
		}
		if seen[names[i]]++; seen[names[i]] > 1 {
			names[i] += "#" + strconv.Itoa(seen[names[i]])
		}
	}
	return names
}

// Restore makes a saved item again, in a game that may have changed since. Its rolls stay as they
// fell; a roll that is new gets its mean. A name that the game no longer has is an error.
func (d *Dropper) Restore(saved SavedItem) (*Item, error) {
	item := &Item{Count: saved.Count, Level: saved.Level, Rarity: model.None, Identified: saved.Identified}
	if saved.Count < 1 || saved.Level < 0 {
		return nil, gas.Errorf(gas.OutOfRange, "", "the saved %s has a count of %d and a level of %d", saved.Item, saved.Count, saved.Level)
	}
	var err error
	if item.ID, err = find[model.ItemID]("item", d.game.Items, saved.Item); err != nil {
		return nil, err
	}
	if saved.Rarity != "" {
		if item.Rarity, err = find[model.RarityID]("rarity", d.game.Rarities, saved.Rarity); err != nil {
			return nil, err
		}
	}
	if item.Rolls, err = d.restoreRolls(&d.game.Items[item.ID].Bonus, item.Level, saved.Rolls); err != nil {
		return nil, err
	}
	for _, written := range saved.Affixes {
		var affix Affix
		if affix.ID, err = find[model.AffixID]("affix", d.game.Affixes, written.Affix); err == nil {
			affix.Rolls, err = d.restoreRolls(&d.game.Affixes[affix.ID].Bonus, item.Level, written.Rolls)
		}
		if err != nil {
			return nil, err
		}
		item.Affixes = append(item.Affixes, affix)
	}
	return item, nil
}

func find[ID ~int32, A model.Named](noun string, assets []A, name string) (ID, error) {
	id := model.Find[ID](assets, name)
	if id == model.None {
		return id, gas.Errorf(gas.UnknownName, "", "the game has no %s named %q", noun, name)
	}
	return id, nil
}

func (d *Dropper) restoreRolls(bonus *model.Bonus, level int32, saved map[string]float64) ([]float64, error) {
	if len(bonus.Variables) == 0 {
		return nil, nil
	}
	d.world.SetRoller(gas.MeanRoll)
	defer d.world.SetRoller(d.roller)
	in := &gas.Inputs{ItemLevel: gas.Given(float64(level)), Variables: make([]float64, len(bonus.Variables))}
	for i, name := range rollNames(d.game, bonus) {
		x, kept := saved[name]
		var err error
		switch {
		case bonus.Variables[i].When != model.OnDrop:
			continue
		case name == "" || !kept:
			x, err = d.eval(bonus.Variables[i].Formula, in)
		case !formula.Finite(x):
			err = gas.Errorf(gas.NotFinite, "", "the saved roll %s is not a finite number", name)
		}
		if err != nil {
			return nil, err
		}
		in.Variables[i] = x
	}
	return in.Variables, nil
}

// Save returns all the inventory's items.
func (v *Inventory) Save() SavedInventory {
	var saved SavedInventory
	for _, p := range v.Contents() {
		saved.Contents = append(saved.Contents, SavedPlace{p.Save(v.game), p.X, p.Y})
	}
	for _, w := range v.worn {
		saved.Equipped = append(saved.Equipped, w.Save(v.game))
	}
	for _, item := range v.held {
		saved.Held = append(saved.Held, item.Save(v.game))
	}
	return saved
}

// RestoreInventory makes a saved inventory again, and equips its wearer, which may be nil. What no
// longer fits its place, its stack or its slot is held. After an error the wearer is as it was.
func (d *Dropper) RestoreInventory(saved SavedInventory, shape *model.Shape, wearer *gas.Unit) (*Inventory, error) {
	all := slices.Concat(saved.Held, saved.Equipped)
	for _, p := range saved.Contents {
		all = append(all, p.SavedItem)
	}
	items := make([]*Item, len(all))
	for i := range all {
		var err error
		if items[i], err = d.Restore(all[i]); err != nil {
			return nil, err
		}
	}
	v, held, equipped := New(d.game, shape, wearer), len(saved.Held), len(saved.Equipped)
	for _, item := range items[:held] {
		v.hold(item)
	}
	for i, item := range items[held+equipped:] {
		if at := (Cell{saved.Contents[i].X, saved.Contents[i].Y}); v.Fits(item.ID, at) {
			item = v.put(item, at)
		}
		v.hold(item)
	}
	for _, item := range items[held : held+equipped] {
		gear, done, err := v.putOn(item)
		if done {
			var one *Item
			one, item = item.split(1)
			v.noteWorn(one, gear)
		}
		if v.hold(item); err != nil {
			for _, w := range v.worn {
				_ = wearer.Unequip(w.gear) // the first error is the one to tell
			}
			return nil, err
		}
	}
	return v, nil
}
