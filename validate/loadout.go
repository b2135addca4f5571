package validate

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
)

// Loadout reads a unit with its level and extras, such as Mage@6+Staff+Rage, from a text that is at pos.
// Its error is a diag.Diagnostics.
func Loadout(game *model.Game, text string, pos diag.Pos) (model.Loadout, error) {
	var faults diag.Diagnostics
	r := loadoutReader{game: game, text: text, pos: pos}
	r.fail = func(d diag.Diagnostic) { faults = append(faults, d) }
	r.failUnknown = func(d diag.Diagnostic, name string, kinds []schema.Kind, _ []string) {
		var candidates []string
		for _, kind := range kinds {
			candidates = append(candidates, namesIn(game, kind)...)
		}
		r.fail(d.Suggesting(name, candidates))
	}
	if loadout := r.read(); len(faults) == 0 {
		return loadout, nil
	}
	return model.Loadout{}, faults
}

// A loadoutReader needs only a game, so that it also serves one that comes from a bundle.
type loadoutReader struct {
	game        *model.Game
	text        string
	pos         diag.Pos
	fail        func(diag.Diagnostic)
	failUnknown func(d diag.Diagnostic, name string, kinds []schema.Kind, others []string)
	worn        map[model.SlotID]int32
	lost        bool // whether an extra since the last item is unknown, so that an affix may be of that one
}

// A piece is a part of the text, without the spaces around it.
type piece struct {
	text  string
	start int
}

// cut parts a piece at the first of a sign or its full-width twin.
func (p piece) cut(sign string) (before, after piece, found bool) {
	head, tail, found := formula.Cut(p.text, sign)
	return piece{head, p.start}.trimmed(), piece{tail, p.start + len(p.text) - len(tail)}.trimmed(), found
}

func (p piece) trimmed() piece {
	text := strings.TrimSpace(p.text)
	return piece{text, p.start + strings.Index(p.text, text)}
}

func (r *loadoutReader) fault(at piece, code diag.Code, format string, args ...any) diag.Diagnostic {
	return diag.New(r.pos, code, format, args...).Inside(r.text, at.start, at.start+len(at.text))
}

