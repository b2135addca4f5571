package inventory

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"gasctl/internal/testkit/seeded"
	"gasctl/model"
)

func rectangle(width, height int32) *model.Shape { return &model.Shape{Width: width, Height: height} }

func drawn(rows ...string) *model.Shape {
	shape := rectangle(int32(len(rows[0])), int32(len(rows)))
	for _, mark := range strings.Join(rows, "") {
		shape.Cells = append(shape.Cells, mark == 'X')
	}
	return shape
}

func copies(n int, shape *model.Shape) []*model.Shape { return slices.Repeat([]*model.Shape{shape}, n) }

// cellsAt lists the cells of a shape at a position. It returns nil if the shape sticks out of the container.
func cellsAt(container, shape *model.Shape, at Cell) (cells []Cell) {
	if at.X < 0 || at.Y < 0 || at.X+shape.Width > container.Width || at.Y+shape.Height > container.Height {
		return nil
	}
	for i := range shape.Width * shape.Height {
		x, y := i%shape.Width, i/shape.Width
		if shape.Has(x, y) && !container.Has(at.X+x, at.Y+y) {
			return nil
		} else if shape.Has(x, y) {
			cells = append(cells, Cell{at.X + x, at.Y + y})
		}
	}
	return cells
}

func bruteForce(container *model.Shape, shapes []*model.Shape, taken []Cell) bool {
	if len(shapes) == 0 {
		return true
	}
	places, turns := container.Width*container.Height, int32(1)
	if container.Rotate {
		turns = 4
	}
	for i := range places * turns {
		cells := cellsAt(container, shapes[0].Rotated(i/places*90), Cell{i % container.Width, i % places / container.Width})
		if cells != nil && !slices.ContainsFunc(cells, func(c Cell) bool { return slices.Contains(taken, c) }) &&
			bruteForce(container, shapes[1:], append(taken, cells...)) {
			return true
		}
	}
	return false
}

func arrange(t rapid.TB, container *model.Shape, shapes []*model.Shape) Verdict {
	places, verdict := Arrange(context.Background(), container, shapes)
	taken := map[Cell]bool{}
	for i := 0; i < len(shapes) && verdict == Fit; i++ {
		cells := cellsAt(container, shapes[i].Rotated(places[i].Rotation), places[i].Cell)
		if cells == nil || slices.ContainsFunc(cells, func(c Cell) bool { return taken[c] }) {
			t.Fatalf("shape %d is outside or on another: %v", i, places)
		}
		for _, cell := range cells {
			taken[cell] = true
		}
	}
	return verdict
}

func randomShape(r *rand.Rand, least, most int32) *model.Shape {
	shape := rectangle(least+r.Int32N(most-least+1), least+r.Int32N(most-least+1))
	if r.IntN(3) == 0 {
		for range shape.Width * shape.Height {
			shape.Cells = append(shape.Cells, r.IntN(5) > 0)
		}
		shape.Cells[r.IntN(len(shape.Cells))] = true
	}
	return shape
}

func TestPackingAgreesWithBruteForce(t *testing.T) {
	verdicts := map[Verdict]int{}
	seeded.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for range 30 {
			container := randomShape(r, 3, 5)
			most := 6
			if container.Rotate = r.IntN(4) == 0; container.Rotate {
				most = 3 // brute force tries four times as many places for each
			}
			var shapes []*model.Shape
			for spare := container.Area(); spare > 1 && len(shapes) < most; {
				if shape := randomShape(r, 1, 3); shape.Area() <= spare {
					shapes, spare = append(shapes, shape), spare-shape.Area()
				}
			}
			largestFirst := slices.SortedFunc(slices.Values(shapes), func(a, b *model.Shape) int { return b.Area() - a.Area() })
			got := arrange(t, container, shapes)
			if verdicts[got]++; got == Unknown || (got == Fit) != bruteForce(container, largestFirst, nil) {
				t.Fatalf("the verdict is %d", got)
			}
		}
	})
	if min(verdicts[Fit], verdicts[NoFit]) < 100 {
		t.Errorf("the cases are one-sided: %v", verdicts)
	}
}

