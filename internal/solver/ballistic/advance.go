// Package ballistic takes particles that meet only walls through a step: their bounces, the ends of their lives, and
// the reactions that those set off. Kernels move the particles that are certainly clear of walls. The others are swept
// one by one along their parabolas, which is continuous collision detection.
package ballistic

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
)

// Vec is a point or direction.
type Vec = fmath.Vec

// Material is what this package needs to know of a material.
type Material struct {
	Restitution, Friction float64
	OnHit, OnDeath        []Reaction
	Report                bool // whether to list its particles' deaths
}

// TracksDeaths reports whether the time and place of a death matter.
func (m *Material) TracksDeaths() bool { return m.Report || len(m.OnDeath) > 0 }

// Environment is all that acts on a particle in flight. Nothing in it changes during a step.
type Environment struct {
	Field     *motion.Field
	Plans     []motion.UniformPlan // of each material
	Walls     *collide.Walls
	Rules     collide.Rules
	Materials []Material
	Colliders map[uint64][]Reaction // by serial, for those that have any
	Zones     []Zone                // those that are there in this step
	// HitQuota is how many of a particle's hits are logged.
	HitQuota int
	// Spawns is whether any reaction spawns, and MaxBirths how many particles may be born in a step.
	Spawns    bool
	MaxBirths int64
}

// Particle is a particle on its way through a step.
type Particle struct {
	particles.Row
	Time          float64           // seconds into the step
	FrameVelocity Vec               // a velocity that moves it, but is not its own
	Become        uint16            // its next material, if its status is Changed
	StuckTo       particles.Carrier // what it is to ride, if its status is Stuck

	changedBy uint64 // the zones that have changed it in this step
}

// Status is what became of a particle. Changed and Stuck can come together.
type Status uint8

// Arrived is the status of a particle that reached the end of the step.
const Arrived Status = 0

// The other statuses.
const (
	Removed Status = 1 << iota
	Changed
	Stuck
	Diverged
)

// maxLogged bounds the hits in one record.
const maxLogged = 1 << 20

// Advance takes p to the end of the step, or to the time and place at which it is removed, changes or sticks.
func (s *Environment) Advance(p *Particle, record *Record) Status {
	step := s.Rules.Step
	seconds, dies := step-p.Time, false
	if life := float64(p.Left * step); p.Span > 0 && life <= seconds {
		seconds = max(life, 0)
		dies = true
	}
	status := Arrived
	switch {
	case seconds <= 0:
		p.Pos = s.Walls.Of(p.Material).RoundPosition(p.Pos, p.Pos, p.Radius)
	case s.hasRegions():
		status = s.flyAmongRegions(p, seconds, record)
	default:
		status = s.fly(p, seconds, record, nil)
	}
	if dies && status == Arrived {
		s.Die(p, record)
		return Removed
	}
	return status
}

// AdvanceTo is Advance up to a time within the step, and within the life of p.
func (s *Environment) AdvanceTo(p *Particle, time float64, record *Record) Status {
	if time <= p.Time {
		return Arrived
	}
	return s.flyAmongRegions(p, time-p.Time, record)
}

// Age is Advance for a particle that stays where it is. It reports whether it is alive at the end of the step.
func (s *Environment) Age(p *Particle, record *Record) bool {
	seconds := s.Rules.Step - p.Time
	if life := float64(p.Left * s.Rules.Step); p.Span > 0 && life <= seconds {
		s.age(p, max(life, 0))
		s.Die(p, record)
		return false
	}
	s.age(p, seconds)
	return true
}

// Coast moves p on by some seconds, off walls, with no reactions.
func (s *Environment) Coast(p *Particle, seconds float64) {
	if seconds > 0 {
		s.fly(p, seconds, nil, nil)
	}
}

func (s *Environment) plan(body *motion.Particle, seconds float64) motion.Plan {
	if uniform := &s.Plans[body.Material]; uniform.Uniform && seconds == s.Rules.Step {
		return uniform.For(body.V)
	}
	return s.Field.Plan(body, seconds)
}

