package contact

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/solver/rigid"
)

// Rigid bodies that may touch a ball take their substeps with the balls', so that each feels the other at once.

// rigidBodies is those bodies.
type rigidBodies struct {
	neighbours []rigidNeighbour // Of each of the rigid solver's bodies.
	coupled    []coupledBody
	boxes      []fmath.Box // Round what each of those may reach in this round.
	tree       collide.BoxTree
	found      []int
	nearBalls  []int32 // Those that may touch any.
}

// A rigidNeighbour sums up the balls that are near a rigid body.
type rigidNeighbour struct {
	count                  int
	leastMass, leastRadius float64
}

// A coupledBody is a rigid body, and how it stood as the round began.
type coupledBody struct {
	*rigid.SolverBody
	origin, turned Vec
	// margin is how far it may move from there without missing a contact, and slack how much further does no harm.
	margin, slack float64
	rate, keep    float64 // Of its contacts with balls.
}

func (s *Solver) hasRigid() bool { return s.in.Rigid != nil && s.in.Rigid.AnyCoupled() }

// coupleRigid couples the rigid bodies that the balls may reach in this step.
func (s *Solver) coupleRigid() {
	r := &s.rigid
	r.coupled = r.coupled[:0]
	r.nearBalls = r.nearBalls[:0]
	if s.in.Rigid == nil {
		return
	}
	bodies, step := s.in.Rigid.Bodies(), s.in.Rules.Step
	r.neighbours = append(r.neighbours[:0], make([]rigidNeighbour, len(bodies))...)
	for ball, row := range s.rows {
		p, radius := s.positions().At(ball), float64(s.radius[ball])
		travel := float64(step * (s.velocities().At(ball).Len() + float64(s.forceOf(int32(ball)).restingSpeed)))
		reach := 2 * (radius + travel)
		box := fmath.Box{Min: p, Max: p}.Grow(reach)
		r.found = s.in.Rigid.AppendNear(r.found[:0], &box)
		for _, i := range r.found {
			b := &bodies[i]
			distance, _ := b.Body.Shape.Distance(b.Frame.Unturn(s.in.Walls.Space.Nearest(p.Sub(b.P))))
			if distance < float64(reach)+b.Reach && b.Body.Only.Has(s.in.Balls.Material[row]) {
				s.in.Rigid.Couple(b)
				r.nearBalls = append(r.nearBalls, int32(ball))
				r.neighbours[i].include(float64(s.mass[ball]), radius)
			}
		}
	}
}

func (n *rigidNeighbour) include(mass, radius float64) {
	if n.count == 0 {
		n.leastMass, n.leastRadius = mass, radius
	}
	n.count++
	n.leastMass = min(n.leastMass, mass)
	n.leastRadius = min(n.leastRadius, radius)
}

// massRatio returns a body's mass over that of the balls that would bear it, which are some share of those near it.
func (n *rigidNeighbour) massRatio(b *rigid.SolverBody, share float64) float64 {
	return b.Body.Mass / (max(share*float64(n.count), 1) * n.leastMass)
}

// rigidStiffness returns the substeps at which the balls can carry the rigid bodies. A force F presses a ball of mass m in by about F h² / m.
func (s *Solver) rigidStiffness() int {
	if !s.hasRigid() {
		return 0
	}
	rate := 0.0
	for i, n := range s.rigid.neighbours {
		if b := &s.in.Rigid.Bodies()[i]; n.count > 0 {
			rate = max(rate, math.Sqrt(b.Body.Pressing/contrastOverlap))
		}
	}
	return substepCount(rate*s.in.Rules.Step, mostStiffness(len(s.rows)))
}

