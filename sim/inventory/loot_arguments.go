package inventory

import (
	"encoding/binary"
	"math"
	"slices"

	"gasctl/model"
)

// An argument is a part of an entry's `with`.
type argument struct {
	param string
	value number
}

// arguments are the parameters that are given in one part of a roll, and the tables that were evaluated with them.
type arguments struct {
	values []float64 // for each of argumentCache.params; NaN if it is not given
	tables map[model.LootTableID]*Table
}

// An argumentCache has one arguments for each combination of values, so that a table is evaluated once for each.
type argumentCache struct {
	params []string   // of all the tables of a Loot, sorted
	first  *arguments // those of the Terms
	known  map[string]*arguments

	// Buffers that each look-up reuses.
	values []float64
	key    []byte
}

func newArgumentCache(params []string, with map[string]float64) argumentCache {
	first := &arguments{values: slices.Repeat([]float64{math.NaN()}, len(params)), tables: map[model.LootTableID]*Table{}}
	for i, name := range params {
		if x, given := with[name]; given {
			first.values[i] = x
		}
	}
	return argumentCache{params: params, first: first, known: map[string]*arguments{}}
}

func (c *argumentCache) find(in *arguments, param string) (value float64, given bool) {
	i, _ := slices.BinarySearch(c.params, param)
	return in.values[i], !math.IsNaN(in.values[i])
}

// override returns the arguments of a nested table.
func (c *argumentCache) override(outer *arguments, with []argument) (*arguments, error) {
	const maxKnown = 4096 // a `with` that reads a counter can have any number of values
	if len(with) == 0 {
		return outer, nil
	}
	c.values, c.key = append(c.values[:0], outer.values...), c.key[:0]
	for i := range with {
		x, err := with[i].value.get()
		if err != nil {
			return nil, err
		}
		if index, declared := slices.BinarySearch(c.params, with[i].param); declared {
			c.values[index] = x
		}
	}
	for _, x := range c.values {
		c.key = binary.LittleEndian.AppendUint64(c.key, math.Float64bits(x))
	}
	inner := c.known[string(c.key)]
	if inner == nil {
		if len(c.known) >= maxKnown {
			clear(c.known)
		}
		inner = &arguments{values: slices.Clone(c.values), tables: map[model.LootTableID]*Table{}}
		c.known[string(c.key)] = inner
	}
	return inner, nil
}
