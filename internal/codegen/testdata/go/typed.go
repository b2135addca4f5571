package main

import (
	"strconv"
	"strings"
	"testing"
	"time"

	data "game/awkwarddata"
)

// typed reads a part of the tables that have named types, as numbers. Reading them must not allocate.
func typed(t data.Tables, part string) string {
	r := &reader{numbers: make([]float64, 0, 100)}
	if testing.AllocsPerRun(1, func() { r.numbers = r.numbers[:0]; r.read(t, part) }) > 0 {
		return "allocated"
	}
	if data.TerrainAnywhere.String() != "Land|Sea|Air" || data.ElementVoid.String() != "Void" {
		return "wrong names"
	}
	var texts []string
	for _, x := range r.numbers {
		texts = append(texts, strconv.FormatFloat(x, 'f', -1, 64))
	}
	return strings.Join(texts, " ")
}

type reader struct{ numbers []float64 }

func add[N ~int | ~int32 | ~int64 | ~float64](r *reader, numbers ...N) {
	for _, n := range numbers {
		r.numbers = append(r.numbers, float64(n))
	}
}

func (r *reader) truth(b bool) {
	if b {
		add(r, 1)
	} else {
		add(r, 0)
	}
}

var opens = time.Date(2027, 3, 4, 10, 9, 9, 0, time.FixedZone("east", 8*3600))

func (r *reader) read(t data.Tables, part string) {
	first, second := must(t.Skills.Find(1)), must(t.Skills.Find(2))
	switch part {
	case "words":
		for skill := range t.Skills.All() {
			add(r, skill.Element())
			r.truth(skill.Element().IsKnown())
			add(r, skill.Moves()&0xFFFF)
			r.truth(skill.Moves().IsKnown())
			r.truth(skill.Moves().Has(data.TerrainLand))
		}
	case "actions":
		for skill := range t.Skills.All() {
			for action := range skill.Actions().All() {
				r.truth(action.Type().IsKnown())
				add(r, action.Delay())
				if damage, ok := action.AsDamage(); ok && action.Type() == data.ActionCaseDamage {
					add(r, damage.Amount())
				}
				if buff, ok := action.AsBuff(); ok {
					add(r, buff.ID(), buff.Turns())
				}
				if _, ok := action.AsWait(); ok {
					add(r, -1)
				}
			}
		}
	case "resist":
		for element, share := range first.Resist().All() {
			add(r, float64(element), share, must(first.Resist().Find(element)))
		}
		_, none := first.Resist().Find(data.ElementNone)
		_, empty := second.Resist().Find(data.ElementFire)
		r.truth(none || empty)
	case "trees":
		for node := range t.Trees.All() {
			r.node(node)
		}
	case "rest":
		for prize := range first.Prizes().All() {
			add(r, prize.Skill().ID(), prize.Times())
		}
		for line := range first.Grid().All() {
			add(r, -line.Len())
			for n := range line.All() {
				add(r, n)
			}
		}
		add(r, first.Opens().Unix(), second.Opens().Unix(), must(must(first.Drops()).Find("首领")).Times())
		_, drops := second.Drops()
		_, self := first.Unlocks().Find(first)
		r.truth(drops || self)
		add(r, must(must(first.Unlocks().Find(second)).Find(opens)))
		rules := t.Rules
		add(r, must(t.Events.Find(opens, data.ElementWater)).Gems(), rules.MaxLevel())
		for step, ok := rules.Steps(), true; ok; step, ok = step.Next() {
			add(r, step.N())
		}
		add(r, must(rules.Pages().At(1).Find(10)), must(rules.ByShare().Find(0.5)), must(rules.ByTruth().Find(true)), must(rules.ByDay().Find(opens)))
		add(r, data.AttributeAttack)
	}
}

func (r *reader) node(node data.NodeRow) {
	add(r, node.ID())
	if leaf, ok := node.AsLeaf(); ok {
		add(r, 100*leaf.Element())
	}
	if each, ok := node.AsEach(); ok {
		for i := range each.Children().Len() {
			r.node(each.Children().At(i))
		}
		if other, ok := each.Otherwise(); ok {
			r.node(other)
		}
	}
}
