package collide

import (
	"iter"

	"github.com/mote-engine/mote/internal/fmath"
)

// joinSkins gives walls that touch the thickest of their skins, and reports whether that changed any. A step from one skin
// to the next, however low, would stop a point that slides across the joint. Of a compound it changes only the leaf.
func (w *Walls) joinSkins() (thickened bool) {
	if len(w.bounded) == 0 {
		return false
	}
	j := joiner{w, make([]int32, len(w.pieces))}
	for i := range j.leader {
		j.leader[i] = int32(i)
		if i > w.boundsPieces && w.pieces[i].Collider == w.pieces[i-1].Collider {
			j.leader[i] = j.leader[i-1]
		}
	}
	for i := range w.pieces {
		if piece := &w.pieces[i]; piece.compound != nil && piece.compound.isGrid() {
			j.joinGrid(int32(i))
		} else if piece.compound != nil {
			j.joinCompound(int32(i))
		} else {
			j.joinCorners(int32(i), piece)
		}
	}
	for i := range w.pieces {
		piece, first := &w.pieces[i], &w.pieces[j.find(int32(i))]
		thickened = thickened || piece.skin != first.skin
		first.skin = max(first.skin, piece.skin)
		first.size = max(first.size, piece.size)
	}
	for i := range w.pieces {
		piece, first := &w.pieces[i], &w.pieces[j.find(int32(i))]
		piece.skin, piece.size = first.skin, first.size
	}
	return thickened
}

// A joiner is a union-find over the leaves of some walls, in which those of one collider start out joined.
type joiner struct {
	*Walls
	leader []int32
}

func (j *joiner) find(leaf int32) int32 {
	for ; j.leader[leaf] != leaf; leaf = j.leader[leaf] {
		j.leader[leaf] = j.leader[j.leader[leaf]]
	}
	return leaf
}

func (j *joiner) join(leaf, other int32) {
	a, b := j.find(leaf), j.find(other)
	j.leader[max(a, b)] = min(a, b)
}

// joinGrid joins a grid to every wall in its box, since an edit may fill any of its cells.
func (j *joiner) joinGrid(leaf int32) {
	box := j.pieces[leaf].bounds()
	for _, other := range j.unbounded {
		if wall := &j.pieces[other]; wall.form == plane && wall.mayEnter(&box) {
			j.join(leaf, other)
		}
	}
	j.leavesIn(&box, func(other int32) bool {
		j.join(leaf, other)
		return true
	})
}

// joinCorners joins a leaf to every wall that a corner of one of its pieces touches.
func (j *joiner) joinCorners(leaf int32, piece *Piece) {
	skin := j.pieces[leaf].skin
	for corner := range piece.corners() {
		box := fmath.Box{Min: corner, Max: corner}.Grow(skin)
		j.othersIn(leaf, &box, func(other int32, part *Piece) bool {
			// The pieces of a compound may still have the skin that earlier walls gave them, so it comes from the leaf.
			if distance, _ := part.distance(corner); distance-j.pieces[other].skin <= skin {
				j.join(leaf, other)
			}
			return true
		})
	}
}

// joinCompound is joinCorners for the pieces of a compound. It passes over the branches that are far from other walls.
func (j *joiner) joinCompound(leaf int32) {
	c := j.pieces[leaf].compound
	for i := int32(0); int(i) < len(c.bounded); {
		n := &c.bounded[i]
		if j.othersIn(leaf, &n.box, func(int32, *Piece) bool { return false }) {
			i = n.skip
			continue
		}
		if n.item >= 0 {
			j.joinCorners(leaf, &c.pieces[n.item])
		}
		i++
	}
}

// othersIn calls visit for each simple piece that may enter box and is not yet joined
// to a leaf, with the number of its own leaf. It stops, and reports false, once visit does.
func (j *joiner) othersIn(leaf int32, box *fmath.Box, visit func(other int32, part *Piece) bool) bool {
	for _, other := range j.unbounded {
		wall := &j.pieces[other]
		if wall.form == periodic || j.find(other) == j.find(leaf) {
			continue
		}
		if wall.mayEnter(box) && !visit(other, wall) {
			return false
		}
	}
	return j.leavesIn(box, func(other int32) bool {
		switch piece := &j.pieces[other]; {
		case j.find(other) == j.find(leaf):
			return true
		case piece.compound != nil:
			return piece.compound.overlapping(box, func(part *Piece) bool { return visit(other, part) })
		default:
			return visit(other, piece)
		}
	})
}

// corners yields the ends of a segment, the corners of a box, or a sample of those of a mesh's creases.
func (c *Piece) corners() iter.Seq[Vec] {
	return func(yield func(Vec) bool) {
		if c.form == segment && yield(c.a) {
			yield(c.b)
		}
		if c.form == mesh {
			const sample = 256
			creases := c.shape.Mesh.Creases
			for i := 0; i < len(creases); i += 1 + len(creases)/sample {
				if !yield(c.a.Add(creases[i][0])) || !yield(c.a.Add(creases[i][1])) {
					return
				}
			}
		}
		if c.form != solidBox {
			return
		}
		for k := range 1 << c.shape.Dims {
			local := c.shape.Half
			for axis := range c.shape.Dims {
				if k>>axis&1 != 0 {
					local = local.WithAxis(axis, -local.Axis(axis))
				}
			}
			if !yield(c.shape.Center.Add(c.shape.Direction(local))) {
				return
			}
		}
	}
}
