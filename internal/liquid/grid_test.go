package liquid

import (
	"maps"
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/mote-engine/mote/internal/liquid/lattice"
)

// scatteredGrid returns the grid round some random elements, and the cells that it should have.
func scatteredGrid(r *rand.Rand, dims int, widened bool) (g *grid, want map[coord]bool) {
	s, want := &Solver{dims: dims, bands: []*band{{}}}, map[coord]bool{}
	g = &s.grid
	g.Dims = dims
	for axis := range dims {
		g.Period = g.Period.Moved(axis, r.Int32N(2)*(1+r.Int32N(20)))
	}
	g.reset(0)
	for range 1 + r.IntN(150) {
		var element coord
		for axis := range dims {
			element = element.Moved(axis, r.Int32N(20)-10)
		}
		key, spot := g.place(g.Wrapped(element))
		g.addElements(key, 1<<spot)
		for corner := range 1 << dims {
			want[g.Wrapped(element.Add(lattice.Corner(corner)))] = true
		}
	}
	g.addCorners()
	if widened {
		g.widen()
		for at := range maps.Clone(want) {
			for face := range 2 * dims {
				want[g.Wrapped(at.Moved(face/2, int32(face%2*2-1)))] = true
			}
		}
	}
	g.link()
	g.number(0)
	s.bands[0].tiles = g.tiles[1:]
	s.makeCells(nil, 0)
	return g, want
}

func (g *grid) numbers() map[coord]int32 {
	numbers := map[coord]int32{}
	for i := range g.tiles {
		for t, spots := &g.tiles[i], g.tiles[i].cells; spots != 0; spots &= spots - 1 {
			numbers[g.coordOf(t, bits.TrailingZeros64(spots))] = t.number(bits.TrailingZeros64(spots))
		}
	}
	return numbers
}

func TestTilesAgreeWithAMapOfCells(t *testing.T) {
	for seed := range uint64(200) {
		r, dims := rand.New(rand.NewPCG(seed, 1)), 2+int(seed%2)
		g, want := scatteredGrid(r, dims, seed%3 == 0)
		numbers := g.numbers()
		if len(numbers) != len(want) || len(g.cells) != len(want)+1 {
			t.Fatalf("seed %d: %d cells with %d numbers, want %d", seed, len(numbers), len(g.cells)-1, len(want))
		}
		for i := range g.tiles {
			g.tiles[i].liquid = g.tiles[i].cells & r.Uint64()
		}
		find := func(at coord) (*tile, int) {
			key, spot := g.place(g.Wrapped(at))
			return &g.tiles[g.index.Find(key)], spot
		}
		for at := range want {
			own, spot := find(at)
			for face := range 2 * dims {
				axis, side := face/2, face%2
				beside := at.Moved(axis, int32(2*side-1))
				other, otherSpot := find(beside)
				if got := g.cells[numbers[at]].next[axis][side]; got != numbers[g.Wrapped(beside)] {
					t.Fatalf("seed %d: across face %d of %v is cell %d, want %d", seed, face, at, got, numbers[g.Wrapped(beside)])
				}
				if g.liquidBeside(own, axis, side)>>spot&1 != other.liquid>>otherSpot&1 || (g.seam(own, axis, side)>>spot&1 != 0) != (beside != g.Wrapped(beside)) {
					t.Fatalf("seed %d: the masks are wrong across face %d of %v", seed, face, at)
				}
			}
			var corners [8]int32
			whole := true
			for corner := range 1 << dims {
				corners[corner] = numbers[g.Wrapped(at.Add(lattice.Corner(corner)))]
				whole = whole && corners[corner] != 0
			}
			for corner, got := range g.cornersOf(numbers[at] << dims) {
				if whole && (got != corners[corner] || got < own.least || got > own.most) {
					t.Fatalf("seed %d: corner %d of %v is cell %d, want %d, from %d to %d", seed, corner, at, got, corners[corner], own.least, own.most)
				}
			}
		}
	}
}
