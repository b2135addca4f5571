package inventory

import (
	"cmp"
	"slices"

	"gasctl/model"
	"gasctl/sim/gas"
)

// A Cell is a position in a grid. 0,0 is the top left.
type Cell struct{ X, Y int32 }

// A Position is where an item lies: the top left cell of the rectangle around it, and how it is turned.
type Position struct {
	Cell
	Rotation int32 // clockwise: 0, 90, 180 or 270 degrees
}

// Placed is an item in a grid.
type Placed struct {
	*Item
	Position
}

func compareReadingOrder(a, b *Placed) int {
	return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X))
}

// Result says what happened when an item was put into a grid.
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

// An Outcome is a Result, with any items that the caller must now put somewhere else.
type Outcome struct {
	Result    Result
	Left      *Item // the given item, with the count that did not go in; or nil
	Displaced *Item // or nil
}

// A Grid is a container's cells and the items in them.
type Grid struct {
	game  *model.Game
	shape *model.Shape
	cells []*Placed // in reading order
	used  int

	// These two indexes keep a large grid fast to fill.
	openStacks  map[stackKey][]*Placed // the stacks that are not full, in reading order
	searchStart map[footprint]int32    // the index of the first cell where the shape may still fit
}

// A footprint identifies a shape. All rectangular items of one size share one.
type footprint struct {
	width, height int32
	irregular     model.ItemID // the item, if it is not a rectangle; otherwise model.None
	rotation      int32
}

// NewGrid returns an empty grid of a container's shape.
func NewGrid(game *model.Game, shape *model.Shape) *Grid {
	return &Grid{
		game: game, shape: shape, cells: make([]*Placed, shape.Width*shape.Height),
		openStacks: map[stackKey][]*Placed{}, searchStart: map[footprint]int32{},
	}
}

// Shape returns the container's shape.
func (g *Grid) Shape() *model.Shape { return g.shape }

// Used returns the number of cells that items cover.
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
	slices.SortStableFunc(contents, func(a, b Placed) int { return compareReadingOrder(&a, &b) })
	return contents
}

// Clear takes everything out.
func (g *Grid) Clear() {
	for _, p := range g.cells {
		if p != nil {
			p.owned = false
		}
	}
	clear(g.cells)
	clear(g.openStacks)
	clear(g.searchStart)
	g.used = 0
}

func (g *Grid) isFree(index int32) bool { return g.cells[index] == nil }

// Fits reports whether all the cells that an item would cover at a position are in the grid and free.
func (g *Grid) Fits(id model.ItemID, at Cell) bool { return g.fits(id, Position{Cell: at}) }

func (g *Grid) fits(id model.ItemID, at Position) bool {
	return gas.CheckID("item", id, g.game.Items) == nil && g.visit(id, at, g.isFree)
}

// visit is visitCells for an item. It is false for a rotation that the container does not allow.
func (g *Grid) visit(id model.ItemID, at Position, each func(index int32) bool) bool {
	allowed := at.Rotation == 0 || g.shape.Rotate && at.Rotation > 0 && at.Rotation < 360 && at.Rotation%90 == 0
	return allowed && visitCells(g.shape, g.game.Items[id].Shape.Rotated(at.Rotation), at.Cell, each)
}

// FirstFree finds the first place in reading order where an item fits without being turned.
func (g *Grid) FirstFree(id model.ItemID) (at Cell, found bool) {
	if gas.CheckID("item", id, g.game.Items) != nil {
		return at, false
	}
	return g.firstFree(id, orientation{&g.game.Items[id].Shape, 0})
}

func (g *Grid) firstFree(id model.ItemID, o orientation) (at Cell, found bool) {
	size := footprint{o.Width, o.Height, model.None, 0}
	if len(o.Cells) > 0 {
		size.irregular, size.rotation = id, o.degrees
	}
	at, g.searchStart[size], found = firstFit(g.shape, o.Shape, g.searchStart[size], g.isFree)
	return at, found
}

// firstPosition tries an item in every place as it is, and only then turns it.
func (g *Grid) firstPosition(id model.ItemID) (Position, bool) {
	if at, found := g.FirstFree(id); found || !g.shape.Rotate {
		return Position{Cell: at}, found
	}
	for _, o := range orientations(g.shape, &g.game.Items[id].Shape)[1:] {
		if at, found := g.firstFree(id, o); found {
			return Position{at, o.degrees}, true
		}
	}
	return Position{}, false
}

