package collide

import (
	"iter"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
)

// A pieceTree is some pieces with a bounding volume hierarchy over those that have bounds.
//
// There are two levels of them. The walls have one tree, in which a collider of many pieces is a single leaf, a compound,
// with a tree of its own. The queries here descend into compounds, so that their callers see only simple pieces.
type pieceTree struct {
	pieces    []Piece
	bounded   tree
	directory directory
}

// build makes the hierarchy, once the pieces are there.
func (t *pieceTree) build(dims int) {
	leaves := make([]node, 0, len(t.pieces))
	for i := range t.pieces {
		if piece := &t.pieces[i]; piece.form < plane {
			leaves = append(leaves, node{box: piece.bounds(), item: int32(i)})
		}
	}
	t.bounded = newTree(leaves)
	t.directory = newDirectory(dims, t.bounded, t.pieces)
}

// refit fits the hierarchy to pieces whose skins have changed.
func (t *pieceTree) refit(dims int) {
	t.bounded.refit(func(i int32) fmath.Box { return t.pieces[i].bounds() })
	t.directory = newDirectory(dims, t.bounded, t.pieces)
}

// branchesIn returns nodes that together hold every leaf in box. They are valid while found is.
func (t *pieceTree) branchesIn(box *fmath.Box, found *branches) []int32 {
	switch {
	case len(t.bounded) == 0 || !t.bounded[0].box.Overlaps(box):
		return nil
	case t.directory.start == nil || !t.directory.find(box, found):
		found.nodes[0], found.count = 0, 1
	}
	return found.nodes[:found.count]
}

// leavesIn calls visit with the number of each piece, compound or not, that may enter box. It stops, and reports false, once visit does.
func (t *pieceTree) leavesIn(box *fmath.Box, visit func(item int32) bool) bool {
	var found branches
	for _, node := range t.branchesIn(box, &found) {
		if !t.bounded.overlapping(node, box, visit) {
			return false
		}
	}
	return true
}

// overlapping calls visit for each simple piece that may enter box. It stops, and reports false, once visit does.
func (t *pieceTree) overlapping(box *fmath.Box, visit func(piece *Piece) bool) bool {
	var found branches
	for _, under := range t.branchesIn(box, &found) {
		for i, end := under, t.bounded[under].skip; i < end; {
			n := &t.bounded[i]
			if !n.box.Overlaps(box) {
				i = n.skip
				continue
			}
			i++
			if n.item < 0 {
				continue
			}
			if piece := &t.pieces[n.item]; piece.compound != nil {
				if !piece.compound.overlapping(box, visit) {
					return false
				}
			} else if !visit(piece) {
				return false
			}
		}
	}
	return true
}

// A sweepQuery is a search for the first piece that a ball meets on a path.
type sweepQuery struct {
	radius, horizon float64
	skipped         []uint64 // the serials of colliders to pass through
	way             corridor // of the path, up to the first contact so far
	first           Contact
}

// try updates the query with one simple piece.
func (q *sweepQuery) try(path *Path, piece *Piece) {
	if contact := piece.meet(path, q.radius, q.horizon); contact.Time <= q.horizon && contact.precedes(q.first) {
		q.first = contact
		q.way.follow(path, q.radius, contact.Time)
	}
}

// sweep updates a query with the pieces of the tree.
func (t *pieceTree) sweep(path *Path, q *sweepQuery) {
	var found branches
	for _, under := range t.branchesIn(&q.way.box, &found) {
		for i, end := under, t.bounded[under].skip; i < end; {
			n := &t.bounded[i]
			if !q.way.crosses(&n.box) {
				i = n.skip
				continue
			}
			i++
			if n.item < 0 {
				continue
			}
			switch piece := &t.pieces[n.item]; {
			case slices.Contains(q.skipped, piece.Collider):
			case piece.compound != nil:
				piece.compound.sweep(path, q)
			default:
				q.try(path, piece)
			}
		}
	}
}

// misses reports whether a corridor certainly touches no piece of the tree.
func (t *pieceTree) misses(way *corridor) bool {
	var found branches
	for _, under := range t.branchesIn(&way.box, &found) {
		for i, end := under, t.bounded[under].skip; i < end; {
			n := &t.bounded[i]
			if !way.crosses(&n.box) {
				i = n.skip
				continue
			}
			i++
			if n.item >= 0 && !way.misses(&t.pieces[n.item]) {
				return false
			}
		}
	}
	return true
}

// leastClustered is the fewest pieces that cut yields as one. The box round fewer is mostly empty.
const leastClustered = 8

// cut yields the boxes of the highest nodes that are dense clusters no wider than width, or are simple pieces.
// Together they cover every bounded piece. The piece is nil for a node that holds several.
func (t *pieceTree) cut(width float64) iter.Seq2[*fmath.Box, *Piece] {
	return func(yield func(*fmath.Box, *Piece) bool) {
		for i := range t.bounded.cut(width, leastClustered) {
			n := &t.bounded[i]
			var piece *Piece
			if n.item >= 0 {
				piece = &t.pieces[n.item]
			}
			if piece != nil && piece.compound != nil {
				for box, part := range piece.compound.cut(width) {
					if !yield(box, part) {
						return
					}
				}
			} else if !yield(&n.box, piece) {
				return
			}
		}
	}
}
