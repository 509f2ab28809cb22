package collide

import "github.com/mote-engine/mote/internal/fmath"

// A Prefetcher reads, for many queries at once, what each would read in turn. Among more pieces than the cache
// holds, a query waits for memory at every level of the index; a short loop of loads waits for many together.
// It changes no result, and keeps only scratch space.
type Prefetcher struct {
	// Boxes are those of the queries to come.
	Boxes        []fmath.Box
	cells, nodes []int32
	sum          float64 // keeps the compiler from dropping the loads
}

// cachedPieces is how many pieces stay in the cache, with their index.
const cachedPieces = 4096

// ExceedsCache reports whether the walls are so many that a Foresight pays.
func (w *Walls) ExceedsCache() bool { return len(w.pieces) > cachedPieces && w.directory.start != nil }

// Read brings the pieces in the boxes into the cache. The walls must be Vast.
func (f *Prefetcher) Read(w *Walls) {
	d, sum := &w.directory, 0.0
	f.cells, f.nodes = f.cells[:0], f.nodes[:0]
	for i := range f.Boxes {
		var b block
		d.blockOf(&f.Boxes[i], &b)
		f.cells = append(f.cells, b.lo[0]+b.lo[1]*d.stride[1]+b.lo[2]*d.stride[2], 1+b.hi[0]+b.hi[1]*d.stride[1]+b.hi[2]*d.stride[2])
	}
	for i, cell := range f.cells {
		f.cells[i] = d.start[cell]
	}
	for _, entry := range f.cells {
		sum += float64(d.entries[max(entry-1, 0)].node + d.entries[min(int(entry), len(d.entries)-1)].node)
	}
	for i := range f.Boxes {
		var found branches
		f.nodes = append(f.nodes, w.branchesIn(&f.Boxes[i], &found)...)
	}
	for i, node := range f.nodes {
		f.nodes[i] = w.bounded[node].item
		sum += w.bounded[node].box.Min.X
	}
	for _, item := range f.nodes {
		piece := &w.pieces[max(item, 0)]
		sum += float64(piece.form) + piece.b.X + piece.size
	}
	f.sum = sum
}
