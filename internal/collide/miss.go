package collide

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// Misses reports whether a particle that keeps within margin, on each axis, of the chord between two points
// certainly touches no wall in this step. It is far quicker than a sweep, and errs toward false.
// It ignores one plane, unless that is nil.
func (w *Walls) Misses(from, to, margin Vec, ignored *Piece) bool {
	var way corridor
	way.join(from, to, margin.Scale(1+0x1p-20).Add(fmath.Splat(float64(0x1p-20*from.Abs().Add(to.Abs()).Sum())+0x1p-126)))
	if w.slanted || !w.Safe.Encloses(&way.box) {
		for _, i := range w.unbounded {
			p := &w.pieces[i]
			if p != ignored && !(way.middle.Sub(p.a).Dot(p.b)-p.skin > math.Abs(way.half.Dot(p.b))+way.pad.Dot(p.b.Abs())) {
				return false
			}
		}
	}
	if !w.Busy.Overlaps(&way.box) {
		return true
	}
	for _, m := range w.kinematicsNear(&way.box, new(kinematicRoom)) {
		if m.swept.Overlaps(&way.box) {
			return false
		}
	}
	for _, l := range w.added {
		if !l.misses(&way) {
			return false
		}
	}
	return w.misses(&way)
}

// misses looks for a plane between the corridor and a bounded piece.
func (c *corridor) misses(piece *Piece) bool {
	if piece.form == segment {
		along, h := piece.b.Sub(piece.a).Scale(0.5), c.half
		off := c.middle.Sub(piece.a.Add(along))
		pad := c.pad.Add(fmath.Splat(piece.skin))
		slant := math.Abs(float64(h.X*along.Y) - float64(h.Y*along.X)) // how far each reaches across the other
		return apart(along.X, along.Y, off.X, off.Y, pad.X, pad.Y, slant) || apart(h.X, h.Y, off.X, off.Y, pad.X, pad.Y, slant)
	}
	if piece.compound != nil {
		return piece.compound.misses(c)
	}
	if piece.form == mesh {
		return !piece.meshReaches(c.middle, c.half.Len()+c.pad.Len())
	}
	gap, normal := piece.Gap(c.middle)
	if piece.form == solidSphere || piece.form == solidBox || piece.form == solidCylinder || piece.form == solidCapsule {
		return gap > math.Abs(c.half.Dot(normal))+c.pad.Dot(normal.Abs())
	}
	return gap > c.half.Len()+c.pad.Len()
}
