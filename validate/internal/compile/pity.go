package compile

import (
	"math"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/table"
)

// compilePity compiles the `pity` of an entry that is drawn. n may be nil.
func compilePity(s scope, n *value.Node, path string) model.Pity {
	a := s.owner
	if !n.Is(value.Map) {
		return model.NoPity
	}
	s.Place, s.Rolls = "pity", formula.Never
	pity := model.Pity{
		Counter: ref[model.CounterID](a, schema.Counters, n.Get("counter")),
		Soft:    positiveWholeNumber(s, n, path, "soft"),
		Step:    s.field(n, path, "step"),
		Hard:    positiveWholeNumber(s, n, path, "hard"),
	}
	if step, _ := a.c.Constant(pity.Step); step < 0 || step > 1 {
		a.fail(diag.New(n.Get("step").Pos, diag.OutOfRange, "`step` is a chance, so it must be between 0 and 1, but it is %s", table.FormatFloat(step)).
			WithHelp("for a percentage, add a %% sign: %s%%", table.FormatFloat(math.Abs(step))))
	}
	soft, _ := a.c.Constant(pity.Soft)
	switch hard, constant := a.c.Constant(pity.Hard); {
	case a.Broken:
	case len(n.Entries()) == 0:
		a.fail(diag.New(n.Pos, diag.MissingField, "this pity does nothing").WithHelp("write {hard: 90}, or {soft: 74, step: 6%%, hard: 90}"))
	case (n.Get("soft") == nil) != (n.Get("step") == nil):
		a.fail(diag.New(n.Pos, diag.MissingField, "pity needs both `soft` and `step`, or neither").
			WithHelp("from draw number `soft` on, the chance rises by `step` at each draw"))
	case constant && soft > hard:
		a.fail(diag.New(n.Get("soft").Pos, diag.OutOfRange, "`soft` is %s, but `hard` already makes the entry certain at draw %s", table.FormatFloat(soft), table.FormatFloat(hard)))
	}
	return pity
}

// positiveWholeNumber compiles a field that counts from 1.
func positiveWholeNumber(s scope, record *value.Node, path, field string) model.FormulaID {
	id := s.field(record, path, field)
	switch x, constant := s.owner.c.Constant(id); {
	case !constant:
	case formula.Snap(x) != formula.Floor(x):
		s.owner.fail(diag.New(record.Get(field).Pos, diag.WrongType, "%s must be a whole number, but is %s", field, table.FormatFloat(x)))
	case formula.Snap(x) < 1:
		s.owner.fail(diag.New(record.Get(field).Pos, diag.OutOfRange, "%s must be at least 1, but is %s", field, table.FormatFloat(x)).
			WithHelp("if there is none, leave it out"))
	case x > model.MaxLootCount:
		s.owner.fail(tooMuchLoot(record.Get(field).Pos, field, model.MaxLootCount))
	}
	return id
}

// checkPityNames makes sure that each count of misses that has no counter has a name of its own to be saved under.
func checkPityNames(a *asset) {
	const help = "keep it in a counter: declare one under `counters`, and write pity: {counter: NAME, ...}"
	taken := map[string]bool{}
	for _, n := range a.Get("entries").Elements() {
		pity, name := n.Get("pity"), n.Get("item").TextOr(n.Get("loot").TextOr(""))
		switch {
		case !pity.Is(value.Map) || pity.Get("counter") != nil || a.Broken:
			continue
		case name == "":
			a.fail(diag.New(pity.Pos, diag.MissingField, "pity is saved under the name of the entry's item or loot table, and this entry has neither").WithHelp(help))
		case taken[name]:
			a.fail(diag.New(pity.Pos, diag.Duplicate, "an earlier entry for %q also has pity, so their counts of misses would be saved under the same name", name).WithHelp(help))
		}
		taken[name] = true
	}
}
