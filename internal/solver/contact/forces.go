package contact

import (
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
)

// An externalForce is what acts on a body from outside, all through a step.
type externalForce struct {
	acceleration Vec // the acceleration that forces give it
	drag         float64
	magnitude    float32 // the sum of acceleration's magnitudes
	restingSpeed float32 // the speed that it gathers in a step, if resting
	wallSpeed    float32 // the most speed of the walls near it
	// Without contacts, a substep makes its velocity v × keep + gain.
	keep float32
	gain [3]float32
}

// forceTable lets the bodies of a material share one external force, where they can.
type forceTable struct {
	// all has one for each material, then one for each material's stuck balls,
	// and then room for one for each body, if any may need its own.
	all     []externalForce
	shared  int  // how many are not bodies' own
	perBody bool // whether some body may need its own
	uniform bool // whether all bodies have the same acceleration and drag as the first
	first   externalForce
}

func (s *Solver) prepareForces() {
	d := &s.forces
	materials := len(s.in.Surfaces)
	d.shared = 2 * materials
	d.perBody = s.in.Buoyancy != nil || s.in.Walls.Moves()
	for material := range materials {
		d.perBody = d.perBody || !s.in.Field.Uniform(uint16(material))
	}
	if d.perBody {
		d.all = particles.Resize(d.all, d.shared+len(s.rows))
	} else {
		d.all = particles.Resize(d.all, d.shared)
	}
	for material := range materials {
		s.sampleForce(&d.all[material], &motion.Particle{Material: uint16(material), Mass: 1}, Vec{})
		s.sampleForce(&d.all[materials+material], &motion.Particle{Material: uint16(material), Mass: 1, Stuck: true}, Vec{})
	}
}

func (s *Solver) sampleForce(d *externalForce, particle *motion.Particle, buoyancy Vec) {
	field, step := s.in.Field, s.in.Rules.Step
	acceleration := field.MeanAcceleration(particle, step-particle.Time).Add(buoyancy)
	drag := field.LinearDrag(particle, acceleration, step)
	d.acceleration = acceleration.Add(drag.Pull)
	d.drag = drag.Rate
	d.wallSpeed = 0
	d.magnitude = float32(d.acceleration.Abs().Sum())
	d.restingSpeed = float32(d.acceleration.Len() * step)
}

// assignForces gives some bodies their external forces.
func (s *Solver) assignForces(from, to int) {
	materials := s.in.Balls.Material
	indices := s.forceIndex[from:to]
	for i, row := range s.rows[from:to] {
		indices[i] = int32(materials[row])
		if s.anyStuck && s.isStuck(from+i) {
			indices[i] += int32(len(s.in.Surfaces))
		}
	}
	for i := from; i < to && s.forces.perBody; i++ {
		s.assignOwnForce(i)
	}
}

// assignOwnForce gives a body its own external force, if its material's will not do.
func (s *Solver) assignOwnForce(i int) {
	row := s.rows[i]
	particle := motion.Particle{P: s.positions().At(i), V: s.velocities().At(i), Mass: float64(s.mass[i]), Material: s.in.Balls.Material[row], Stuck: s.isStuck(i)}
	particle.Push = s.in.Balls.PushAt(int(row))
	var buoyancy Vec
	if s.in.Buoyancy != nil && !particle.Stuck {
		buoyancy = s.in.Buoyancy[row]
	}
	wallSpeed := 0.0
	if s.in.Walls.Moves() {
		wallSpeed = s.in.Walls.Of(particle.Material).MaxSpeed(particle.P, float64(2*float64(s.radius[i]))+float64(particle.V.Len()*s.in.Rules.Step))
	}
	own := &s.forces.all[s.forces.shared+i]
	switch {
	case buoyancy != Vec{} || !s.in.Field.Uniform(particle.Material):
		if a := s.pendingHandover(i); a != nil {
			particle.Time = a.Time
		}
		s.sampleForce(own, &particle, buoyancy)
	case wallSpeed > 0:
		*own = s.forces.all[s.forceIndex[i]]
	default:
		return
	}
	own.wallSpeed = float32(wallSpeed)
	s.forceIndex[i] = int32(s.forces.shared + i)
}

// discretize fits the external force to substeps of h seconds.
func (d *externalForce) discretize(h float64) {
	decay := motion.Decay{Keep: 1, Speed: 1}
	if d.drag != 0 {
		decay = motion.NewDecay(d.drag * h)
	}
	d.keep = float32(decay.Keep)
	d.gain = d.acceleration.Scale(decay.Speed * h).Floats()
}

func (b *ballColumns) forceOf(ball int32) *externalForce { return &b.forces.all[b.forceIndex[ball]] }
