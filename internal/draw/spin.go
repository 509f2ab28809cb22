package draw

import (
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/paint"
	"github.com/mote-engine/mote/internal/raster"
)

// orientations integrates the spins of balls, since the engine keeps no angles.
type orientations struct {
	time      float64
	by, spare map[uint64]quaternion // by id; a ball that has never spun is missing
}

// maxOriented is the largest batch whose orientations are kept. More balls than that are too small to show a mark.
const maxOriented = 1 << 15

func hasOrientations(b *mote.Batch) bool { return b.SpinZ != nil && b.Len() <= maxOriented }

func (t *orientations) track(world *mote.World, looks []look) {
	next := t.spare
	clear(next)
	for batch := range world.Particles() {
		if !hasOrientations(&batch) {
			continue
		}
		if next == nil {
			next = map[uint64]quaternion{}
		}
		for i, id := range batch.ID {
			if m := int(batch.Material[i]); m < len(looks) && looks[m].ball {
				if turned := t.at(&batch, i, world.Time()); turned != identity {
					next[id] = turned
				}
			}
		}
	}
	t.time, t.by, t.spare = world.Time(), next, t.by
}

// at returns how row i has turned by a time, taking its spin to be steady since it was last tracked.
func (t *orientations) at(b *mote.Batch, i int, now float64) quaternion {
	last, known := t.by[b.ID[i]]
	if !known {
		last = identity
	}
	spin := fmath.Vec{Z: float64(b.SpinZ[i])}
	if b.SpinX != nil {
		spin.X, spin.Y = float64(b.SpinX[i]), float64(b.SpinY[i])
	}
	return last.then(spin.Scale(now - t.time))
}

// A quaternion of unit length is an orientation.
type quaternion struct {
	w float64
	v fmath.Vec
}

var identity = quaternion{w: 1}

// then returns t followed by a rotation about a vector, by its length in radians.
func (t quaternion) then(rotation fmath.Vec) quaternion {
	axis, angle := rotation.Unit()
	if angle == 0 {
		return t
	}
	sin, cos := math.Sincos(angle / 2)
	v := axis.Scale(sin)
	return quaternion{cos*t.w - v.Dot(t.v), v.Cross(t.v).AddScaled(t.v, cos).AddScaled(v, t.w)}
}

func (t quaternion) apply(p fmath.Vec) fmath.Vec {
	twice := t.v.Cross(p).Scale(2)
	return p.AddScaled(twice, t.w).Add(t.v.Cross(twice))
}

// aboutZ returns the angle of the part of t that is about z.
func (t quaternion) aboutZ() float64 { return 2 * math.Atan2(t.v.Z, t.w) }

// mark gives s the mark that shows how the ball of row i has turned. Each ball's starts at an angle of its own.
func (p *projector) mark(b *mote.Batch, i int, look *look, s *raster.Sprite) {
	sin, cos := math.Sincos(2 * math.Pi * paint.Vary(look.seed, b.ID[i], paint.Rotation))
	pointer := fmath.Vec{X: cos, Y: sin}
	if p.camera.Distance > 0 {
		// The pole of a band. It keeps clear of the axes, since a spin about it does not show.
		pointer = fmath.Vec{X: math.Copysign(1, cos), Y: math.Copysign(1, sin), Z: 1}.Add(pointer.Scale(0.6))
		pointer, _ = pointer.Unit()
	}
	pointer = p.orientations.at(b, i, p.now).apply(pointer)
	if p.camera.Distance > 0 && pointer.Dot(p.camera.Forward) > 0 {
		pointer = pointer.Neg()
	}
	s.Style = &look.marked
	s.Cos = float32(pointer.Dot(p.camera.Right))
	s.Sin = float32(-pointer.Dot(p.camera.Up))
}
