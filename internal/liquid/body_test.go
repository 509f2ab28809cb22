package liquid

import (
	"math"
	"testing"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/particles"
)

const (
	spacing, gravity, waterDensity, tick = 0.04, 9.81, 1000.0, 1.0 / 60
)

// A plank is a box that is turned about z. Its middle lies some way from its centre of mass.
type plank struct {
	dims         int
	half, middle Vec
	angle        float64
}

func turn(v Vec, angle float64) Vec {
	sin, cos := math.Sincos(angle)
	return Vec{X: cos*v.X - sin*v.Y, Y: sin*v.X + cos*v.Y, Z: v.Z}
}

func (p *plank) Distance(offset Vec) (float64, Vec) {
	local := turn(offset.Sub(p.middle), -p.angle)
	if way, distance := local.Sub(local.Max(p.half.Neg()).Min(p.half)).Unit(); distance > 0 {
		return distance, turn(way, p.angle)
	}
	nearest, over := 0, local.Abs().Sub(p.half)
	for axis := range p.dims {
		if over.Axis(axis) > over.Axis(nearest) {
			nearest = axis
		}
	}
	return over.Axis(nearest), turn(Vec{}.WithAxis(nearest, math.Copysign(1, local.Axis(nearest))), p.angle)
}

func (p *plank) Volume() float64 {
	if p.dims == 3 {
		return 8 * p.half.X * p.half.Y * p.half.Z
	}
	return 4 * p.half.X * p.half.Y
}

// A pond is water in a tank, round one body.
type pond struct {
	solver Solver
	in     Input
	bodies []Body
}

func (p *pond) BodiesNear(fmath.Box) []Body { return p.bodies }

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
		if distance, _ := body.Shape.Distance(site.Sub(body.P)); distance > 0 {
			drops.Append(&particles.Row{ID: uint64(i), Pos: site, Radius: spacing / 2, Mass: mass})
		}
	}
	p := &pond{solver: Solver{Pool: parallel.NewPool(1)}, bodies: []Body{body}}
	field := &motion.Field{Step: tick, Gravity: Vec{Y: -gravity}, Materials: []motion.Material{{GravityScale: 1}}}
	p.in = Input{
		Liquids: []Liquid{{Store: drops, Radius: spacing / 2}}, Bodies: p,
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
		shape := &plank{dims: dims, angle: random.Between(0, math.Pi), middle: Vec{X: random.Between(1, 3) * spacing}}
		shape.half = Vec{X: random.Between(3, 6), Y: random.Between(1.5, 3), Z: 3 * float64(dims-2)}.Scale(spacing)
		p := newPond(dims, size, Body{
			P: size.Scale(0.45 * spacing), Radius: shape.half.Len() + shape.middle.Len(), Shape: shape,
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
		want := waterDensity * gravity * shape.Volume()
		if math.Abs(lift/want-1) > 0.05 || math.Abs(torque/want-shape.middle.X) > 0.2*spacing {
			t.Errorf("seed %d: the lift is %.4g at an arm of %.3g, want %.4g at %.3g", seed, lift, torque/want, want, shape.middle.X)
		}
	}
}

func TestAPlankFloatsFlatAtItsDraught(t *testing.T) {
	for _, density := range []float64{0.5, 0.9} {
		size := Vec{X: 40, Y: 14}
		shape := &plank{dims: 2, half: Vec{X: 8, Y: 2}.Scale(spacing), angle: 0.4}
		gyration, mass := shape.half.Dot(shape.half)/3, density*waterDensity*shape.Volume()
		p := newPond(2, size, Body{
			P: Vec{X: 20.3, Y: 20}.Scale(spacing), Radius: shape.half.Len(), Shape: shape,
			Mass: mass, Gyration: fmath.Diagonal(gyration), Acceleration: Vec{Y: -gravity},
		})
		var height, tilt float64
		const steps, last = 900, 120
		for i := range steps {
			b := p.step()
			b.V = b.V.AddScaled(b.Acceleration.AddScaled(b.Force, 1/mass), tick)
			b.Spin = b.Spin.AddScaled(b.Torque, tick/(mass*gyration))
			b.P = b.P.AddScaled(b.V, tick)
			shape.angle += b.Spin.Z * tick
			if i >= steps-last {
				height += b.P.Y / spacing / last
				tilt = max(tilt, math.Abs(math.Sin(shape.angle)))
			}
		}
		surface := size.Y + density*shape.Volume()/(spacing*spacing*size.X)
		if draught := surface - (height - 2); math.Abs(draught-4*density) > 0.5 || tilt > 0.05 {
			t.Errorf("at a density of %g, the draught is %.2f spacings and the tilt %.3f; want %.2f and 0", density, draught, tilt, 4*density)
		}
	}
}