// several matches what is written for more than one unit: Goblin x3, 9001@20*5 or Mage Rogue.
var several = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[*×,;、]|[^+@:\s]\s+[^+@:\s]`) })

func (r *loadoutReader) read() model.Loadout {
	if text := formula.NarrowSigns(r.text); strings.ContainsAny(text, "*×,;、 ") && several().MatchString(text) {
		r.fail(r.fault(piece{text: r.text}.trimmed(), diag.UnknownName, "%q is not one unit", strings.TrimSpace(r.text)).
			WithHelp("a loadout is written as Mage@6+Staff; a scenario's team lists each unit, as often as it takes part: [Goblin, Goblin]"))
		return model.Loadout{Unit: model.None}
	}
	head, rest, more := piece{text: r.text}.cut("+")
	name, level, hasLevel := head.cut("@")
	loadout := model.Loadout{Text: strings.TrimSpace(r.text), Unit: model.Find[model.UnitID](r.game.Units, name.text)}
	if loadout.Unit == model.None {
		r.failUnknown(r.fault(name, diag.UnknownName, "no unit is named %q", name.text), name.text, []schema.Kind{schema.Units}, nil)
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

func (r *loadoutReader) level(unit model.UnitID, at piece) int32 {
	level, err := strconv.ParseInt(formula.Narrow(at.text), 10, 32)
	switch {
	case err != nil:
		r.fail(r.fault(at, diag.WrongType, "a level must follow the @, but %q does", at.text).WithHelp("write Mage@6+Staff"))
	case level < 1:
		r.fail(r.fault(at, diag.OutOfRange, "levels start at 1"))
	case unit != model.None && r.game.MaxLevel(unit) > 0 && int32(level) > r.game.MaxLevel(unit):
		r.fail(r.fault(at, diag.OutOfRange, "%s has no level %d: its highest is %d", r.game.Units[unit].Name, level, r.game.MaxLevel(unit)))
	}
	return int32(level)
}

func (r *loadoutReader) extra(loadout *model.Loadout, whole piece) {
	at, roll, hasRoll := whole.cut(":")
	kinds := []schema.Kind{schema.Items, schema.Affixes, schema.Effects}
	if item, _, hasRarity := at.cut("/"); hasRarity && r.idOf(schema.Items, item.text) != model.None {
		r.fail(r.fault(whole, diag.Conflict, "an item in a loadout has no rarity, since its affixes are not drawn").
			WithHelp("name its affixes after it, as in %s+Sharp; gasctl simulate affixes lists them", item.text))
		r.lost = true
		return
	}
	if hasRoll && r.idOf(schema.Items, at.text) != model.None && r.idOf(schema.Affixes, at.text) == model.None {
		r.fail(r.fault(whole, diag.Conflict, "%q is an item, and only an affix takes :min or :max", at.text).
			WithHelp("an item's own rolls have their mean; to try another number, give its modifier to --set"))
		hasRoll = false
	}
	switch {
	case hasRoll:
		kinds = []schema.Kind{schema.Affixes}
	case lastItem(loadout) == nil && !r.lost && max(r.idOf(schema.Items, at.text), r.idOf(schema.Effects, at.text)) != model.None:
		kinds = []schema.Kind{schema.Items, schema.Effects} // an affix of that name could not stand here
	}
	switch kind, id := r.resolve(at, kinds...); kind {
	case schema.Affixes:
		r.affix(lastItem(loadout), at, model.LoadoutAffix{Affix: model.AffixID(id), Roll: r.roll(roll, hasRoll)})
	case schema.Items:
		loadout.Extras, r.lost = append(loadout.Extras, model.LoadoutExtra{Item: model.ItemID(id), Effect: model.None}), false
		r.wear(at, &r.game.Items[id])
	case schema.Effects:
		loadout.Extras = append(loadout.Extras, model.LoadoutExtra{Item: model.None, Effect: model.EffectID(id)})
		effect := &r.game.Effects[id]
		for _, v := range effect.Variables {
			if v.When == model.Param && v.Formula == model.None {
				r.fail(needsParameter(r.pos, effect.Name, v.Name).Inside(r.text, at.start, at.start+len(at.text)).
					WithHelp("a loadout gives no parameters, so this one needs a default"))
			}
		}
	default:
		r.lost = r.lost || !hasRoll
	}
}

// resolve finds a name, which may start with its kind, among some kinds. If it fails, the kind is empty.
func (r *loadoutReader) resolve(at piece, kinds ...schema.Kind) (schema.Kind, int32) {
	name := at.text
	if prefix, rest, dotted := strings.Cut(name, "."); dotted {
		if kind, ok := schema.Match(prefix, kinds); ok {
			name, kinds = rest, []schema.Kind{kind}
		}
	}
	switch found := slices.DeleteFunc(slices.Clone(kinds), func(kind schema.Kind) bool { return r.idOf(kind, name) == model.None }); len(found) {
	case 0:
		var nouns []string
		for _, kind := range kinds {
			nouns = append(nouns, kind.Noun())
		}
		r.failUnknown(r.fault(at, diag.UnknownName, "no %s is named %q", diag.Series(nouns, "or"), name), name, kinds, nil)
	case 1:
		return found[0], r.idOf(found[0], name)
	default:
		r.fail(r.fault(at, diag.Ambiguous, "%q is both an %s and an %s", name, found[0].Noun(), found[1].Noun()).
			WithHelp("write %s.%s or %s.%[2]s", found[0], name, found[1]))
	}
	return "", model.None
}

func (r *loadoutReader) idOf(kind schema.Kind, name string) int32 {
	switch kind {
	case schema.Items:
		return model.Find[int32](r.game.Items, name)
	case schema.Affixes:
		return model.Find[int32](r.game.Affixes, name)
	default:
		return model.Find[int32](r.game.Effects, name)
	}
}

// itemOrEffect resolves a name that may start with its kind.
func (r *loadoutReader) itemOrEffect(at piece) model.LoadoutExtra {
	found := model.LoadoutExtra{Item: model.None, Effect: model.None}
	if kind, id := r.resolve(at, schema.Items, schema.Effects); kind == schema.Items {
		found.Item = model.ItemID(id)
	} else {
		found.Effect = model.EffectID(id)
	}
	return found
}

func (r *loadoutReader) wear(at piece, item *model.Item) {
	if item.Slot == model.None {
		r.fail(unwearable(r.pos, item).Inside(r.text, at.start, at.start+len(at.text)))
		return
	}
	if r.worn == nil {
		r.worn = map[model.SlotID]int32{}
	}
	slot := r.game.Slots[item.Slot]
	if r.worn[item.Slot]++; r.worn[item.Slot] > slot.Count {
		r.fail(r.fault(at, diag.Conflict, "no %s slot is free for %q: a unit has %d", slot.Name, item.Name, slot.Count))
	}
}

func unwearable(pos diag.Pos, item *model.Item) diag.Diagnostic {
	return diag.New(pos, diag.Conflict, "the item %q has no slot, so it cannot be worn", item.Name).
		WithHelp("give it a slot, and declare that under `slots` in gasctl.yaml")
}
