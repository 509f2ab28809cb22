package mote

import (
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
)

// ColliderStats is what a collider measured in the last step.
type ColliderStats struct {
	_ struct{}

	// Force is the mean force of the particles on it, from impacts and lasting contact, over all its copies.
	Force Vec
}

// ColliderStats returns what a collider measured, or [ErrGone]. Only one that has a name measures.
func (w *World) ColliderStats(h ColliderHandle) (ColliderStats, error) {
	i, err := w.colliders.find(w, h.ref)
	if err != nil {
		return ColliderStats{}, err
	}
	c := &w.colliders.entries[i].value
	if c.Name == "" {
		check := w.checker()
		check.fail("name", "is empty, so the force on this collider is not measured; give it one")
		return ColliderStats{}, check.err()
	}
	return ColliderStats{Force: c.force}, nil
}

// sumForces turns the impulses in the step's logs into the forces on colliders.
func (w *World) sumForces() {
	e := w.engine
	for c := range w.watchedColliders() {
		c.force = Vec{}
	}
	e.impulses.Reset()
	for _, log := range e.logs {
		for i := range log.Impulses {
			total := e.impulses.ImpulseOn(log.Impulses[i].Collider)
			for axis := range total.Sums {
				total.Sums[axis].Merge(&log.Impulses[i].Sums[axis])
			}
		}
	}
	for k := range e.impulses.Impulses {
		total := &e.impulses.Impulses[k]
		if i, found := w.colliders.search(total.Collider); found {
			w.colliders.entries[i].value.force = Vec(momentumOf(total).Scale(1 / w.config.Step))
		}
	}
}

func momentumOf(i *event.Impulse) fmath.Vec {
	return fmath.Vec{X: i.Sums[0].Value(), Y: i.Sums[1].Value(), Z: i.Sums[2].Value()}
}
