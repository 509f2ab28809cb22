package ballistic

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/particles"
)

// None stands for no material and no spawner.
const None = -1

// Reaction is something that happens when a particle dies or hits.
type Reaction struct {
	Spawner       int32 // the caller's number for what it spawns, or None
	Count         int64 // of particles spawned
	Become        int32 // a material, or None
	Remove, Stick bool

	MinSpeed float64
	// If it is Filtered, it happens only with this material or these colliders; 0 is the bounds.
	Filtered  bool
	Material  int32
	Colliders []uint64
}

// Trigger asks for particles to be spawned from a parent.
type Trigger struct {
	Time        float64 // seconds into the step
	Pos         Vec
	Vel         [3]float32
	Normal      [3]float32 // away from what it hit; zero for a death
	Parent, Tag uint64
	Instance    uint64
	Spawner     int32
	Radius      float32
	Life        float32 // the part of its lifetime that it had used
	Color       color.NRGBA
	Variation   particles.Variation
	Material    uint16
}

// Death is a particle's last moment.
type Death struct {
	ID, Tag  uint64
	Time     float64 // seconds into the step
	Pos, Vel [3]float32
	Material uint16
	ByHit    bool // or else by age
}

// Record collects what happens to some particles.
type Record struct {
	Log      event.Log
	Triggers []Trigger
	Deaths   []Death // of the materials that report them
	// Crossings has those of each particle in order.
	Crossings []Crossing
	// MaxTriggers bounds memory. The particles of any further triggers are Dropped.
	MaxTriggers int
	Dropped     float64

	logged int   // hits
	asked  int64 // the particles of the triggers
	tracer Tracer
}

// Reset empties the record, keeping its memory.
func (r *Record) Reset(room int) {
	r.Log.Reset()
	r.Triggers = r.Triggers[:0]
	r.Deaths = r.Deaths[:0]
	r.Crossings = r.Crossings[:0]
	r.MaxTriggers = room
	r.Dropped = 0
	r.logged = 0
	r.asked = 0
}

func (r *Record) trigger(reaction *Reaction, p *Particle, normal Vec) {
	if len(r.Triggers) >= r.MaxTriggers {
		r.Dropped += float64(reaction.Count)
		return
	}
	t := particles.Grow(&r.Triggers)
	*t = Trigger{
		Time: p.Time, Pos: p.Pos, Vel: p.Vel.Floats(), Normal: normal.Floats(), Parent: p.ID, Tag: p.Tag, Instance: p.Instance,
		Spawner: reaction.Spawner, Radius: float32(p.Radius), Color: p.Color, Variation: p.Variation, Material: p.Material,
	}
	if p.Span > 0 {
		t.Life = float32(1 - p.Left/p.Span)
	}
	r.asked += reaction.Count
}

// Contact is a hit as one of its particles sees it.
type Contact struct {
	Normal   Vec // away from what it hit
	Speed    float64
	Material int32  // of the other particle, or None for a wall
	Collider uint64 // 0 for the bounds, or for a particle
	// Carrier is what the other particle rides.
	Carrier particles.Carrier
	// Encounter marks a contact with a liquid, or of a drop or a spark with a ball, for which a reaction must ask.
	Encounter bool
}

// MeetsWalls reports whether a hit on some wall would set it off.
func (r *Reaction) MeetsWalls() bool { return !r.Filtered || len(r.Colliders) > 0 }

// matches reports whether a contact sets it off. Other is the material that its owner met, or None.
func (r *Reaction) matches(c *Contact, other int32) bool {
	switch {
	case c.Speed < r.MinSpeed:
		return false
	case !r.Filtered:
		return !c.Encounter
	case other != None && other == r.Material:
		return true
	}
	return c.Material == None && slices.Contains(r.Colliders, c.Collider)
}

// Hit sets off the reactions of p's material to a contact, and then the collider's.
// It returns p's status. Removal outranks the others, and the first change of material stands.
func (s *Environment) Hit(p *Particle, c *Contact, record *Record) (status Status) {
	met := [...]int32{c.Material, int32(p.Material)} // By the particle, and by the collider.
	for owner, reactions := range [...][]Reaction{s.Materials[p.Material].OnHit, s.Colliders[c.Collider]} {
		for i := range reactions {
			r := &reactions[i]
			if !r.matches(c, met[owner]) {
				continue
			}
			if r.Spawner != None {
				record.trigger(r, p, c.Normal)
			}
			if r.Become != None && r.Become != int32(p.Material) && status&Changed == 0 {
				status |= Changed
				p.Become = uint16(r.Become)
			}
			if r.Stick {
				status |= Stuck
				p.StuckTo = cmp.Or(c.Carrier, particles.NewCarrier(c.Collider, 0))
			}
			if r.Remove {
				status |= Removed
			}
		}
	}
	if status&Removed != 0 {
		s.report(p, true, record)
		return Removed
	}
	return status
}

// Die sets off the reactions of p's material to the end of its lifetime.
func (s *Environment) Die(p *Particle, record *Record) {
	s.report(p, false, record)
	reactions := s.Materials[p.Material].OnDeath
	for i := range reactions {
		record.trigger(&reactions[i], p, Vec{})
	}
}

func (s *Environment) report(p *Particle, byHit bool, record *Record) {
	if s.Materials[p.Material].Report {
		record.Deaths = append(record.Deaths, Death{p.ID, p.Tag, p.Time, p.Pos.Floats(), p.Vel.Floats(), p.Material, byHit})
	}
}
