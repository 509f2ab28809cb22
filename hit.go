package mote

import (
	"cmp"
	"slices"

	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
)

// Hit is an impact of a particle on another, on a collider or on the bounds;
// or the start of an overlap with a sensor. Lasting contact makes none, and nor does a ball
// that enters a liquid: a [Zone] over the pool tells that.
type Hit struct {
	_ struct{}

	// Time is in seconds since the world began.
	Time float64
	// Particle is the one that was hit; of two, the one with the lower id.
	Particle ParticleHandle
	// Other is the second particle. It is the zero ParticleHandle for a hit on a wall.
	Other ParticleHandle
	// Material and OtherMaterial are what they were made of. OtherMaterial is empty for a wall.
	Material, OtherMaterial MaterialName
	// Tag and OtherTag are their tags, which are known even if the hit removed them.
	Tag, OtherTag uint64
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

// For returns the hit with a party of some material as its Particle, and whether it has one.
func (h Hit) For(material MaterialName) (Hit, bool) {
	if h.Material != material && h.OtherMaterial == material && h.Other != (ParticleHandle{}) {
		h.Particle, h.Other, h.Tag, h.OtherTag = h.Other, h.Particle, h.OtherTag, h.Tag
		h.Material, h.OtherMaterial, h.Normal = h.OtherMaterial, h.Material, Vec{}.Sub(h.Normal)
	}
	return h, h.Material == material
}

// Hits returns the hits of every step of the last [World.Step] or [World.Advance], in order of time.
// The slice is valid until the next. A world whose hits nobody asks for does not make it.
//
// To bound memory it lists only the first impacts of each particle in a step: 8 of them,
// or a million divided by the number of particles if that is more. [Stats] counts all.
func (w *World) Hits() []Hit {
	v := &w.events
	if v.hitsReady || w.calling {
		return v.hits
	}
	v.hitsReady = true
	slices.SortFunc(v.tags, func(a, b tagged) int { return cmp.Compare(a.id, b.id) })
	for i := range v.shelved {
		v.hits = append(v.hits, w.publicHit(&v.shelved[i], 0))
	}
	for _, log := range v.logs {
		for i := range log.Hits {
			v.hits = append(v.hits, w.publicHit(&log.Hits[i], v.start))
		}
		for i := range log.Landings {
			landing := log.Landing(i)
			v.hits = append(v.hits, w.publicHit(&landing, v.start))
		}
	}
	// One particle's hits are in one log, in order, which a stable sort keeps.
	slices.SortStableFunc(v.hits, func(a, b Hit) int {
		return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Particle.serial, b.Particle.serial))
	})
	return v.hits
}

func (w *World) publicHit(h *event.Hit, start float64) Hit {
	hit := Hit{
		Time: start + h.Time, Particle: w.ParticleHandle(h.A), Material: w.materials[h.MaterialA].Name, Tag: w.events.tagOf(h.A),
		Point: Vec(h.Point), Normal: Vec(h.Normal), Speed: h.Speed, Impulse: h.Impulse,
	}
	if !h.Wall {
		hit.Other, hit.OtherMaterial, hit.OtherTag = w.ParticleHandle(h.B), w.materials[h.MaterialB].Name, w.events.tagOf(h.B)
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
