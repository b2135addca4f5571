package gas_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"gasctl/model"
	"gasctl/sim/gas"
)

// busyWorld has something in every field of the state.
func busyWorld(t *testing.T) *gas.World {
	g := load(t, common, `
effects:
  Thorns: {duration: infinite, absorb: 500, triggers: [{when: damage_taken, effect: Bleed, cooldown: 9}]}
  Bleed: {duration: 9, period: 1, damage: on_apply(source.Power), stacking: {by: source}}
  Link: {duration: 9, strongest: 4, add: {Speed: source.Power + time}, percent: {MaxMana: -100%}, grants: [State.Frozen]}
  Call: {summon: {unit: Post, duration: 9}}
  Echo: {duration: 9, damage: on_create(source.Power)}
abilities:
  Thorns: {passive: true, effects: [Thorns]}
  Beam: {cooldown: 9, charges: 2, shared_cooldowns: {Global: 3}, channel: 5, delay: 2, effects: [Echo]}
  Bolt: {cooldown: 9, cast_time: 5, target: {count: 2, repeat: true}, effects: [Echo]}
items: {Ring: {slot: neck, add: {Power: 1d6}}}
units: {Mage: {abilities: [Thorns, Beam, Bolt]}}`)
	w, a, b := g.duel("Mage+Ring+Stun", "Mage")
	corpse := must(w.Spawn(g.recruit("Post", 1)))
	ok(corpse.SetBase(g.Game.Life, 0))
	ok(w.Try(gas.Trial{Source: a, Target: b, Ability: model.None, Effect: g.effect("Note")})) // which freezes the stun
	must(w.Apply(g.effect("Link"), a, b, 1))
	must(w.Apply(g.effect("Hurt"), a, b, 1))
	ok(a.MuteModifier(must(a.AddModifier(gas.Modifier{Attribute: g.attribute("Power"), Magnitude: 1})), true))
	must(w.Apply(g.effect("Call"), a, a, 1))
	caster := must(w.Spawn(g.recruit("Mage", 0)))
	if must(b.Use(g.ability("Beam"), a)) != gas.Ready || must(caster.Use(g.ability("Bolt"), b)) != gas.Ready {
		t.Fatal("an ability is not ready")
	}
	ok(w.Advance(time.Second))
	return w
}

// A leaf is one number, flag or pointer in the state, or the length of a slice.
type leaf struct {
	field          string // "pool.amount"
	value          reflect.Value
	inKey, inSaves bool
}

// appendLeaves lists the leaves within a value. With everyType, it makes up an element for each empty slice.
func appendLeaves(all []leaf, at leaf, everyType bool) []leaf {
	within := func(v reflect.Value) leaf { return leaf{at.field, v, at.inKey, at.inSaves} }
	switch v := at.value; v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			f := v.Type().Field(i)
			next := within(reflect.NewAt(f.Type, v.Field(i).Addr().UnsafePointer()).Elem())
			tag := f.Tag.Get("state")
			next.field = v.Type().Name() + "." + f.Name
			next.inKey, next.inSaves = at.inKey && tag != "derived" && tag != "nokey", at.inSaves && tag != "derived" && tag != "nosave"
			if tag != "fixed" && tag != "scratch" && tag != "apart" {
				all = appendLeaves(all, next, everyType)
			}
		}
		return all
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			all = appendLeaves(all, within(v.Index(i)), everyType)
		}
		if v.Len() == 0 && everyType {
			return appendLeaves(all, within(reflect.New(v.Type().Elem()).Elem()), everyType)
		}
		return all
	}
	return append(all, at)
}

// leavesOf lists the leaves of a world, its units and its live instances.
func leavesOf(w *gas.World, everyType bool) (all []leaf) {
	for _, root := range gas.StateRoots(w) {
		all = appendLeaves(all, leaf{value: reflect.ValueOf(root).Elem(), inKey: true, inSaves: true}, everyType)
	}
	return all
}

func (l leaf) String() string {
	if l.value.Kind() == reflect.Pointer {
		return fmt.Sprint(l.field, l.value.Pointer())
	}
	return fmt.Sprint(l.field, l.value)
}

// change gives the leaf another value. For a pointer, that is one which another leaf holds.
func (l leaf) change(t *testing.T, others []leaf) {
	switch v := l.value; {
	case v.Kind() == reflect.Bool:
		v.SetBool(!v.Bool())
	case v.CanFloat():
		v.SetFloat(v.Float() + 1)
	case v.CanInt():
		v.SetInt(v.Int() ^ 1)
	case v.CanUint():
		v.SetUint(v.Uint() ^ 1)
	case v.Kind() == reflect.Pointer:
		v.Set(others[slices.IndexFunc(others, func(o leaf) bool { return o.value.Type() == v.Type() && o.value.Pointer() != v.Pointer() })].value)
	default:
		t.Fatalf("%s is a %s, which this test cannot change", l.field, v.Kind())
	}
}

// orPanic gives a function's result. A state that is wrong enough to make it panic has been noticed too.
func orPanic(f func() []byte) (result string) {
	defer func() {
		if r := recover(); r != nil {
			result = "panic"
		}
	}()
	return string(f())
}

// findings are the fields that were changed in some world, and those whose change a key or a save noticed.
type findings struct{ copied, inKey, inSaves map[string]bool }

func (found findings) changeEachField(t *testing.T, w *gas.World) {
	units := slices.Clone(w.Units())
	key := func() []byte { return w.AppendKey(nil) }
	save := func() []byte { return must(json.Marshal(must(w.SaveUnits(units...)))) }
	wantKey, wantSave := string(key()), string(save())
	var start gas.Snapshot
	w.Save(&start)
	ok(w.Restore(&start))
	wantState := fmt.Sprint(leavesOf(w, false))

	for i, l := range leavesOf(w, false) {
		if found.copied[l.field] && (found.inKey[l.field] || !l.inKey) && (found.inSaves[l.field] || !l.inSaves) {
			continue
		}
		leaves := leavesOf(w, false)
		leaves[i].change(t, leaves)
		found.inKey[l.field] = found.inKey[l.field] || l.inKey && orPanic(key) != wantKey
		found.inSaves[l.field] = found.inSaves[l.field] || l.inSaves && orPanic(save) != wantSave
		ok(w.Restore(&start))
		if found.copied[l.field] = true; fmt.Sprint(leavesOf(w, false)) != wantState {
			t.Fatalf("restoring a snapshot does not undo a change of %s", l.field)
		}
	}
}

// If this fails for a new field, add the field to the key and to saves, or tag it as snapshot.go says.
func TestEveryFieldOfTheState(t *testing.T) {
	found, w := findings{map[string]bool{}, map[string]bool{}, map[string]bool{}}, busyWorld(t)
	for _, w := range append([]*gas.World{w}, busyTurnWorlds(t)...) {
		found.changeEachField(t, w)
	}
	for _, l := range leavesOf(w, true) {
		switch {
		case !found.copied[l.field]:
			t.Errorf("no busy world has a %s to change", l.field)
		case l.inKey && !found.inKey[l.field]:
			t.Errorf("the key does not depend on %s", l.field)
		case l.inSaves && !found.inSaves[l.field]:
			t.Errorf("a save does not depend on %s", l.field)
		}
	}
}
