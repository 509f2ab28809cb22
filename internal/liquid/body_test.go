package liquid

import (
	"math"
	"testing"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/liquid/cutcell"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/particles"
)

const (
	spacing, gravity, waterDensity, tick = 0.04, 9.81, 1000.0, 1.0 / 60
)

// A block is a box in a body's frame.
type block struct {
	dims         int
	half, middle Vec
}

func (b block) Distance(local Vec) (float64, Vec) {
	local = local.Sub(b.middle)
	if way, distance := local.Sub(local.Max(b.half.Neg()).Min(b.half)).Unit(); distance > 0 {
		return distance, way
	}
	nearest, over := 0, local.Abs().Sub(b.half)
	for axis := range b.dims {
		if over.Axis(axis) > over.Axis(nearest) {
			nearest = axis
		}
	}
	return over.Axis(nearest), Vec{}.WithAxis(nearest, math.Copysign(1, local.Axis(nearest)))
}

func (b block) volume() float64 {
	if b.dims == 3 {
		return 8 * b.half.X * b.half.Y * b.half.Z
	}
	return 4 * b.half.X * b.half.Y
}

// turned returns the axes of a frame that is turned about z.
func turned(angle float64) [3]Vec {
	f := Frame{Axes: fmath.Diagonal(1)}
	f.Rotate(Vec{Z: angle})
	return f.Axes
}

// A pond is water in a tank, round one body.
type pond struct {
	solver Solver
	in     Input
	bodies []Body
}

// newPond fills a tank up to its size, which is in spacings.
func newPond(dims int, size Vec, body Body) *pond {
	edges := [3]collide.Edge{collide.Wall, collide.Wall, collide.Open}
	mass := waterDensity * spacing * spacing
	if dims == 3 {
		edges[2] = collide.Wall
		mass *= spacing
	}
	space := collide.NewSpace(dims, fmath.Box{Max: size.Add(Vec{Y: 40}).Scale(spacing)}, edges)
	drops := particles.New(dims, false)
	for i := range int(size.X * size.Y * max(size.Z, 1)) {
		nx, ny := int(size.X), int(size.Y)
		site := Vec{X: float64(i%nx) + 0.5, Y: float64(i/nx%ny) + 0.5, Z: (float64(i/nx/ny) + 0.5) * float64(dims-2)}.Scale(spacing)
		frame := Frame{Axes: body.Axes}
		if distance, _ := cutcell.Nearest(body.Shape.Parts, frame.Unturn(site.Sub(body.P))); distance > 0 {
			drops.Append(&particles.Row{ID: uint64(i), Pos: site, Radius: spacing / 2, Mass: mass})
		}
	}
	p := &pond{solver: Solver{Pool: parallel.NewPool(1)}, bodies: []Body{body}}
	field := &motion.Field{Step: tick, Gravity: Vec{Y: -gravity}, Materials: []motion.Material{{GravityScale: 1}}}
	p.in = Input{
		Liquids: []Liquid{{Store: drops, Radius: spacing / 2}}, Shapes: p.bodies,
		Walls: collide.NewWalls(&space, collide.Surface{}, nil), Field: field, Seconds: tick,
	}
	return p
}

func (p *pond) step() *Body {
	p.solver.Step(&p.in)
	p.in.Step++
	return &p.bodies[0]
}

func TestASunkenShapeIsLiftedAtItsMiddle(t *testing.T) {
	for seed := range uint64(6) {
		random, dims := fmath.NewRand(seed, 0), 2+int(seed/5)
		size := Vec{X: 26, Y: 26, Z: 14 * float64(dims-2)}
		axes := turned(random.Between(0, math.Pi))
		shape := block{dims: dims, middle: Vec{X: random.Between(1, 3) * spacing}}
		shape.half = Vec{X: random.Between(3, 6), Y: random.Between(1.5, 3), Z: 3 * float64(dims-2)}.Scale(spacing)
		p := newPond(dims, size, Body{
			P: size.Scale(0.45 * spacing), Radius: shape.half.Len() + shape.middle.Len(), Shape: &Shape{[]Convex{shape}, shape.volume(), shape.half.Z}, Axes: axes,
			Mass: math.Inf(1), Gyration: fmath.Diagonal(spacing * spacing),
		})
		const steps = 60
		var lift, torque float64
		for i := range 2 * steps {
			if b := p.step(); i >= steps {
				lift += b.Force.Y / steps
				torque += b.Torque.Z / steps
			}
		}
		want := waterDensity * gravity * shape.volume()
		if math.Abs(lift/want-1) > 0.05 || math.Abs(torque/want-shape.middle.X*axes[0].X) > 0.2*spacing {
			t.Errorf("seed %d: the lift is %.4g at an arm of %.3g, want %.4g at %.3g", seed, lift, torque/want, want, shape.middle.X*axes[0].X)
		}
	}
}
