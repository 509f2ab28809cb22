package liquid

import (
	"math/bits"

	"github.com/mote-engine/mote/internal/kernel"
)

// prefetch fetches the elements that a chunk's drops are in, and something of their cells. Drops would meet them out of order, and wait for each.
func prefetch[T any](s *Solver, c *chunk, ofCells []T) {
	for _, v := range c.visited() {
		t := &s.grid.tiles[v.tile]
		from, to := t.number(bits.TrailingZeros64(v.elements)), t.number(bits.Len64(v.elements)-1)+1
		kernel.Prefetch(s.Kernels, s.grid.corners[from<<s.dims:to<<s.dims])
		kernel.Prefetch(s.Kernels, ofCells[from:min(int(to)+kernel.Lanes, len(ofCells))])
	}
}

// prefetchAhead fetches something of the cells in the tiles after t. They may be far on in memory, where the processor would not guess.
func prefetchAhead[T any](s *Solver, t *tile, ofCells []T) {
	for _, pair := range t.next[:s.dims] {
		if next := &s.grid.tiles[pair[1]]; next.first > t.first+kernel.TileSpots {
			kernel.Prefetch(s.Kernels, ofCells[next.first:][:bits.OnesCount64(next.cells)])
		}
	}
}
