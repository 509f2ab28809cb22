package flock_test

import (
	"math"
	"slices"
	"testing"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/flock"
)

type vec = fmath.Vec

const step = 1.0 / 60

// cube returns the walls of a cube that reaches from the origin to side.
func cube(dims int, side float64, edge collide.Edge) *collide.Walls {
	var edges [3]collide.Edge
	for axis := range dims {
		edges[axis] = edge
	}
	return collide.NewWalls(new(collide.NewSpace(dims, fmath.Box{Max: fmath.Splat(side)}, edges)), collide.Surface{}, nil)
}

// withWeights returns rules for boids that see as far as 1, and fly at speeds from 1 to 2.
func withWeights(separation, alignment, cohesion, avoid float64) flock.Rules {
	return flock.Rules{Sight: 1, Spacing: 0.4, Slowest: 1, Fastest: 2, Separation: separation, Alignment: alignment, Cohesion: cohesion, Avoid: avoid}
}

// fly steers some boids and moves them, for some steps.
func fly(rules flock.Rules, walls *collide.Walls, steps int, boids ...particles.Row) []particles.Row {
	store := particles.New(walls.Space.Dims, false)
	for i := range boids {
		store.Append(&boids[i])
	}
	steerer := flock.Steerer{Kernels: kernel.Best(), Pool: parallel.NewPool(1)}
	after := slices.Clone(boids)
	for n := range steps {
		steerer.Steer(flock.Job{Rules: rules, Boids: store, Walls: walls, Seconds: step, Step: uint64(n)})
		for row := range after {
			store.Pos.Set(row, walls.Space.Wrapped(store.Pos.At(row).AddScaled(store.Vel.At(row), step)))
			after[row] = store.Row(row)
		}
	}
	return after
}

func randomBoids(random *fmath.Rand, dims, count int, side float64) (boids []particles.Row) {
	box := fmath.Box{Max: vec{X: side, Y: side, Z: side * float64(dims-2)}}
	for id := range uint64(count) {
		boids = append(boids, particles.Row{ID: id + 1, Pos: random.InBox(box).Rounded(), Vel: random.Direction(dims).Scale(1.5)})
	}
	return boids
}

func TestEachRuleTurnsABoidItsOwnWay(t *testing.T) {
	for _, c := range []struct {
		name     string
		rules    flock.Rules
		distance float64 // to the other boid, along y
		climb    float64 // the other's velocity along y
		want     float64 // the sign of the turn toward y
	}{
		{"separation", withWeights(1, 0, 0, 0), 0.3, 0, -1},
		{"separation, beyond the spacing", withWeights(1, 0, 0, 0), 0.5, 0, 0},
		{"alignment", withWeights(0, 1, 0, 0), 0.5, -1, -1},
		{"alignment, with the same heading", withWeights(0, 1, 0, 0), 0.5, 0, 0},
		{"cohesion", withWeights(0, 0, 1, 0), 0.9, -1, 1},
		{"all, out of sight", withWeights(1, 1, 1, 0), 1.01, 1, 0},
	} {
		for dims := 2; dims <= 3; dims++ {
			for _, y := range []float64{5, 9.9} { // the second is across an edge that wraps
				other := particles.Row{ID: 2, Pos: vec{X: 5, Y: math.Mod(y+c.distance, 10)}, Vel: vec{X: 1.5, Y: c.climb}}
				turn := fly(c.rules, cube(dims, 10, collide.Wrap), 1, particles.Row{ID: 1, Pos: vec{X: 5, Y: y}, Vel: vec{X: 1.5}}, other)[0].Vel.Y
				if turn*c.want <= 0 && turn != c.want {
					t.Errorf("%s, %dD, at y = %g: it turns by %g, want the sign %g", c.name, dims, y, turn, c.want)
				}
			}
		}
	}
}

func TestCellsFindWhatEachBoidSees(t *testing.T) {
	for seed := range uint64(4) {
		random, dims := fmath.NewRand(seed, 0), 2+int(seed%2)
		rules, walls := withWeights(1, 1, 1, 0), cube(dims, 6, collide.Wrap)
		boids := randomBoids(&random, dims, 200, 6)
		together := fly(rules, walls, 1, boids...)
		for i, boid := range boids {
			// In open space, with nothing but the nearest images of the boids in its sight, it must steer alike.
			seen := []particles.Row{boid}
			for _, other := range boids {
				if offset := walls.Space.Nearest(other.Pos.Sub(boid.Pos)); other.ID != boid.ID && offset.Len() < rules.Sight {
					other.Pos = boid.Pos.Add(offset)
					seen = append(seen, other)
				}
			}
			if want := fly(rules, cube(dims, 0, collide.Open), 1, seen...)[0].Vel; together[i].Vel.Sub(want).Len() > 1e-5 {
				t.Fatalf("seed %d: boid %d gets the velocity %v, and among its %d neighbours alone %v", seed, i, together[i].Vel, len(seen)-1, want)
			}
		}
	}
}

func TestTheOrderOfRowsDoesNotMatterEvenInACrush(t *testing.T) {
	random := fmath.NewRand(1, 0)
	boids := randomBoids(&random, 2, 400, 2)
	forward := fly(withWeights(1, 1, 1, 0), cube(2, 0, collide.Open), 3, boids...)
	slices.Reverse(boids)
	backward := fly(withWeights(1, 1, 1, 0), cube(2, 0, collide.Open), 3, boids...)
	slices.Reverse(backward)
	if !slices.Equal(forward, backward) {
		t.Error("the boids fly differently with their rows reversed")
	}
}

// The order parameter is that of Vicsek et al. 1995: the length of the mean heading.
func TestAlignmentOrdersAFlock(t *testing.T) {
	for dims := 2; dims <= 3; dims++ {
		order := func(alignment float64) float64 {
			random := fmath.NewRand(2, 0)
			var sum vec
			for _, boid := range fly(withWeights(1, alignment, 0, 0), cube(dims, 4, collide.Wrap), 900, randomBoids(&random, dims, 100, 4)...) {
				heading, speed := boid.Vel.Unit()
				if speed < 1-1e-6 || speed > 2+1e-6 {
					t.Fatalf("%dD: a boid flies at %g", dims, speed)
				}
				sum = sum.Add(heading)
			}
			return sum.Len() / 100
		}
		if with, without := order(1), order(0); with < 0.8 || without > 0.4 {
			t.Errorf("%dD: the order is %.2f with alignment, and %.2f without", dims, with, without)
		}
	}
}

func TestABoidTurnsBeforeAWall(t *testing.T) {
	for dims := 2; dims <= 3; dims++ {
		for _, degrees := range []float64{0, 10, 45, 80} {
			sin, cos := math.Sincos(degrees * math.Pi / 180)
			boid := particles.Row{ID: 1, Pos: vec{X: 1.2, Y: 50, Z: 50 * float64(dims-2)}, Vel: vec{X: -2 * cos, Y: 2 * sin}}
			for n := range 300 {
				if boid = fly(withWeights(0, 0, 0, 1), cube(dims, 100, collide.Wall), 1, boid)[0]; boid.Pos.X <= 0 {
					t.Fatalf("%dD: from %g° it reaches the wall after %d steps", dims, degrees, n)
				}
			}
		}
	}
}
