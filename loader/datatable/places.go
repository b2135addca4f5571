package datatable

import "gasctl/diag"

// A place is a position in eight bytes, since a table keeps one for each of millions of cells. Above
// 0 it is a cell of one of Table.sheets, and below 0 it is an index into Table.yamlPositions.
type place int64

const (
	atDefault place = 0       // the value is the column's default
	blankCell place = 1 << 62 // added to a cell whose blank stands for the default

	rowShift   = 15 // above a column's 15 bits
	sheetShift = 44 // above a row's 29
)

func placeOfCell(at diag.Cell) place { return place(at.Row)<<rowShift | place(at.Column) }

func (at place) address() diag.Cell {
	return diag.Cell{Row: int32(at & (1<<sheetShift - 1) >> rowShift), Column: int32(at & (1<<rowShift - 1))}
}

// places holds a place for each element of a column. Most columns run down one sheet without a gap,
// so while the places are evenly spaced, only the first and the step are kept.
type places struct {
	count, room int32 // room is how many are expected
	first, step place
	uneven      []place // all of them, once they are not
}

func (p *places) len() int { return int(p.count) }

func (p *places) at(i int) place {
	if p.uneven != nil {
		return p.uneven[i]
	}
	return p.first + place(i)*p.step
}

func (p *places) add(at place) {
	switch {
	case p.uneven != nil:
		p.uneven = append(p.uneven, at)
	case p.count == 0:
		p.first = at
	case p.count == 1:
		p.step = at - p.first
	case at != p.at(p.len()):
		all := make([]place, p.count+1, max(p.count+1, p.room))
		for i := range all {
			all[i] = p.at(i)
		}
		all[p.count], p.uneven = at, all
	}
	p.count++
}
