package ballistic

import (
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
)

// Near a zone or the region of a force, a flight is taken in stages. A trial flight, which sets nothing off, traces its
// legs. The real one then goes as far as the first surface at which something changes, and the rest is traced anew.

// A Tracer is the memory of a flight in stages.
type Tracer struct {
	legs     []collide.Leg
	passages []Passage
	tracing  bool // The flight is a trial, which lists its legs.
	touched  bool // Some stage has met a wall or an edge.
}

// maxStages bounds the work on a particle that hovers at the surface of a force's region.
const maxStages = 16

func (s *Environment) hasRegions() bool { return len(s.Zones)+len(s.Field.Confined()) > 0 }

// mayCrossForces reports whether a particle that stays within reach of p may enter or leave the region of a force.
func (s *Environment) mayCrossForces(material uint16, p Vec, reach float64) bool {
	for _, force := range s.Field.Confined() {
		if force.Only.Has(material) && force.Swept().MayCross(p, reach) {
			return true
		}
	}
	return false
}

// mayMeetRegions reports whether a region may act on a particle that stays within reach of p, or else only report it.
func (s *Environment) mayMeetRegions(material uint16, p Vec, reach float64) (acts, reports bool) {
	for i := range s.Zones {
		if z := &s.Zones[i]; s.MayPass(z, material, p, reach) {
			if z.actsOn(material) {
				return true, false
			}
			reports = true
		}
	}
	return s.mayCrossForces(material, p, reach), reports
}

// reachOf returns a distance that p stays within on a plan, however it bounces.
// A moving wall or an edge that wraps may take it anywhere.
func (s *Environment) reachOf(p *Particle, plan *motion.Plan, seconds float64) float64 {
	reach := float64((plan.V.Add(p.FrameVelocity).Len() + float64(plan.A.Len()*seconds)) * seconds)
	box := fmath.Box{Min: p.Pos, Max: p.Pos}.Grow(reach)
	space := &s.Walls.Space
	if space.Wrapped(box.Min) != box.Min || space.Wrapped(box.Max) != box.Max || s.Walls.Of(p.Material).MaxSpeed(p.Pos, reach+p.Radius) > 0 {
		return fmath.Limit
	}
	return reach
}

// flyAmongRegions is fly, with heed to zones and to forces with regions.
func (s *Environment) flyAmongRegions(p *Particle, seconds float64, record *Record) Status {
	var body motion.Particle
	s.describe(p, &body)
	plan := s.plan(&body, seconds)
	if acts, reports := s.mayMeetRegions(p.Material, p.Pos, s.reachOf(p, &plan, seconds)); !acts && !reports {
		return s.fly(p, seconds, record, nil)
	}
	start := p.Pos
	status := s.flyInStages(p, seconds, record, &record.tracer)
	if status != Diverged && p.Pos != start {
		p.Pos = s.Walls.Of(p.Material).RoundPosition(p.Pos, start, p.Radius)
	}
	return status
}

// flyInStages leaves p's position unrounded. Without a record, it heeds neither zones nor reactions.
func (s *Environment) flyInStages(p *Particle, seconds float64, record *Record, t *Tracer) Status {
	for stage := 1; seconds > 0; stage++ {
		span := seconds
		s.trace(p, span, t)
		if stage < maxStages {
			span = s.untilForcesChange(p, span, t)
		}
		t.passages = t.passages[:0]
		if record != nil {
			t.passages = s.AppendPassages(t.passages, t.legs)
		}
		if last := slices.IndexFunc(t.passages, func(c Passage) bool { return c.ends(p) }); last >= 0 {
			t.passages = t.passages[:last+1]
			span = t.passages[last].Time - p.Time
		}
		status := Arrived
		if span > 0 {
			status = s.fly(p, span, record, t)
		}
		for i := range t.passages {
			// A hit may have ended the flight before it came so far.
			if c := &t.passages[i]; status == Arrived || c.Time < p.Time && !c.ends(p) {
				status |= s.Pass(p, c, record)
			}
		}
		if status != Arrived {
			return status
		}
		seconds -= span
	}
	return Arrived
}

// trace lists the legs of p's next seconds, under the forces that act where it is now.
func (s *Environment) trace(p *Particle, seconds float64, t *Tracer) {
	trial := *p
	t.legs = t.legs[:0]
	t.tracing = true
	s.fly(&trial, seconds, nil, t)
	t.tracing = false
}

// untilForcesChange returns how long p flies until it has just passed into or out of the region of a force,
// or else all the seconds that have been traced. It leaves the legs of that time in t.
func (s *Environment) untilForcesChange(p *Particle, seconds float64, t *Tracer) float64 {
	// Under drag a shorter flight has another parabola, so the time is refined until it stands.
	const refinements = 4
	hair := float64(s.Rules.Step * 0x1p-20)
	for range refinements {
		sooner := s.firstChangeOfForces(p.Material, t.legs) - p.Time + hair
		if sooner >= seconds-hair {
			break
		}
		seconds = sooner
		s.trace(p, seconds, t)
	}
	return seconds
}

// firstChangeOfForces returns the first time after the start of some legs at which they cross the surface of a force's region.
func (s *Environment) firstChangeOfForces(material uint16, legs []collide.Leg) float64 {
	first := collide.Never
	var room [8]collide.Span
	for _, force := range s.Field.Confined() {
		if !force.Only.Has(material) {
			continue
		}
		switch visits := force.Swept().AppendVisits(room[:0], legs...); {
		case len(visits) == 0:
		case force.Swept().Holds(legs[0].P, legs[0].From):
			first = min(first, visits[0].To)
		default:
			first = min(first, visits[0].From)
		}
	}
	return first
}

// Replan corrects the plan of a free ball for the whole step, if it may enter or leave the region of a force.
func (s *Environment) Replan(ball *Particle, plan *motion.Plan, t *Tracer) {
	step := s.Rules.Step
	if !s.mayCrossForces(ball.Material, ball.Pos, s.reachOf(ball, plan, step)) {
		return
	}
	staged := *ball
	t.touched = false
	if s.flyInStages(&staged, step, nil, t) != Arrived {
		return
	}
	if !t.touched {
		bend := staged.Pos.Sub(ball.Pos).AddScaled(ball.Vel, -step).Scale(2 / (step * step))
		*plan = motion.Plan{V: ball.Vel, A: bend, Keep: 1, Kick: staged.Vel.Sub(ball.Vel).AddScaled(bend, -step)}
		return
	}
	// No one parabola stands for a way that bounces. So the ball keeps that of its first stage,
	// and ends with the impulse that the later stages add.
	unstaged := *ball
	if s.fly(&unstaged, step, nil, t) != Arrived {
		return
	}
	body := motion.Particle{Anchored: true, Anchor: ball.Pos}
	s.describe(ball, &body)
	*plan = s.plan(&body, step)
	body.P, body.V = unstaged.Pos, Vec{}
	plan.Kick = s.Field.Finish(&body, plan).Add(staged.Vel.Sub(unstaged.Vel))
	plan.Late = 0
}
