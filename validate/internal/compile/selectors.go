package compile

import (
	"slices"

	"github.com/cespare/xxhash/v2"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model"
)

var selectorFields = []string{"if", "prefer", "pick", "by", "count", "repeat"}

// isPlainWord reports whether a selector is only a word that needs no model.Selector.
func isPlainWord(a *asset, n *value.Node, words []string) bool {
	from := n.Get("from").TextOr("")
	switch {
	case !n.Is(value.Map):
		return true
	case !slices.Contains(words, from):
		return false
	case slices.Contains(model.Enemies.Words(), from):
		return len(n.Entries()) == 1
	}
	a.refuse(n, "cannot be used with "+from+", which already says exactly which units to choose", "write from: enemies or from: allies", selectorFields...)
	return true
}

// target compiles the `target` of an ability.
func (s scope) target(n *value.Node, path string) (model.Targeting, []model.Selector) {
	from := n.Get("from")
	if isPlainWord(s.owner, n, model.Enemy.Words()[:model.Selected]) {
		return enum(from, model.Enemy), nil
	}
	if word := from.TextOr(""); n.IsShortForm() && (word == "enemies" || word == "allies" || word == "other_allies") {
		s.owner.fail(diag.New(n.Pos, diag.Ambiguous, "the target could be one of the %s or all of them", word).
			WithHelp("write {from: %s, pick: all} or {from: %[1]s, pick: first}", word))
	}
	return model.Selected, s.selector(n, path, model.PickFirst)
}

// recipient compiles the `to` of an application.
func (s scope) recipient(n *value.Node, path string) (model.Recipient, []model.Selector) {
	if isPlainWord(s.owner, n, model.ToTarget.Words()[:model.ToSelected]) {
		to := enum(n.Get("from"), model.ToTarget)
		if to == model.ToSubject && !s.trigger {
			s.owner.fail(diag.New(n.Pos, diag.Conflict, "only a trigger has a subject").WithHelp("write to: target or to: self"))
		}
		return to, nil
	}
	if n.Get("count") == nil {
		return model.ToSelected, s.selector(n, path, model.PickAll)
	}
	return model.ToSelected, s.selector(n, path, model.PickFirst)
}

func (s scope) selector(n *value.Node, path string, pick model.Pick) []model.Selector {
	a := s.owner
	compiled := model.Selector{From: enum(n.Get("from"), model.Enemies), If: model.None, Pick: pick, By: model.None, Count: model.None}
	compiled.If, compiled.Pick = s.condition(n.Get("if"), path+".if"), enum(n.Get("pick"), pick)
	for i, condition := range n.Get("prefer").Elements() {
		compiled.Prefer = append(compiled.Prefer, s.condition(condition, elementPath(path+".prefer", i)))
	}
	compiled.By, compiled.Count, compiled.Repeat = s.field(n, path, "by"), s.count(n, path), n.Get("repeat").BoolOr(false)
	word := compiled.Pick.Words()[compiled.Pick]
	switch {
	case n.Get("pick").Is(value.Invalid):
	case compiled.Pick == model.PickRandom:
		compiled.Stream = xxhash.Sum64String(path + ".pick")
	case compiled.Pick == model.PickLowest || compiled.Pick == model.PickHighest:
		if n.Get("by") == nil {
			a.fail(diag.New(n.Get("pick").Pos, diag.MissingField, "pick: %s needs `by`, the number to compare", word).WithHelp("for example, by: target.level"))
		}
	default:
		a.refuse(n, "does nothing with pick: "+word, "write pick: lowest, highest or random", "by")
	}
	if compiled.Pick == model.PickAll {
		a.refuse(n, "cannot be used with pick: all", "write another pick, and a count", "repeat")
	}
	return []model.Selector{compiled}
}

// count compiles the field `count` of a record, which is a number of units.
func (s scope) count(record *value.Node, path string) model.FormulaID {
	id := s.field(record, path, "count")
	if count, constant := s.owner.c.Constant(id); constant && (count < 0 || count != float64(int64(count))) {
		s.owner.fail(diag.New(record.Get("count").Pos, diag.OutOfRange, "`count` is a number of units, so it must be a whole number, 0 or more"))
	}
	return id
}
