package unity

import (
	"fmt"
	"strconv"
	"strings"

	"gasctl/diag"
	"gasctl/loader/value"
	"gasctl/model/curve"
	"gasctl/schema"
)

// clampCode is the only number in m_PreInfinity and m_PostInfinity whose meaning is certain.
const clampCode = 2

// A Wrap holds the wrap modes that --wrap gives to the other numbers. The zero Wrap has none.
type Wrap struct {
	byCode map[float64]curve.Extrap
	others *curve.Extrap
}

// ParseWrap reads the values of --wrap: a mode, or NUMBER=MODE.
func ParseWrap(values []string) (Wrap, error) {
	modes := map[string]curve.Extrap{"clamp": curve.Clamp, "loop": curve.Loop, "pingpong": curve.PingPong}
	w := Wrap{byCode: map[float64]curve.Extrap{}}
	for _, given := range values {
		number, word, numbered := strings.Cut(given, "=")
		if !numbered {
			word = given
		}
		mode, known := modes[schema.Fold(word)]
		switch code, err := strconv.Atoi(strings.TrimSpace(number)); {
		case known && numbered && err == nil && code != clampCode:
			w.byCode[float64(code)] = mode
		case known && !numbered && w.others == nil:
			w.others = &mode
		default:
			return w, fmt.Errorf("--wrap takes clamp, loop or ping_pong, or a mode for each of Unity's wrap numbers except 2, as in 0=ping_pong,1=loop; not %q",
				strings.Join(values, ","))
		}
	}
	return w, nil
}

// wrapModes returns what a curve does before its first key and after its last.
func (r *curveReader) wrapModes(n *value.Node, w Wrap, flat bool) (before, after curve.Extrap) {
	var modes [2]curve.Extrap
	var defaulted []float64
	for i, field := range []string{"m_PreInfinity", "m_PostInfinity"} {
		code := r.number(n, field)
		mode, named := w.byCode[code]
		switch {
		case r.faulty || flat || code == clampCode:
		case named:
			modes[i] = mode
		case w.others != nil:
			modes[i], defaulted = *w.others, append(defaulted, code)
		default:
			r.fail(diag.New(n.Get(field).Pos, diag.Ambiguous, "%s of %s is %v, and Unity does not document which wrap mode that is", field, r.name, code).
				WithHelp("look at the curve's end in Unity, and give --wrap loop, --wrap ping_pong or --wrap clamp"))
		}
	}
	if len(defaulted) == 2 && defaulted[0] != defaulted[1] {
		r.Notes.Add(n.Pos, "the two ends of %s wrap differently in Unity, but the same way here; to keep the difference, give --wrap %v=MODE,%v=MODE",
			r.name, defaulted[0], defaulted[1])
	}
	return modes[0], modes[1]
}