// describe fills in what the field needs to know of p.
func (s *Environment) describe(p *Particle, body *motion.Particle) {
	body.P, body.V = p.Pos, p.Vel
	body.Mass = p.Mass
	body.Material = p.Material
	body.Time = p.Time
	body.ID = p.ID
	body.Push = p.Push
	if p.Span > 0 {
		body.Age = float64((p.Span - p.Left) * s.Rules.Step)
		body.Lifetime = float64(p.Span * s.Rules.Step)
	}
}

// fly takes p through some seconds on one plan. Without a record, nothing is logged or set off.
// With a tracer it is one stage of a flight: no force begins or ceases to act, and its end is not rounded.
func (s *Environment) fly(p *Particle, seconds float64, record *Record, stage *Tracer) Status {
	var body motion.Particle
	s.describe(p, &body)
	if stage != nil {
		body.Anchored = true
		body.Anchor = p.Pos
	}
	plan, start := s.plan(&body, seconds), p.Pos
	f := collide.Flight{
		Path:   collide.Path{P: start, V: plan.V.Add(p.FrameVelocity), A: plan.A},
		Radius: p.Radius, Restitution: s.Materials[p.Material].Restitution, Left: seconds,
		Walls: s.Walls.At(p.Material, p.Time), Friction: s.Materials[p.Material].Friction, Mass: p.Mass,
	}
	switch {
	case record != nil:
		f.Log = &record.Log
	case stage == nil:
		f.Walls = s.Walls.FrozenAt(p.Material, 0) // it coasts outside the step
	case stage.tracing:
		f.Legs = &stage.legs
	}
	if !f.V.Abs().AddScaled(f.A.Abs(), seconds).InRange() {
		return Diverged
	}
	blur := f.RoundingError(seconds)
	box := f.Around(seconds, f.Radius+blur)
	near := f.Legs != nil || !f.Walls.IsClear(&box)
	if near {
		if status := s.bounce(p, &f, record); status != Arrived {
			p.Pos = s.Walls.Of(p.Material).RoundPosition(p.Pos, start, p.Radius)
			return status
		}
		near = stage == nil && (f.Touched || f.Walls.Near(f.P, f.Radius+blur, 0))
		if stage != nil && !stage.tracing {
			stage.touched = stage.touched || f.Touched
		}
	} else {
		f.Advance(seconds)
		s.age(p, seconds)
	}
	f.V = f.V.Sub(p.FrameVelocity)
	body.P, body.V = f.P, f.V
	v := f.Supported(s.Field.Finish(&body, &plan))
	if !f.P.InRange() || !v.InRange() {
		return Diverged
	}
	if f.Sticking && v == (Vec{}) && p.Vel == v && f.P.Sub(start).Abs().Sum() <= blur {
		return Arrived // or rounding would make it creep
	}
	p.Pos, p.Vel = f.P, v
	if near {
		p.Pos = s.Walls.Of(p.Material).RoundPosition(f.P, start, f.Radius)
	}
	return Arrived
}

func (s *Environment) age(p *Particle, seconds float64) {
	p.Time, p.Left = p.Time+seconds, p.Left-seconds/s.Rules.Step
}

// bounce takes a flight to its end, or to a hit that removes, changes or sticks p.
func (s *Environment) bounce(p *Particle, f *collide.Flight, record *Record) Status {
	reacts := len(s.Materials[p.Material].OnHit)+len(s.Colliders) > 0
	for count := 0; ; count++ {
		before := f.Left
		impact, isImpact := f.Fly(s.Rules)
		s.age(p, before-f.Left)
		if !isImpact {
			return Arrived
		}
		if record == nil {
			continue
		}
		log := &record.Log
		log.WallHits++
		if count < s.HitQuota && record.logged < maxLogged {
			record.logged++
			log.Hits = append(log.Hits, event.Hit{
				Time: p.Time, A: p.ID, MaterialA: p.Material, B: impact.Piece.Collider, Wall: true, Point: f.P.AddScaled(impact.Normal, -f.Radius),
				Normal: impact.Normal, Speed: impact.Speed, Impulse: impact.Change * p.Mass,
			})
		}
		if reacts {
			p.Pos, p.Vel = f.P, f.V
			contact := Contact{Normal: impact.Normal, Speed: impact.Speed, Material: None, Collider: impact.Piece.Collider}
			if status := s.Hit(p, &contact, record); status != Arrived {
				return status
			}
		}
	}
}
