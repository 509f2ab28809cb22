package mote

import "github.com/mote-engine/mote/internal/sim"

// ApplyImpulse adds to a particle's momentum, at once. One that is stuck stays so.
func (w *World) ApplyImpulse(h ParticleHandle, impulse Vec) error {
	at, err := w.locateToChange(h)
	if err != nil {
		return err
	}
	check := w.checker()
	if !check.vec("impulse", impulse) {
		return check.err()
	}
	applied := w.sim.ApplyImpulse(at, impulse.inner())
	if !applied {
		check.fail("impulse", "would give a speed above %g; use less", maxMagnitude)
	}
	return check.err()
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
	if w.sim.Busy() {
		return ErrStepping
	}
	check := w.checker()
	check.vec("center", r.Center)
	check.positive("radius", r.Radius)
	check.finite("impulse", r.Impulse)
	if check.finite("speed", r.Speed) && r.Speed != 0 && r.Impulse != 0 {
		check.fail("speed", "cannot be given together with impulse; keep one")
	}
	compiled := sim.RadialImpulse{
		Center: r.Center.inner(), Radius: r.Radius, Impulse: r.Impulse, Speed: r.Speed,
		Uniform: r.Uniform, Sheltered: r.Sheltered, Only: w.materialSet(check, r.Materials),
	}
	if err := check.err(); err != nil {
		return err
	}
	applied := w.sim.ApplyRadialImpulse(&compiled)
	if !applied {
		check.fail("", "would give a speed above %g; use less", maxMagnitude)
	}
	return check.err()
}
