package mote

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// ApplyImpulse adds to a particle's momentum. One that is stuck stays so.
func (w *World) ApplyImpulse(h ParticleHandle, impulse Vec) error {
	if w.calling {
		return ErrStepping
	}
	at, err := w.locate(h)
	if err != nil {
		return err
	}
	check := w.checker()
	v := at.store.Vel.At(at.row).AddScaled(impulse.inner(), 1/float64(at.store.Mass[at.row]))
	if check.vec("impulse", impulse) && !v.InRange() {
		check.fail("impulse", "would give a speed above %g; use less", maxMagnitude)
	}
	if check.err() == nil && !w.isStuck(at) {
		at.store.Vel.Set(at.row, v)
	}
	return check.err()
}

func (w *World) isStuck(at location) bool {
	return at.store == w.stuck || at.store.Flags != nil && at.store.Flags[at.row]&particles.Stuck != 0
}

// RadialImpulse is a blast: a sudden push away from a point, which fades evenly to nothing at a radius.
type RadialImpulse struct {
	_ struct{}

	// Center is the point.
	Center Vec
	// Radius is how far it reaches, to particles' centres.
	Radius float64
	// Impulse is the momentum that it gives next to the centre, so that light particles fly farthest. Negative pulls.
	Impulse float64
	// Speed is the speed that it gives instead, whatever the mass.
	Speed float64
	// Uniform makes it as strong all the way out.
	Uniform bool
	// Sheltered spares the particles behind a collider, but for a solid one that the centre is in.
	Sheltered bool
	// Materials limits it to the particles of these.
	Materials []MaterialName
}

// ApplyRadialImpulse pushes particles at once. It spares those that are stuck, and any at the very centre,
// which has no way to go. It does not reach across an edge that wraps. On an error it pushes none.
//
// A liquid keeps its volume, so a push deep inside one mostly cancels out. For a splash, push near the surface.
func (w *World) ApplyRadialImpulse(r RadialImpulse) error {
	if w.calling {
		return ErrStepping
	}
	check, center := w.checker(), r.Center.inner()
	check.vec("center", r.Center)
	check.positive("radius", r.Radius)
	check.finite("impulse", r.Impulse)
	if check.finite("speed", r.Speed) && r.Speed != 0 && r.Impulse != 0 {
		check.fail("speed", "cannot be given together with impulse; keep one")
	}
	only := w.materialSet(check, r.Materials)
	if err := check.err(); err != nil {
		return err
	}
	reached := w.gather(fmath.Box{Min: center, Max: center}.Grow(r.Radius), only, func(p fmath.Vec) bool {
		distance := p.Sub(center).Len()
		return distance > 0 && distance < r.Radius
	})
	pushed := w.exposed(reached, center, r.Sheltered)
	for _, at := range pushed {
		if v := r.velocityOf(at); !v.InRange() {
			check.fail("", "would give a speed above %g; use less", maxMagnitude)
			return check.err()
		}
	}
	for _, at := range pushed {
		at.store.Vel.Set(at.row, r.velocityOf(at))
	}
	return nil
}

// exposed keeps the particles that a blast can move.
func (w *World) exposed(all []location, center fmath.Vec, sheltered bool) []location {
	const almost = 1 - 0x1p-10 // of the way: a point that rests on a wall is not behind it
	var skipped []uint64
	if sheltered {
		skipped = w.burying(center)
	}
	kept := all[:0]
	for _, at := range all {
		if sheltered {
			way := at.store.Pos.At(at.row).Sub(center).Scale(almost)
			if wall, _ := castAt(w.walls().Of(at.store.Material[at.row]), center, way, 0, skipped); wall.Piece != nil {
				continue
			}
		}
		if !w.isStuck(at) {
			kept = append(kept, at)
		}
	}
	return kept
}

// velocityOf returns a particle's velocity after the push.
func (r *RadialImpulse) velocityOf(at location) fmath.Vec {
	away, distance := at.store.Pos.At(at.row).Sub(r.Center.inner()).Unit()
	speed := r.Speed + r.Impulse/float64(at.store.Mass[at.row])
	if !r.Uniform {
		speed *= 1 - distance/r.Radius
	}
	return at.store.Vel.At(at.row).AddScaled(away, speed)
}
