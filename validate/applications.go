package validate

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
)

// applications compiles the list in a field of a record.
func (s scope) applications(record *value.Node, path, field string) []model.Application {
	var compiled []model.Application
	for i, n := range record.Get(field).Elements() {
		if application := s.application(n, nth(loader.Below(path, field), i)); application.Effect != model.None {
			compiled = append(compiled, application)
		}
	}
	return compiled
}

func (s scope) application(n *value.Node, path string) model.Application {
	application := model.Application{
		Effect: ref[model.EffectID](s.owner, schema.Effects, n.Get("effect")),
		To:     word(n.Get("to"), model.ToTarget),
	}
	application.If, application.Chance = s.gates(n, path)
	application.Rank = s.field(n, path, "rank")
	s.arguments(application.Effect, n.Get("effect"), n.Get("with"), path, func(param int32, n *value.Node, f *formula.Formula) {
		application.With = append(application.With, model.Argument{Param: param, Value: s.add(n, f)})
	})
	return application
}

// arguments compiles a `with`, and checks it against the parameters of the effect that name stands for.
func (s scope) arguments(effect model.EffectID, name, with *value.Node, path string, give func(param int32, n *value.Node, f *formula.Formula)) {
	a := s.owner
	var written *value.Node
	if effect != model.None {
		written = a.c.assets[schema.Effects][effect].get("params")
	}
	params, known := sorted(written), effect != model.None && !written.Is(value.Invalid) && !with.Is(value.Invalid)
	for _, given := range sorted(with) {
		i, declared := slices.BinarySearchFunc(params, given.Key, byKey)
		wanted := []formula.Type{formula.Number, formula.Boolean}
		if declared {
			wanted = []formula.Type{paramType(params[i].Value)}
		} else if known {
			a.fail(diag.New(place(&given), diag.UnknownName, "the effect %q has no parameter %q", name.Text, given.Key).
				WithHelp("an effect declares them in `params`").Suggesting(given.Key, keys(params)))
			known = false // it may be the one that is missing
		}
		if f := s.compile(given.Value, a.expr(given.Value), loader.Below(path+".with", given.Key), wanted...); f != nil && declared {
			give(int32(i), given.Value, f)
		}
	}
	for _, param := range params {
		if known && param.Value.Is(value.Null) && with.Get(param.Key) == nil {
			a.fail(needsParameter(name.Pos, name.Text, param.Key))
		}
	}
}

func needsParameter(pos diag.Pos, effect, param string) diag.Diagnostic {
	return diag.New(pos, diag.MissingField, "the effect %q must be given its parameter %q", effect, param).
		WithHelp("give it in `with`, or give the parameter a default")
}

func byKey(field value.Field, key string) int { return strings.Compare(field.Key, key) }

func keys(fields []value.Field) []string {
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i] = field.Key
	}
	return names
}

// plainEffect resolves an effect that is applied with no arguments.
func (a *asset) plainEffect(name *value.Node) model.EffectID {
	effect := ref[model.EffectID](a, schema.Effects, name)
	a.scope("").arguments(effect, name, nil, "", nil)
	return effect
}

// eachApplication visits those of every ability, item, affix and effect, with whom their target is
// as far as that is known.
func (c *compiler) eachApplication(visit func(by *asset, application *model.Application, target model.Targeting)) {
	all := func(by *asset, applications []model.Application, target model.Targeting) {
		for i := range applications {
			visit(by, &applications[i], target)
		}
	}
	for _, a := range c.assets[schema.Abilities] {
		if ability := &c.game.Abilities[a.id]; ability.Passive {
			all(a, ability.Effects, model.Self)
		} else {
			all(a, ability.Effects, ability.Target)
		}
	}
	for _, a := range slices.Concat(c.assets[schema.Items], c.assets[schema.Affixes]) {
		all(a, c.bonusOf(a).Effects, model.Self)
	}
	for _, a := range c.assets[schema.Effects] {
		c.game.Effects[a.id].Applications(func(application *model.Application) { visit(a, application, model.Enemy) })
	}
}