// rigidSubsteps returns those that the rigid bodies need for themselves, and for the balls to stop them.
// A mass M that comes at the speed v presses balls of mass m in by about v h √(M / m).
func (s *Solver) rigidSubsteps() int {
	const bearingShare, impactOverlap = 0.25, 0.2 // Of the balls near it, and of their radius.
	if !s.hasRigid() {
		return 0
	}
	rate := 0.0
	for i, n := range s.rigid.neighbours {
		if b := &s.in.Rigid.Bodies()[i]; n.count > 0 {
			rate = max(rate, b.ExpectedSpeed(s.in.Rules.Step)*math.Sqrt(n.massRatio(b, bearingShare))/(impactOverlap*n.leastRadius))
		}
	}
	return max(s.in.Rigid.CoupledSubsteps(), substepCount(rate*s.in.Rules.Step, mostStiffness(len(s.rows))))
}

// rigidSpring returns the spring between a body and the balls that it touches. While it strikes them, that has a damper of its own.
//
// One iteration acts as a spring of 2 m / h² in series with the damper, so a strong damper leaves only that, and the body would bounce.
// A mass M on the two is damped critically by half their impedance, which makes √(M / 2m) in units of m / h.
func (s *Solver) rigidSpring(ratio float64) (rate, keep float64) {
	const (
		strikingFactor = 2 // The substeps are so many times those of the springs, or more, during an impact.
		leastDamper    = 2
	)
	if s.substeps < strikingFactor*s.Stiffness {
		return s.rate, s.keep
	}
	damper := max(math.Sqrt(ratio/2), leastDamper)
	return s.rate * s.keep / ((1 - s.keep) * damper), damper / (1 + damper)
}

// startRigid readies the coupled bodies, once the substeps are chosen.
func (s *Solver) startRigid() {
	if !s.hasRigid() {
		return
	}
	s.forced = true
	s.in.Rigid.StartCoupled(s.substeps)
	for i, n := range s.rigid.neighbours {
		b := &s.in.Rigid.Bodies()[i]
		if !b.IsCoupled() {
			continue
		}
		coupled := coupledBody{SolverBody: b, slack: float64(b.Body.Shape.Size / 2), rate: s.rate, keep: s.keep}
		if n.count > 0 {
			coupled.slack = float64(n.leastRadius / 2)
			coupled.rate, coupled.keep = s.rigidSpring(n.massRatio(b, 1)) // Too weak a damper does less harm than one too strong.
		}
		s.rigid.coupled = append(s.rigid.coupled, coupled)
	}
}

// prepareRigid indexes the coupled bodies for a round.
func (s *Solver) prepareRigid() {
	if !s.hasRigid() {
		return
	}
	s.in.Rigid.ClearPushes()
	r := &s.rigid
	left := s.in.Rules.Step - s.timeOf(s.substep)
	r.boxes = r.boxes[:0]
	for i := range r.coupled {
		b := &r.coupled[i]
		b.origin, b.turned = b.P, b.Turned
		b.margin = max(b.Reach, b.speed()*left)
		r.boxes = append(r.boxes, fmath.Box{Min: b.P, Max: b.P}.Grow(b.Body.Shape.Radius+b.margin))
	}
	r.tree.Build(r.boxes)
}

func (b *coupledBody) speed() float64 { return b.V.Len() + float64(b.Spin.Len()*b.Body.Shape.Radius) }

// rigidOutOfDate reports whether any coupled body has gone further than its contacts were listed for.
func (s *Solver) rigidOutOfDate() bool {
	for i := range s.rigid.coupled {
		b := &s.rigid.coupled[i]
		if b.P.Sub(b.origin).Len()+float64(b.Turned.Sub(b.turned).Len()*b.Body.Shape.Radius) > b.margin+b.slack {
			return true
		}
	}
	return false
}

func (s *Solver) beginRigidSubstep() {
	if s.hasRigid() {
		s.in.Rigid.BeginSubstep()
	}
}

func (s *Solver) endRigidSubstep() {
	if !s.hasRigid() {
		return
	}
	s.in.Rigid.EndSubstep()
	for i := range s.rigid.coupled {
		s.speedBounds.wallSpeed = max(s.speedBounds.wallSpeed, s.rigid.coupled[i].speed())
	}
}
