package mote

import (
	"image/color"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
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

// ParticleHandle refers to a particle in a world, wherever it moves in memory.
// The zero value refers to none.
type ParticleHandle struct{ ref[Particle] }

func (h ParticleHandle) String() string { return h.describe("particle") }

// ID returns the particle's id. Ids count from 0 in order of creation and are never
// reused, unless [World.Restore] rewinds them.
func (h ParticleHandle) ID() uint64 { return h.serial }

// ParticleHandle returns the handle of the particle with that id, as [Batch.ID] gives it.
func (w *World) ParticleHandle(id uint64) ParticleHandle {
	return ParticleHandle{ref[Particle]{w, id, w.lineage.eraOf(id)}}
}

// AddParticle adds one particle. Its centre must be within the bounds. It may
// overlap other balls: they part gently. Inside a solid collider, it moves out to the surface.
func (w *World) AddParticle(p Particle) (ParticleHandle, error) {
	if w.calling {
		return ParticleHandle{}, ErrStepping
	}
	check := w.checker()
	if w.Len() >= w.config.Capacity {
		check.fail("", "the world is at its capacity of %d particles; raise capacity", w.config.Capacity)
	}
	row, err := w.rowFor(check, &p, w.emitted)
	if err != nil {
		return ParticleHandle{}, err
	}
	w.add(&row)
	return w.ParticleHandle(row.ID), nil
}

// Particle returns a particle's state, or [ErrGone].
func (w *World) Particle(h ParticleHandle) (Particle, error) {
	at, err := w.locate(h)
	if err != nil {
		return Particle{}, err
	}
	row := at.store.Row(at.row)
	return Particle{
		Material: w.materials[row.Material].Name, Position: Vec(row.Pos), Velocity: Vec(row.Vel),
		Spin: Vec(row.Spin), Radius: row.Radius, Mass: row.Mass, Color: row.Color, Tag: row.Tag,
	}, nil
}

// SetParticle replaces a particle's state, keeping its id. It jumps to its new
// position without sweeping what lies between, and is no longer stuck. A new
// material starts a new lifetime.
func (w *World) SetParticle(h ParticleHandle, p Particle) error {
	if w.calling {
		return ErrStepping
	}
	at, err := w.locate(h)
	if err != nil {
		return err
	}
	row, err := w.rowFor(w.checker(), &p, h.serial)
	if err != nil {
		return err
	}
	old := at.store.Row(at.row)
	if row.Material == old.Material {
		row.Left, row.Span = old.Left, old.Span
	}
	w.diverged = nil
	w.edition++
	if to := w.materials[row.Material].store; at.store == w.stuck || row.Material != old.Material && to != at.store {
		w.unlist(at)
		w.list(to, &row)
		return nil
	}
	row.Flags |= old.Flags & particles.Held
	at.store.SetRow(at.row, &row)
	return nil
}

// RemoveParticle removes a particle.
func (w *World) RemoveParticle(h ParticleHandle) error {
	if w.calling {
		return ErrStepping
	}
	at, err := w.locate(h)
	if err == nil {
		w.unlist(at)
		w.diverged = nil
	}
	return err
}

// Len returns the number of particles alive.
func (w *World) Len() int {
	n := 0
	for _, s := range w.stores {
		n += s.Alive()
	}
	return n
}

// add gives row the next id and stores it.
func (w *World) add(row *particles.Row) {
	row.ID = w.emitted
	w.emitted++
	w.list(w.materials[row.Material].store, row)
}

// rowFor checks p and fills in what it leaves to its material.
func (w *World) rowFor(check checker, p *Particle, id uint64) (particles.Row, error) {
	m := w.checkMaterial(check, "material", p.Material)
	if check.vec("position", p.Position) && !w.space().Holds(p.Position.inner()) {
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
	random := w.random(particleStreams, id)
	row := m.newRow(&random)
	if p.Radius != 0 {
		row.Radius, row.Mass = p.Radius, m.massFor(p.Radius, &random)
	}
	if p.Mass != 0 {
		row.Mass = p.Mass
	}
	w.checkFit(check, "radius", row.Radius)
	row.ID, row.Tag, row.Color, row.Vel, row.Spin = id, p.Tag, p.Color, p.Velocity.inner(), p.Spin.inner()
	row.Pos = w.space().Confine(p.Position.inner(), row.Radius)
	if w.blocked(m, row.Pos, 0) {
		row.Pos = w.walls().At(m.index, 0).Eject(row.Pos, row.Radius)
	}
	return row, check.err()
}

// checkFit complains if a particle of that radius is too large for the bounds.
func (w *World) checkFit(check checker, key string, radius float64) {
	if limit := w.space().LargestRadius(); radius > limit {
		check.fail(key, "a radius of %g does not fit the bounds; use at most %g, or widen them", float32(radius), limit)
	}
}

// The families of random streams. Each has one stream for each of its members.
const (
	particleStreams uint64 = iota
	placementStreams
	emitterStreams
	forceStreams
	childStreams
	changeStreams
)

func (w *World) random(family, member uint64) fmath.Rand {
	return fmath.NewRand(uint64(*w.config.Seed), family<<56^member)
}
