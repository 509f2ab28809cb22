package collide

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"github.com/mote-engine/mote/internal/fmath"
)

// A layer is some fixed colliders under one hierarchy, in order of serial. Colliders can be taken out of it, but not put in.
type layer struct {
	pieceTree
	solids    []solid
	solidTree tree
	removed   int // how many of its leaves have been taken out
}

// A solid is the inside of one copy of a collider that has bounds.
type solid struct {
	colliderKey
	shape  *Shape // nil once it is taken out
	box    fmath.Box
	oneWay bool // so that particles may be inside it
}

// live returns how many leaves are still there.
func (l *layer) live() int { return len(l.pieces) - l.removed }

// box returns the box round the layer's bounded pieces.
func (l *layer) box() fmath.Box {
	if l.bounded == nil {
		return fmath.EmptyBox()
	}
	return l.bounded[0].box
}

func (l *layer) buildSolidTree() {
	leaves := make([]node, len(l.solids))
	for i := range l.solids {
		leaves[i] = node{box: l.solids[i].box, item: int32(i)}
	}
	l.solidTree = newTree(leaves)
}

// leavesOf returns the range of a collider's leaves, which is empty if it has none or has been taken out.
func (l *layer) leavesOf(serial uint64) (from, to int) {
	from = sort.Search(len(l.pieces), func(i int) bool { return l.pieces[i].Collider >= serial })
	to = from
	for to < len(l.pieces) && l.pieces[to].Collider == serial && !l.pieces[to].removed {
		to++
	}
	return from, to
}

// remove takes out a collider that has bounds, and returns the box round what it took.
func (l *layer) remove(serial uint64) fmath.Box {
	taken := fmath.EmptyBox()
	from, to := l.leavesOf(serial)
	for i := from; i < to; i++ {
		box := l.pieces[i].bounds()
		l.bounded.remove(0, int32(i), &box)
		l.pieces[i].removed = true
		l.removed++
		taken = taken.Union(box)
	}
	i := sort.Search(len(l.solids), func(i int) bool { return l.solids[i].serial >= serial })
	for ; from < to && i < len(l.solids) && l.solids[i].serial == serial; i++ {
		l.solidTree.remove(0, int32(i), &l.solids[i].box)
		l.solids[i].shape = nil
	}
	return taken
}

// mergeLayers returns one layer of all that is still in some.
func mergeLayers(dims int, layers []*layer) *layer {
	merged := new(layer)
	for _, l := range layers {
		merged.pieces = append(merged.pieces, l.pieces...)
		merged.solids = append(merged.solids, l.solids...)
	}
	merged.pieces = slices.DeleteFunc(merged.pieces, func(p Piece) bool { return p.removed })
	merged.solids = slices.DeleteFunc(merged.solids, func(s solid) bool { return s.shape == nil })
	slices.SortFunc(merged.pieces, func(a, b Piece) int { return cmp.Compare(a.Collider, b.Collider) })
	slices.SortFunc(merged.solids, func(a, b solid) int { return a.compare(b.colliderKey) })
	merged.build(dims)
	merged.buildSolidTree()
	return merged
}

// layers yields the layer that the walls were built with, and then those that edits have added.
func (w *Walls) layers() iter.Seq[*layer] {
	return func(yield func(*layer) bool) {
		if !yield(&w.layer) {
			return
		}
		for _, l := range w.added {
			if !yield(l) {
				return
			}
		}
	}
}

// overlapping is pieceTree.overlapping for all the layers.
func (w *Walls) overlapping(box *fmath.Box, visit func(piece *Piece) bool) {
	more := w.pieceTree.overlapping(box, visit)
	for i := 0; more && i < len(w.added); i++ {
		more = w.added[i].overlapping(box, visit)
	}
}

// cut is pieceTree.cut for all the layers.
func (w *Walls) cut(width float64) iter.Seq2[*fmath.Box, *Piece] {
	return func(yield func(*fmath.Box, *Piece) bool) {
		for l := range w.layers() {
			for box, piece := range l.cut(width) {
				if !yield(box, piece) {
					return
				}
			}
		}
	}
}
