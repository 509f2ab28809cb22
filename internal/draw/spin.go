package draw

import (
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/paint"
	"github.com/mote-engine/mote/internal/raster"
)

// turns adds up the spins of balls, since the engine keeps no angles.
type turns struct {
	time      float64
	by, spare map[uint64]turn // by id; a ball that has never spun is missing
}

// mostTurning is the largest batch whose turns are kept. So many balls are too small to mark, if all are in the picture.
const mostTurning = 1 << 15

func turning(b *mote.Batch) bool { return b.SpinZ != nil && b.Len() <= mostTurning }

func (t *turns) track(world *mote.World, looks []look) {
	next := t.spare
	clear(next)
	for batch := range world.Particles() {
		if !turning(&batch) {
			continue
		}
		if next == nil {
			next = map[uint64]turn{}
		}
		for i, id := range batch.ID {
			if m := int(batch.Material[i]); m < len(looks) && looks[m].ball {
				if turned := t.at(&batch, i, world.Time()); turned != unturned {
					next[id] = turned
				}
			}
		}
	}
	t.time, t.by, t.spare = world.Time(), next, t.by
}

// at returns how row i has turned by a time, taking its spin to be steady since it was last tracked.
func (t *turns) at(b *mote.Batch, i int, now float64) turn {
	last, known := t.by[b.ID[i]]
	if !known {
		last = unturned
	}
	spin := fmath.Vec{Z: float64(b.SpinZ[i])}
	if b.SpinX != nil {
		spin.X, spin.Y = float64(b.SpinX[i]), float64(b.SpinY[i])
	}
	return last.then(spin.Scale(now - t.time))
}

// A turn is a unit quaternion.
type turn struct {
	w float64
	v fmath.Vec
}

var unturned = turn{w: 1}

// then returns t followed by a rotation about a vector, by its length in radians.
func (t turn) then(rotation fmath.Vec) turn {
	axis, angle := rotation.Unit()
	if angle == 0 {
		return t
	}
	sin, cos := math.Sincos(angle / 2)
	v := axis.Scale(sin)
	return turn{cos*t.w - v.Dot(t.v), v.Cross(t.v).AddScaled(t.v, cos).AddScaled(v, t.w)}
}

func (t turn) apply(p fmath.Vec) fmath.Vec {
	twice := t.v.Cross(p).Scale(2)
	return p.AddScaled(twice, t.w).Add(t.v.Cross(twice))
}

// aboutZ returns the angle of the part of t that is about z.
func (t turn) aboutZ() float64 { return 2 * math.Atan2(t.v.Z, t.w) }

// mark gives s the mark that shows how the ball of row i has turned. Each ball's starts at an angle of its own.
func (p *projector) mark(b *mote.Batch, i int, look *look, s *raster.Sprite) {
	sin, cos := math.Sincos(2 * math.Pi * paint.Vary(look.seed, b.ID[i], paint.Rotation))
	pointer := fmath.Vec{X: cos, Y: sin}
	if p.camera.Distance > 0 {
		// The pole of a band. It keeps clear of the axes, since a spin about it does not show.
		pointer = fmath.Vec{X: math.Copysign(1, cos), Y: math.Copysign(1, sin), Z: 1}.Add(pointer.Scale(0.6))
		pointer, _ = pointer.Unit()
	}
	if pointer = p.turns.at(b, i, p.now).apply(pointer); p.camera.Distance > 0 && pointer.Dot(p.camera.Forward) > 0 {
		pointer = pointer.Neg()
	}
	s.Style, s.Cos, s.Sin = &look.marked, float32(pointer.Dot(p.camera.Right)), float32(-pointer.Dot(p.camera.Up))
}
