package mote

// SetGravity changes the world's gravity, from the next step on. The particles of an
// effect that has a gravity of its own keep that one.
func (w *World) SetGravity(gravity Vec) error {
	if w.calling {
		return ErrStepping
	}
	check := w.checker()
	check.vec("gravity", gravity)
	if err := check.err(); err != nil {
		return err
	}
	w.config.Gravity = gravity
	w.stale = true
	return nil
}

// SetMaterial replaces the material that has m's name, from the next step on. To change one
// property, start from the material as [World.Materials] returns it. On an error nothing changes.
//
// A particle gets its radius, mass and lifetime, and whether it is a sensor, as it is born, so those
// that are alive keep theirs. Every other property, and the look, acts on all of them at once.
//
// The kind cannot change, nor the radius of a liquid that has particles.
func (w *World) SetMaterial(m Material) error {
	if w.calling {
		return ErrStepping
	}
	check := w.checker()
	old := w.checkMaterial(check, "", m.Name)
	if old == nil {
		return check.err()
	}
	m = m.withDefaults()
	m.check(check)
	w.checkPassing(check, &m)
	if m.Kind != old.Kind {
		check.fail("kind", "cannot change from %s to %s; add another material", old.Kind, m.Kind)
	}
	if m.Radius != old.Radius {
		// An emitter's material was checked against the bounds when the emitter was added.
		w.checkFit(check, "radius", m.Radius.Max)
		if old.Kind == Liquid && old.store.Alive() > 0 {
			check.fail("radius", "cannot change while the liquid has particles, since it sets their spacing; add another material")
		}
	}
	if err := check.err(); err != nil {
		return err
	}
	old.Material = m
	w.stale = true
	w.filtered = w.filtered || len(m.PassThrough) > 0
	return nil
}
