package draw

import (
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/fmath"
)

// A shot is a world as one picture shows it.
type shot struct {
	*trackedWorld
	camera *camera.Camera
	looks  []look
	fading fading
	// The picture shows the time now, which is lag seconds before the world's.
	now, lag float64
	step     float64
	// jump is the least move along each axis that can only be a wrap round the bounds.
	jump fmath.Vec
}

func (r *Builder) newShot(l *trackedWorld, lag float64) shot {
	return shot{
		trackedWorld: l, camera: &r.camera, looks: r.looks.all,
		now: l.time() - lag, lag: lag, step: r.config.Step, jump: wrapJump(r.config.Bounds),
	}
}

// rewind returns where row i was, and how far through its life, at the picture's time.
func (p *shot) rewind(b *mote.Batch, i int) (at fmath.Vec, life float32, born bool) {
	at, life = position(b, i), b.Life(i)
	age := float64(b.Age(i))
	before, existed := p.previous.find(b.ID[i])
	const rounding = 1e-4 // of an age
	if !existed && p.looks[b.Material[i]].hasLifetime && age < p.lag*(1-rounding) {
		return at, 0, false
	}
	life *= float32(max(1-p.lag/age, 0))
	if existed && !p.wrapped(before, at) {
		return at.AddScaled(before.Sub(at), p.lag/p.step), life, true
	}
	return at.AddScaled(velocity(b, i), -p.lag), life, true
}

// nearFade lets particles fade away as they reach the eye, instead of vanishing at once.
func (p *shot) nearFade(depth float64) float64 {
	if near := p.camera.Near(); depth < 4*near {
		return (depth - near) / (3 * near)
	}
	return 1
}

// fog dims solid particles as they lie beyond the middle of the picture, which is what makes a cloud of them look deep.
func fog(reaches float64) float64 { return fmath.Clamp(0.8-0.55*reaches, 0.25, 1) }

// wireKey sorts the edges of the scenery among particles.
func wireKey(distance float32) uint64 { return uint64(^math.Float32bits(distance)) << 32 }

func position(b *mote.Batch, i int) fmath.Vec { return rowOf(b.X, b.Y, b.Z, i) }

func velocity(b *mote.Batch, i int) fmath.Vec { return rowOf(b.VX, b.VY, b.VZ, i) }

func rowOf(x, y, z []float32, i int) fmath.Vec {
	v := fmath.Vec{X: float64(x[i]), Y: float64(y[i])}
	if z != nil {
		v.Z = float64(z[i])
	}
	return v
}

func wrapJump(bounds *mote.Bounds) fmath.Vec {
	jump := fmath.Splat(math.Inf(1))
	for axis := 0; bounds != nil && axis < len(bounds.Edge); axis++ {
		if bounds.Edge[axis] == mote.EdgeWrap {
			jump = jump.WithAxis(axis, boxOf(bounds).Size().Axis(axis)/2)
		}
	}
	return jump
}

func (p *shot) wrapped(from, to fmath.Vec) bool {
	return math.Abs(to.X-from.X) > p.jump.X || math.Abs(to.Y-from.Y) > p.jump.Y || math.Abs(to.Z-from.Z) > p.jump.Z
}
