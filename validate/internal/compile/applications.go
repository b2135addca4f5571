package compile

import (
	"slices"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/validate/internal/loadout"
)

// applications compiles the list in a field of a record.
func (s scope) applications(record *value.Node, path, field string) []model.Application {
	var compiled []model.Application
	for i, n := range record.Get(field).Elements() {
		if application := s.application(n, elementPath(loader.Below(path, field), i)); application.Effect != model.None {
			compiled = append(compiled, application)
		}
	}
	return compiled
}

func (s scope) application(n *value.Node, path string) model.Application {
	application := model.Application{Effect: ref[model.EffectID](s.owner, schema.Effects, n.Get("effect"))}
	application.To, application.Selector = s.recipient(n.Get("to"), path+".to")
	application.If, application.Chance = s.conditions(n, path)
	application.Rank = s.field(n, path, "rank")
	stacks, removes := s.stacks(n, path, application.Effect)
	if application.Stacks = stacks; removes {
		s.owner.refuse(n, "does nothing when stacks are removed", "leave it out", "with")
		return application
	}
	s.arguments(application.Effect, n.Get("effect"), n.Get("with"), path, func(param int32, n *value.Node, f *formula.Formula) {
		application.With = append(application.With, model.Argument{Param: param, Value: s.add(n, f)})
	})
	return application
}

// arguments compiles a `with`, and checks it against the parameters of the effect with that name.
func (s scope) arguments(effect model.EffectID, name, with *value.Node, path string, give func(param int32, n *value.Node, f *formula.Formula)) {
	a := s.owner
	var written *value.Node
	if effect != model.None {
		written = a.c.Definitions[schema.Effects][effect].Get("params")
	}
	if written != nil { // an argument has the index of its parameter
		a.copyFrom(schema.Effects, int32(effect))
	}
	params, known := sortedEntries(written), effect != model.None && !written.Is(value.Invalid) && !with.Is(value.Invalid)
	names := keys(params)
	for _, given := range sortedEntries(with) {
		i, declared := slices.BinarySearch(names, given.Key)
		wanted := []formula.Type{formula.Number, formula.Boolean}
		if declared {
			wanted = []formula.Type{paramType(params[i].Value)}
		} else if known {
			a.fail(diag.New(fieldPos(&given), diag.UnknownName, "the effect %q has no parameter %q", name.Text, given.Key).
				WithHelp("an effect declares them in `params`").Suggesting(given.Key, names))
			known = false // it may be a misspelling of a required one
		}
		if f := s.compile(given.Value, a.expr(given.Value), loader.Below(path+".with", given.Key), wanted...); f != nil && declared {
			give(int32(i), given.Value, f)
		}
	}
	for _, param := range params {
		if known && param.Value.Is(value.Null) && with.Get(param.Key) == nil {
			a.fail(loadout.MissingParameter(name.Pos, name.Text, param.Key))
		}
	}
}

// effectWithoutArguments resolves an effect that is applied with no arguments.
func effectWithoutArguments(a *asset, name *value.Node) model.EffectID {
	effect := ref[model.EffectID](a, schema.Effects, name)
	a.scope("").arguments(effect, name, nil, "", nil)
	return effect
}

func keys(fields []value.Field) []string {
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i] = field.Key
	}
	return names
}
