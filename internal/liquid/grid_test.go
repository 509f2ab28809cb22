package liquid

import (
	"maps"
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"
)

// scatteredGrid returns the grid round some random nodes, and the cells that it should have.
func scatteredGrid(r *rand.Rand, dims int, widened bool) (g *grid, want map[coord]bool) {
	s, want := &Solver{dims: dims, bands: []*band{{}}}, map[coord]bool{}
	g = &s.grid
	g.dims = dims
	for axis := range dims {
		g.period = g.period.moved(axis, r.Int32N(2)*(1+r.Int32N(20)))
	}
	g.reset(0)
	for range 1 + r.IntN(150) {
		var node coord
		for axis := range dims {
			node = node.moved(axis, r.Int32N(20)-10)
		}
		key, spot := g.place(g.wrapped(node))
		g.addNodes(key, 1<<spot)
		for corner := range 1 << dims {
			want[g.wrapped(node.corner(corner))] = true
		}
	}
	if g.addCorners(); widened {
		g.widen()
		for at := range maps.Clone(want) {
			for face := range 2 * dims {
				want[g.wrapped(at.moved(face/2, int32(face%2*2-1)))] = true
			}
		}
	}
	count := g.link()
	g.cells, g.corners, s.bands[0].tiles = make([]cell, count), make([]int32, count<<dims), g.tiles[1:]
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
			key, spot := g.place(g.wrapped(at))
			return &g.tiles[g.index.find(key)], spot
		}
		for at := range want {
			own, spot := find(at)
			for face := range 2 * dims {
				axis, side := face/2, face%2
				beside := at.moved(axis, int32(2*side-1))
				other, otherSpot := find(beside)
				if got := g.cells[numbers[at]].next[axis][side]; got != numbers[g.wrapped(beside)] {
					t.Fatalf("seed %d: across face %d of %v is cell %d, want %d", seed, face, at, got, numbers[g.wrapped(beside)])
				}
				if g.liquidBeside(own, axis, side)>>spot&1 != other.liquid>>otherSpot&1 || (g.seam(own, axis, side)>>spot&1 != 0) != (beside != g.wrapped(beside)) {
					t.Fatalf("seed %d: the masks are wrong across face %d of %v", seed, face, at)
				}
			}
			var corners [8]int32
			whole := true
			for corner := range 1 << dims {
				corners[corner] = numbers[g.wrapped(at.corner(corner))]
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

func TestRoutesGiveEverythingToCornersInSight(t *testing.T) {
	for dims := 2; dims <= 3; dims++ {
		routes, count := routesIn(dims), 1<<(2*dims)
		for visible := 1; visible < len(routes); visible++ {
			for sample := range count {
				r, total := routes.find(sample, uint8(visible)), 0.0
				for steps, corner := range r.corners[:1<<dims] {
					if total += float64(r.shares[steps]); visible>>corner&1 == 0 {
						t.Fatalf("%dD: sample %d sees %b, and shares with corner %d", dims, sample, visible, corner)
					}
				}
				if math.Abs(total*float64(count)-1) > 1e-6 || (r.kind == direct) != (visible == len(routes)-1) {
					t.Fatalf("%dD: sample %d sees %b, and has the route %+v", dims, sample, visible, r)
				}
			}
		}
	}
}
