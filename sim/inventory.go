package sim

import (
	"context"
	"slices"

	"gasctl/model"
	"gasctl/sim/gas"
	"gasctl/sim/inventory"
	"gasctl/table"
)

// Inventory asks what some steps do to a container. Its tables are summary, steps, contents,
// equipped, held and rolls.
type Inventory struct {
	Game      *model.Game
	Container *model.Container
	Steps     []InventoryStep
	Level     int32 // of the drops; 0 is each item's own
	Seed      uint64

	// Pack asks for any arrangement of the grid and of what found no room in it.
	Pack bool
}

// An InventoryStep is one thing that is done.
type InventoryStep struct {
	Action InventoryAction
	Item   model.ItemID // of AddItem and PlaceItem, with Count and Rarity
	Count  int64
	Rarity model.RarityID
	At     inventory.Cell // of all but AddItem and Unequip
	Slot   model.SlotID   // of Unequip
}

// InventoryAction is what a step does.
type InventoryAction uint8

// The actions. Those before AddItem are written as their Words.
const (
	Put InventoryAction = iota
	Identify
	Take
	Equip
	Unequip
	AddItem
	PlaceItem
)

// Words are the names of the values, in order.
func (InventoryAction) Words() []string {
	return []string{"put", "identify", "take", "equip", "unequip"}
}

// A stepDone is a row of the table of steps.
type stepDone struct {
	item      *inventory.Item // nil if the step met none
	result    string
	reason    string // if it is refused, or some is left
	left      int64
	displaced *inventory.Item
	leftover  []*inventory.Item // of the items that the step brought
}

// An inventoryRun is an Inventory that is being played.
type inventoryRun struct {
	Inventory
	dropper *inventory.Dropper
	bag     *inventory.Inventory
	done    []stepDone
	made    int64 // items, so far
}

// Run takes the steps. It also returns the grid's contents, in the order of that table's rows.
func (s Inventory) Run(ctx context.Context) (table.Set, []inventory.Placed, error) {
	r := &inventoryRun{Inventory: s, dropper: inventory.NewDropper(s.Game, s.Seed), bag: inventory.New(s.Game, &s.Container.Shape, nil)}
	var leftover []*inventory.Item
	for i, step := range s.Steps {
		r.dropper.Seed(s.Seed, uint64(i)+1)
		done, err := r.take(step)
		if err != nil {
			return nil, nil, failedAt(err, s.Level)
		}
		done.reason = r.reason(step, &done)
		r.done, leftover = append(r.done, done), append(leftover, done.leftover...)
	}
	fits := table.BoolOf(len(leftover) == 0)
	if s.Pack && len(leftover) > 0 {
		fits = r.pack(ctx, leftover)
	}
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	tables, err := r.tables(fits)
	return tables, r.bag.Contents(), err
}

func (r *inventoryRun) take(step InventoryStep) (done stepDone, err error) {
	ok := false
	switch done.item = r.bag.At(step.At); step.Action {
	case AddItem, PlaceItem:
		return r.bring(step)
	case Put:
		return r.put(step.At), nil
	case Identify:
		ok = r.bag.Identify(step.At)
	case Take:
		ok = r.bag.Take(step.At) != nil
	case Equip:
		ok, done.displaced, err = r.bag.Equip(step.At)
	case Unequip:
		done.item, err = r.bag.Unequip(step.Slot)
		ok = done.item != nil
	}
	if done.result = inventory.Refused.String(); ok {
		done.result = "done"
	}
	return done, err
}

func (r *inventoryRun) put(at inventory.Cell) (done stepDone) {
	if held := r.bag.Held(); len(held) > 0 {
		done.item = held[len(held)-1]
	}
	outcome := r.bag.Put(at)
	if done.result, done.displaced = outcome.Result.String(), outcome.Displaced; outcome.Left != nil {
		done.left = outcome.Left.Count
	}
	return done
}

// bring drops new items, and puts them in. At a cell, only the first of them can go.
func (r *inventoryRun) bring(step InventoryStep) (done stepDone, err error) {
	instances, each := step.Count, int64(1)
	if inventory.Fungible(r.Game, step.Item, step.Rarity) {
		instances, each = 1, step.Count
	}
	if r.made += instances; r.made > model.MaxLootStacks {
		return done, gas.Errorf(gas.Limit, "", "the steps bring more than the limit of %d separate items", model.MaxLootStacks)
	}
	var results []inventory.Result
	for i := range instances {
		if done.item, err = r.dropper.Drop(step.Item, step.Rarity, r.Level); err != nil {
			return done, err
		}
		done.item.Count = each
		outcome := inventory.Outcome{Left: done.item}
		if step.Action == AddItem {
			outcome = r.bag.Add(done.item)
		} else if i == 0 {
			outcome = r.bag.Place(done.item, step.At)
			done.displaced = outcome.Displaced
		}
		if results = append(results, outcome.Result); outcome.Left != nil {
			done.left, done.leftover = done.left+outcome.Left.Count, append(done.leftover, outcome.Left)
		}
	}
	result := results[0]
	switch {
	case done.left > 0 && done.left < step.Count:
		result = inventory.Partial
	case slices.Contains(results, inventory.Put):
		result = inventory.Put
	}
	done.result = result.String()
	return done, nil
}

// pack says whether everything fits. If it does, no step has anything left.
func (r *inventoryRun) pack(ctx context.Context, leftover []*inventory.Item) table.Value {
	verdict := r.bag.Pack(ctx, leftover...)
	if verdict == inventory.Unknown {
		return table.Null
	}
	for i := range r.done {
		if done := &r.done[i]; verdict == inventory.Fit && len(done.leftover) > 0 {
			done.result, done.left, done.reason = inventory.Put.String(), 0, ""
		}
	}
	return table.BoolOf(verdict == inventory.Fit)
}
