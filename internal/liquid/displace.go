package liquid

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// The balls' part of the pressure's equations.

// A seal stands for the part of a wedged ball's surface that no liquid reaches. Real water
// would seep in there, at the pressure of the nearest cell; without it, no ball could lift off the floor.
type seal struct {
	row  int32
	at   coord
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
			f.seal.row, f.seal.at, furthest = row, p.at, along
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
		if s.seal(f); f.resting {
			f.v = f.v.AddScaled(s.stillPush(f), -s.speed/float64(f.mass))
		}
		velocity, pressure := f.v.Scale(1/s.speed).Floats(), &s.system.solutions[0]
		if s.floats.carry(pressure.wanted, f, &velocity, pressure.x); !f.solid {
			s.lendWeights(f)
		}
	}
}

// lendWeights adds to the matrix what a small ball passes under an even gradient of pressure,
// and subtractProduct takes that out again. The pressure stays the same, but multigrid sees only the
// matrix: without this it would take a bed of grains for a wall, and the solve would crawl.
// The solve for crowding keeps them, which makes it gentler in a bed.
func (s *Solver) lendWeights(f *float) {
	top, patches := &s.system.levels[0], s.floats.patches[f.first:f.last]
	var areas [3]float32
	for i := range patches {
		areas[patches[i].axis] += patches[i].flux
	}
	for i := range patches {
		if p := &patches[i]; p.lower != 0 && p.upper != 0 && !s.grid.onSeam(p.at) {
			p.lent = float32(p.flux * areas[p.axis] * f.yield)
			top.addWeight(p.lower, 2*p.axis+1, p.lent)
			top.addWeight(p.upper, 2*p.axis, p.lent)
		}
	}
}

// carry takes from out the flow that a ball carries at some velocity, and gives back what its lent weights pass under a pressure.
func (fs *floats) carry(out []float32, f *float, velocity *[3]float32, pressure []float32) {
	patches := fs.patches[f.first:f.last]
	for i := range patches {
		p := &patches[i]
		flow := float32(p.flux*velocity[p.axis]) - float32(p.lent*(pressure[p.lower]-pressure[p.upper]))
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
	patches := fs.patches[f.first:f.last]
	for i := range patches {
		p := &patches[i]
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
			push[0], push[1], push[2] = push[0]*f.yield, push[1]*f.yield, push[2]*f.yield
			fs.carry(out, f, &push, pressure)
		}
	}
}

// stillPush returns the impulse that the liquid would give a ball if it were still: that of
// the hydrostatic pressure which is nearest to the last one.
//
// A resting ball is taken to be held against just that, and to yield to the rest. Held wholly, it would feel the liquid
// that it moves a step late, and a bed of them would shake itself apart.
func (s *Solver) stillPush(f *float) (impulse Vec) {
	g, patches := &s.grid, s.floats.patches[f.first:f.last]
	height := func(at Vec) float64 { return s.in.Walls.Space.Nearest(g.point(at).Sub(f.p)).Dot(f.fall) / g.cell }
	var pressure, depth, density, count float64
	for i := range patches {
		if p := &patches[i]; g.cells[p.cell].fill > surface {
			pressure, depth, count = pressure+float64(g.cells[p.cell].pressure), depth+height(p.at.vec()), count+1
			density += float64(s.densityBetween(p.cell, p.cell))
		}
	}
	if count == 0 {
		return impulse
	}
	still := func(row int32, at coord) float64 {
		if row == 0 {
			return 0
		}
		return pressure/count + float64(density/count*(height(at.vec())-depth/count))
	}
	for i := range patches {
		p := &patches[i]
		lower := p.at.moved(int(p.axis), int32(p.side)-1)
		push := float64(p.flux) * (still(p.lower, lower) - still(p.upper, lower.moved(int(p.axis), 1)))
		impulse = impulse.Add(Vec{}.WithAxis(int(p.axis), float64(push)))
	}
	return impulse.AddScaled(fmath.FromFloats(f.seal.area), still(f.seal.row, f.seal.at))
}