func TestPackingPuzzles(t *testing.T) {
	chessboard := drawn(".XXXXXXX", "XXXXXXXX", "XXXXXXXX", "XXXXXXXX", "XXXXXXXX", "XXXXXXXX", "XXXXXXXX", "XXXXXXX.")
	pinwheel := slices.Concat(copies(2, rectangle(2, 3)), copies(2, rectangle(3, 2)), copies(1, rectangle(1, 1)))
	for name, c := range map[string]struct {
		container *model.Shape
		shapes    []*model.Shape
		want      Verdict
	}{
		"nothing":                  {rectangle(1, 1), nil, Fit},
		"a pinwheel":               {rectangle(5, 5), pinwheel, Fit},
		"a board with two corners": {chessboard, slices.Concat(copies(15, rectangle(1, 2)), copies(16, rectangle(2, 1))), NoFit},
		"de Bruijn's bars":         {rectangle(10, 10), slices.Concat(copies(12, rectangle(1, 4)), copies(13, rectangle(4, 1))), NoFit},
		"two large squares":        {rectangle(8, 8), append(copies(10, rectangle(1, 2)), rectangle(5, 5), rectangle(4, 4)), NoFit},
		"a large grid, full":       {rectangle(256, 256), copies(256*256, rectangle(1, 1)), Fit},
		"a large grid, one over":   {rectangle(20, 20), copies(37, rectangle(3, 3)), NoFit},
		"a large cross":            {rectangle(20, 20), []*model.Shape{rectangle(20, 1), rectangle(1, 20)}, Unknown},
	} {
		if got := arrange(t, c.container, c.shapes); got != c.want {
			t.Errorf("%s: the verdict is %d", name, got)
		}
	}
}

// tightDozen returns a container and twelve rectangles whose area leaves at most spare cells free.
func tightDozen(r *rand.Rand, spare int) (*model.Shape, []*model.Shape) {
	sizes := [][2]int32{{8, 8}, {8, 8}, {10, 6}, {6, 10}, {9, 7}, {7, 9}, {12, 5}, {16, 4}, {10, 4}, {7, 7}}
	size, longest := sizes[r.IntN(len(sizes))], 3+r.Int32N(4)
	for {
		shapes, left := make([]*model.Shape, exhaustiveShapes), int(size[0]*size[1])
		for i := range shapes {
			width, height := 1+r.Int32N(min(longest, size[0])), 1+r.Int32N(min(longest, size[1]))
			if r.IntN(2) == 0 { // bars make the hardest cases
				width = 1
			} else if r.IntN(2) == 0 {
				height = 1
			}
			shapes[i] = rectangle(width, height)
			left -= shapes[i].Area()
		}
		if left >= 0 && left <= spare {
			return rectangle(size[0], size[1]), shapes
		}
	}
}

func TestADozenRectanglesAreDecided(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 0))
	for range 200 {
		if container, shapes := tightDozen(r, 6); arrange(t, container, shapes) == Unknown {
			t.Fatal("the search gave up")
		}
	}
}

// BenchmarkPack times each of 5,000 instances.
func BenchmarkPack(b *testing.B) {
	for b.Loop() {
		r := rand.New(rand.NewPCG(1, 0))
		times, fit := make([]time.Duration, 5000), 0.0
		for i := range times {
			container, shapes := tightDozen(r, 6)
			start := time.Now()
			_, verdict := Arrange(b.Context(), container, shapes)
			if times[i] = time.Since(start); verdict == Fit {
				fit++
			}
		}
		slices.Sort(times)
		b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
		b.ReportMetric(times[len(times)-1].Seconds()*1000, "worst-ms")
		b.ReportMetric(fit, "fit")
	}
}
