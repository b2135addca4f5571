// Answers each line of a script with a line; vectors_test.go describes them.
package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	data "game/awkwarddata"
)

type probe interface{ Answer(words []string) string }

func main() {
	script, err := os.ReadFile(os.Args[1])
	if err != nil {
		panic(err)
	}
	var p probe
	for line := range strings.Lines(string(script)) {
		words := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		if words[0] == "open" {
			p = probeOf(words[1])
		}
		switch words[0] {
		case "rows":
			fmt.Println(rows(p.(*data.Probe).Bundle))
		case "typed":
			fmt.Println(typed(p.(*data.Probe).Bundle.Tables, words[1]))
		default:
			fmt.Println(p.Answer(words))
		}
	}
}

func must[T any](value T, ok bool) T {
	if !ok {
		panic("not there")
	}
	return value
}

func rows(b *data.Bundle) string {
	var text string
	add := func(values ...any) { text += strings.TrimSuffix(fmt.Sprintln(values...), "\n") + " " }
	end := func() { text = strings.TrimSuffix(text, " ") + "; " }
	t := b.Tables
	for q := range t.Quests.All() {
		next, odds := int64(-1), -1.0
		if row, ok := q.Next(); ok {
			next = row.ID()
		}
		if x, ok := q.Odds(); ok {
			odds = x
		}
		add(q.ID(), q.Title(), q.Kind() == data.QuestsKindMain, q.Kind() == data.QuestsKind主线, next, odds, q.Open(), q.Date().Unix()/86400)
		for step := range q.Steps().All() {
			add(step)
		}
		if notes, ok := q.Notes(); ok {
			add(notes.At(1))
		}
		for cost := range q.Cost().All() {
			add(cost.Item().Title(), cost.Count())
		}
		if boss, ok := q.Boss(); ok {
			add(boss.Unit().Name(), boss.Mood() == data.QuestsBossMoodAngry)
		}
		end()
	}
	var found [7]float64
	day := time.Date(2027, 3, 4, 1, 0, 0, 0, time.FixedZone("east", 8*3600))
	if testing.AllocsPerRun(1, func() {
		found = [...]float64{
			must(t.Chart.Find(data.ChartFromFire, "grass", true)).Factor(), must(t.Chart.Find(data.ChartFromFire, "𠮷", false)).Factor(),
			must(t.Chart.Find(data.ChartFromFire, "ｚ", false)).Factor(), must(t.Chart.Find(data.ChartFromWater, "main", false)).Factor(),
			float64(must(t.Rewards.Find(2)).Gold()), float64(must(t.Days.Find(day, 0.5)).RowIndex()), float64(must(t.X任务.Find(1)).X编号()),
		}
	}) > 0 {
		return "allocated"
	}
	for _, x := range found {
		add(x)
	}
	_, chart := t.Chart.Find(data.ChartFromWater, "grass", false)
	absent, quest := t.Quests.Find(3)
	_, empty := t.X1001.Find(1)
	add(chart || quest || empty || absent.RowIndex() != -1)
	end()
	item := must(t.Items.Find("x"))
	add(item.Type(), item.Func(), item.Namespace(), item.X2nd(), item.X名字(), item.U20bb7(), item.MaxHp_088657(), item.MaxHp_55ade0(), item.Null(), item.PI(), item.RowIndex_6986ff())
	add(item.Gas().ID() == data.Attribute攻击, b.Game.Attributes[b.AttributeID(data.AttributeFireRes_ee5dab)].Name, b.Tags.Get(data.Tag状态眩晕).Name())
	return strings.TrimSpace(text)
}
