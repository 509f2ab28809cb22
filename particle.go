package mote

import (
	"image/color"

	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/sim"
)

// Particle is the state of one particle.
type Particle struct {
	_ struct{}

	// Material is what it is made of.
	Material MaterialName
	// Position is its centre.
	Position Vec
	// Velocity is in units per second.
	Velocity Vec
	// Spin is in radians per second about each axis; in 2D, about z alone.
	Spin Vec
	// Radius is its own radius. Given as 0, it comes from the material.
	Radius float64
	// Mass is its own mass. Given as 0, it comes from the material.
	Mass float64
	// Color is its own colour. The zero value stands for its material's.
	Color color.NRGBA
	// Tag is yours: an entity's number, say. It lasts through changes of material, is handed
	// to the particles that this one spawns, and comes back in events. It takes no memory until one is set.
	Tag uint64
}

// AddParticle adds one particle. Its centre must be within the bounds. It may
// overlap other balls: they part gently. Inside a solid collider, it moves out to the nearest free place.
// Its numbers are stored as float32, so they come back rounded. For many particles, [World.Place] is quicker.
func (w *World) AddParticle(p Particle) (ParticleHandle, error) {
	if w.sim.Busy() {
		return ParticleHandle{}, ErrStepping
	}
	check := w.checker()
	if w.Len() >= w.config.Capacity {
		check.fail("", "the world is at its capacity of %d particles; raise capacity", w.config.Capacity)
	}
	row, err := w.compileParticle(check, &p, w.sim.NextID)
	if err != nil {
		return ParticleHandle{}, err
	}
	w.sim.AddParticle(&row)
	return w.ParticleHandle(row.ID), nil
}

// Particle returns a copy of a particle's state at [World.Time], or [ErrGone].
func (w *World) Particle(h ParticleHandle) (Particle, error) {
	at, err := w.locate(h)
	if err != nil {
		return Particle{}, err
	}
	row := at.Store.Row(at.Row)
	return Particle{
		Material: w.materialName(row.Material), Position: Vec(row.Pos), Velocity: Vec(row.Vel),
		Spin: Vec(row.Spin), Radius: row.Radius, Mass: row.Mass, Color: row.Color, Tag: row.Tag,
	}, nil
}

// SetParticle replaces a particle's state, keeping its id. It jumps to its new
// position without sweeping what lies between, and is no longer stuck. A new
// material starts a new lifetime. If its position stays, [World.InterpolatedParticles] still shows it on its way there.
func (w *World) SetParticle(h ParticleHandle, p Particle) error {
	at, err := w.locateToChange(h)
	if err != nil {
		return err
	}
	row, err := w.compileParticle(w.checker(), &p, h.ID())
	if err != nil {
		return err
	}
	// A ball at rest overlaps its floor a little, and moving it clear would count as a jump.
	if old := at.Store.Row(at.Row); old.Pos == p.Position.inner() && old.Radius == row.Radius && old.Material == row.Material {
		row.Pos = old.Pos
	}
	w.sim.SetParticle(at, &row)
	return nil
}

// RemoveParticle removes a particle. It sets off no action, and makes no [Death].
func (w *World) RemoveParticle(h ParticleHandle) error {
	at, err := w.locateToChange(h)
	if err != nil {
		return err
	}
	w.sim.RemoveParticle(at)
	return nil
}

// Len returns the number of particles alive.
func (w *World) Len() int { return w.sim.Len() }

// checkFit complains if a particle of that radius is too large for the bounds.
func (w *World) checkFit(check checker, key string, radius float64) {
	if limit := w.sim.Config.Space.LargestRadius(); radius > limit {
		check.fail(key, "a radius of %g does not fit the bounds; use at most %g, or widen them", float32(radius), limit)
	}
}

// compileParticle checks p and fills in what it leaves to its material.
func (w *World) compileParticle(check checker, p *Particle, id uint64) (particles.Row, error) {
	m := w.checkMaterial(check, "material", p.Material)
	if check.vec("position", p.Position) && !w.sim.Config.Space.Holds(p.Position.inner()) {
		check.fail("position", "is outside the bounds; move it inside")
	}
	check.vec("velocity", p.Velocity)
	check.axial("spin", p.Spin)
	if p.Radius != 0 {
		check.positive("radius", p.Radius)
	}
	if p.Mass != 0 {
		check.mass("mass", p.Mass)
	}
	if err := check.err(); err != nil {
		return particles.Row{}, err
	}
	random := w.sim.Random(sim.ParticleStreams, id)
	row := m.NewRow(&random)
	if p.Radius != 0 {
		row.Radius = p.Radius
		row.Mass = m.MassFor(p.Radius, &random)
	}
	if p.Mass != 0 {
		row.Mass = p.Mass
	}
	w.checkFit(check, "radius", row.Radius)
	row.ID = id
	row.Tag = p.Tag
	row.Color = p.Color
	var free bool
	row.Pos, free = w.sim.FreePosition(m, p.Position.inner(), row.Radius)
	if !free {
		check.fail("position", "is inside a solid, with no free place to move out to; move it, or make room")
	}
	row.Vel = p.Velocity.inner()
	row.Spin = p.Spin.inner()
	return row, check.err()
}

// SetVelocity changes a particle's velocity, at once, and nothing else about it. One that is stuck stays so.
func (w *World) SetVelocity(h ParticleHandle, velocity Vec) error {
	at, err := w.locateToChange(h)
	if err != nil {
		return err
	}
	if check := w.checker(); !check.vec("velocity", velocity) {
		return check.err()
	}
	w.sim.SetVelocity(at, velocity.inner())
	return nil
}

// InterpolatedPosition returns where [World.InterpolatedParticles] shows one particle, for a camera to follow; or [ErrGone].
func (w *World) InterpolatedPosition(h ParticleHandle) (Vec, error) {
	at, err := w.locate(h)
	if err != nil {
		return Vec{}, err
	}
	return Vec(w.sim.InterpolatedPosition(at)), nil
}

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
// which has no way to go. It reaches across an edge that wraps. On an error it pushes none.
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
