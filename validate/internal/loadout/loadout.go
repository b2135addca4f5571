// Package loadout reads a unit with its level and extras, such as Mage@6+Staff+Sharp:max+Rage.
package loadout

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"gasctl/diag"
	"gasctl/model"
	"gasctl/model/formula"
	"gasctl/schema"
	"gasctl/sim/gas"
)

// A Reader reads one loadout or one team. It needs only a game, so it also works with a bundle.
type Reader struct {
	Game *model.Game
	Text string
	Pos  diag.Pos // of Text

	Fail        func(diag.Diagnostic)
	FailUnknown func(d diag.Diagnostic, name string, kinds []schema.Kind, others []string)
	Refer       func(kind schema.Kind, id int32, start, end int) // is told of each asset that Text names

	worn        map[model.SlotID]int32
	unknownItem bool // an unknown name follows the last item, so the next affixes may belong to that name
}

// A token is a part of the text, without the spaces around it.
type token struct {
	text  string
	start int
}

// cut splits a token at the first sign, which may be written full-width.
func (p token) cut(sign string) (before, after token, found bool) {
	head, tail, found := formula.Cut(p.text, sign)
	return token{head, p.start}.trimmed(), token{tail, p.start + len(p.text) - len(tail)}.trimmed(), found
}

func (p token) trimmed() token {
	text := strings.TrimSpace(p.text)
	return token{text, p.start + strings.Index(p.text, text)}
}

func (r *Reader) fault(at token, code diag.Code, format string, args ...any) diag.Diagnostic {
	return diag.New(r.Pos, code, format, args...).Inside(r.Text, at.start, at.start+len(at.text))
}

