package collide

import "github.com/mote-engine/mote/internal/fmath"

// A BoxTree is a bounding volume hierarchy over some numbered boxes. The zero value is empty.
type BoxTree struct {
	nodes   tree
	scratch treeScratch
}

// Build makes the tree hold some boxes, in the memory that it has.
func (t *BoxTree) Build(boxes []fmath.Box) {
	t.nodes = t.scratch.build(t.nodes, len(boxes), func(i int) fmath.Box { return boxes[i] })
}

// Bounds returns the box round all of the tree's.
func (t *BoxTree) Bounds() fmath.Box {
	if len(t.nodes) == 0 {
		return fmath.EmptyBox()
	}
	return t.nodes[0].box
}

// Search calls visit with the number of each box that overlaps a box, until it returns false. It reports whether it got to the end.
// Period is the length of each axis that wraps, and 0 for the others. A box may then be visited more than once.
func (t *BoxTree) Search(box *fmath.Box, period Vec, visit func(item int) bool) bool {
	if period == (Vec{}) {
		return t.nodes.overlapping(0, box, func(item int32) bool { return visit(int(item)) })
	}
	axis := 0
	for period.Axis(axis) == 0 {
		axis++
	}
	others := period.WithAxis(axis, 0)
	shift := period.Sub(others)
	below := box.Shift(shift.Neg())
	above := box.Shift(shift)
	return t.Search(box, others, visit) && t.Search(&below, others, visit) && t.Search(&above, others, visit)
}

// Overlaps reports whether any of the tree's boxes overlaps a box.
func (t *BoxTree) Overlaps(box *fmath.Box, period Vec) bool {
	return !t.Search(box, period, func(int) bool { return false })
}
