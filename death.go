package mote

import (
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// Death is the end of a particle during a step.
type Death struct {
	_ struct{}

	// Time is in seconds since the world began.
	Time float64
	// Particle is the one that ended. It is gone, but equals the handles that you kept.
	Particle ParticleHandle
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
)

// Deaths returns the deaths of every step of the last [World.Step] or [World.Advance], in order of time.
// It lists only the materials that have Report set, so that an effect's countless sparks cost nothing.
// [World.RemoveParticle] makes none. The slice is valid until the next Step or Advance.
func (w *World) Deaths() []Death { return w.events.deaths }

func (w *World) noteEnds(ends []ballistic.Death) {
	for i := range ends {
		end, cause := &ends[i], CauseLifetime
		if end.ByHit {
			cause = CauseHit
		}
		w.noteDeath(w.Time()+end.Time, &sighting{end.ID, end.Tag, end.Pos, end.Vel, end.Material}, cause, ZoneHandle{})
	}
}

// noteRemoval notes a particle that is about to be removed at the end of the step.
func (w *World) noteRemoval(s *particles.Store, row int, cause Cause, zone ZoneHandle) {
	if w.materials[s.Material[row]].Report {
		seen := sight(s, row)
		w.noteDeath(w.timeAt(w.steps+1), &seen, cause, zone)
	}
}

func (w *World) noteDeath(time float64, p *sighting, cause Cause, zone ZoneHandle) {
	w.events.deaths = append(w.events.deaths, Death{
		Time: time, Particle: w.ParticleHandle(p.id), Material: w.materials[p.material].Name, Tag: p.tag,
		Position: vecOf(p.pos), Velocity: vecOf(p.vel), Cause: cause, Zone: zone,
	})
}

// A sighting is what events tell of a particle.
type sighting struct {
	id, tag  uint64
	pos, vel [3]float32
	material uint16
}

func sight(s *particles.Store, row int) sighting {
	seen := sighting{id: s.ID[row], pos: s.Pos.At(row).Floats(), vel: s.Vel.At(row).Floats(), material: s.Material[row]}
	if s.Tag != nil {
		seen.tag = s.Tag[row]
	}
	return seen
}
