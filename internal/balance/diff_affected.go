package balance

import (
	"maps"
	"slices"
	"strings"

	"gasctl/loader"
	"gasctl/schema"
)

// localKinds are those whose assets act only where something names them. An attribute, a profile or a
// setting can act on a fight that never mentions it.
var localKinds = []schema.Kind{
	schema.Curves, schema.Magnitudes, schema.Effects, schema.Abilities, schema.Units, schema.Items, schema.Affixes,
	schema.Loot, schema.Tables, schema.Scenarios, schema.Targets,
}

// affected returns a function that reports whether any change can affect the asset at a path.
func (c *Comparison) affected() func(path string) bool {
	users := map[string][]string{}
	c.after.Uses(func(user *loader.Asset, used []*loader.Asset) {
		for _, other := range used {
			path := assetPath(other.Kind, other.Name)
			users[path] = append(users[path], assetPath(user.Kind, user.Name))
		}
	})
	reached, queue := maps.Clone(c.touched), slices.Collect(maps.Keys(c.touched))
	for i := 0; i < len(queue); i++ {
		if kind, _, _ := strings.Cut(queue[i], "."); !slices.Contains(localKinds, schema.Kind(kind)) {
			return func(string) bool { return true }
		}
		for _, user := range users[queue[i]] {
			if !reached[user] {
				reached[user], queue = true, append(queue, user)
			}
		}
	}
	return func(path string) bool { return reached[path] }
}
