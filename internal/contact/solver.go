// Package contact is the solver for lasting contacts: balls that rest, slide or
// cluster, which would need endless impacts.
//
// It takes small substeps of one warm-started iteration each. Contacts between
// balls are soft and speculative: a gap may close but not be overshot, and an
// overlap is a heavily damped spring. Walls are rigid, and solved last.
package contact

import (
	"cmp"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/broadphase"
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/geom"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/store"
)

// Vec is a point or direction.
type Vec = fmath.Vec

// Input is one step's balls and surroundings.
type Input struct {
	Balls       *store.Store
	Restitution []float64 // of each material
	Walls       *geom.Walls
	Field       *motion.Field
	Rules       geom.Rules
	Stamp       uint32 // what to write in Balls.Touched
}

// State is all that the solver keeps from one step to the next.
type State struct {
	// Stiffness is the number of substeps that the contacts' springs are tuned to.
	Stiffness int
	Contacts  []Memory
}

// Clone returns a copy that shares nothing with s.
func (s State) Clone() State { return State{s.Stiffness, slices.Clone(s.Contacts)} }

// Solver moves the held balls.
type Solver struct {
	State
	Kernels kernel.Set
	Method  broadphase.Method
	// Log holds the impacts that the last step resolved.
	Log event.Log

	in      Input
	bodies  []body
	links   []link // between two bodies, then between a body and a wall
	pairs   int    // how many of links are between two bodies
	substep int
	h       float64 // a substep's seconds
	spring  spring
	quota   int32
	finder  finder
	impacts impacts
}

// A body is a ball in the solver.
type body struct {
	p, v        Vec
	inverseMass float64
	radius      float64

	gain  Vec     // of velocity in a substep, from forces
	keep  float64 // of velocity in a substep, after drag
	press Vec     // the acceleration that forces give it
	// It joins in substep first, of which it has a share. It waits out those before.
	first int
	share float64

	listedAt Vec     // where it was when its links were found
	margin   float64 // how far it may go from there
	sunk     float64 // its deepest overlap with a wall
	id       uint64
	row      int32
	impacts  int32
	sensor   bool
	loaded   bool // a contact has pushed it in this step
	touched  bool

	restitution float64
	start       Vec // where the step found it
}

// Step takes the arrivals to the end of the step, and writes them to the store.
// It returns how many it still holds. It reorders arrivals.
func (s *Solver) Step(in *Input, arrivals []event.Arrival) (held int) {
	s.Log.Reset()
	if len(arrivals) == 0 {
		s.Stiffness, s.Contacts = 0, s.Contacts[:0]
		return 0
	}
	s.in, s.quota = *in, int32(event.Quota(in.Balls.Len()))
	slices.SortFunc(arrivals, func(a, b event.Arrival) int { return cmp.Compare(a.Row, b.Row) })
	substeps := s.load(arrivals)
	for s.substep = 0; s.substep < substeps; s.substep++ {
		if s.substep == 0 || s.outOfMargin() {
			s.findLinks()
		}
		s.measure()
		s.resolveImpacts()
		s.accelerate()
		s.solve()
		s.move()
	}
	s.separate()
	s.remember()
	return s.unload()
}

// load makes the bodies, and returns the number of substeps.
func (s *Solver) load(arrivals []event.Arrival) int {
	balls, field := s.in.Balls, s.in.Field
	s.bodies = store.Resize(s.bodies, len(arrivals))
	for i, a := range arrivals {
		particle := motion.Body{P: a.P, V: a.V, Mass: float64(balls.Mass[a.Row]), Material: balls.Material[a.Row]}
		s.bodies[i] = body{
			p: a.P, v: a.V, start: a.P, inverseMass: 1 / particle.Mass, radius: float64(balls.Radius[a.Row]),
			press: field.Acceleration(&particle, a.P), restitution: s.in.Restitution[particle.Material],
			id: balls.ID[a.Row], row: a.Row, sensor: balls.Flags[a.Row]&store.Sensor != 0,
		}
	}
	substeps := s.chooseSubsteps()
	s.h = s.in.Rules.Step / float64(substeps)
	s.spring = newSpring(s.h, float64(s.Stiffness)/float64(substeps))
	for i := range s.bodies {
		b, arrival := &s.bodies[i], arrivals[i].Time/s.h
		b.first = min(int(arrival), substeps-1)
		b.share = fmath.Clamp(float64(b.first+1)-arrival, 0, 1)
		particle := motion.Body{P: b.p, V: b.v, Mass: 1 / b.inverseMass, Material: balls.Material[b.row]}
		drag := field.Resistance(&particle, b.press, s.in.Rules.Step)
		decay := motion.NewDecay(drag.Rate * s.h)
		b.press = b.press.Add(drag.Pull)
		b.keep, b.gain = decay.Keep, b.press.Scale(decay.Speed*s.h)
	}
	return substeps
}

const (
	leastSubsteps, mostSubsteps = 4, 64
	// substepsPerRootLoad keeps the mean overlap in a pile near 2% of a diameter.
	substepsPerRootLoad = 7
)

// chooseSubsteps picks the stiffness that the load needs, and returns substeps
// enough both for that and for the fastest body.
//
// Under n layers, a contact with a spring of frequency ω overlaps by about n a / ω².
// The springs have ω ∝ substeps / step, so holding that to a share of the diameter σ
// takes substeps ∝ sqrt(n a step² / σ).
func (s *Solver) chooseSubsteps() int {
	var press, drift Vec
	radius, weight := 0.0, 0.0
	for i := range s.bodies {
		b := &s.bodies[i]
		press, drift, radius, weight = press.Add(b.press), drift.Add(b.v), radius+b.radius, weight+b.press.Len()
	}
	n, step := float64(len(s.bodies)), s.in.Rules.Step
	down, _ := press.Unit()
	drift = drift.Scale(1 / n)
	lo, hi, hurry := math.Inf(1), math.Inf(-1), 0.0
	for i := range s.bodies {
		b := &s.bodies[i]
		lo, hi = min(lo, b.p.Dot(down)), max(hi, b.p.Dot(down))
		hurry = max(hurry, min(b.v.Len(), b.v.Sub(drift).Len())/b.radius)
	}
	diameter := 2 * radius / n
	layers := min((hi-lo)/diameter+1, n)
	need := substepCount(substepsPerRootLoad * math.Sqrt(layers*weight/n*step*step/diameter))
	// A change of stiffness makes a pile breathe, so it softens only when far too stiff.
	if need > s.Stiffness || need <= s.Stiffness/2 {
		s.Stiffness = need
	}
	return max(s.Stiffness, substepCount(2*hurry*step)) // half a radius a substep
}

func substepCount(wanted float64) int {
	if !(wanted < mostSubsteps) {
		return mostSubsteps
	}
	return max(int(math.Ceil(wanted)), leastSubsteps)
}

// unload writes the bodies to the store. One that nothing has pushed goes free.
func (s *Solver) unload() (held int) {
	balls := s.in.Balls
	for i := range s.bodies {
		b := &s.bodies[i]
		balls.Pos.Set(int(b.row), s.in.Walls.Settle(b.p, b.start, b.radius))
		balls.Vel.Set(int(b.row), b.v)
		balls.Flags[b.row] &^= store.Held
		if b.loaded {
			balls.Flags[b.row] |= store.Held
			held++
		}
		if b.touched {
			balls.Touched[b.row] = s.in.Stamp
		}
	}
	return held
}
