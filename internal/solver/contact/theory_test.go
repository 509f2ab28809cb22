package contact_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/contact"
)

type vec = fmath.Vec

const step, g = 1.0 / 60, 9.81

// A rig runs the solver alone on balls of one material, which it holds whether they touch or not.
type rig struct {
	contact.Solver
	in contact.Input
}

// newRig returns one with a level floor at y = 0 that measures force, unless there is no gravity.
func newRig(dims int, surface collide.Surface, gravity vec) *rig {
	var colliders []collide.Collider
	if gravity != (vec{}) {
		floor := &collide.Shape{Kind: collide.Plane, Dims: dims, Axes: collide.Frame(vec{Y: 1})}
		colliders = []collide.Collider{{Serial: 1, Shape: floor, Restitution: -1, Friction: -1, MeasuresForce: true}}
	}
	space := collide.NewSpace(dims, fmath.Box{}, [3]collide.Edge{})
	r := &rig{Solver: contact.Solver{Kernels: kernel.Best(), Pool: parallel.NewPool(1)}}
	r.in = contact.Input{
		Balls: particles.New(dims, true), Surfaces: []collide.Surface{surface}, Walls: collide.NewWalls(&space, collide.Surface{}, colliders),
		Field: &motion.Field{Step: step, Gravity: gravity, Materials: []motion.Material{{GravityScale: 1}}}, Rules: collide.Rules{Step: step},
	}
	r.in.Field.Begin(0)
	return r
}

func (r *rig) add(row particles.Row) {
	row.ID = uint64(r.in.Balls.Len() + 1)
	r.in.Balls.Append(&row)
	r.in.Balls.AddSpin()
}

// run takes some steps, and returns the mean force on the floor.
func (r *rig) run(steps int) (force vec) {
	for range steps {
		for row := range r.in.Balls.Flags {
			r.in.Balls.Flags[row] |= particles.Held
		}
		r.Collect(r.in.Balls, true)
		r.Step(&r.in)
		for _, log := range r.Logs {
			sums := &log.ImpulseOn(1).Sums
			force = force.AddScaled(vec{X: sums[0].Value(), Y: sums[1].Value(), Z: sums[2].Value()}, 1/(step*float64(steps)))
		}
	}
	return force
}

func (r *rig) ball(row int) particles.Row { return r.in.Balls.Row(row) }

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.6g, want %.6g ± %.2g", what, got, want, tolerance)
	}
}

// inertiaRatio is I / m r² of a disc and of a sphere.
var inertiaRatio = map[int]float64{2: 1.0 / 2, 3: 2.0 / 5}

func inBothDimensions(t *testing.T, test func(t *testing.T, dims int)) {
	for dims := 2; dims <= 3; dims++ {
		t.Run(fmt.Sprintf("%dD", dims), func(t *testing.T) { test(t, dims) })
	}
}

func TestEachContactOfAStackCarriesTheWeightAboveIt(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		for _, count := range []int{1, 2, 5, 20} {
			r := newRig(dims, collide.Surface{}, vec{Y: -g})
			for i := range count {
				r.add(particles.Row{Pos: vec{Y: 0.1 + 0.2*float64(i)}, Radius: 0.1, Mass: 3})
			}
			r.run(240)
			weight := 3 * g
			near(t, fmt.Sprintf("the force of %d balls on the floor", count), r.run(10).Y, -float64(count)*weight, 0.005*float64(count)*weight)
			near(t, "the deepest overlap", r.Overlap, 0, 0.05)
			area := 2 * math.Pi * 0.1 * math.Pow(2*0.1, float64(dims-2))
			for i := range count {
				// It carries those above it, and is carried with them.
				want := float64(2*(count-i)-1) * weight / area
				near(t, fmt.Sprintf("the pressure on ball %d of %d", i, count), float64(r.in.Balls.Pressure[i]), want, 0.01*want)
			}
		}
	})
}

func TestWarmStartingHoldsAStackFromTheFirstSubstep(t *testing.T) {
	settled := newRig(2, collide.Surface{}, vec{Y: -g})
	for i := range 20 {
		settled.add(particles.Row{Pos: vec{Y: 0.1 + 0.2*float64(i)}, Radius: 0.1, Mass: 1})
	}
	settled.run(300)
	// The copy has its rows in the opposite order, so that it must find the impulses by id.
	restored := newRig(2, collide.Surface{}, vec{Y: -g})
	for i := 19; i >= 0; i-- {
		restored.in.Balls.Append(new(settled.ball(i)))
	}
	restored.CopyFrom(&settled.State)
	restored.run(1)
	near(t, "the speed of the top ball", restored.ball(0).Vel.Y, 0, 0.01*g*step)
}

