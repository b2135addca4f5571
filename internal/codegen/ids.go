package codegen

import (
	"github.com/cespare/xxhash/v2"

	"gasctl/table"
)

// idOf is the number of an attribute's or a tag's constant. Games save these numbers, so they never
// change, and each runtime calculates the same for a name that is new to it. None is 0, which is
// what Unity gives a field that was never set.
func idOf(name string) int64 { return int64(max(xxhash.Sum64String(name)>>33, 1)) }

// idClashes lists the pairs of attributes, or of tags, whose constants would be equal.
func idClashes(assets *table.Table) (pairs [][2]string) {
	names := map[int64]string{}
	for row := range assets.Len() {
		name := assets.Column("name").Value(row).Text
		if other, taken := names[idOf(name)]; taken {
			pairs = append(pairs, [2]string{other, name})
		}
		names[idOf(name)] = name
	}
	return pairs
}
