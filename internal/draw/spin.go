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
	time float64
	by   map[uint64]quaternion // by id; a ball that has never spun is missing
	kept int                   // how many were left when the dead were last dropped
}

// maxOriented is the largest batch whose orientations are kept. More balls than that are too small to show a mark.
const maxOriented = 1 << 15

func hasOrientations(b *mote.Batch) bool { return b.SpinZ != nil && b.Len() <= maxOriented }

// track turns the balls that are watched. The others keep the orientations that they were last seen in.
func (t *orientations) track(l *trackedWorld, looks []look) {
	world := l.world
	for batch := range world.Particles() {
		if !hasOrientations(&batch) {
			continue
		}
		if t.by == nil {
			t.by = map[uint64]quaternion{}
		}
		for _, row := range l.watchedRows(&batch) {
			i := int(row)
			if m := int(batch.Material[i]); m < len(looks) && looks[m].ball && spinOf(&batch, i) != (fmath.Vec{}) {
				t.by[batch.ID[i]] = t.at(&batch, i, world.Time())
			}
		}
	}
	t.time = world.Time()
	if len(t.by) > 2*t.kept+1024 {
		t.dropDead(world)
	}
}

func (t *orientations) dropDead(world *mote.World) {
	alive := map[uint64]quaternion{}
	for batch := range world.Particles() {
		for i := 0; batch.SpinZ != nil && i < batch.Len(); i++ {
			if turned, known := t.by[batch.ID[i]]; known {
				alive[batch.ID[i]] = turned
			}
		}
	}
	t.by = alive
	t.kept = len(alive)
}

func spinOf(b *mote.Batch, i int) fmath.Vec {
	spin := fmath.Vec{Z: float64(b.SpinZ[i])}
	if b.SpinX != nil {
		spin.X, spin.Y = float64(b.SpinX[i]), float64(b.SpinY[i])
	}
	return spin
}

// at returns how row i has turned by a time, taking its spin to be steady since it was last tracked.
func (t *orientations) at(b *mote.Batch, i int, now float64) quaternion {
	last, known := t.by[b.ID[i]]
	if !known {
		last = identity
	}
	return last.then(spinOf(b, i).Scale(now - t.time))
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
	start := direction(2 * math.Pi * paint.Vary(look.seed, b.ID[i], paint.Rotation))
	cos, sin := real(start), imag(start)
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
