package liquid

import "math"

// The balls' part of the pressure's equations.

// A seal stands for the part of a wedged ball's surface that no liquid reaches. Real water
// would seep in there, at the pressure of the nearest cell; without it, no ball could lift off the floor.
type seal struct {
	row  int32
	area [3]float32
}

func (s *Solver) seal(f *float) {
	f.seal = seal{}
	if !f.wedged {
		return
	}
	patches := s.floats.patches[f.first:f.last]
	for _, p := range patches {
		f.seal.area[p.axis] += float32(p.flux * float32(min(p.upper, 1)-min(p.lower, 1)))
	}
	toward, furthest := Vec{X: float64(f.seal.area[0]), Y: float64(f.seal.area[1]), Z: float64(f.seal.area[2])}.Neg(), math.Inf(-1)
	for _, p := range patches {
		row := s.grid.cells[p.cell].row
		if along := s.in.Walls.Space.Nearest(s.grid.point(p.at.vec()).Sub(f.p)).Dot(toward); row != 0 && p.cover > 0 && along > furthest {
			f.seal.row, furthest = row, along
		}
	}
}

// addBallFlows takes from what each row wants the flow that the balls carry out of it.
func (s *Solver) addBallFlows() {
	for k := range s.floats.patches {
		p := &s.floats.patches[k]
		p.flux, p.lower, p.upper = p.cover*s.grid.aspect[p.axis], s.grid.cells[p.cell].row, s.grid.cells[p.next].row
		if p.side == 0 {
			p.lower, p.upper = p.upper, p.lower
		}
	}
	for number := range s.floats.balls {
		f := &s.floats.balls[number]
		s.seal(f)
		s.floats.carry(s.system.solutions[0].wanted, f, f.v.Scale(1/s.speed).Floats())
	}
}

func (fs *floats) carry(out []float32, f *float, velocity [3]float32) {
	for _, p := range fs.patches[f.first:f.last] {
		flow := float32(p.flux * velocity[p.axis])
		out[p.lower] -= flow
		out[p.upper] += flow
	}
	for axis, area := range f.seal.area {
		out[f.seal.row] -= float32(area * velocity[axis])
	}
	out[0] = 0
}

// push returns the impulse of a pressure on a ball.
func (fs *floats) push(f *float, pressure []float32) (impulse [3]float32) {
	for _, p := range fs.patches[f.first:f.last] {
		impulse[p.axis] += float32(p.flux * (pressure[p.lower] - pressure[p.upper]))
	}
	for axis, area := range f.seal.area {
		impulse[axis] += float32(area * pressure[f.seal.row])
	}
	return impulse
}

// subtractProduct takes from out the flow that the balls would carry under a pressure.
func (fs *floats) subtractProduct(out, pressure []float32) {
	for number := range fs.balls {
		if f := &fs.balls[number]; f.yield > 0 && f.last > f.first {
			push := fs.push(f, pressure)
			fs.carry(out, f, [3]float32{push[0] * f.yield, push[1] * f.yield, push[2] * f.yield})
		}
	}
}
