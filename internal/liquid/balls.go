package liquid

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/store"
)

// floats is the balls that may touch liquid in this step.
//
// A ball covers part of some faces, and that part moves with the ball. Its velocity
// is an unknown of the pressure's equations, so buoyancy and added mass come out
// together, and a light ball is stable. The liquid only predicts its path: the ball's
// own step follows, with the liquid's push as one more acceleration.
type floats struct {
	balls    []float
	patches  []patch
	covers   [][3][2]float32 // the share of each face that balls take, for the cells that are covered
	insides  []site          // the cells inside balls
	buoyancy []Vec
}

type float struct {
	p, v, weight Vec // weight is the acceleration of the other forces
	fall         Vec // what forces add to the liquid there in a substep, in grid units; only if it is resting
	gained       Vec // velocity, from the liquid
	radius       float64
	mass         float32 // in grid units
	yield        float32 // 1/mass; or 0 if it is pinned
	resting      bool    // whether it lies on something, and is too heavy to float off
	solid        bool    // whether drops keep out of it; liquid seeps between small balls
	wedged       bool    // whether it lies against something
	row          int32
	first, last  int  // its patches
	seal         seal // closes its surface where it lies on something
}

// leastMass, in the liquid that it displaces, bounds how light a ball counts as.
const leastMass = 0.02

// findBalls lists the balls that are within reach of the liquid.
func (s *Solver) findBalls() {
	balls, step := s.in.Balls, s.in.Rules.Step
	s.floats.balls = s.floats.balls[:0]
	box := s.box.Grow(float64(float64(mostTravel*s.substeps+2) * s.grid.cell))
	if s.in.Walls.Space.Wraps() {
		box = fmath.Everywhere()
	}
	for row, flags := range balls.Flags {
		body := motion.Body{P: balls.Pos.At(row), V: balls.Vel.At(row), Mass: float64(balls.Mass[row]), Material: balls.Material[row]}
		radius := float64(balls.Radius[row])
		if near := box.Grow(radius + float64(body.V.Len()*step)); flags&store.Sensor != 0 || !near.Contains(body.P) {
			continue
		}
		if !s.in.Rules.Filter.Meets(body.Material, s.in.Liquids[0].Material) { // it meets all liquids, or none
			continue
		}
		volume := s.ballVolume(radius) / s.grid.volume
		mass := fmath.Clamp(body.Mass/(s.density*s.grid.volume), leastMass*volume, math.MaxFloat32)
		f := store.Grow(&s.floats.balls)
		*f = float{p: body.P, v: body.V, radius: radius, mass: float32(mass), yield: float32(1 / mass), row: int32(row)}
		f.solid = radius >= leastRadius*s.grid.cell
		switch {
		case body.Pinned():
			f.yield = 0
		case flags&store.Held != 0 && mass > volume:
			body.Mass, body.Material = 1, s.in.Liquids[0].Material
			f.resting, f.fall = true, s.in.Field.Acceleration(&body, body.P).Scale(s.h/s.speed)
		default:
			f.weight = s.in.Field.Acceleration(&body, body.P)
		}
	}
}

func (s *Solver) ballVolume(radius float64) float64 {
	if s.dims == 3 {
		return 4 * math.Pi / 3 * radius * radius * radius
	}
	return math.Pi * radius * radius
}

// moveBalls gives the balls the liquid's push and drag, and predicts their next places.
func (s *Solver) moveBalls() {
	for number := range s.floats.balls {
		f := &s.floats.balls[number]
		push := s.floats.push(f, s.system.solutions[0].x)
		change := Vec{X: float64(push[0]), Y: float64(push[1]), Z: float64(push[2])}.Scale(s.speed / float64(f.mass))
		f.v = f.v.Add(change)
		drag := s.drag(f)
		f.v, f.gained = f.v.Add(drag), f.gained.Add(change).Add(drag)
		f.p = f.p.AddScaled(f.v, s.h)
	}
}

// clearance, in a drop's radii, is how far its centre stays from a ball.
const clearance = 0.75

// avoidBalls amends a drop's move, so that it ends outside the balls round it.
func (s *Solver) avoidBalls(d *drop) {
	last := int32(0)
	for _, corner := range d.corners {
		number := s.grid.cells[corner].ball
		if number == 0 || number == last || !s.floats.balls[number-1].solid {
			continue
		}
		last = number
		f := &s.floats.balls[number-1]
		normal, distance := s.in.Walls.Space.Nearest(d.p.Add(d.move).Sub(f.p)).Unit()
		if sunk := f.radius + float64(clearance*d.size) - distance; sunk > 0 {
			d.move = d.move.AddScaled(normal, min(sunk, 2*s.grid.cell))
			d.v = d.v.AddScaled(normal, max(0, f.v.Sub(d.v).Dot(normal)))
		}
	}
}

// reportBalls fills in Buoyancy.
func (s *Solver) reportBalls() {
	for number := range s.floats.balls {
		f := &s.floats.balls[number]
		if f.gained == (Vec{}) || !f.gained.InRange() {
			continue
		}
		if s.Buoyancy == nil {
			s.floats.buoyancy = store.Resize(s.floats.buoyancy, s.in.Balls.Len())
			s.Buoyancy = s.floats.buoyancy
			clear(s.Buoyancy)
		}
		s.Buoyancy[f.row] = f.gained.Scale(1 / s.in.Rules.Step)
	}
}
