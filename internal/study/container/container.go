// Package container is the study that puts items into a container, step by step.
package container

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/spf13/pflag"

	"gasctl/internal/cli/flags"
	"gasctl/internal/locale"
	"gasctl/internal/results"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/sim/gas"
	"gasctl/sim/inventory"
	"gasctl/sim/sample"
)

// Study is `simulate inventory`.
var Study = &study.Definition{
	Use:   "inventory CONTAINER STEP...",
	Short: "Put items into a container, step by step, and draw it",
	Long: `Start with an empty container, and do each STEP in order. Cell 0,0 is at the top left.

  Sword             add an item: fill its stacks first, then use the first place where it fits
  Potion:12         add several
  Sword/Magic       add one of a rarity, with its affixes rolled
  Shield@2,0        place one at a cell
  take=0,0          pick up the item that covers a cell
  put=2,0           put down the item that was picked up last
  identify=0,0      reveal an item's affixes
  equip=0,0         wear an item; the item that it replaces is picked up
  unequip=weapon    take off and pick up the oldest item in a slot`,
	Example: "  gasctl simulate inventory Backpack Longsword/Rare Potion:12 identify=0,0\n  gasctl simulate inventory Belt Potion Dagger Dagger --pack",
	MinArgs: 1, MaxArgs: study.Unlimited, Answer: answer,
	ReadsNamed: true,
	Flags: func(set *pflag.FlagSet) study.Planner {
		var asked run
		set.BoolVar(&asked.packs, "pack", false, "if something does not fit, search for an arrangement in which everything fits")
		flags.Number(set, &asked.level, "level", flags.CountUpTo(math.MaxInt32), "drop the items at level `N` (default: each item's own level)")
		set.Uint64Var(&asked.seed, "seed", sample.DefaultSeed, "use the random seed `N`")
		return func(_ context.Context, call *study.Call) (*study.Plan, error) {
			r := asked
			r.game, r.container = call.Game, call.Container(call.Args[0])
			for _, text := range call.Args[1:] {
				r.steps = append(r.steps, parseStep(call, text))
			}
			return &study.Plan{Cells: study.Direct(r.play)}, call.Err()
		}
	},
}

// A run is one call of the study.
type run struct {
	game      *model.Game
	container *model.Container
	steps     []step
	level     int32 // of the drops; 0 is each item's own
	seed      uint64
	packs     bool // whether to search for an arrangement that also holds what found no room

	dropper *inventory.Dropper
	bag     *inventory.Inventory
	done    []outcome
	made    int64 // items, so far
}

// An outcome is what one step did.
type outcome struct {
	item      *inventory.Item // nil if the step met none
	result    string
	reason    locale.Message // if it is refused, or some is left
	left      int64
	displaced *inventory.Item
	leftovers []*inventory.Item // of the items that the step brought
}

func (r *run) play(ctx context.Context, into *results.Result) error {
	r.dropper, r.bag = inventory.NewDropper(r.game, r.seed), inventory.New(r.game, &r.container.Shape, nil)
	var leftover []*inventory.Item
	for i, s := range r.steps {
		r.dropper.Seed(r.seed, uint64(i)+1)
		done, err := r.do(s)
		if err != nil {
			return study.AtLevel(err, r.level)
		}
		done.reason = r.reason(s, &done)
		r.done, leftover = append(r.done, done), append(leftover, done.leftovers...)
	}
	fits := results.Bool(len(leftover) == 0)
	if r.packs && len(leftover) > 0 {
		fits = r.pack(ctx, into, leftover)
	}
	return cmp.Or(ctx.Err(), r.report(into, fits))
}

func (r *run) do(s step) (done outcome, err error) {
	ok := false
	switch done.item = r.bag.At(s.At); s.Action {
	case addItem, placeItem:
		return r.addItems(s)
	case put:
		return r.putHeld(s.At), nil
	case identify:
		ok = r.bag.Identify(s.At)
	case take:
		ok = r.bag.Take(s.At) != nil
	case equip:
		ok, done.displaced, err = r.bag.Equip(s.At)
	case unequip:
		done.item, err = r.bag.Unequip(s.Slot)
		ok = done.item != nil
	}
	if done.result = inventory.Refused.String(); ok {
		done.result = "done"
	}
	return done, err
}

