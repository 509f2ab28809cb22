package mote

import "github.com/mote-engine/mote/internal/solver/flock"

// steerBoids turns each flock. Its boids then move as sparks do.
func (w *World) steerBoids() {
	for i := range w.materials {
		if m := &w.materials[i]; m.Kind == Boid {
			w.order(m.store, i+1, ballOrderSteps)
			w.engine.flocks.Steer(flock.Job{
				Rules: m.Flock.rules(m.Radius.Max, &w.bounds), Boids: m.store, Walls: w.walls().Of(m.index),
				Seconds: w.config.Step, Seed: uint64(*w.config.Seed), Step: uint64(w.steps),
			})
		}
	}
}
