package compile

import (
	"slices"
	"strings"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model"
	"gasctl/schema"
)

const defaultLife = "Health"

func compileSettings(a *asset) {
	c, g := a.c, a.c.Game
	g.Name = a.Get("name").TextOr("game")
	g.BlocksAbilities = a.tags(a.Get("blocks_abilities"))
	checkDistinct(a, a.Get("layers"), "layer")
	checkDistinct(a, a.Get("groups"), "group")
	layers := a.Get("layers").Texts()
	if len(layers) == 0 {
		layers = []string{"equipment", "buff"}
	}
	g.Layers, g.Slots = nil, nil // a revision starts with the earlier ones
	for _, name := range layers {
		g.Layers = append(g.Layers, model.Layer{Name: name})
	}
	for _, slot := range sortedEntries(a.Get("slots")) {
		g.Slots = append(g.Slots, model.Slot{Name: slot.Key, Count: integer(slot.Value, 1)})
	}

	g.Turns = compileTurns(a)

	g.Life = model.None
	if life := a.Get("life"); life != nil {
		c.lifeReported = true
		g.Life = ref[model.AttributeID](a, schema.Attributes, life)
		if g.Life != model.None && !mayBePool(c, g.Life) {
			a.fail(diag.New(life.Pos, diag.Conflict, "`life` must name a pool, but %q is not a pool", life.Text).WithHelp(poolHelp))
		}
	} else if life := c.Lookup(schema.Attributes, defaultLife); life != nil && mayBePool(c, model.AttributeID(life.ID)) {
		g.Life = model.AttributeID(life.ID)
	}
	if g.Life != model.None && !g.Attributes[g.Life].IsPool() {
		g.Life, c.lifeReported = model.None, true
	}
}

// checkLifePool reports, once in a project, that a field needs a life pool and there is none.
func checkLifePool(a *asset, field *value.Field) {
	c := a.c
	a.Recheck = a.Recheck || field != nil && c.Game.Life == model.None // the next revision may have to report it here
	if field == nil || c.Game.Life != model.None || c.lifeReported || c.Project.Incomplete[schema.Attributes] {
		return
	}
	c.lifeReported = true
	if life := c.Lookup(schema.Attributes, defaultLife); life != nil {
		a.fail(diag.New(life.Pos, diag.Conflict, "damage and healing change %q, so it must be a pool", defaultLife).
			WithHelp(poolHelp + "; or name another with `life` in gasctl.yaml"))
		return
	}
	d := diag.New(fieldPos(field), diag.UnknownName, "%s needs a life pool, and no attribute is named %q", field.Key, defaultLife).
		WithHelp("add Health: {pool: MaxHealth} to the attributes, or name another pool with `life` in gasctl.yaml")
	c.explainAbsence(&d, schema.Attributes, defaultLife)
	a.fail(d)
}

// resolveLayer resolves a `layer` field.
func resolveLayer(a *asset, n *value.Node, fallback model.LayerID) model.LayerID {
	if n == nil {
		return fallback
	}
	names := make([]string, len(a.c.Game.Layers))
	for i, layer := range a.c.Game.Layers {
		names[i] = layer.Name
	}
	if id := resolveSetting(a, n, "layers", "layer", names); id != model.None {
		return model.LayerID(id)
	}
	return fallback
}

// resolveSetting returns the index of a name among those that a setting declares, or None.
func resolveSetting(a *asset, n *value.Node, setting, noun string, declared []string) int {
	if !n.Is(value.Text) {
		return model.None
	}
	i := slices.Index(declared, n.Text)
	if i < 0 && !a.c.Settings.Get(setting).Is(value.Invalid) {
		a.fail(diag.New(n.Pos, diag.UnknownName, "no %s is named %q", noun, n.Text).
			WithHelp("%s are declared in gasctl.yaml", setting).Suggesting(n.Text, declared))
	}
	return i
}

// checkDistinct reports a name that appears twice in a list, in any letter case.
func checkDistinct(a *asset, list *value.Node, noun string) {
	seen := map[string]*value.Node{}
	for _, item := range list.Elements() {
		if !item.Is(value.Text) {
			continue
		}
		if earlier := seen[strings.ToLower(item.Text)]; earlier != nil {
			a.fail(diag.New(item.Pos, diag.Duplicate, "the %s %q appears twice; the first is at %s", noun, item.Text, earlier.Pos))
		}
		seen[strings.ToLower(item.Text)] = item
	}
}

// checkSharedLife refuses a shared life pool. Units die one by one, so each needs a life of its own.
func checkSharedLife(c *compiler) {
	if life := c.Game.Life; life != model.None && c.Game.Attributes[life].Shared {
		d := c.Definitions[schema.Attributes][life]
		c.Fail(d, diag.New(d.Get("shared").Pos, diag.Conflict, "%s is the life pool, which cannot be shared, because each unit dies separately", d.Name))
	}
}
