// Package island finds the groups of particles that are near one another, and what comes near them.
// It works on clusters, which are the boxes round the particles in each cell of a coarse grid.
package island

import (
	"cmp"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
)

// A Tree is a bounding volume hierarchy over some boxes, split at the median. The zero value is empty.
type Tree struct {
	// The nodes are in depth-first order, so one over n boxes is followed by the 2n - 2 below it.
	nodes []fmath.Box
	// items holds the numbers of the boxes, in the order of the leaves.
	items []int32
}

// Build makes the tree hold some boxes, in the memory that it has.
func (t *Tree) Build(boxes []fmath.Box) {
	t.nodes = t.nodes[:0]
	t.items = t.items[:0]
	for i := range boxes {
		t.items = append(t.items, int32(i))
	}
	if len(boxes) > 0 {
		t.split(boxes, t.items)
	}
}

func (t *Tree) split(boxes []fmath.Box, items []int32) {
	all := boxes[items[0]]
	for _, i := range items[1:] {
		all = all.Union(boxes[i])
	}
	t.nodes = append(t.nodes, all)
	if len(items) == 1 {
		return
	}
	size := all.Size()
	longest := 0
	for axis := range 3 {
		if size.Axis(axis) > size.Axis(longest) {
			longest = axis
		}
	}
	slices.SortFunc(items, func(a, b int32) int { return cmp.Compare(boxes[a].Min.Axis(longest), boxes[b].Min.Axis(longest)) })
	t.split(boxes, items[:len(items)/2])
	t.split(boxes, items[len(items)/2:])
}

// Bounds returns the box round all of the tree's.
func (t *Tree) Bounds() fmath.Box {
	if len(t.nodes) == 0 {
		return fmath.EmptyBox()
	}
	return t.nodes[0]
}

// Search calls visit with the number of each box that overlaps a box, until it returns false. It reports whether it got to the end.
// Period is the length of each axis that wraps, and 0 for the others. A box may then be visited more than once.
func (t *Tree) Search(box *fmath.Box, period fmath.Vec, visit func(item int) bool) bool {
	if len(t.nodes) == 0 {
		return true
	}
	for axis := range 3 {
		length := period.Axis(axis)
		if length == 0 {
			continue
		}
		others := period.WithAxis(axis, 0)
		below := box.Shift(fmath.Vec{}.WithAxis(axis, -length))
		above := box.Shift(fmath.Vec{}.WithAxis(axis, length))
		return t.Search(box, others, visit) && t.Search(&below, others, visit) && t.Search(&above, others, visit)
	}
	return t.descend(0, t.items, box, visit)
}

func (t *Tree) descend(node int, items []int32, box *fmath.Box, visit func(item int) bool) bool {
	if !t.nodes[node].Overlaps(box) {
		return true
	}
	if len(items) == 1 {
		return visit(int(items[0]))
	}
	half := len(items) / 2
	return t.descend(node+1, items[:half], box, visit) && t.descend(node+2*half, items[half:], box, visit)
}

// Overlaps reports whether any of the tree's boxes overlaps a box.
func (t *Tree) Overlaps(box *fmath.Box, period fmath.Vec) bool {
	return !t.Search(box, period, func(int) bool { return false })
}
