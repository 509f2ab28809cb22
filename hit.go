package mote

import (
	"cmp"
	"slices"

	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
)

// Hit is an impact of a particle on another, on a collider or on the bounds;
// or the start of an overlap with a sensor. Lasting contact makes none.
type Hit struct {
	// Time is in seconds since the world began.
	Time float64
	// Particle is the one that was hit; of two, the one with the lower id.
	Particle ParticleHandle
	// Other is the second particle. It is the zero ParticleHandle for a hit on a wall.
	Other ParticleHandle
	// Collider is the collider that was hit. It is zero for the bounds and for particles.
	Collider ColliderHandle
	// Point is where they touched.
	Point Vec
	// Normal is the unit direction in which Particle was pushed.
	Normal Vec
	// Speed is how fast they were closing along the normal.
	Speed float64
	// Impulse is the momentum that Particle gained along the normal. It is 0 for a sensor.
	Impulse float64
}

// A hitList turns a step's log into Hits, if anyone asks.
type hitList struct {
	hits  []Hit
	ready bool
}

func (l *hitList) reset() { l.hits, l.ready = l.hits[:0], false }

// Hits returns the hits of the last step, in order of time. The slice is valid until the next.
//
// To bound memory it lists only the first impacts of each particle in a step: 8 of them,
// or a million divided by the number of particles if that is more. [Stats] counts all.
func (w *World) Hits() []Hit {
	l := &w.hits
	if l.ready {
		return l.hits
	}
	l.ready = true
	start := float64(float64(w.steps-1) * w.config.Step)
	for _, log := range w.engine.logs {
		for i := range log.Hits {
			l.hits = append(l.hits, w.publicHit(&log.Hits[i], start))
		}
		for i := range log.Landings {
			l.hits = append(l.hits, w.publicHit(new(log.Landing(i)), start))
		}
	}
	// One particle's hits are in one log, in order, which a stable sort keeps.
	slices.SortStableFunc(l.hits, func(a, b Hit) int {
		return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Particle.serial, b.Particle.serial))
	})
	return l.hits
}

func (w *World) publicHit(h *event.Hit, start float64) Hit {
	hit := Hit{
		Time: start + h.Time, Particle: w.ParticleHandle(h.A), Point: Vec(h.Point), Normal: Vec(h.Normal), Speed: h.Speed, Impulse: h.Impulse,
	}
	if !h.Wall {
		hit.Other = w.ParticleHandle(h.B)
	} else if h.B != 0 {
		hit.Collider = ColliderHandle{w.colliders.refTo(w, h.B)}
	}
	return hit
}

// countHits adds the step's logs to the world's totals.
func (w *World) countHits() {
	var virial fmath.Sum
	for _, log := range w.engine.logs {
		w.collisions += log.Collisions
		w.wallHits += log.WallHits
		virial.Merge(&log.Virial)
	}
	w.virial = virial.Value()
	w.sumForces()
}
