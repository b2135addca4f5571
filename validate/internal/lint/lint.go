// Package lint warns of what is legal in a game, but probably not meant.
//
// To add a rule, declare a rule value, add it to the list below, and translate its texts in internal/locale.
// Then `go test ./validate ./cmd/gasctl -run 'Rules|Code' -update` tries its examples, and adds it to the schema and the manual.
package lint

import (
	"iter"
	"slices"

	"gasctl/diag"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/table"
	"gasctl/validate/internal/check"
	"gasctl/validate/internal/compile"
	"gasctl/validate/internal/index"
)

var rules = []rule{
	abilityNotOwned,
	beyondBound,
	blankWeight,
	chanceAboveOne,
	curveOvershoot,
	curveTooShort,
	doubleScaling,
	frozenCapture,
	hugePercent,
	negativeAmount,
	neverFits,
	neverGiven,
	neverGranted,
	neverRolls,
	neverTicks,
	noCooldown,
	noEffects,
	percentAsAmount,
	percentOfZero,
	percentWeights,
	stepAfterEnd,
	triggerHelpsEnemy,
	unaffordable,
	unusedTangents,
}

// A rule is one warning, and the function that looks for it.
type rule struct {
	diag.Rule
	run func(*pass)
}

func init() {
	for _, r := range rules {
		diag.Register(r.Rule)
	}
}

// A pass is what a rule is given. It reports with Warn, which applies `allow`.
type pass struct {
	*compile.Program
	survey  Survey
	summary summary
	code    diag.Code // of the rule that is running

	spawner *check.Spawner
	probes  []*probe
	inlined map[*index.Definition]int // see parts
}

// Run applies every rule.
func Run(program *compile.Program, survey Survey) {
	p := &pass{Program: program, survey: survey, summary: survey.summarize(program), spawner: check.NewSpawner(program.Game), inlined: map[*index.Definition]int{}}
	p.probes = runProbes(p)
	for _, r := range rules {
		p.code = r.Code
		r.run(p)
	}
}

// at returns a diagnostic with the code of the running rule.
func (p *pass) at(pos diag.Pos, format string, args ...any) diag.Diagnostic {
	return diag.New(pos, p.code, format, args...)
}

// each yields the assets of some kinds that are not tainted.
func (p *pass) each(kinds ...schema.Kind) iter.Seq[*index.Definition] {
	return func(yield func(*index.Definition) bool) {
		for _, kind := range kinds {
			for _, d := range p.Definitions[kind] {
				if !d.Tainted && !yield(d) {
					return
				}
			}
		}
	}
}

// complete reports whether all assets of the kinds were read and compiled. Only then can a rule say that none has something.
func (p *pass) complete(kinds ...schema.Kind) bool {
	return !p.Project.IsPart() && !slices.ContainsFunc(kinds, func(kind schema.Kind) bool {
		return p.Project.Incomplete[kind] || slices.ContainsFunc(p.Definitions[kind], func(d *index.Definition) bool { return d.Tainted })
	})
}

// modifiers yields the modifiers of all effects, items and affixes, with the site of each magnitude.
func (p *pass) modifiers(yield func(model.Modifier, compile.Site) bool) {
	for d := range p.each(schema.Effects, schema.Items, schema.Affixes) {
		var modifiers []model.Modifier
		if d.Kind == schema.Effects {
			modifiers = p.Game.Effects[d.ID].Modifiers
		} else {
			modifiers = p.Bonus(d).Modifiers
		}
		for _, m := range modifiers {
			if !yield(m, p.Site(m.Magnitude)) {
				return
			}
		}
	}
}

// maxInlined limits the nodes that rules copy from the variables of one asset, or the steps of one formula.
const maxInlined = 50_000

// parts takes a formula apart, with its asset's variables inlined. A parameter has its default.
// A long chain of variables would take quadratic time, so past maxInlined they stay variables.
func (p *pass) parts(id model.FormulaID) *formula.Parts {
	site := p.Site(id)
	return p.Game.Formulas[id].Parts(func(variable int32) *formula.Formula {
		definition := site.Variable(variable)
		if definition == model.None || p.inlined[site.Owner] > maxInlined {
			return nil
		}
		p.inlined[site.Owner] += len(p.Game.Formulas[definition].Nodes)
		return &p.Game.Formulas[definition]
	})
}

// stepValues gives, for each step's slot, the node that calculates its value.
func stepValues(f *formula.Formula) map[int32]int32 {
	values := map[int32]int32{}
	for _, n := range f.Nodes {
		if n.Op == formula.OpStep {
			values[n.ID] = n.A
		}
	}
	return values
}

// rounded formats a number for a message, without rounding errors.
func rounded(x float64) string { return table.FormatFloat(formula.Round(x*1e6) / 1e6) }
