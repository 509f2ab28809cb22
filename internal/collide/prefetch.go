package collide

import "github.com/mote-engine/mote/internal/fmath"

// A Prefetcher reads, for many queries at once, what each would read in turn. Among more pieces than the cache
// holds, a query waits for memory at every level of the index; a short loop of loads waits for many together.
// It changes no result, and keeps only scratch space.
type Prefetcher struct {
	// Boxes are those of the queries to come.
	Boxes []fmath.Box

	queries []treeQuery
	entries []treePlace // in directories
	nodes   []treePlace
	sum     float64 // keeps the compiler from dropping the loads
}

type treeQuery struct {
	tree *pieceTree
	box  *fmath.Box
}

// A treePlace is a position in one of a tree's arrays.
type treePlace struct {
	tree *pieceTree
	at   int32
}

// cachedPieces is how many pieces stay in the cache, with their index.
const cachedPieces = 4096

// ExceedsCache reports whether the walls are so many that a Prefetcher pays.
func (w *Walls) ExceedsCache() bool { return w.simplePieces > cachedPieces }

// Read brings the pieces in the boxes into the cache.
func (f *Prefetcher) Read(w *Walls) {
	f.queries = f.queries[:0]
	for i := range f.Boxes {
		box := &f.Boxes[i]
		if len(w.pieces) > cachedPieces && w.directory.start != nil {
			f.queries = append(f.queries, treeQuery{&w.pieceTree, box})
			continue
		}
		// The tree of all walls stays in the cache, but its compounds do not.
		w.leavesIn(box, func(item int32) bool {
			if c := w.pieces[item].compound; c != nil && c.directory.start != nil {
				f.queries = append(f.queries, treeQuery{&c.pieceTree, box})
			}
			return true
		})
	}
	f.sum = f.readDirectories() + f.readPieces()
}

func (f *Prefetcher) readDirectories() (sum float64) {
	f.entries = f.entries[:0]
	for _, q := range f.queries {
		d := &q.tree.directory
		var b block
		d.blockOf(q.box, &b)
		first := b.lo[0] + b.lo[1]*d.stride[1] + b.lo[2]*d.stride[2]
		last := b.hi[0] + b.hi[1]*d.stride[1] + b.hi[2]*d.stride[2]
		f.entries = append(f.entries, treePlace{q.tree, first}, treePlace{q.tree, last + 1})
	}
	for i, cell := range f.entries {
		f.entries[i].at = cell.tree.directory.start[cell.at]
	}
	for _, entry := range f.entries {
		all := entry.tree.directory.entries
		sum += float64(all[max(entry.at-1, 0)].node + all[min(int(entry.at), len(all)-1)].node)
	}
	return sum
}

func (f *Prefetcher) readPieces() (sum float64) {
	f.nodes = f.nodes[:0]
	for _, q := range f.queries {
		var found branches
		for _, node := range q.tree.branchesIn(q.box, &found) {
			f.nodes = append(f.nodes, treePlace{q.tree, node})
		}
	}
	for i, place := range f.nodes {
		n := &place.tree.bounded[place.at]
		f.nodes[i].at = n.item
		sum += n.box.Min.X
	}
	for _, item := range f.nodes {
		piece := &item.tree.pieces[max(item.at, 0)]
		sum += float64(piece.form) + piece.b.X + piece.size
	}
	return sum
}
