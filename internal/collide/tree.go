package collide

import (
	"iter"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
)

// A tree is a bounding volume hierarchy, laid out depth first. Each node has an escape index, its skip: a walk that
// enters a node goes on to the next one, and otherwise to its skip.
type tree []node

type node struct {
	box  fmath.Box
	skip int32
	item int32 // -1 unless it is a leaf
}

// A centroid is a leaf while its tree is built.
type centroid struct {
	center [3]float64
	leaf   int
}

// newTree builds a tree over leaves, halving them along their longest spread.
func newTree(leaves []node) tree {
	s := treeScratch{leaves: leaves}
	return s.fill(nil)
}

// A treeScratch is the memory that building a tree needs, for those that are built again and again.
type treeScratch struct {
	leaves    []node
	centroids []centroid
}

// build returns a tree over some items, in the memory of an old one.
func (s *treeScratch) build(old tree, items int, box func(item int) fmath.Box) tree {
	s.leaves = s.leaves[:0]
	for i := range items {
		s.leaves = append(s.leaves, node{box: box(i), item: int32(i)})
	}
	return s.fill(old)
}

func (s *treeScratch) fill(old tree) tree {
	if len(s.leaves) == 0 {
		return old[:0]
	}
	s.centroids = slices.Grow(s.centroids[:0], len(s.leaves))
	for i := range s.leaves {
		c := s.leaves[i].box.Center()
		s.centroids = append(s.centroids, centroid{[3]float64{c.X, c.Y, c.Z}, i})
	}
	return slices.Grow(old[:0], 2*len(s.leaves)).grow(s.leaves, s.centroids)
}

func (t tree) grow(leaves []node, centroids []centroid) tree {
	at := len(t)
	t = t[:at+1]
	if len(centroids) == 1 {
		t[at] = leaves[centroids[0].leaf]
	} else {
		halve(centroids, longestSpread(centroids))
		t = t.grow(leaves, centroids[:len(centroids)/2])
		second := len(t)
		t = t.grow(leaves, centroids[len(centroids)/2:])
		t[at].box = t[at+1].box.Union(t[second].box)
		t[at].item = -1
	}
	t[at].skip = int32(len(t))
	return t
}

func longestSpread(centroids []centroid) (longest int) {
	spread := 0.0
	for axis := range 3 {
		lo, hi := centroids[0].center[axis], centroids[0].center[axis]
		for i := range centroids {
			if at := centroids[i].center[axis]; at < lo {
				lo = at
			} else if at > hi {
				hi = at
			}
		}
		if hi-lo > spread {
			longest = axis
			spread = hi - lo
		}
	}
	return longest
}

// halve moves the lower half of the seeds, along an axis, to the front. It is Hoare's selection.
func halve(centroids []centroid, axis int) {
	before := func(a, b *centroid) bool {
		return a.center[axis] < b.center[axis] || a.center[axis] == b.center[axis] && a.leaf < b.leaf
	}
	var random fmath.Rand // so that no order of the input is slow
	for lo, hi := 0, len(centroids)-1; lo < hi; {
		pivot := centroids[lo+int(random.Uint64()>>32*uint64(hi-lo+1)>>32)]
		i := lo
		j := hi
		for i <= j {
			for before(&centroids[i], &pivot) {
				i++
			}
			for before(&pivot, &centroids[j]) {
				j--
			}
			if i <= j {
				centroids[i], centroids[j] = centroids[j], centroids[i]
				i, j = i+1, j-1
			}
		}
		if j < len(centroids)/2 {
			lo = i
		}
		if i > len(centroids)/2 {
			hi = j
		}
	}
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

// remove empties the leaf of an item, which has that box, and shrinks the nodes above it. It reports whether that is under a node.
func (t tree) remove(under, item int32, box *fmath.Box) bool {
	n := &t[under]
	switch {
	case n.item == item:
		n.box = fmath.EmptyBox()
		return true
	case n.item >= 0 || !n.box.Encloses(box):
		return false
	}
	second := t[under+1].skip
	if !t.remove(under+1, item, box) && !t.remove(second, item, box) {
		return false
	}
	n.box = t[under+1].box.Union(t[second].box)
	return true
}

// cut yields the highest nodes that are leaves, or no wider than width and with at least some leaves. Together they hold every item once.
func (t tree) cut(width float64, leastLeaves int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i := int32(0); int(i) < len(t); {
			size, leaves := t[i].box.Size(), (t[i].skip-i+1)/2
			switch {
			case t[i].item < 0 && (max(size.X, size.Y, size.Z) > width || leaves < leastLeaves):
				i++
			case size.X < 0 || yield(i): // An empty node has a negative size.
				i = t[i].skip
			default:
				return
			}
		}
	}
}

// overlapping calls visit for each item under a node whose box meets box. It stops, and reports false, once visit does.
func (t tree) overlapping(under int32, box *fmath.Box, visit func(item int32) bool) bool {
	if len(t) == 0 {
		return true
	}
	for i, end := under, t[under].skip; i < end; {
		n := &t[i]
		if !n.box.Overlaps(box) {
			i = n.skip
			continue
		}
		if n.item >= 0 && !visit(n.item) {
			return false
		}
		i++
	}
	return true
}

// A corridor is the space that a particle may touch along a path: a chord, and a pad round it on each axis.
type corridor struct {
	box               fmath.Box
	middle, half, pad Vec
}

// follow makes c the corridor of the first t seconds of a path.
func (c *corridor) follow(path *Path, radius, t float64) {
	c.join(path.P, path.At(t), path.sag(t).Add(fmath.Splat(radius+path.RoundingError(t))))
}

// join makes c the corridor round the chord between two points.
func (c *corridor) join(from, to, pad Vec) {
	middle, half := from.Add(to).Scale(0.5), to.Sub(from).Scale(0.5)
	reach := half.Abs().Add(pad)
	c.middle, c.half, c.pad = middle, half, pad
	c.box.Min, c.box.Max = middle.Sub(reach), middle.Add(reach)
}

// crosses reports whether the corridor may meet box. Past their bounds, it tests
// the separating axes that lie across the chord, which matter on a long diagonal.
func (c *corridor) crosses(box *fmath.Box) bool {
	if !box.Overlaps(&c.box) {
		return false
	}
	size := c.pad.AddScaled(box.Max.Sub(box.Min), 0.5)
	off := box.Min.Add(box.Max).Scale(0.5).Sub(c.middle)
	h := c.half
	return !apart(h.X, h.Y, off.X, off.Y, size.X, size.Y, 0) &&
		(h.Z == 0 || !apart(h.Y, h.Z, off.Y, off.Z, size.Y, size.Z, 0) && !apart(h.Z, h.X, off.Z, off.X, size.Z, size.X, 0))
}

// apart reports whether an offset (x, y) reaches further across the direction (u, v) than a box
// of half-sides width and height does, and more besides. All are scaled by the direction's length.
func apart(u, v, x, y, width, height, more float64) bool {
	return math.Abs(float64(x*v)-float64(y*u)) > float64(width*math.Abs(v))+float64(height*math.Abs(u))+more
}
