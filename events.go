package mote

import (
	"cmp"
	"slices"

	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/sim"
)

// Hit is an impact of a particle on another, on a body, on a collider or on the bounds;
// the start of an overlap with a sensor; or the start of a contact with a liquid or a ball that
// an [Action] names under With. Lasting contact makes none.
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
	// Collider is the collider that was hit. It is zero for the bounds, for bodies and for particles.
	Collider ColliderHandle
	// Body is the body that was hit, if it was one.
	Body BodyHandle
	// Point is where they touched.
	Point Vec
	// Normal is the unit direction in which Particle was pushed.
	Normal Vec
	// Speed is how fast they were closing along the normal.
	Speed float64
	// Impulse is the momentum that Particle gained along the normal. It is 0 for a sensor, a spark on a ball, and a liquid.
	Impulse float64
}

// For returns the hit with a party of some material as its Particle, and whether it has one.
func (h Hit) For(material MaterialName) (Hit, bool) {
	if h.Material != material && h.OtherMaterial == material && h.Other != (ParticleHandle{}) {
		h.Particle, h.Other = h.Other, h.Particle
		h.Material, h.OtherMaterial = h.OtherMaterial, h.Material
		h.Tag, h.OtherTag = h.OtherTag, h.Tag
		h.Normal = Vec{}.Sub(h.Normal)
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
	if v.hitsReady || w.sim.Busy() {
		return v.hits
	}
	v.hitsReady = true
	for hit := range w.sim.Events.Hits() {
		v.hits = append(v.hits, w.publicHit(&hit))
	}
	// Each particle's hits come in order, which a stable sort keeps.
	slices.SortStableFunc(v.hits, func(a, b Hit) int {
		return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Particle.ID(), b.Particle.ID()))
	})
	return v.hits
}

func (w *World) publicHit(h *event.Hit) Hit {
	hit := Hit{
		Time: h.Time, Particle: w.ParticleHandle(h.A), Material: w.materialName(h.MaterialA), Tag: w.sim.Events.TagOf(h.A),
		Point: Vec(h.Point), Normal: Vec(h.Normal), Speed: h.Speed, Impulse: h.Impulse,
	}
	if h.Wall {
		hit.Collider = w.colliderHandle(h.B)
		hit.Body = w.wallBodyHandle(h.B)
		return hit
	}
	hit.Other = w.ParticleHandle(h.B)
	hit.OtherMaterial = w.materialName(h.MaterialB)
	hit.OtherTag = w.sim.Events.TagOf(h.B)
	return hit
}

// Death is the end of a particle or a body during a step.
type Death struct {
	_ struct{}

	// Time is in seconds since the world began.
	Time float64
	// Particle is the one that ended. It is gone, but equals the handles that you kept.
	Particle ParticleHandle
	// Body is the body that a zone or an edge removed, in place of a Particle.
	Body BodyHandle
	// Material is what it was made of.
	Material MaterialName
	// Tag is its tag.
	Tag uint64
	// Position is where its centre was.
	Position Vec
	// Velocity is how it moved: after the bounce, for a hit.
	Velocity Vec
	// Cause is why it ended.
	Cause Cause
	// Zone is the zone that removed it, if one did.
	Zone ZoneHandle
}

// Cause is why a particle ended.
type Cause string

// The causes of a Death.
const (
	CauseLifetime Cause = "lifetime" // its lifetime ran out
	CauseHit      Cause = "hit"      // an Action removed it as it hit something
	CauseZone     Cause = "zone"     // a zone removed it
	CauseEdge     Cause = "edge"     // it passed an edge of the bounds that removes
	CauseBuried   Cause = "buried"   // a solid appeared over it, and left it no free place to go
)

// Deaths returns the deaths of every step of the last [World.Step] or [World.Advance], in order of time.
// It lists bodies, and only the materials that have Report set, so that an effect's countless sparks cost nothing.
// [World.RemoveParticle] makes none. The slice is valid until the next Step or Advance.
func (w *World) Deaths() []Death {
	v := &w.events
	for _, d := range w.sim.Events.Deaths[len(v.deaths):] {
		death := Death{Time: d.Time, Tag: d.Tag, Position: vecOf(d.Pos), Velocity: vecOf(d.Vel), Cause: causes[d.Cause]}
		death.Particle, death.Material, death.Body = w.observed(&d.Observation)
		if d.Cause == sim.ByZone {
			death.Zone = ZoneHandle{ref[Zone]{w, d.Zone}}
		}
		v.deaths = append(v.deaths, death)
	}
	return v.deaths
}

// Crossing is a particle or a body entering or leaving a zone. One that passes right through within a step makes both.
//
// Every entry is followed by one leaving. A particle that ends inside, or whose zone is removed,
// leaves by the end of the next step; one that has ended leaves from where it was last seen.
type Crossing struct {
	_ struct{}

	// Time is when its centre crossed, in seconds since the world began.
	Time float64
	// Zone is the zone.
	Zone ZoneHandle
	// Entered is true if the particle came in, and false if it left.
	Entered bool
	// Particle is the one that crossed.
	Particle ParticleHandle
	// Body is the body whose centre of mass crossed, in place of a Particle. One that a program removes makes no leaving.
	Body BodyHandle
	// Material is what it was made of.
	Material MaterialName
	// Tag is its tag.
	Tag uint64
	// Position is where its centre was.
	Position Vec
	// Velocity is how it moved.
	Velocity Vec
}

// Crossings returns the crossings of every step of the last [World.Step] or [World.Advance], in order of time.
// It lists bodies, and the materials that have Report set. The slice is valid until the next Step or Advance.
func (w *World) Crossings() []Crossing {
	v := &w.events
	for _, c := range w.sim.Events.Crossings[len(v.crossings):] {
		crossing := Crossing{
			Time: c.Time, Zone: ZoneHandle{ref[Zone]{w, c.Zone}}, Entered: c.Entered, Tag: c.Tag, Position: vecOf(c.Pos), Velocity: vecOf(c.Vel),
		}
		crossing.Particle, crossing.Material, crossing.Body = w.observed(&c.Observation)
		v.crossings = append(v.crossings, crossing)
	}
	return v.crossings
}

// observed returns the particle that an event tells of and its material, or else the body.
func (w *World) observed(o *sim.Observation) (ParticleHandle, MaterialName, BodyHandle) {
	if o.Body {
		return ParticleHandle{}, "", w.bodyHandle(o.ID)
	}
	return w.ParticleHandle(o.ID), w.materialName(o.Material), BodyHandle{}
}

var causes = [...]Cause{sim.ByLifetime: CauseLifetime, sim.ByHit: CauseHit, sim.ByZone: CauseZone, sim.ByEdge: CauseEdge, sim.ByBurial: CauseBuried}

// eventCache holds the engine's events in their public form, once someone has asked for them.
type eventCache struct {
	hits      []Hit
	hitsReady bool
	deaths    []Death
	crossings []Crossing
	breaks    []Break
	bodyHits  []BodyHit
}

func (v *eventCache) reset() {
	*v = eventCache{hits: v.hits[:0], deaths: v.deaths[:0], crossings: v.crossings[:0], breaks: v.breaks[:0], bodyHits: v.bodyHits[:0]}
}