func (r *run) putHeld(at inventory.Cell) (done outcome) {
	if held := r.bag.Held(); len(held) > 0 {
		done.item = held[len(held)-1]
	}
	placed := r.bag.Put(at)
	if done.result, done.displaced = placed.Result.String(), placed.Displaced; placed.Left != nil {
		done.left = placed.Left.Count
	}
	return done
}

// addItems drops new items, and puts them in. At a cell, only the first of them can go.
func (r *run) addItems(s step) (done outcome, err error) {
	instances, each := s.Count, int64(1)
	if inventory.Fungible(r.game, s.Item, s.Rarity) {
		instances, each = 1, s.Count
	}
	if r.made += instances; r.made > model.MaxLootStacks {
		return done, gas.Errorf(gas.Limit, "", "the steps bring more than the limit of %d separate items", model.MaxLootStacks)
	}
	var results []inventory.Result
	for i := range instances {
		if done.item, err = r.dropper.Drop(s.Item, s.Rarity, r.level); err != nil {
			return done, err
		}
		done.item.Count = each
		placed := inventory.Outcome{Left: done.item}
		if s.Action == addItem {
			placed = r.bag.Add(done.item)
		} else if i == 0 {
			placed = r.bag.Place(done.item, s.At)
			done.displaced = placed.Displaced
		}
		if results = append(results, placed.Result); placed.Left != nil {
			done.left, done.leftovers = done.left+placed.Left.Count, append(done.leftovers, placed.Left)
		}
	}
	result := results[0]
	switch {
	case done.left > 0 && done.left < s.Count:
		result = inventory.Partial
	case slices.Contains(results, inventory.Put):
		result = inventory.Put
	}
	done.result = result.String()
	return done, nil
}

// pack says whether everything fits, or is blank if that is not known. If it fits, no step has anything left.
func (r *run) pack(ctx context.Context, into *results.Result, leftover []*inventory.Item) results.Cell {
	switch verdict := r.bag.Pack(ctx, leftover...); {
	case verdict == inventory.Unknown:
		into.Note(locale.Msg("The search for an arrangement gave up, so there may still be one. The grid is shown as the steps left it."))
		return results.Cell{}
	case verdict != inventory.Fit:
		into.Note(locale.Msg("No arrangement has room for everything. The grid is shown as the steps left it."))
		return results.Bool(false)
	}
	for i := range r.done {
		if done := &r.done[i]; len(done.leftovers) > 0 {
			done.result, done.left, done.reason = inventory.Put.String(), 0, locale.Message{}
		}
	}
	return results.Bool(true)
}

// reason says why the step that has just been taken was refused, or has something left.
func (r *run) reason(s step, done *outcome) locale.Message {
	refused := done.result == inventory.Refused.String()
	if !refused && done.left == 0 {
		return locale.Message{}
	}
	if done.item == nil {
		switch s.Action {
		case put:
			return locale.Msg("nothing is held")
		case unequip:
			return locale.Msg("nothing is worn in that slot")
		default:
			return locale.Msg("no item covers that cell")
		}
	}
	item := &r.game.Items[done.item.ID]
	switch {
	case s.Action == identify:
		return locale.Msg("it is identified already")
	case s.Action == equip && (item.Slot == model.None || r.game.Slots[item.Slot].Count == 0):
		return locale.Msg("it has no slot")
	case s.Action == equip:
		return locale.Msg("it is not identified")
	case !inventory.CanHold(&r.container.Shape, &item.Shape):
		return locale.Msg("it would not fit even if the container were empty")
	case s.Action == addItem:
		return locale.Msg("no free place fits it")
	case !refused:
		return locale.Msg("one place takes only one stack")
	case !inventory.IsInside(&r.container.Shape, &item.Shape, s.At):
		return locale.Msg("it would leave the grid")
	}
	return locale.Msg("it would touch two or more items")
}
