package geom

import (
	"cmp"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
)

// A tree is a bounding volume hierarchy, laid out depth first. A walk that
// enters a node goes on to the next one, and otherwise to its skip.
type tree []node

type node struct {
	box  fmath.Box
	skip int32
	item int32 // -1 unless it is a leaf
}

// newTree builds a tree over leaves, halving them along their longest spread.
func newTree(leaves []node) tree {
	if len(leaves) == 0 {
		return nil
	}
	return make(tree, 0, 2*len(leaves)).grow(leaves)
}

func (t tree) grow(leaves []node) tree {
	at := len(t)
	t = append(t, leaves[0])
	if len(leaves) > 1 {
		centers := fmath.EmptyBox()
		for i := range leaves {
			centers = centers.Include(leaves[i].box.Center())
		}
		axis, spread := 0, centers.Size()
		for other := range 3 {
			if spread.Axis(other) > spread.Axis(axis) {
				axis = other
			}
		}
		slices.SortFunc(leaves, func(a, b node) int {
			return cmp.Or(cmp.Compare(a.box.Center().Axis(axis), b.box.Center().Axis(axis)), cmp.Compare(a.item, b.item))
		})
		t = t.grow(leaves[:len(leaves)/2])
		second := len(t)
		t = t.grow(leaves[len(leaves)/2:])
		t[at] = node{box: t[at+1].box.Union(t[second].box), item: -1}
	}
	t[at].skip = int32(len(t))
	return t
}

// refit gives each leaf a new box, keeping the tree's shape.
func (t tree) refit(box func(item int32) fmath.Box) {
	for i := len(t) - 1; i >= 0; i-- {
		if t[i].item >= 0 {
			t[i].box = box(t[i].item)
		} else {
			t[i].box = t[i+1].box.Union(t[t[i+1].skip].box)
		}
	}
}

// overlapping calls visit for each item whose box meets box, until it returns false.
func (t tree) overlapping(box *fmath.Box, visit func(item int32) bool) {
	for i := 0; i < len(t); {
		n := &t[i]
		if !n.box.Overlaps(box) {
			i = int(n.skip)
			continue
		}
		if n.item >= 0 && !visit(n.item) {
			return
		}
		i++
	}
}

// A corridor is the space that a particle may touch along a path.
type corridor struct {
	box          fmath.Box
	start, chord Vec
	pad          Vec // round the chord
}

func newCorridor(path *Path, radius, t float64) corridor {
	margin := radius + path.Blur(t)
	return corridor{
		box: path.Bounds(t).Grow(margin), start: path.P, chord: path.At(t).Sub(path.P),
		pad: path.sag(t).Add(fmath.Splat(margin)),
	}
}

// crosses reports whether the corridor may meet box. Past their bounds, it tests
// the separating axes that lie across the chord, which matter on a long diagonal.
func (c *corridor) crosses(box *fmath.Box) bool {
	if !box.Overlaps(&c.box) {
		return false
	}
	half, along := c.pad.AddScaled(box.Size(), 0.5), c.chord.Abs()
	off := box.Center().Sub(c.start).Cross(c.chord).Abs()
	return off.Z <= float64(half.X*along.Y)+float64(half.Y*along.X) &&
		off.X <= float64(half.Y*along.Z)+float64(half.Z*along.Y) &&
		off.Y <= float64(half.Z*along.X)+float64(half.X*along.Z)
}
