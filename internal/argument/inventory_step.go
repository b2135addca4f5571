package argument

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/sim"
	"gasctl/sim/inventory"
)

// The parts after the name may come in any order.
var stepPart = regexp.MustCompile(`[:/@]?[^:/@]*`)

// InventoryStep resolves one such as Sword/Magic@2,0 or take=0,0.
func (r *Resolver) InventoryStep(text string) sim.InventoryStep {
	step := sim.InventoryStep{Action: sim.AddItem, Count: 1, Rarity: model.None}
	plain := formula.NarrowSigns(text)
	if verb, object, isAction := strings.Cut(plain, "="); isAction {
		words := step.Action.Words()
		word, known := schema.Match(verb, words)
		switch step.Action = sim.InventoryAction(slices.Index(words, word)); {
		case !known:
			r.failStep(text, diag.UnknownName, "before the = stands one of "+strings.Join(words, ", "))
		case step.Action == sim.Unequip:
			step.Slot = model.SlotID(r.Find("slot", strings.TrimSpace(object), model.Names(r.Game.Slots)))
		default:
			step.At = r.cell(text, object)
		}
		return step
	}
	if strings.Contains(plain, "+") {
		r.failStep(text, diag.Syntax, "a step cannot name affixes with a +, as a loadout does; give a rarity, as in Sword/Magic, and they are rolled")
		return step
	}
	name, seen := "", ""
	for _, part := range stepPart.FindAllString(plain, -1) {
		if !strings.ContainsAny(part, ":/@") {
			name = strings.TrimSpace(part)
			continue
		}
		switch sign, value := part[:1], strings.TrimSpace(part[1:]); {
		case strings.Contains(seen, sign):
			r.failStep(text, diag.Duplicate, "a step has only one "+sign)
		case sign == "/":
			step.Rarity = model.RarityID(r.Find("rarity", value, model.Names(r.Game.Rarities)))
		case sign == "@":
			step.Action, step.At = sim.PlaceItem, r.cell(text, value)
		default:
			step.Count = r.count(text, value)
		}
		seen += part[:1]
	}
	if step.Item = model.Find[model.ItemID](r.Game.Items, name); step.Item == model.None {
		r.Find("item", name, model.Names(r.Game.Items)) // for its fault
	}
	return step
}

func (r *Resolver) count(step, text string) int64 {
	const most = 1e12 // so that no sum of them overflows
	n, err := strconv.ParseInt(formula.Narrow(text), 10, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		r.failStep(step, diag.WrongType, "a count must follow the colon, as in Potion:12")
	} else if n < 1 || n > most {
		r.failStep(step, diag.OutOfRange, "a count lies between 1 and 1000000000000")
	}
	return n
}

// cell reads x,y. One that is outside the grid is no fault: its step is refused.
func (r *Resolver) cell(step, text string) inventory.Cell {
	across, down, _ := strings.Cut(formula.Narrow(text), ",")
	x, errX := strconv.ParseInt(strings.TrimSpace(across), 10, 32)
	y, errY := strconv.ParseInt(strings.TrimSpace(down), 10, 32)
	if errors.Is(errX, strconv.ErrSyntax) || errors.Is(errY, strconv.ErrSyntax) {
		r.failStep(step, diag.WrongType, "a cell is two whole numbers, across and down, as in 2,0")
	}
	return inventory.Cell{X: int32(x), Y: int32(y)}
}

func (r *Resolver) failStep(step string, code diag.Code, message string) {
	r.faults = append(r.faults, diag.New(diag.InText("argument", step), code, "%s", message).Inside(step, 0, len(step)))
}
