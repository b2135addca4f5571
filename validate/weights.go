package validate

import (
	"cmp"
	"slices"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/table"
)

// weight compiles how likely one choice is beside others.
func (s scope) weight(n *value.Node, path string) model.FormulaID {
	id := s.number(n, path)
	if weight, _ := s.owner.c.constant(id); weight < 0 {
		s.owner.fail(diag.New(n.Pos, diag.OutOfRange, "a weight must be at least 0, and this is %s", table.FormatFloat(weight)))
	}
	return id
}

// A choice is one of those of a draw.
type choice struct {
	weight      model.FormulaID // None is 1
	conditional bool            // whether it takes part only at times
}

// checkDraw refuses weights that are all 0, and warns of those that look like chances and are not. The
// advice says where what percentages leave over can go.
func (a *asset) checkDraw(choices []choice, advice string) {
	mayCount := func(c choice) bool {
		weight, known := a.c.constant(c.weight)
		return !known || weight != 0
	}
	if len(choices) > 0 && !slices.ContainsFunc(choices, mayCount) {
		a.fail(diag.New(a.c.sites[choices[0].weight].node.Pos, diag.OutOfRange, "the weights here are all 0, so there is nothing to draw").
			WithHelp("give at least one a weight above 0"))
	}
	if !a.broken && !a.Faulty {
		a.warnPercentages(choices, advice)
	}
}

// warnPercentages finds weights with a % that are not the chances that they seem to be: alone, 5% is every draw.
func (a *asset) warnPercentages(choices []choice, advice string) {
	const slack = 0.0015 // for thirds that are written 33.3%
	var first *value.Node
	var always, atMost float64
	var plain, varies bool
	for _, c := range choices {
		weight, constant := a.c.constant(c.weight)
		if !constant {
			plain, varies = plain || c.weight == model.None, true
			continue
		}
		n := a.c.sites[c.weight].node
		switch literal, percent := a.literal(n); {
		case literal && percent:
			first = cmp.Or(first, n)
		case literal && weight >= 1:
			plain = true
		}
		if atMost += weight; !c.conditional {
			always += weight
		}
	}
	const rule = "a weight counts only beside the others of its draw"
	switch {
	case first == nil:
	case plain:
		a.warn(diag.New(first.Pos, diag.Implausible, "this weight is a percentage, and others beside it are plain numbers").
			WithHelp("%s, and one that is left out is 1; write all as plain numbers, or all as percentages that add up to 100%%", rule))
	case always > 1+slack:
		a.warn(diag.New(first.Pos, diag.Implausible, "these weights look like chances, but add up to %.6g%%", 100*always).
			WithHelp("%s; make them add up to 100%%, or write them as plain numbers", rule))
	case atMost < 1-slack && !varies:
		a.warn(diag.New(first.Pos, diag.Implausible, "these weights look like chances, but add up to %.6g%%", 100*atMost).
			WithHelp("%s; %s (%.6g%%), or write them as plain numbers", rule, advice, 100*(1-atMost)))
	}
}
