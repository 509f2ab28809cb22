package lesson

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mote-engine/mote"
)

// sliderSteps are those that the page offers.
var sliderSteps = []float64{0.00625, 0.0125, 0.025, 0.05, 0.1, 0.2, 0.4}

func solved(t *testing.T, problem string, step float64) []run {
	f, err := solvers(solversInput{problem, step})
	if err != nil {
		t.Fatal(err)
	}
	return f.Runs
}

// The lesson's text makes these claims.
func TestHalvingTheStepCutsTheErrorAsStated(t *testing.T) {
	for problem := range problems {
		for _, step := range sliderSteps {
			for i, r := range solved(t, problem, step) {
				limit := []float64{2, 2, 4, 4, 4, 16}[i]
				switch ratio := r.Error / r.HalfError; {
				case problem == "ball" && limit > 2:
					if r.Error != 0 || r.HalfError != 0 {
						t.Errorf("%s is off the thrown ball by %v at a step of %v", r.Integrator, r.Error, step)
					}
				case step == sliderSteps[0] && r.Error < 0.5 && math.Abs(ratio/limit-1) > 0.15, r.Error < 0.5 && !(ratio > 1.5):
					t.Errorf("%s by %s at a step of %v: the error of %v falls %.2f times, want about %v", problem, r.Integrator, step, r.Error, ratio, limit)
				}
			}
		}
	}
}

func TestEulerGainsEnergyWhereTheSymplecticMethodsOnlyWobble(t *testing.T) {
	for _, problem := range []string{"spring", "orbit"} {
		for _, step := range sliderSteps[:5] {
			runs := solved(t, problem, step)
			if !slices.IsSorted(runs[0].Energy) {
				t.Errorf("%s at a step of %v: Euler's energy falls somewhere", problem, step)
			}
			for _, r := range []run{runs[1], runs[3], runs[4]} {
				half := len(r.Energy) / 2
				swing := func(values []float64) float64 { return max(slices.Max(values), -slices.Min(values)) }
				if first, second := swing(r.Energy[:half]), swing(r.Energy[half:]); second > 1.05*first {
					t.Errorf("%s by %s at a step of %v: the energy is off by %v, and later by %v", problem, r.Integrator, step, first, second)
				}
			}
		}
	}
}

func TestTheLessonsSolversAreTheEngines(t *testing.T) {
	forces := map[string]mote.Force{
		"ball": {Acceleration: &mote.Vec{Y: -10}}, "spring": {Spring: &mote.Spring{Stiffness: 4}}, "orbit": {Attractor: &mote.Attractor{Strength: 1}},
	}
	const step = 0.1
	for name, p := range problems {
		for _, r := range solved(t, name, step) {
			world, _ := newWorld(mote.Config{Integrator: r.Integrator, Step: step}, mote.Material{Kind: mote.Spark})
			_, err := world.AddForce(forces[name])
			body, _ := world.AddParticle(mote.Particle{Material: it, Position: p.start.x, Velocity: p.start.v})
			for i, want := range r.Path[:30] {
				if now, _ := world.Particle(body); err != nil || now.Position.Sub(want.vec()).Len() > 1e-4 {
					t.Fatalf("%s by %s, step %d: the engine is at %v, and the lesson at %v; %v", name, r.Integrator, i, now.Position, want, err)
				}
				err = world.Step()
			}
		}
	}
}

func TestTheLessonsBounceIsTheEngines(t *testing.T) {
	random, hits := rand.New(rand.NewPCG(3, 4)), 0
	between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	for range 300 {
		in, pace := ballsInput{Restitution: between(0.3, 1)}, math.Pow(10, between(-1.5, 0.5))
		for i := range in.Balls {
			in.Balls[i] = ball{xy{between(0, 16), between(3, 7)}, xy{pace * between(-3, 3), pace * between(-1, 1)}, between(0.7, 1.8), between(0.1, 10)}
		}
		f, err := balls(in)
		if err != nil {
			t.Fatal(err)
		}
		if f.Overlap > 0 {
			if f.Impact != nil {
				t.Errorf("%+v: balls that overlap have an impact", in)
			}
			continue
		}
		seconds := 100 / pace
		if f.Impact != nil {
			seconds = 1.5 * f.Impact.Time
			hits++
		}
		world, _ := newWorld(mote.Config{Step: seconds / 20}, mote.Material{Radius: mote.Fixed(1), Restitution: in.Restitution})
		var handles [2]mote.ParticleHandle
		for i, b := range in.Balls {
			handles[i], _ = world.AddParticle(mote.Particle{Material: it, Position: b.Position.vec(), Velocity: b.Velocity.vec(), Radius: b.Radius, Mass: b.Mass})
		}
		for range 20 {
			if err := world.Step(); err != nil {
				t.Fatal(err)
			}
		}
		for i, h := range handles {
			want := in.Balls[i].Velocity
			if f.Impact != nil {
				want = f.Impact.After.Velocities[i]
			}
			if got, _ := world.Particle(h); got.Velocity.Sub(want.vec()).Len() > 2e-3*pace {
				t.Errorf("%+v: the engine gives %v, and the lesson %v", in, got.Velocity, want)
			}
		}
	}
	if hits < 30 {
		t.Errorf("only %d hits", hits)
	}
}

func TestBouncesKeepTheWholeDistance(t *testing.T) {
	random, hits := rand.New(rand.NewPCG(1, 2)), 0
	point := func() xy { return xy{16 * random.Float64(), 10 * random.Float64()} }
	for range 300 {
		in := wallInput{From: point(), To: point(), Wall: [2]xy{point(), point()}, Center: point(), Radius: 2}
		f, err := wall(in)
		if err != nil {
			t.Fatal(err)
		}
		length := 0.0
		for i, p := range f.Path[1:] {
			length += p.vec().Sub(f.Path[i].vec()).Len()
		}
		if want := in.To.vec().Sub(in.From.vec()).Len(); math.Abs(length-want) > 0.01 {
			t.Errorf("%+v: travelled %v of %v", in, length, want)
		}
		if f.Hit != nil {
			if hits++; f.Hit.Point.vec().Sub(f.Path[1].vec()).Len() > 0.01 {
				t.Errorf("%+v: the dot is at %v, the bounce at %v", in, f.Hit.Point, f.Path[1])
			}
		}
	}
	if hits < 50 {
		t.Errorf("only %d hits", hits)
	}
}

func TestNearbyPairsAreThoseOfTheNineCells(t *testing.T) {
	f, err := new(Lessons).neighbours(neighboursInput{300})
	if err != nil {
		t.Fatal(err)
	}
	near := func(a, b float32) bool {
		return math.Abs(math.Floor(float64(a)/f.Cell)-math.Floor(float64(b)/f.Cell)) <= 1
	}
	want := 0
	for i := range f.X {
		for j := range i {
			if near(f.X[i], f.X[j]) && near(f.Y[i], f.Y[j]) {
				want++
			}
		}
	}
	if f.Hash.Pairs != want || !f.Same || f.Cell < 2*float64(f.Radius) {
		t.Errorf("%d pairs, want %d; same %v; cell %v", f.Hash.Pairs, want, f.Same, f.Cell)
	}
}
