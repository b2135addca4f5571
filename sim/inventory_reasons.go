package sim

import (
	"gasctl/model"
	"gasctl/sim/inventory"
)

// reason says why the step that has just been taken was refused, or has something left.
func (r *inventoryRun) reason(step InventoryStep, done *stepDone) string {
	refused := done.result == inventory.Refused.String()
	if !refused && done.left == 0 {
		return ""
	}
	if done.item == nil {
		switch step.Action {
		case Put:
			return "nothing is held"
		case Unequip:
			return "nothing is worn in that slot"
		default:
			return "no item covers that cell"
		}
	}
	item := &r.Game.Items[done.item.ID]
	switch {
	case step.Action == Identify:
		return "it is identified already"
	case step.Action == Equip && (item.Slot == model.None || r.Game.Slots[item.Slot].Count == 0):
		return "it has no slot"
	case step.Action == Equip:
		return "it is not identified"
	case !inventory.CanHold(&r.Container.Shape, &item.Shape):
		return "it would not fit even if the container were empty"
	case step.Action == AddItem:
		return "no free place fits it"
	case !refused:
		return "one place takes only one stack"
	case !inventory.IsInside(&r.Container.Shape, &item.Shape, step.At):
		return "it would leave the grid"
	}
	return "it would touch two or more items"
}
