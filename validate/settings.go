package validate

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/schema"
)

const defaultLife = "Health"

var defaultLayers = []string{"equipment", "buff"}

func (c *compiler) compileSettings() {
	a, g := c.settings, c.game
	g.Name = a.get("name").TextOr("game")
	g.BlocksAbilities = a.tags(a.get("blocks_abilities"))
	a.checkDistinct(a.get("layers"), "layer")
	a.checkDistinct(a.get("groups"), "group")
	for _, name := range c.layerNames() {
		g.Layers = append(g.Layers, model.Layer{Name: name})
	}
	for _, slot := range sorted(a.get("slots")) {
		g.Slots = append(g.Slots, model.Slot{Name: slot.Key, Count: whole(slot.Value, 1)})
	}

	g.Life = model.None
	if life := a.get("life"); life != nil {
		c.lifeMissed = true
		g.Life = ref[model.AttributeID](a, schema.Attributes, life)
		if g.Life != model.None && !c.mayBePool(g.Life) {
			a.fail(diag.New(life.Pos, diag.Conflict, "life must be a pool, and %q is not one", life.Text).WithHelp(poolHelp))
		}
	} else if life := c.byName[schema.Attributes][defaultLife]; life != nil && c.mayBePool(model.AttributeID(life.id)) {
		g.Life = model.AttributeID(life.id)
	}
	if g.Life != model.None && !g.Attributes[g.Life].IsPool() {
		g.Life, c.lifeMissed = model.None, true
	}
}

const poolHelp = "a pool names its maximum: Health: {pool: MaxHealth}"

// mayBePool is true of a pool, and of an attribute whose `pool` is at fault.
func (c *compiler) mayBePool(id model.AttributeID) bool {
	return c.assets[schema.Attributes][id].get("pool") != nil
}

// needLife reports, once in a project, that a field needs a life pool and there is none.
func (a *asset) needLife(field *value.Field) {
	c := a.c
	if field == nil || c.game.Life != model.None || c.lifeMissed || c.project.Incomplete[schema.Attributes] {
		return
	}
	c.lifeMissed = true
	if life := c.byName[schema.Attributes][defaultLife]; life != nil {
		a.fail(diag.New(life.Pos, diag.Conflict, "%q is what damage and healing change, so it must be a pool", defaultLife).
			WithHelp(poolHelp + "; or name another with `life` in gasctl.yaml"))
		return
	}
	d := diag.New(place(field), diag.UnknownName, "%s needs a life pool, and no attribute is named %q", field.Key, defaultLife).
		WithHelp("add Health: {pool: MaxHealth} to the attributes, or name another pool with `life` in gasctl.yaml")
	c.explainAbsence(&d, schema.Attributes, defaultLife)
	a.fail(d)
}

func (c *compiler) layerNames() []string {
	if names := c.settings.get("layers").Texts(); len(names) > 0 {
		return names
	}
	return defaultLayers
}

// layer resolves a `layer` field.
func (a *asset) layer(n *value.Node, fallback model.LayerID) model.LayerID {
	if id := a.setting(n, "layers", "layer", a.c.layerNames()); id != model.None {
		return model.LayerID(id)
	}
	return fallback
}

// setting returns the index of a name among those that a setting declares, or None.
func (a *asset) setting(n *value.Node, setting, noun string, declared []string) int {
	if !n.Is(value.Text) {
		return model.None
	}
	i := slices.Index(declared, n.Text)
	if i < 0 && !a.c.settings.get(setting).Is(value.Invalid) {
		a.fail(diag.New(n.Pos, diag.UnknownName, "no %s is named %q", noun, n.Text).
			WithHelp("%s are declared in gasctl.yaml", setting).Suggesting(n.Text, declared))
	}
	return i
}

// checkDistinct reports a name that stands twice in a list, in any letter case.
func (a *asset) checkDistinct(list *value.Node, noun string) {
	seen := map[string]*value.Node{}
	for _, item := range list.Elements() {
		if !item.Is(value.Text) {
			continue
		}
		if earlier := seen[strings.ToLower(item.Text)]; earlier != nil {
			a.fail(diag.New(item.Pos, diag.Duplicate, "the %s %q stands twice; the first is at %s", noun, item.Text, earlier.Pos))
		}
		seen[strings.ToLower(item.Text)] = item
	}
}