func TestABallOnASlopeRollsOrSlips(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		for _, friction := range []float64{0, 0.05, 0.2, 1} {
			for _, degrees := range []float64{5, 20, 45} {
				sin, cos := math.Sincos(degrees * math.Pi / 180)
				r := newRig(dims, collide.Surface{Friction: friction}, vec{X: g * sin, Y: -g * cos})
				r.add(particles.Row{Pos: vec{Y: 0.1}, Radius: 0.1, Mass: 2})
				r.run(60)
				// Rolling takes a friction of g sin θ K / (1 + K) for each unit of mass, if there is that much.
				k := inertiaRatio[dims]
				drag := min(g*sin*k/(1+k), friction*g*cos)
				what := fmt.Sprintf("with friction %g at %g°, the ", friction, degrees)
				near(t, what+"speed", r.ball(0).Vel.X, g*sin-drag, 1e-3*g*sin)
				near(t, what+"speed of the rim", -r.ball(0).Spin.Z*0.1, drag/k, 1e-3*g*sin)
			}
		}
	})
}

func TestRollingFrictionSlowsABallAndThenHoldsIt(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		for _, rolling := range []float64{0.02, 0.1} {
			r := newRig(dims, collide.Surface{Friction: 1, Rolling: rolling}, vec{Y: -g})
			r.add(particles.Row{Pos: vec{Y: 0.1}, Vel: vec{X: 1}, Spin: vec{Z: -10}, Radius: 0.1, Mass: 1})
			r.run(30)
			loss := rolling * g / (1 + inertiaRatio[dims]) / 2
			near(t, "the speed after half a second", r.ball(0).Vel.X, 1-loss, 0.01*loss)
			r.run(500)
			near(t, "the final speed", r.ball(0).Vel.X, 0, 1e-6)
		}
	})
}

func TestAnImpactOfTwoBallsHasItsRestitution(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		for seed := range uint64(40) {
			random := fmath.NewRand(seed, 0)
			e, mass, speed := float64(seed%5)/4, fmath.Exp(random.Between(-3, 3)), random.Between(0.5, 4)
			along := random.Direction(dims)
			r := newRig(dims, collide.Surface{Restitution: e}, vec{})
			r.add(particles.Row{Vel: along.Scale(speed), Radius: 0.1, Mass: 1})
			r.add(particles.Row{Pos: along.Scale(0.2 + random.Between(0.1, 1)*speed*step), Radius: 0.1, Mass: mass})
			r.run(4)
			first, second := r.ball(0).Vel.Dot(along), r.ball(1).Vel.Dot(along)
			near(t, fmt.Sprintf("seed %d: the momentum", seed), first+mass*second, speed, 1e-4*speed)
			near(t, fmt.Sprintf("seed %d: the speed of parting", seed), second-first, e*speed, 0.01*speed)
		}
	})
}

func TestAStuckBallCarriesALoadWithoutMoving(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		r := newRig(dims, collide.Surface{}, vec{Y: -g})
		r.add(particles.Row{Pos: vec{Y: 1}, Radius: 0.1, Mass: 1e-3, Flags: particles.Stuck})
		r.add(particles.Row{Pos: vec{Y: 1.2}, Radius: 0.1, Mass: 50})
		near(t, "the force on the floor far below", r.run(120).Y, 0, 0)
		near(t, "the height of the stuck ball", r.ball(0).Pos.Y, 1, 0)
		near(t, "the height of the ball on it", r.ball(1).Pos.Y, 1.2, 0.004)
	})
}

func TestBallsThatStartOverlappedPartWithoutSpeed(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		for _, distance := range []float64{0, 0.05, 0.19} {
			r := newRig(dims, collide.Surface{Restitution: 0.5}, vec{})
			r.add(particles.Row{Radius: 0.1, Mass: 1})
			r.add(particles.Row{Pos: vec{X: distance}, Radius: 0.1, Mass: 3})
			r.run(30)
			a, b := r.ball(0), r.ball(1)
			near(t, "their distance", a.Pos.Sub(b.Pos).Len(), 0.2, 1e-3)
			near(t, "their speeds", a.Vel.Len()+b.Vel.Len(), 0, 1e-6)
			near(t, "their centre of mass", a.Pos.AddScaled(b.Pos, 3).Sub(vec{X: 3 * distance}).Len(), 0, 1e-5)
		}
	})
}
