package ballistic_test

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
	"github.com/mote-engine/mote/internal/pose"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

type vec = fmath.Vec

const step, g = 1.0 / 60, 9.81

// overAFloor returns an environment of one material, with a level floor at y = 0.
func overAFloor(dims int, material ballistic.Material, gravity vec, forces ...motion.Force) *ballistic.Environment {
	field := &motion.Field{Step: step, Gravity: gravity, Materials: []motion.Material{{GravityScale: 1}}, Forces: forces}
	field.Begin(0)
	space := collide.NewSpace(dims, fmath.Box{}, [3]collide.Edge{})
	floor := &collide.Shape{Kind: collide.Plane, Dims: dims, Axes: collide.Frame(vec{Y: 1})}
	return &ballistic.Environment{
		Field: field, Plans: []motion.UniformPlan{field.UniformPlan(0)}, Materials: []ballistic.Material{material}, Rules: collide.Rules{Step: step},
		Walls: collide.NewWalls(&space, collide.Surface{}, []collide.Collider{{Serial: 1, Shape: floor, Restitution: -1, Friction: -1}}), HitQuota: 8,
	}
}

// run moves the sparks of a store through some steps, and returns how often they hit a wall.
func run(env *ballistic.Environment, store *particles.Store, steps int) (hits int64) {
	solver := ballistic.Solver{Kernels: kernel.Best(), Pool: parallel.NewPool(1)}
	for range steps {
		for _, chunk := range solver.Step(env, []ballistic.System{{Store: store}}) {
			hits += chunk.Log.WallHits
		}
	}
	return hits
}

func near(t *testing.T, what string, got, want vec, tolerance float64) {
	t.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		t.Fatalf("%s is %v, want %v ± %.2g", what, got, want, tolerance)
	}
}

// dropped returns the height and the rate of climb, at a time, of a point that was dropped from a height; and its bounces.
func dropped(height, restitution, time float64) (y, rate float64, bounces int64) {
	speed := math.Sqrt(2 * g * height)
	for time += speed / g; time > 2*speed/g; bounces++ {
		time -= 2 * speed / g
		speed *= restitution
	}
	return (speed - g*time/2) * time, speed - g*time, bounces
}

func TestSparksBounceAsTheClosedFormSays(t *testing.T) {
	for dims := 2; dims <= 3; dims++ {
		// A reaction that never matches keeps the sparks off the quick path for floors, so both are tried.
		for path, onHit := range map[string][]ballistic.Reaction{"floor": nil, "swept": {{MinSpeed: 1e9}}} {
			env := overAFloor(dims, ballistic.Material{Restitution: 0.8, OnHit: onHit}, vec{Y: -g})
			store, height := particles.New(dims, false), func(row int) float64 { return 1 + float64(row)/16 }
			for row := range 100 {
				store.Append(&particles.Row{ID: uint64(row), Pos: vec{Y: height(row) + 0.25}, Vel: vec{X: 1}, Radius: 0.25, Mass: 1})
			}
			hits := run(env, store, 150)
			for row := range store.Len() {
				y, rate, bounces := dropped(height(row), 0.8, 2.5)
				what := fmt.Sprintf("%dD, %s: from %g, the ", dims, path, height(row))
				near(t, what+"position", store.Pos.At(row), vec{X: 2.5, Y: y + 0.25}, 1e-3)
				near(t, what+"velocity", store.Vel.At(row), vec{X: 1, Y: rate}, 1e-3)
				hits -= bounces
			}
			if hits != 0 {
				t.Errorf("%dD, %s: %d more hits were counted than there are bounces", dims, path, hits)
			}
		}
	}
}

func TestASparkOnASlopeSlidesOrSticks(t *testing.T) {
	for _, friction := range []float64{0, 0.2, 0.6} {
		for _, degrees := range []float64{5, 20, 45} {
			sin, cos := math.Sincos(degrees * math.Pi / 180)
			store := particles.New(2, false)
			store.Append(&particles.Row{Mass: 1})
			run(overAFloor(2, ballistic.Material{Friction: friction}, vec{X: g * sin, Y: -g * cos}), store, 60)
			a := max(0, g*(sin-friction*cos))
			what := fmt.Sprintf("with friction %g at %g°, the ", friction, degrees)
			near(t, what+"velocity", store.Vel.At(0), vec{X: a}, 1e-3)
			near(t, what+"position", store.Pos.At(0), vec{X: a / 2}, 1e-3)
		}
	}
}

