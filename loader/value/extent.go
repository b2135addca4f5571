package value

import "gasctl/diag"

// An Extent is the stretch of a file or a sheet in which one asset is written. It includes both its ends.
type Extent struct {
	Source      *diag.Source
	Axis        Axis
	First, Last int64
}

// An Axis is the direction in which an Extent is measured.
type Axis uint8

// The axes.
const (
	Characters Axis = iota // of a text
	Rows
	Columns
)

// Of returns how far along the axis a position is.
func (a Axis) Of(pos diag.Pos) int64 {
	switch a {
	case Rows:
		return int64(pos.Cell.Row)
	case Columns:
		return int64(pos.Cell.Column)
	default:
		return int64(pos.Line)<<32 | int64(pos.Column)
	}
}

// ExtentOf returns the extent of an entry of a raw map in a text, from its key to the start of its last value.
func ExtentOf(key diag.Pos, n *Node) Extent {
	e := Extent{Source: key.Source, First: Characters.Of(key), Last: Characters.Of(key)}
	for n != nil {
		e.Last = max(e.Last, Characters.Of(n.Pos)) // the value of an alias lies before the key
		switch {
		case len(n.Items) > 0:
			n = n.Items[len(n.Items)-1]
		case len(n.Fields) > 0:
			last := n.Fields[len(n.Fields)-1]
			e.Last, n = max(e.Last, Characters.Of(last.Pos)), last.Value
		default:
			n = nil
		}
	}
	return e
}
