package mote

// Stats is a world's totals at one instant.
type Stats struct {
	_ struct{}

	// Particles is the number alive: Emitted - Removed.
	Particles int
	// Asleep is the number of those that sleep: balls and drops at rest, which cost a step nothing.
	Asleep int
	// Emitted is the number ever created, the initial ones too.
	Emitted int64
	// Removed is the number that have died or been removed.
	Removed int64
	// Dropped is the number refused for lack of capacity or room.
	Dropped int64
	// Buried is the number of those removed because a solid appeared over them, and left them no free place to go.
	Buried int64
	// Broken is the number of bonds that have broken under their loads so far.
	Broken int64
	// Collisions is the number of impacts between particles so far. Lasting contact is not counted.
	Collisions int64
	// WallHits is the number of impacts on bounds and colliders so far.
	WallHits int64
	// KineticEnergy includes rotation.
	KineticEnergy float64
	// PotentialEnergy covers gravity and the other uniform forces, from the origin, springs, attractors and the stretch of bonds.
	// It leaves out forces that are limited to a shape.
	PotentialEnergy float64
	// Momentum is the sum over all particles and bodies.
	Momentum Vec
	// Temperature is the balls' translational kT, with k = 1, without their common drift.
	Temperature float64
	// Pressure is the balls' virial pressure over the bounds' volume during the
	// last step. It is 0 in open space.
	Pressure float64
}

// Stats measures the world. It takes one pass over the particles.
func (w *World) Stats() Stats {
	s := w.sim.Stats()
	emitted := int64(w.sim.NextID)
	return Stats{
		Particles: w.Len(), Asleep: w.sim.Asleep(), Emitted: emitted, Removed: emitted - int64(w.Len()),
		Dropped: s.Dropped, Buried: s.Buried, Broken: s.Broken, Collisions: s.Collisions, WallHits: s.WallHits,
		KineticEnergy: s.KineticEnergy, PotentialEnergy: s.PotentialEnergy, Momentum: Vec(s.Momentum),
		Temperature: s.Temperature, Pressure: s.Pressure,
	}
}

// Hash returns a digest of every particle's id, material, position, velocity, spin,
// radius, mass and tag, and of the bonds, bodies and joints. Equal worlds have equal hashes, on any platform. It takes one pass over the particles.
func (w *World) Hash() uint64 { return w.sim.Hash() }

// ZoneStats is what a zone measures at one instant.
type ZoneStats struct {
	_ struct{}

	// Count is the number of particles in it.
	Count int
	// Temperature is that of the balls in it, as in [Stats].
	Temperature float64
	// Removed is the number of particles that it has removed so far.
	Removed int64
}

// ZoneStats measures a zone, or returns [ErrGone]. It takes one pass over the particles.
func (w *World) ZoneStats(h ZoneHandle) (ZoneStats, error) {
	z, err := find(w, &w.sim.Zones, h.ref)
	if err != nil {
		return ZoneStats{}, err
	}
	count, temperature := w.sim.MeasureZone(z)
	return ZoneStats{Count: count, Temperature: temperature, Removed: z.Removed}, nil
}

// Overlap returns the deepest overlap between two balls in lasting contact, as a
// share of the smaller one's diameter. It stays below about 0.15 in a pile at rest.
// Far more, for more than a moment, means that balls are crushed or have no room,
// and that the result cannot be trusted. It costs nothing to ask.
func (w *World) Overlap() float64 { return w.sim.Overlap() }

// ColliderStats is what a collider measured in the last step.
type ColliderStats struct {
	_ struct{}

	// Force is the mean force of the particles on it, from impacts and lasting contact, over all its copies.
	Force Vec
	// Torque is the mean torque about its pivot: that of its [Motion] or its last [Pose], or else its centre. In 2D it is about z.
	// Copies that spin count about their own pivots, and others about the first one's.
	Torque Vec
}

// ColliderStats returns what a collider measured, or [ErrGone]. Only one that has a name measures.
func (w *World) ColliderStats(h ColliderHandle) (ColliderStats, error) {
	c, err := find(w, &w.sim.Colliders, h.ref)
	if err != nil {
		return ColliderStats{}, err
	}
	if c.Name == "" {
		check := w.checker()
		check.fail("name", "is empty, so the force on this collider is not measured; give it one")
		return ColliderStats{}, check.err()
	}
	return ColliderStats{Force: Vec(c.Force()), Torque: Vec(c.Torque())}, nil
}
