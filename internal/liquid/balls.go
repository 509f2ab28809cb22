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
	buoyancy []Vec
}

type float struct {
	p, v, weight Vec // weight is the acceleration of the other forces
	gained       Vec // velocity, from the liquid
	radius       float64
	mass         float32 // in grid units
	// yield is 1/mass; or 0 if the ball lies on something, and is too heavy for the liquid to move at once.
	yield       float32
	resting     bool
	wedged      bool // whether it lies against something
	row         int32
	first, last int  // its patches
	seal        seal // closes its surface where it lies on something
}

// A patch is the part of a face that a ball covers.
type patch struct {
	cell, next   int32 // on the two sides; next may be 0
	lower, upper int32 // the rows of the cells below and above the face
	axis, side   uint8
	cover        float32
	flux         float32 // cover × the face's aspect
}

const (
	// leastRadius, in cells, is the least that a ball's cover spreads over. A smaller ball covers that thinly.
	leastRadius = 0.75
	// wedge, in cells, is the gap between a ball and a wall or another ball that drops are too large to fill.
	// A cell there counts as part of the ball, or it would be a hole that the liquid poured into.
	wedge = 0.5
	// mostCover is the most of a face that small balls cover together: a bed of them has pores.
	mostCover = 0.9
	// leastMass, in the liquid that it displaces, bounds how light a ball counts as.
	leastMass = 0.02
)

// findBalls lists the balls that are within reach of the liquid.
func (s *Solver) findBalls() {
	balls, step := s.in.Balls, s.in.Rules.Step
	s.floats.balls = s.floats.balls[:0]
	box := fmath.EmptyBox()
	for i := range s.chunks {
		box = box.Union(s.chunks[i].box)
	}
	if box = box.Grow(float64(float64(mostTravel*s.substeps+2) * s.grid.cell)); s.in.Walls.Space.Wraps() {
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
		if f.resting = flags&store.Held != 0 && mass > volume || body.Pinned(); f.resting {
			f.yield = 0
		} else {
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

// placeBalls covers the grid with the balls.
func (s *Solver) placeBalls() {
	g := &s.grid
	s.floats.patches = s.floats.patches[:0]
	for number := range s.floats.balls {
		f := &s.floats.balls[number]
		f.v, f.first, f.wedged = f.v.AddScaled(f.weight, s.h), len(s.floats.patches), false
		center, reach := g.locate(f.p), g.perSize.Scale(float64(max(f.radius, leastRadius*g.cell))+float64((1+wedge)*g.cell))
		lo, hi := center.Sub(reach), center.Add(reach)
		switch size := hi.Sub(lo).Add(fmath.Splat(1)); {
		case !(lo.Abs().Sum()+hi.Abs().Sum() < 2*coordLimit) || size.X*size.Y*size.Z > float64(len(g.cells)):
			for i := 1; i < len(g.cells); i++ {
				s.coverCell(int32(i), number)
			}
		default:
			for z := int32(math.Ceil(lo.Z)); float64(z) <= hi.Z; z++ {
				for y := int32(math.Ceil(lo.Y)); float64(y) <= hi.Y; y++ {
					for x := int32(math.Ceil(lo.X)); float64(x) <= hi.X; x++ {
						if i := g.cellsAt.find(g.wrapped(coord{x, y, z})).number; i != 0 {
							s.coverCell(i, number)
						}
					}
				}
			}
		}
		f.last = len(s.floats.patches)
	}
}

// coverCell covers one cell, and its faces, with a ball.
func (s *Solver) coverCell(i int32, number int) {
	g, f := &s.grid, &s.floats.balls[number]
	c := &g.cells[i]
	offset := s.in.Walls.Space.Nearest(g.point(c.vec()).Sub(f.p)).Scale(1 / g.cell)
	radius, thickness := f.radius/g.cell, 1.0
	if radius < leastRadius {
		radius, thickness = leastRadius, s.ballVolume(radius)/s.ballVolume(leastRadius)
	}
	gap := offset.Len() - radius
	large := thickness == 1
	if gap >= 1 && (!large || gap >= 1+wedge) {
		return
	}
	// The cell's share is what linear weights make of a flat edge.
	share := 1 - min(math.Abs(gap), 1)
	if share = float64(share * share / 2); gap < 0 {
		share = 1 - share
	}
	cover, tight := float32(share*thickness), c.cover > 0.1 || c.outline != nil && c.outline.closed != 0
	f.wedged = f.wedged || large && tight && gap < wedge
	if cover*2 > c.cover {
		c.ball = int32(number + 1)
	}
	c.cover, c.inside = min(c.cover+cover, mostCover), c.inside || large && (gap < 0 || gap < wedge && tight)
	for axis := range s.dims {
		for side, j := range c.next[axis] {
			face := offset.Add(Vec{}.WithAxis(axis, (float64(side)-0.5)/float64(g.aspect[axis])))
			if !large && c.closed(axis, side) {
				side, j = 1-side, c.next[axis][1-side] // what spreads into a wall comes back, so that all of it floats
			} else if side == 0 && j != 0 {
				continue
			}
			if c.closed(axis, side) {
				continue
			}
			if cover := fmath.Clamp(0.5+radius-face.Len(), 0, 1) * thickness; cover > 0 || large {
				s.floats.patches = append(s.floats.patches, patch{cell: i, next: j, axis: uint8(axis), side: uint8(side), cover: float32(cover)})
			}
		}
	}
}

// closeBallFaces settles how much of each face the balls cover, now that liquid is
// told from air. A face toward the dry inside of a ball is wholly the ball's.
func (s *Solver) closeBallFaces() {
	cells := s.grid.cells
	hollow := func(c, beside *cell) bool { return c.unknown == 0 && (c.inside || c == &cells[0] && beside.inside) }
	for k := range s.floats.patches {
		p := &s.floats.patches[k]
		if c, next := &cells[p.cell], &cells[p.next]; hollow(c, next) || hollow(next, c) {
			p.cover = 1
		}
		s.flows[p.axis][p.cell][p.side].cover += p.cover
	}
	for number := range s.floats.balls {
		f := &s.floats.balls[number]
		for k := f.first; k < f.last; k++ {
			p := &s.floats.patches[k]
			face := &s.flows[p.axis][p.cell][p.side]
			p.cover /= max(face.cover, 1)
			p.flux, p.lower, p.upper = p.cover*s.grid.aspect[p.axis], cells[p.cell].unknown, cells[p.next].unknown
			if p.side == 0 {
				p.lower, p.upper = p.upper, p.lower
			}
			if face.state == dry {
				face.velocity = float32(f.v.Axis(int(p.axis)) / s.speed)
			}
		}
		s.seal(f)
	}
	for _, p := range s.floats.patches {
		face := &s.flows[p.axis][p.cell][p.side]
		if face.cover = min(face.cover, 1); p.next != 0 {
			s.flows[p.axis][p.next][1-p.side] = *face
		}
	}
}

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
		c := &s.grid.cells[p.cell]
		if along := s.in.Walls.Space.Nearest(s.grid.point(c.vec()).Sub(f.p)).Dot(toward); c.unknown != 0 && p.cover > 0 && along > furthest {
			f.seal.row, furthest = c.unknown, along
		}
	}
}

// addBallFlows takes from what each row wants the flow that the balls carry out of it.
func (s *Solver) addBallFlows(wanted []float32) {
	for number := range s.floats.balls {
		f := &s.floats.balls[number]
		v := f.v.Scale(1 / s.speed)
		s.floats.carry(wanted, f, [3]float32{float32(v.X), float32(v.Y), float32(v.Z)})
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
