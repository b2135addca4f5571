package player

import (
	"bytes"
	"encoding/binary"
	"math"
)

// How many prepared fights and loot tables a player keeps: at least these, and at most twice as many.
const cachedFights, cachedLoot = 512, 1024

// A cache holds values by a key of numbers. When its recent values fill it, it drops the older ones.
type cache[T any] struct {
	size          int
	recent, older map[string]T
}

// A cacheClient builds a key, and remembers the value of the last one.
type cacheClient[T any] struct {
	*cache[T]
	key, lastKey []byte
	last         T
}

// begin starts a key with numbers that tell this client's keys from those of the others.
func (c *cacheClient[T]) begin(activity, part int) {
	c.key = binary.LittleEndian.AppendUint64(c.key[:0], uint64(activity)<<32|uint64(part))
}

// add evaluates formulas, and appends their values to the key.
func (c *cacheClient[T]) add(formulas []Formula) error {
	for i := range formulas {
		x, err := formulas[i].Eval()
		if err != nil {
			return err
		}
		c.key = binary.LittleEndian.AppendUint64(c.key, math.Float64bits(x))
	}
	return nil
}

// get returns the value of the key, and makes it if need be.
func (c *cacheClient[T]) get(create func() (T, error)) (value T, err error) {
	if bytes.Equal(c.key, c.lastKey) {
		return c.last, nil
	}
	value, found := c.recent[string(c.key)]
	if !found {
		if value, found = c.older[string(c.key)]; !found {
			if value, err = create(); err != nil {
				return value, err
			}
		}
		if c.recent == nil || len(c.recent) >= c.size {
			c.recent, c.older = map[string]T{}, c.recent
		}
		c.recent[string(c.key)] = value
	}
	c.last, c.lastKey = value, append(c.lastKey[:0], c.key...)
	return value, nil
}
