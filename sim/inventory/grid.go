package inventory

import (
	"cmp"
	"slices"

	"gasctl/model"
	"gasctl/sim/gas"
)

// A Cell is a place in a grid. 0,0 is top left.
type Cell struct{ X, Y int32 }

// Placed is an item in a grid, with the top left cell of the rectangle around its shape.
type Placed struct {
	*Item
	Cell
}

func inReadingOrder(a, b *Placed) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }

// Result says what came of putting an item in.
type Result uint8

// The results.
const (
	Refused Result = iota // nothing has changed
	Put                   // all of it went in, and took a new cell
	Stacked               // all of it went into stacks that were there
	Swapped               // it took the place of another item
	Partial               // some of it is left
)

func (r Result) String() string {
	return [...]string{"refused", "placed", "stacked", "swapped", "partial"}[r]
}

// An Outcome is a Result, and the items that are the caller's to deal with.
type Outcome struct {
	Result    Result
	Left      *Item // the item that was given, with what did not go in; or nil
	Displaced *Item // or nil
}

// A Grid is a container's cells and the items in them.
type Grid struct {
	game  *model.Game
	shape *model.Shape
	cells []*Placed // in reading order
	used  int

	// These keep a large grid quick to fill.
	stacks map[stackKind][]*Placed // that have room, in reading order
	tried  map[footprint]int32     // no earlier cell fits it
}

// A footprint is the same for all items that are rectangles of one size.
type footprint struct {
	width, height int32
	irregular     model.ItemID // or model.None
}

// NewGrid returns an empty grid of a container's shape.
func NewGrid(game *model.Game, shape *model.Shape) *Grid {
	return &Grid{
		game: game, shape: shape, cells: make([]*Placed, shape.Width*shape.Height),
		stacks: map[stackKind][]*Placed{}, tried: map[footprint]int32{},
	}
}

// Shape is the container's.
func (g *Grid) Shape() *model.Shape { return g.shape }

// Used is the number of cells that items cover.
func (g *Grid) Used() int { return g.used }

// At returns the item that covers a cell, or nil.
func (g *Grid) At(at Cell) *Item {
	if p := g.placedAt(at); p != nil {
		return p.Item
	}
	return nil
}

func (g *Grid) placedAt(at Cell) *Placed {
	if at.X < 0 || at.Y < 0 || at.X >= g.shape.Width || at.Y >= g.shape.Height {
		return nil
	}
	return g.cells[at.Y*g.shape.Width+at.X]
}

// Contents lists the items in reading order.
func (g *Grid) Contents() []Placed {
	var contents []Placed
	seen := map[*Placed]bool{nil: true}
	for _, p := range g.cells {
		if !seen[p] {
			seen[p], contents = true, append(contents, *p)
		}
	}
	slices.SortStableFunc(contents, func(a, b Placed) int { return inReadingOrder(&a, &b) })
	return contents
}

// Clear takes everything out.
func (g *Grid) Clear() {
	for _, p := range g.cells {
		if p != nil {
			p.kept = false
		}
	}
	clear(g.cells)
	clear(g.stacks)
	clear(g.tried)
	g.used = 0
}

func (g *Grid) isFree(index int32) bool { return g.cells[index] == nil }

// Fits reports whether an item's cells at a place are all in the grid and free.
func (g *Grid) Fits(id model.ItemID, at Cell) bool {
	return gas.CheckID("item", id, g.game.Items) == nil && covers(g.shape, &g.game.Items[id].Shape, at, g.isFree)
}

// FirstFree finds the first place in reading order where an item fits.
func (g *Grid) FirstFree(id model.ItemID) (at Cell, found bool) {
	if gas.CheckID("item", id, g.game.Items) != nil {
		return at, false
	}
	shape := &g.game.Items[id].Shape
	like := footprint{shape.Width, shape.Height, model.None}
	if len(shape.Cells) > 0 {
		like.irregular = id
	}
	at, g.tried[like], found = firstFit(g.shape, shape, g.tried[like], g.isFree)
	return at, found
}

