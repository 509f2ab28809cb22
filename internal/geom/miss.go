package geom

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// Misses reports whether a particle that keeps within margin, on each axis, of the chord between two points
// certainly touches no wall in this step. It is far quicker than a sweep, and errs toward false.
// It ignores one plane, unless that is nil.
func (w *Walls) Misses(from, to, margin Vec, ignored *Piece) bool {
	middle, half := from.Add(to).Scale(0.5), to.Sub(from).Scale(0.5)
	margin = margin.Scale(1 + 0x1p-20).Add(fmath.Splat(float64(0x1p-20*middle.Abs().Add(half.Abs()).Sum()) + 0x1p-126))
	reach := half.Abs().Add(margin)
	if w.QuietWithin(middle, reach) {
		return true
	}
	for _, i := range w.unbounded {
		if p := &w.pieces[i]; p != ignored && !(middle.Sub(p.a).Dot(p.b)-p.skin > math.Abs(half.Dot(p.b))+margin.Dot(p.b.Abs())) {
			return false
		}
	}
	box := fmath.Box{Min: middle.Sub(reach), Max: middle.Add(reach)}
	for _, m := range w.movers {
		if m.swept.Overlaps(&box) {
			return false
		}
	}
	missed := true
	w.overlapping(&box, func(i int32) bool {
		missed = w.pieces[i].missedBy(middle, half, margin)
		return missed
	})
	return missed
}

// missedBy looks for a plane between a bounded piece and the chord from middle - half to middle + half, widened by margin.
func (c *Piece) missedBy(middle, half, margin Vec) bool {
	if c.form == segment {
		along := c.b.Sub(c.a).Scale(0.5)
		offset, pad := middle.Sub(c.a.Add(along)), margin.Add(fmath.Splat(c.skin))
		cross := func(a, b Vec) float64 { return math.Abs(float64(a.X*b.Y) - float64(a.Y*b.X)) }
		apartAcross := func(way Vec) bool {
			return cross(way, offset) > cross(half, along)+float64(math.Abs(way.X)*pad.Y)+float64(math.Abs(way.Y)*pad.X)
		}
		return apartAcross(along) || apartAcross(half)
	}
	gap, normal := c.Gap(middle)
	if c.form == solidSphere || c.form == solidBox || c.form == solidCylinder {
		return gap > math.Abs(half.Dot(normal))+margin.Dot(normal.Abs())
	}
	return gap > half.Len()+margin.Len()
}
