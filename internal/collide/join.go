package collide

import (
	"iter"

	"github.com/mote-engine/mote/internal/fmath"
)

// joinSkins gives walls that touch the thickest of their skins. A step from one
// skin to the next, however low, would stop a point that slides across the joint.
func (w *Walls) joinSkins() {
	if len(w.bounded) == 0 {
		return
	}
	// A union-find over pieces, in which a collider's start out joined.
	leader := make([]int32, len(w.pieces))
	for i := range leader {
		leader[i] = int32(i)
		if i > w.boundsPieces && w.pieces[i].Collider == w.pieces[i-1].Collider {
			leader[i] = leader[i-1]
		}
	}
	find := func(i int32) int32 {
		for ; leader[i] != i; i = leader[i] {
			leader[i] = leader[leader[i]]
		}
		return i
	}
	for i := range w.pieces {
		piece := &w.pieces[i]
		for corner := range piece.corners() {
			join := func(j int32) bool {
				if a, b := find(int32(i)), find(j); a != b && w.pieces[j].form != periodic {
					if gap, _ := w.pieces[j].Gap(corner); gap <= piece.skin {
						leader[max(a, b)] = min(a, b)
					}
				}
				return true
			}
			for _, j := range w.unbounded {
				join(j)
			}
			box := fmath.Box{Min: corner, Max: corner}.Grow(piece.skin)
			w.overlapping(&box, join)
		}
	}
	thickened := false
	for i := range w.pieces {
		piece, first := &w.pieces[i], &w.pieces[find(int32(i))]
		thickened = thickened || piece.skin != first.skin
		first.skin = max(first.skin, piece.skin)
		first.size = max(first.size, piece.size)
	}
	for i := range w.pieces {
		piece, first := &w.pieces[i], &w.pieces[find(int32(i))]
		piece.skin, piece.size = first.skin, first.size
	}
	if thickened {
		w.bounded.refit(func(i int32) fmath.Box { return w.pieces[i].bounds() })
		w.directory = newDirectory(w.Space.Dims, w.bounded, w.pieces)
	}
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
