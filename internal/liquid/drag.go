package liquid

import (
	"github.com/mote-engine/mote/internal/store"
)

const (
	// A ball of radius r that slips through liquid at u slows, over the liquid that it
	// displaces, at the rate formDrag u / r + stokesDrag ν / r². The grid gives a large
	// ball a wake of its own, so the first part fades out above a few cells.
	formDrag, stokesDrag = 0.3, 4.5
	// clearance, in a drop's radii, is how far its centre stays from a ball.
	clearance = 0.75
)

// moveBalls gives the balls the liquid's push and drag, and predicts their next places.
func (s *Solver) moveBalls() {
	for number := range s.floats.balls {
		f := &s.floats.balls[number]
		push := s.floats.push(f, s.system.solutions[0].x)
		change := Vec{X: float64(push[0]), Y: float64(push[1]), Z: float64(push[2])}.Scale(s.speed / float64(f.mass))
		if !f.resting {
			f.v = f.v.Add(change)
		}
		drag := s.drag(f)
		f.v, f.gained = f.v.Add(drag), f.gained.Add(change).Add(drag)
		f.p = f.p.AddScaled(f.v, s.h)
	}
}

// drag trades momentum between a ball and the faces round it, and returns the ball's change of velocity.
func (s *Solver) drag(f *float) (change Vec) {
	patches := s.floats.patches[f.first:f.last]
	var mass, momentum [3]float64
	var viscosity float64
	for _, p := range patches {
		if p.cover == 0 {
			continue
		}
		face, m := &s.flows[p.axis][p.cell][p.side], float64(s.sums[p.axis][p.cell][p.side].mass)
		mass[p.axis], momentum[p.axis] = mass[p.axis]+m, momentum[p.axis]+float64(m*float64(face.velocity+face.change))
		viscosity = max(viscosity, float64(s.contents[p.cell].viscosity))
	}
	var slip Vec
	for axis := range s.dims {
		if mass[axis] > leastVolume {
			slip = slip.WithAxis(axis, momentum[axis]/mass[axis]-f.v.Axis(axis)/s.speed)
		}
	}
	radius := f.radius / s.grid.cell
	rate := formDrag*slip.Len()/radius/(1+float64(radius*radius/8)) + stokesDrag*viscosity/(radius*radius)
	var taken [3]float32
	for axis := range s.dims {
		if mass[axis] <= leastVolume {
			continue
		}
		// Implicit, so that they never pass their common velocity.
		grip := float64(rate * min(s.ballVolume(f.radius)/s.grid.volume, 4*mass[axis]))
		impulse := slip.Axis(axis) * grip / (1 + float64(grip*(1/float64(f.mass)+1/mass[axis])))
		change, taken[axis] = change.WithAxis(axis, impulse/float64(f.mass)*s.speed), float32(impulse/mass[axis])
	}
	for _, p := range patches {
		if p.cover == 0 {
			continue
		}
		s.flows[p.axis][p.cell][p.side].change -= taken[p.axis]
		if p.next != 0 {
			s.flows[p.axis][p.next][1-p.side].change -= taken[p.axis]
		}
	}
	return change
}

// avoidBalls amends a drop's move, so that it ends outside the balls round it.
func (s *Solver) avoidBalls(d *drop, n *node, move Vec, radius float64) Vec {
	last := int32(0)
	for _, corner := range n.corners[:1<<s.dims] {
		number := s.grid.cells[corner].ball
		if number == 0 || number == last {
			continue
		}
		last = number
		f := &s.floats.balls[number-1]
		if f.radius < leastRadius*s.grid.cell {
			continue // liquid seeps between small balls
		}
		normal, distance := s.in.Walls.Space.Nearest(d.p.Add(move).Sub(f.p)).Unit()
		if sunk := f.radius + float64(clearance*radius) - distance; sunk > 0 {
			move = move.AddScaled(normal, min(sunk, 2*s.grid.cell))
			d.v = d.v.AddScaled(normal, max(0, f.v.Sub(d.v).Dot(normal)))
		}
	}
	return move
}

// reportBalls fills in Buoyancy.
func (s *Solver) reportBalls() {
	for number := range s.floats.balls {
		f := &s.floats.balls[number]
		if f.gained == (Vec{}) || !inRange(f.gained) {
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