func TestSparksInAVaryingFieldOscillate(t *testing.T) {
	center := vec{Y: 10}
	env := overAFloor(3, ballistic.Material{}, vec{}, motion.Force{Kind: motion.Spring, Center: center, Strength: 4, Window: pose.Always()})
	store, offset := particles.New(3, false), vec{X: 1, Y: -2, Z: 0.5}
	for row := range 40 {
		store.Append(&particles.Row{ID: uint64(row), Pos: center.Add(offset), Mass: 1 + float64(row)/4})
	}
	run(env, store, 120)
	for row := range store.Len() {
		omega := math.Sqrt(4 / float64(store.Mass[row]))
		near(t, "the position", store.Pos.At(row), center.AddScaled(offset, math.Cos(2*omega)), 1e-3)
		near(t, "the velocity", store.Vel.At(row), offset.Scale(-omega*math.Sin(2*omega)), 2e-3)
	}
}

func TestReactionsHappenAtTheTimeAndPlaceOfTheirCause(t *testing.T) {
	spawn := ballistic.Reaction{Count: 1, Become: ballistic.None, Remove: true}
	env := overAFloor(2, ballistic.Material{OnHit: []ballistic.Reaction{spawn}, OnDeath: []ballistic.Reaction{spawn}, Report: true}, vec{Y: -g})
	random := fmath.NewRand(1, 0)
	for range 100 {
		// The spark meets the floor at one time within the step, and its life ends at another.
		landing, death := random.Between(0.1, 0.9)*step, random.Between(0.1, 0.9)*step
		at := func(time float64) vec {
			return vec{X: 3 * time, Y: 20*(landing-time) + g*(landing*landing-time*time)/2}
		}
		p := ballistic.Particle{Row: particles.Row{Pos: at(0), Vel: vec{X: 3, Y: -20}, Mass: 1, Left: death / step, Span: 10}}
		var record ballistic.Record
		record.Reset(10)
		if status := env.Advance(&p, &record); status != ballistic.Removed || len(record.Triggers) != 1 || len(record.Deaths) != 1 {
			t.Fatalf("status %d, with %d triggers and %d deaths", status, len(record.Triggers), len(record.Deaths))
		}
		time := min(landing, death)
		if got := record.Deaths[0]; got.ByHit != (landing < death) || math.Abs(got.Time-time) > 1e-9 {
			t.Fatalf("it lands at %g and dies at %g, but its end is %+v", landing, death, got)
		}
		near(t, "the place of the trigger", record.Triggers[0].Pos, at(time), 1e-6)
	}
}

func TestNewbornSparksFlyForTheRestOfTheStep(t *testing.T) {
	env, store := overAFloor(2, ballistic.Material{}, vec{Y: -g}), particles.New(2, false)
	var batch ballistic.SpawnBatch
	batch.Begin(store, 0, env)
	const count, falling = 30, 7
	for i := range count {
		store.Append(&particles.Row{ID: uint64(i), Mass: 1, Left: 5, Span: 5})
		batch.Rows = append(batch.Rows, int32(i))
		batch.Pos.Set(i, vec{Y: 0.1})
		batch.Vel.Set(i, vec{X: 2, Y: 3})
		batch.Seconds[i] = float32(step * float64(i+1) / count)
	}
	batch.Vel.Set(falling, vec{Y: -100})
	solver := ballistic.SpawnSolver{Kernels: kernel.Best()}
	if left := solver.Step(&batch, new(ballistic.Record)); len(left) != 1 || left[0] != falling {
		t.Fatalf("sparks %v are left to be swept, but only %d meets the floor", left, falling)
	}
	for i := range count {
		if time := float64(batch.Seconds[i]); i != falling {
			near(t, "the position", store.Pos.At(i), vec{X: 2 * time, Y: 0.1 + 3*time - g*time*time/2}, 1e-6)
			near(t, "the velocity", store.Vel.At(i), vec{X: 2, Y: 3 - g*time}, 1e-6)
			near(t, "the steps left", vec{X: float64(store.Left[i])}, vec{X: 5 - time/step}, 1e-5)
		}
	}
}
