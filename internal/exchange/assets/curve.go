package assets

import (
	"slices"

	"gasctl/loader/value"
	"gasctl/model/curve"
	"gasctl/table"
)

// CurveFields returns a curve's YAML fields, leaving out defaults and values that have no effect.
func CurveFields(c curve.Curve) []value.Field {
	segments := c.Keys[:len(c.Keys)-1]
	shared := curve.Linear
	if len(segments) > 0 && !slices.ContainsFunc(segments, func(k curve.Key) bool { return k.Interp != segments[0].Interp }) {
		shared = segments[0].Interp
	}
	keys := Map()
	for i, key := range c.Keys {
		long := Map(Field("value", number(key.Value)))
		if i > 0 && c.Keys[i-1].Interp == curve.Cubic {
			long.Fields = appendHandle(long.Fields, "in", key.In, key.InWeight)
		}
		if i < len(segments) {
			if key.Interp == curve.Cubic {
				long.Fields = appendHandle(long.Fields, "out", key.Out, key.OutWeight)
			}
			long.Fields = appendEnum(long.Fields, "interp", key.Interp, shared)
		}
		if len(long.Fields) == 1 {
			long = long.Fields[0].Value
		}
		keys.Fields = append(keys.Fields, Field(table.FormatFloat(key.X), long))
	}
	fields := appendEnum(nil, "interp", shared, curve.Linear)
	fields = appendEnum(fields, "before", c.Before, curve.Clamp)
	fields = appendEnum(fields, "after", c.After, curve.Clamp)
	return append(fields, Field("keys", keys))
}

func number(x float64) *value.Node { return Bare(table.FormatFloat(x)) }

func appendHandle(fields []value.Field, side string, slope, weight float64) []value.Field {
	fields = append(fields, Field(side, number(slope)))
	if weight != curve.DefaultWeight {
		fields = append(fields, Field(side+"_weight", number(weight)))
	}
	return fields
}

func appendEnum[W interface {
	~uint8
	Words() []string
}](fields []value.Field, key string, word, byDefault W) []value.Field {
	if word == byDefault {
		return fields
	}
	return append(fields, Field(key, Text(word.Words()[word])))
}
