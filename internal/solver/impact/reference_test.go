package impact_test

import (
	"testing"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/neighbor"
	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/impact"
)

// naiveSweep tries every pair and wall for the first event, moves all balls to it, and starts again.
func naiveSweep(in *impact.Input) (balls []particles.Row, collisions, wallHits int64) {
	space, e, g := &in.Walls.Space, in.Surfaces[0].Restitution, in.Gravity
	for i := range in.Balls.Len() {
		balls = append(balls, in.Balls.Row(i))
	}
	for left := step; left > 0; {
		first, resolve := left, func() {}
		for i := range balls {
			a := &balls[i]
			if space.Wraps() { // so briefly that no farther image can come into it
				first = min(first, 0.2*space.Period.Y/(2*a.Vel.Len()))
			}
		}
		for i := range balls {
			a := &balls[i]
			for j := range i {
				b := &balls[j]
				d, v, contact := space.Nearest(b.Pos.Sub(a.Pos)), b.Vel.Sub(a.Vel), a.Radius+b.Radius
				if t := firstRoot(d.Dot(d)-contact*contact, 2*d.Dot(v), 2*v.Dot(v)); t < first {
					first, resolve = t, func() {
						normal, _ := space.Nearest(b.Pos.Sub(a.Pos)).Unit()
						impulse := (1 + e) * v.Dot(normal) / (1/a.Mass + 1/b.Mass)
						a.Vel, b.Vel = a.Vel.AddScaled(normal, impulse/a.Mass), b.Vel.AddScaled(normal, -impulse/b.Mass)
						collisions++
					}
				}
			}
			for face := range 2 * space.Dims {
				axis, inward := face/2, float64(1-2*(face%2))
				at := [...]vec{space.Box.Min, space.Box.Max}[face%2].Axis(axis)
				if t := firstRoot(inward*(a.Pos.Axis(axis)-at)-a.Radius, inward*a.Vel.Axis(axis), inward*g.Axis(axis)); space.Edges[axis] == collide.Wall && t < first {
					first, resolve = t, func() {
						if in.Rules.IsImpact(-inward*a.Vel.Axis(axis), inward*g.Axis(axis)) {
							wallHits++
						}
						a.Vel = a.Vel.WithAxis(axis, -e*a.Vel.Axis(axis))
					}
				}
			}
		}
		for i := range balls {
			b := &balls[i]
			b.Pos, b.Vel = b.Pos.AddScaled(b.Vel, first).AddScaled(g, first*first/2), b.Vel.AddScaled(g, first)
		}
		resolve()
		left -= first
	}
	return balls, collisions, wallHits
}

func TestSweepMatchesANaiveOne(t *testing.T) {
	t.Parallel()
	seeds, impacts := uint64(120), int64(0)
	if testing.Short() {
		seeds = 15
	}
	for seed := range seeds {
		r := fmath.NewRand(seed, 1)
		c := randomRecipe(&r, 110)
		c.size.X, c.fast[3] = max(c.size.X, 10), min(c.fast[3], 60) // more would be chaotic within one step
		in := c.input(&r)
		sweeper := impact.Sweeper{Kernels: kernel.Best(), Method: neighbor.Method(seed % 2), Pool: parallel.NewPool(1)}
		got := merged(sweeper.Sweep(in))
		if len(got.Handovers) > 0 {
			continue // a contact lasts, which the reference knows nothing of
		}
		want, collisions, wallHits := naiveSweep(in)
		if impacts += collisions; got.Log.Collisions != collisions || got.Log.WallHits != wallHits {
			t.Errorf("seed %d, %+v: %d collisions and %d wall hits, want %d and %d", seed, c, got.Log.Collisions, got.Log.WallHits, collisions, wallHits)
		}
		for row, ball := range want {
			end := collide.Path{P: in.Balls.Pos.At(row), V: in.Balls.Vel.At(row), A: in.Gravity}
			if end.Advance(step); len(got.Outcomes) > 0 && got.Outcomes[0].Row == int32(row) {
				end.P, end.V, got.Outcomes = fmath.FromFloats(got.Outcomes[0].P), fmath.FromFloats(got.Outcomes[0].V), got.Outcomes[1:]
			}
			if miss := in.Walls.Space.Nearest(end.P.Sub(ball.Pos)).Len() + end.V.Sub(ball.Vel).Len()*step; !(miss < 1e-4*c.scale) {
				t.Fatalf("seed %d, %+v: row %d ends as %+v, want %+v", seed, c, row, end, ball)
			}
		}
	}
	if impacts < 10*int64(seeds) {
		t.Errorf("only %d impacts were compared", impacts)
	}
}
