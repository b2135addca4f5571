package inventory

import (
	"encoding/json"
	"slices"
	"testing"

	"gasctl/model"
)

func TestAShapeTurnsClockwise(t *testing.T) {
	ell := &model.Shape{Width: 2, Height: 3, Cells: []bool{true, false, true, false, true, true}}  // X. X. XX
	want := &model.Shape{Width: 3, Height: 2, Cells: []bool{true, true, true, true, false, false}} // XXX X..
	if got := ell.Rotated(90); !sameShape(got, want) || !sameShape(got.Rotated(270), ell) {
		t.Errorf("got %v", got)
	}
}

func TestAnItemIsTurnedOnlyIfItMustAndASaveKeepsThat(t *testing.T) {
	game := &model.Game{Items: []model.Item{{Asset: model.Asset{Name: "Spear"}, Shape: *rectangle(1, 3), Stack: 1, Slot: model.None}}}
	fixed, loose := rectangle(3, 4), &model.Shape{Width: 3, Height: 4, Rotate: true}
	spear := func() *Item { return &Item{game: game, Count: 1, Rarity: model.None, Identified: true} }
	positions := func(bag *Inventory) (all []Position) {
		for _, p := range bag.Contents() {
			all = append(all, p.Position)
		}
		return all
	}
	bag := New(game, loose, nil)
	for range 4 {
		bag.Add(spear())
	}
	want := []Position{{Cell{0, 0}, 0}, {Cell{1, 0}, 0}, {Cell{2, 0}, 0}, {Cell{0, 3}, 90}}
	if got := positions(bag); !slices.Equal(got, want) {
		t.Fatalf("got %v", got)
	}
	var saved SavedInventory
	if data, err := json.Marshal(bag.Save()); err != nil || json.Unmarshal(data, &saved) != nil {
		t.Fatal(err)
	}
	if restored, err := NewDropper(game, 0).RestoreInventory(saved, loose, nil); err != nil || !slices.Equal(positions(restored), want) {
		t.Errorf("the save comes back as %v, %v", restored, err)
	}
	if restored, err := NewDropper(game, 0).RestoreInventory(saved, fixed, nil); err != nil || len(restored.Held()) != 1 {
		t.Errorf("a container that no longer rotates must hold the turned spear: %v", err)
	}
	if got := New(game, fixed, nil).PlaceRotated(spear(), want[3]); got.Result != Refused {
		t.Errorf("a turned item is %v in a container without rotate", got.Result)
	}
}