// Add tops up the stacks of an item in reading order, and then takes the first places that fit.
// Like Place, it refuses an item that is already somewhere, or is from another bundle.
func (g *Grid) Add(item *Item) Outcome {
	if !item.canBePlaced() {
		return Outcome{}
	}
	if !item.belongsTo(g.game) {
		return Outcome{Left: item}
	}
	count, used, key := item.Count, g.used, item.stackKey()
	for i := 0; i < len(g.openStacks[key]) && item.Count > 0; {
		if !g.join(g.openStacks[key][i], item) { // a stack that fills up leaves the list, so i stays
			i++
		}
	}
	rest := item
	for rest != nil && rest.Count > 0 {
		at, found := g.firstPosition(item.ID)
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

// Place puts one stack of an item at a cell. If it overlaps one other item, it joins that stack if it can, and
// otherwise swaps with it. It is refused if it would stick out of the grid or overlap two items.
func (g *Grid) Place(item *Item, at Cell) Outcome { return g.PlaceRotated(item, Position{Cell: at}) }

// PlaceRotated is Place for an item that may be turned. A turned one is refused unless the container has `rotate`.
func (g *Grid) PlaceRotated(item *Item, at Position) Outcome {
	if !item.canBePlaced() {
		return Outcome{}
	}
	if !item.belongsTo(g.game) {
		return Outcome{Left: item}
	}
	var other *Placed
	overlapsAtMostOne := g.visit(item.ID, at, func(index int32) bool {
		other = cmp.Or(other, g.cells[index])
		return g.isFree(index) || g.cells[index] == other
	})
	switch {
	case !overlapsAtMostOne:
		return Outcome{Left: item}
	case other == nil:
		return outcome(Put, g.put(item, at), nil)
	case g.join(other, item):
		return outcome(Stacked, item, nil)
	}
	g.remove(other)
	return outcome(Swapped, g.put(item, at), other.Item)
}

// Take removes and returns the item that covers a cell. It returns nil if the cell is empty.
func (g *Grid) Take(at Cell) *Item {
	p := g.placedAt(at)
	if p == nil {
		return nil
	}
	g.remove(p)
	return p.Item
}

// join moves as much of an item into a stack as fits, and reports whether it moved any.
func (g *Grid) join(stack *Placed, item *Item) bool {
	moved := min(item.Count, stack.stackLimit(g.game)-stack.Count)
	if moved <= 0 || !stack.stacksWith(item, g.game) {
		return false
	}
	item.Count, stack.Count = item.Count-moved, stack.Count+moved
	if stack.Count == stack.stackLimit(g.game) {
		g.removeOpenStack(stack)
	}
	return true
}

// put places one stack of an item on cells that are known to be free. It returns what did not fit in the stack,
// or nil.
func (g *Grid) put(item *Item, at Position) (rest *Item) {
	limit := item.stackLimit(g.game)
	part, rest := item.split(limit)
	p := &Placed{part, at}
	g.used += g.setCells(p, p)
	if part.owned = true; part.Count < limit {
		key := p.stackKey()
		i, _ := slices.BinarySearchFunc(g.openStacks[key], p, compareReadingOrder)
		g.openStacks[key] = slices.Insert(g.openStacks[key], i, p)
	}
	return rest
}

func (g *Grid) remove(p *Placed) {
	g.used -= g.setCells(p, nil)
	p.owned = false
	g.removeOpenStack(p)
	for size, index := range g.searchStart { // a shape may now fit in any row from which it reaches the freed cells
		g.searchStart[size] = min(index, max(0, p.Y-size.height+1)*g.shape.Width)
	}
}

func (g *Grid) removeOpenStack(p *Placed) {
	key := p.stackKey()
	if g.openStacks[key] = slices.DeleteFunc(g.openStacks[key], func(other *Placed) bool { return other == p }); len(g.openStacks[key]) == 0 {
		delete(g.openStacks, key)
	}
}

// setCells sets the occupant of the cells that p covers, and returns their number.
func (g *Grid) setCells(p, occupant *Placed) (cells int) {
	g.visit(p.ID, p.Position, func(index int32) bool {
		g.cells[index] = occupant
		cells++
		return true
	})
	return cells
}
