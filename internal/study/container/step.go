package container

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/sim/inventory"
)

// A step is one thing that is done to the container.
type step struct {
	Action action
	Item   model.ItemID // of addItem and placeItem, with Count and Rarity
	Count  int64
	Rarity model.RarityID
	At     inventory.Cell // of all but addItem and unequip
	Slot   model.SlotID   // of unequip
}

type action uint8

const (
	put action = iota
	identify
	take
	equip
	unequip
	addItem
	placeItem
)

// verbs are the actions that are written with an equals sign, in the order of their constants.
var verbs = []string{"put", "identify", "take", "equip", "unequip"}

// The parts after the name may come in any order.
var stepPart = regexp.MustCompile(`[:/@]?[^:/@]*`)

// parseStep resolves one such as Sword/Magic@2,0 or take=0,0.
func parseStep(call *study.Call, text string) step {
	s, plain := step{Action: addItem, Count: 1, Rarity: model.None}, formula.NarrowSigns(text)
	fail := func(code diag.Code, message string) { call.Keep(study.Fault("argument", text, code, "%s", message)) }
	if verb, object, isAction := strings.Cut(plain, "="); isAction {
		word, known := schema.Match(verb, verbs)
		switch s.Action = action(slices.Index(verbs, word)); {
		case !known:
			fail(diag.UnknownName, "the word before the = must be one of "+strings.Join(verbs, ", "))
		case s.Action == unequip:
			s.Slot = study.Find[model.SlotID](call, "slot", strings.TrimSpace(object), call.Game.Slots)
		default:
			s.At = parseCell(object, fail)
		}
		return s
	}
	if strings.Contains(plain, "+") {
		fail(diag.Syntax, "a step cannot name affixes with a +; give a rarity, as in Sword/Magic, and the affixes are rolled")
		return s
	}
	name, seen := "", ""
	for _, part := range stepPart.FindAllString(plain, -1) {
		if !strings.ContainsAny(part, ":/@") {
			name = strings.TrimSpace(part)
			continue
		}
		switch sign, value := part[:1], strings.TrimSpace(part[1:]); {
		case strings.Contains(seen, sign):
			fail(diag.Duplicate, "a step has only one "+sign)
		case sign == "/":
			s.Rarity = study.Find[model.RarityID](call, "rarity", value, call.Game.Rarities)
		case sign == "@":
			s.Action, s.At = placeItem, parseCell(value, fail)
		default:
			s.Count = parseCount(value, fail)
		}
		seen += part[:1]
	}
	s.Item = study.Find[model.ItemID](call, "item", name, call.Game.Items)
	return s
}

func parseCount(text string, fail func(diag.Code, string)) int64 {
	const most = 1e12 // so that no sum of them overflows
	n, err := strconv.ParseInt(formula.Narrow(text), 10, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		fail(diag.WrongType, "a count must follow the colon, as in Potion:12")
	} else if n < 1 || n > most {
		fail(diag.OutOfRange, "a count must be between 1 and 1000000000000")
	}
	return n
}

// parseCell reads x,y. One that is outside the grid is no fault: its step is refused.
func parseCell(text string, fail func(diag.Code, string)) inventory.Cell {
	across, down, _ := strings.Cut(formula.Narrow(text), ",")
	x, errX := strconv.ParseInt(strings.TrimSpace(across), 10, 32)
	y, errY := strconv.ParseInt(strings.TrimSpace(down), 10, 32)
	if errors.Is(errX, strconv.ErrSyntax) || errors.Is(errY, strconv.ErrSyntax) {
		fail(diag.WrongType, "write a cell as its column and its row, counted from 0, as in 2,0")
	}
	return inventory.Cell{X: int32(x), Y: int32(y)}
}
