package trace

import (
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"gasctl/internal/cli/flags"
	"gasctl/internal/study"
	"gasctl/model"
	"gasctl/sim/gas"
)

// A filter picks the events that a trace shows. An empty list allows everything.
type filter struct{ units, events, names []string }

func (f *filter) addFlags(set *pflag.FlagSet) {
	flags.Names(set, &f.units, "unit", "show only the events whose source or target is one of these `UNITS`, such as Mage,Minion#2")
	flags.Names(set, &f.events, "event", "show only these `EVENTS`, such as use,damage")
	flags.Names(set, &f.names, "name", "show only the events of the abilities, effects, items or attributes with these `NAMES`")
}

// checked returns the filter for a fight. It reports the words that could match no event, because they are probably misspelt.
func (f filter) checked(call *study.Call, scenario *model.Scenario) filter {
	game := call.Game
	unknown := func(noun string, words, choices []string) {
		for _, word := range words {
			if !slices.Contains(choices, word) {
				call.Unknown(noun, word, choices)
			}
		}
	}
	units := game.UnitNames(scenario.LineUp())
	f.units = slices.Clone(f.units)
	for i, name := range f.units {
		f.units[i] = strings.TrimSuffix(name, "#1")
	}
	unknown("unit of the fight", f.units, append(units, game.SummonNames(units)...))
	unknown("event", f.events, gas.EventWords())
	if len(f.names) > 0 {
		unknown("ability, effect, item or attribute", f.names,
			slices.Concat(model.Names(game.Abilities), model.Names(game.Effects), model.Names(game.Items), model.Names(game.Attributes)))
	}
	return f
}

func (f *filter) allows(e gas.Event) bool {
	return allowed(f.events, e.Kind.String()) && allowed(f.names, e.Name) && (f.allowsUnit(e.Source) || e.Target != nil && f.allowsUnit(e.Target))
}

func (f *filter) allowsUnit(u *gas.Unit) bool { return allowed(f.units, u.Name()) }

func allowed(list []string, word string) bool { return len(list) == 0 || slices.Contains(list, word) }
