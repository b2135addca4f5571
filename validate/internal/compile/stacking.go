package compile

import (
	"math"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/schema"
	"gasctl/table"
)

func compileStrongest(s scope, e *model.Effect) model.FormulaID {
	a := s.owner
	if e.Stacking.By == model.ByTarget {
		a.refuse(a.Value, "chooses among several copies, but an effect that stacks by target has only one copy", "leave stacking out, or write by: source", "strongest")
	}
	return s.field(a.Value, a.Path(), "strongest")
}

func compileCarryOver(s scope, stacking *value.Node, path string) model.FormulaID {
	a, n := s.owner, stacking.Get("carry_over")
	id := s.field(stacking, path, "carry_over")
	share, constant := a.c.Constant(id)
	if id == model.None || constant && share == 0 {
		return model.None
	}
	switch literal, percent := a.c.Literal(n); {
	case constant && share < 0:
		a.fail(diag.New(n.Pos, diag.OutOfRange, "carry_over must be at least 0, but is %s", table.FormatFloat(share)))
	case constant && literal && !percent && share >= 1:
		a.fail(diag.New(n.Pos, diag.Ambiguous, "a carry_over of %s could be a percentage, a share of the duration, or %s", table.FormatFloat(share), a.c.timeUnit()).
			WithHelp("write it as a percentage of the duration, with a %% sign: 30%%"))
	case enum(stacking.Get("duration"), model.RefreshDuration) != model.RefreshDuration:
		a.refuse(stacking, "needs a duration that is refreshed", "write duration: refresh, or leave carry_over out", "carry_over")
	case a.Get("duration").TextOr("") == "infinite":
		a.refuse(stacking, "does nothing, because the effect is infinite", "leave it out", "carry_over")
	}
	return id
}

// stacks compiles the `stacks` of an application. removes is true if that is a negative constant.
func (s scope) stacks(application *value.Node, path string, effect model.EffectID) (id model.FormulaID, removes bool) {
	a, n := s.owner, application.Get("stacks")
	id = s.field(application, path, "stacks")
	count, constant := a.c.Constant(id)
	switch {
	case id == model.None, constant && count == 1:
		return model.None, false
	case constant && count != math.Trunc(count):
		a.fail(diag.New(n.Pos, diag.WrongType, "`stacks` must be a whole number, but is %s", table.FormatFloat(count)))
	case effect != model.None && a.copyFrom(schema.Effects, int32(effect)).Get("stacking") == nil:
		a.fail(diag.New(n.Pos, diag.Conflict, "the effect %q has no stacks", application.Get("effect").Text).
			WithHelp("give it `stacking`, or leave stacks out"))
	}
	return id, constant && count < 0
}

func compileStacking(s scope, n *value.Node, path string) model.Stacking {
	if n == nil {
		return model.Stacking{CarryOver: model.None}
	}
	if n.Get("limit") == nil {
		s.owner.refuse(n, "never runs, because the stack has no limit", "give it a limit", "on_full")
	}
	return model.Stacking{
		By:        enum(n.Get("by"), model.ByTarget),
		Limit:     integer(n.Get("limit"), 0),
		Duration:  enum(n.Get("duration"), model.RefreshDuration),
		Period:    enum(n.Get("period"), model.KeepPeriod),
		Expire:    enum(n.Get("expire"), model.ExpireAll),
		AtLimit:   enum(n.Get("at_limit"), model.RefreshAtLimit),
		OnFull:    s.applications(n, path, "on_full"),
		Scale:     n.Get("scale").BoolOr(true),
		CarryOver: compileCarryOver(s, n, path),
	}
}