// multipleUnits matches what is written for more than one unit: Goblin x3, 9001@20*5 or Mage Rogue.
var multipleUnits = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[*×,;、]|[^+@:\s]\s+[^+@:\s]`) })

// Read reads the loadout. Its unit is None if the unit is unknown.
func (r *Reader) Read() model.Loadout { return r.read(token{text: r.Text}.trimmed()) }

// ReadTeam reads loadouts that are separated by commas.
func (r *Reader) ReadTeam() (team []model.Loadout) {
	for rest, more := r.Text, true; more; {
		member := token{start: len(r.Text) - len(rest)}
		member.text, rest, more = model.CutTeam(rest)
		r.worn, r.unknownItem = nil, false
		team = append(team, r.read(member.trimmed()))
	}
	return team
}

func (r *Reader) read(whole token) model.Loadout {
	if text := formula.NarrowSigns(whole.text); strings.ContainsAny(text, "*×,;、 ") && multipleUnits().MatchString(text) {
		r.Fail(r.fault(whole, diag.UnknownName, "%q is not one unit", whole.text).
			WithHelp("write a loadout as Mage@6+Staff; for several of one unit, repeat its name: [Goblin, Goblin] in a scenario, and Goblin,Goblin elsewhere"))
		return model.Loadout{Unit: model.None}
	}
	head, rest, more := whole.cut("+")
	name, level, hasLevel := head.cut("@")
	loadout := model.Loadout{Text: whole.text, Unit: model.Find[model.UnitID](r.Game.Units, name.text)}
	if loadout.Unit == model.None {
		r.FailUnknown(r.fault(name, diag.UnknownName, "no unit is named %q", name.text), name.text, []schema.Kind{schema.Units}, nil)
	} else {
		r.Refer(schema.Units, int32(loadout.Unit), name.start, name.start+len(name.text))
	}
	if hasLevel {
		loadout.Level = r.level(loadout.Unit, level)
	}
	for more {
		head, rest, more = rest.cut("+")
		r.extra(&loadout, head)
	}
	return loadout
}

// number reads what follows the @ after an asset of some kind.
func (r *Reader) number(at token, kind schema.Kind) int32 {
	noun, example := "level", "Mage@6+Staff"
	if kind == schema.Effects || kind == schema.Abilities {
		noun, example = "rank", "Mage+Fireball@5"
	}
	number, err := strconv.ParseInt(formula.Narrow(at.text), 10, 32)
	if err != nil {
		r.Fail(r.fault(at, diag.WrongType, "the @ must be followed by a %s, not by %q", noun, at.text).WithHelp("write %s", example))
		return 0
	}
	if number < 1 {
		r.Fail(r.fault(at, diag.OutOfRange, "%ss start at 1", noun))
	}
	return int32(number)
}

func (r *Reader) level(unit model.UnitID, at token) int32 {
	level := r.number(at, schema.Units)
	if unit != model.None && r.Game.MaxLevel(unit) > 0 && level > r.Game.MaxLevel(unit) {
		r.Fail(r.fault(at, diag.OutOfRange, "%s has no level %d: its highest is %d", r.Game.Units[unit].Name, level, r.Game.MaxLevel(unit)))
	}
	return level
}

func (r *Reader) ability(loadout *model.Loadout, at token, given model.LoadoutAbility) {
	switch ability := &r.Game.Abilities[given.Ability]; {
	case slices.ContainsFunc(loadout.Abilities, func(earlier model.LoadoutAbility) bool { return earlier.Ability == given.Ability }):
		r.Fail(r.fault(at, diag.Conflict, "the loadout already has the ability %q", ability.Name).WithHelp("for a higher rank, write %s@2", ability.Name))
	case ability.MaxRank > 0 && given.Rank > ability.MaxRank:
		r.Fail(r.fault(at, diag.OutOfRange, "%s has no rank %d: its highest is %d", ability.Name, given.Rank, ability.MaxRank))
	}
	loadout.Abilities = append(loadout.Abilities, given)
}

func (r *Reader) extra(loadout *model.Loadout, whole token) {
	at, roll, hasRoll := whole.cut(":")
	at, level, hasLevel := at.cut("@")
	kinds := []schema.Kind{schema.Items, schema.Affixes, schema.Effects, schema.Abilities}
	if item, _, hasRarity := at.cut("/"); hasRarity && r.idOf(schema.Items, item.text) != model.None {
		r.Fail(r.fault(whole, diag.Conflict, "an item in a loadout cannot have a rarity, because its affixes are not chosen at random").
			WithHelp("name its affixes after it, as in %s+Sharp; gasctl simulate affixes lists them", item.text))
		r.unknownItem = true
		return
	}
	if hasRoll && r.idOf(schema.Items, at.text) != model.None && r.idOf(schema.Affixes, at.text) == model.None {
		r.Fail(r.fault(whole, diag.Conflict, "%q is an item, and only an affix takes :min or :max", at.text).
			WithHelp("an item's own rolls use their average; to try another number, change its modifier with --set"))
		hasRoll = false
	}
	switch {
	case hasRoll:
		kinds = []schema.Kind{schema.Affixes}
	case lastItem(loadout) == nil && !r.unknownItem && max(r.idOf(schema.Items, at.text), r.idOf(schema.Effects, at.text)) != model.None:
		kinds = []schema.Kind{schema.Items, schema.Effects} // an affix of that name could not stand here
	}
	kind, id := r.resolve(at, kinds...)
	if hasLevel && kind == schema.Affixes {
		r.Fail(r.fault(whole, diag.Conflict, "%q is an affix, so it takes no level", at.text).WithHelp("write the level after its item"))
	}
	var number int32 // 0 unless it is written
	if hasLevel && kind != "" && kind != schema.Affixes {
		number = r.number(level, kind)
	}
	switch kind {
	case schema.Affixes:
		r.affix(lastItem(loadout), at, model.LoadoutAffix{Affix: model.AffixID(id), Roll: r.roll(roll, hasRoll)})
	case schema.Items:
		loadout.Extras, r.unknownItem = append(loadout.Extras, model.LoadoutExtra{Item: model.ItemID(id), Effect: model.None, Level: number}), false
		r.wear(at, &r.Game.Items[id])
	case schema.Abilities:
		r.ability(loadout, whole, model.LoadoutAbility{Ability: model.AbilityID(id), Rank: max(number, 1)})
	case schema.Effects:
		loadout.Extras = append(loadout.Extras, model.LoadoutExtra{Item: model.None, Effect: model.EffectID(id), Level: number})
		effect := &r.Game.Effects[id]
		for _, v := range effect.Variables {
			if v.When == model.Param && v.Formula == model.None {
				r.Fail(MissingParameter(r.Pos, effect.Name, v.Name).Inside(r.Text, at.start, at.start+len(at.text)).
					WithHelp("a loadout cannot give parameters, so this parameter needs a default"))
			}
		}
	default:
		r.unknownItem = r.unknownItem || !hasRoll
	}
}

// resolve finds a name, which may start with its kind, among some kinds. If it fails, the kind is empty.
func (r *Reader) resolve(at token, kinds ...schema.Kind) (schema.Kind, int32) {
	name := at.text
	if prefix, rest, dotted := strings.Cut(name, "."); dotted {
		if kind, ok := schema.Match(prefix, kinds); ok {
			name, kinds = rest, []schema.Kind{kind}
		}
	}
	found := slices.DeleteFunc(slices.Clone(kinds), func(kind schema.Kind) bool { return r.idOf(kind, name) == model.None })
	if last := len(found) - 1; last > 0 && found[last] == schema.Abilities { // An ability often has the name of its effect.
		found = found[:last]
	}
	switch len(found) {
	case 0:
		var nouns []string
		for _, kind := range kinds {
			nouns = append(nouns, kind.Noun())
		}
		r.FailUnknown(r.fault(at, diag.UnknownName, "no %s is named %q", diag.Series(nouns, "or"), name), name, kinds, nil)
	case 1:
		r.Refer(found[0], r.idOf(found[0], name), at.start, at.start+len(at.text))
		return found[0], r.idOf(found[0], name)
	default:
		r.Fail(r.fault(at, diag.Ambiguous, "%q is both an %s and an %s", name, found[0].Noun(), found[1].Noun()).
			WithHelp("write %s.%s or %s.%[2]s", found[0], name, found[1]))
	}
	return "", model.None
}

func (r *Reader) idOf(kind schema.Kind, name string) int32 {
	switch kind {
	case schema.Items:
		return model.Find[int32](r.Game.Items, name)
	case schema.Affixes:
		return model.Find[int32](r.Game.Affixes, name)
	case schema.Abilities:
		return model.Find[int32](r.Game.Abilities, name)
	default:
		return model.Find[int32](r.Game.Effects, name)
	}
}

// ItemOrEffect reads the text as a single name, which may start with its kind.
func (r *Reader) ItemOrEffect() model.LoadoutExtra {
	found := model.LoadoutExtra{Item: model.None, Effect: model.None}
	if kind, id := r.resolve(token{text: r.Text}, schema.Items, schema.Effects); kind == schema.Items {
		found.Item = model.ItemID(id)
	} else {
		found.Effect = model.EffectID(id)
	}
	return found
}

func (r *Reader) wear(at token, item *model.Item) {
	if item.Slot == model.None {
		r.Fail(Unwearable(r.Pos, item).Inside(r.Text, at.start, at.start+len(at.text)))
		return
	}
	if r.worn == nil {
		r.worn = map[model.SlotID]int32{}
	}
	slot := r.Game.Slots[item.Slot]
	if r.worn[item.Slot]++; r.worn[item.Slot] > slot.Count {
		r.Fail(r.fault(at, diag.Conflict, "no %s slot is free for %q: a unit has %d", slot.Name, item.Name, slot.Count))
	}
}

// Unwearable is the error for equipping an item without a slot.
func Unwearable(pos diag.Pos, item *model.Item) diag.Diagnostic {
	return diag.New(pos, diag.Conflict, "the item %q has no slot, so it cannot be worn", item.Name).
		WithHelp("give it a slot, and declare that under `slots` in gasctl.yaml")
}

// lastItem is the extra that an affix at the end of a loadout belongs to, or nil.
func lastItem(loadout *model.Loadout) *model.LoadoutExtra {
	for i := len(loadout.Extras) - 1; i >= 0; i-- {
		if loadout.Extras[i].Item != model.None {
			return &loadout.Extras[i]
		}
	}
	return nil
}

// roll reads what follows the colon of Sharp:max.
func (r *Reader) roll(at token, written bool) float64 {
	rolls := map[string]gas.FixedRoll{"min": gas.MinRoll, "mean": gas.MeanRoll, "max": gas.MaxRoll}
	if roll, known := rolls[schema.Fold(at.text)]; known {
		return float64(roll)
	}
	if written {
		r.Fail(r.fault(at, diag.WrongType, "an affix's roll must be min or max, but this is %q", at.text).WithHelp("without the colon, the affix has its average roll"))
	}
	return float64(gas.MeanRoll)
}

// affix adds an affix to an item, if a drop of some level could have it with those that are there.
func (r *Reader) affix(extra *model.LoadoutExtra, at token, written model.LoadoutAffix) {
	affix := &r.Game.Affixes[written.Affix]
	if r.unknownItem {
		return
	}
	if extra == nil {
		r.Fail(r.fault(at, diag.Conflict, "the affix %q must follow the item that has it", affix.Name).WithHelp("write Hero+Sword+%s", affix.Name))
		return
	}
	item := &r.Game.Items[extra.Item]
	if !NewAffixTester(r.Game).CanRoll(affix, item) {
		r.Fail(r.fault(at, diag.Conflict, "the item %q cannot have the affix %q", item.Name, affix.Name).
			WithHelp("the affix's `requires`, `blocked_by` or `if` does not allow this item"))
	}
	for _, earlier := range extra.Affixes {
		switch other := &r.Game.Affixes[earlier.Affix]; {
		case other == affix:
			r.Fail(r.fault(at, diag.Conflict, "the item %q already has the affix %q", item.Name, affix.Name))
		case other.Group != "" && other.Group == affix.Group:
			r.Fail(r.fault(at, diag.Conflict, "%q and %q are both in the group %q, and an item can have only one affix from each group", other.Name, affix.Name, affix.Group))
		}
	}
	extra.Affixes = append(extra.Affixes, written)
}

// MissingParameter is the error for applying an effect without one of its required parameters.
func MissingParameter(pos diag.Pos, effect, param string) diag.Diagnostic {
	return diag.New(pos, diag.MissingField, "the effect %q must be given its parameter %q", effect, param).
		WithHelp("give it in `with`, or give the parameter a default")
}
