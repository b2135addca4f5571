package whatif

import (
	"strings"

	"gasctl/internal/project"
	"gasctl/internal/render"
	"gasctl/model"
	"gasctl/schema"
)

// GlossaryOf collects what people need to read the results of a project. All that a study can name
// comes from the game, so a bundle gives the same.
func GlossaryOf(p *project.Project) render.Glossary {
	g, game := render.Glossary{Titles: map[string]string{}, Instant: map[string]bool{}}, p.Game
	addTitles(g, schema.Curves, game.Curves, func(a *model.Curve) string { return a.Title })
	addTitles(g, schema.Effects, game.Effects, func(a *model.Effect) string { return a.Title })
	addTitles(g, schema.Abilities, game.Abilities, func(a *model.Ability) string { return a.Title })
	addTitles(g, schema.Units, game.Units, func(a *model.Unit) string { return a.Title })
	addTitles(g, schema.Items, game.Items, func(a *model.Item) string { return a.Title })
	addTitles(g, schema.Affixes, game.Affixes, func(a *model.Affix) string { return a.Title })
	addTitles(g, schema.Rarities, game.Rarities, func(a *model.Rarity) string { return a.Title })
	addTitles(g, schema.Containers, game.Containers, func(a *model.Container) string { return a.Title })
	for i := range game.Effects {
		if e := &game.Effects[i]; e.Lasts == model.Instant {
			g.Instant[e.Name] = true
		}
	}
	if p.Values == nil {
		return g
	}
	for _, kind := range []schema.Kind{schema.Scenarios, schema.Targets} { // which no game holds
		for _, asset := range p.Values.Assets[kind] {
			addTitle(g, kind, asset.Name, asset.Value.Get("title").TextOr(""))
		}
	}
	return g
}

func addTitles[A model.Named](g render.Glossary, kind schema.Kind, assets []A, title func(*A) string) {
	for i := range assets {
		addTitle(g, kind, assets[i].AssetName(), title(&assets[i]))
	}
}

func addTitle(g render.Glossary, kind schema.Kind, name, title string) {
	if render.IsNumber(name) {
		g.Titles[string(kind)+"."+name] = strings.TrimSpace(title)
	}
}