// Add tops up the stacks of an item in reading order, and then takes the first places that fit.
// Like Place, it refuses an item that is already somewhere, or is from another bundle.
func (g *Grid) Add(item *Item) Outcome {
	if !item.isLoose() {
		return Outcome{}
	}
	if !item.belongsTo(g.game) {
		return Outcome{Left: item}
	}
	count, used, kind := item.Count, g.used, item.stackKind()
	for i := 0; i < len(g.stacks[kind]) && item.Count > 0; {
		if !g.join(g.stacks[kind][i], item) { // one that it joins is then full, or it is used up
			i++
		}
	}
	rest := item
	for rest != nil && rest.Count > 0 {
		at, found := g.FirstFree(item.ID)
		if !found {
			break
		}
		rest = g.put(rest, at)
	}
	if rest != nil && rest.Count == count {
		return Outcome{Left: item}
	}
	if g.used == used {
		return outcome(Stacked, rest, nil)
	}
	return outcome(Put, rest, nil)
}

func outcome(result Result, rest, displaced *Item) Outcome {
	if rest != nil && rest.Count > 0 {
		return Outcome{Partial, rest, displaced}
	}
	return Outcome{result, nil, displaced}
}

// Place puts one stack of an item at a cell. Over one other item, it joins it if it can and swaps
// with it if not. It is refused if it would leave the grid, or touch two items.
func (g *Grid) Place(item *Item, at Cell) Outcome {
	if !item.isLoose() {
		return Outcome{}
	}
	if !item.belongsTo(g.game) {
		return Outcome{Left: item}
	}
	var other *Placed
	touchesOne := covers(g.shape, &g.game.Items[item.ID].Shape, at, func(index int32) bool {
		other = cmp.Or(other, g.cells[index])
		return g.isFree(index) || g.cells[index] == other
	})
	switch {
	case !touchesOne:
		return Outcome{Left: item}
	case other == nil:
		return outcome(Put, g.put(item, at), nil)
	case g.join(other, item):
		return outcome(Stacked, item, nil)
	}
	g.remove(other)
	return outcome(Swapped, g.put(item, at), other.Item)
}

// Take takes out the item that covers a cell, and returns it, or nil.
func (g *Grid) Take(at Cell) *Item {
	p := g.placedAt(at)
	if p == nil {
		return nil
	}
	g.remove(p)
	return p.Item
}

// join moves as much of an item into a stack as it has room for, and reports whether that is any.
func (g *Grid) join(stack *Placed, item *Item) bool {
	moved := min(item.Count, stack.stackLimit(g.game)-stack.Count)
	if moved <= 0 || !stack.stacksWith(item, g.game) {
		return false
	}
	item.Count, stack.Count = item.Count-moved, stack.Count+moved
	if stack.Count == stack.stackLimit(g.game) {
		g.forgetStack(stack)
	}
	return true
}

// put fills free cells with one stack of an item, and returns the rest of it, or nil.
func (g *Grid) put(item *Item, at Cell) (rest *Item) {
	limit := item.stackLimit(g.game)
	part, rest := item.split(limit)
	p := &Placed{part, at}
	g.used += g.mark(p, p)
	if part.kept = true; part.Count < limit {
		kind := p.stackKind()
		i, _ := slices.BinarySearchFunc(g.stacks[kind], p, inReadingOrder)
		g.stacks[kind] = slices.Insert(g.stacks[kind], i, p)
	}
	return rest
}

func (g *Grid) remove(p *Placed) {
	g.used -= g.mark(p, nil)
	p.kept = false
	g.forgetStack(p)
	for like, index := range g.tried { // it may now fit in any row from which it reaches the freed cells
		g.tried[like] = min(index, max(0, p.Y-like.height+1)*g.shape.Width)
	}
}

func (g *Grid) forgetStack(p *Placed) {
	kind := p.stackKind()
	if g.stacks[kind] = slices.DeleteFunc(g.stacks[kind], func(other *Placed) bool { return other == p }); len(g.stacks[kind]) == 0 {
		delete(g.stacks, kind)
	}
}

// mark sets the cells of an item, and counts them.
func (g *Grid) mark(p, as *Placed) (cells int) {
	covers(g.shape, &g.game.Items[p.ID].Shape, p.Cell, func(index int32) bool {
		g.cells[index] = as
		cells++
		return true
	})
	return cells
}
