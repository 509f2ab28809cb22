package lesson

import (
	"math"
	"math/rand/v2"
	"testing"
)

// The lesson's text makes these claims.
func TestHalvingTheStepCutsTheErrorAsStated(t *testing.T) {
	for problem, step := range map[string]float64{"spring": 0.1, "orbit": 0.1} {
		long, err := solvers(solversInput{problem, step})
		short, _ := solvers(solversInput{problem, step / 2})
		if err != nil {
			t.Fatal(err)
		}
		for i, want := range map[int]float64{2: 4, 3: 4, 4: 4, 5: 16} {
			if got := long.Runs[i].Error / short.Runs[i].Error; got < want*0.7 || got > want*1.7 {
				t.Errorf("%s by %s: the error fell %.1f times, want about %v", problem, integrators[i], got, want)
			}
		}
		if euler := long.Runs[0].Energy; euler[len(euler)-1] < 0.5 {
			t.Errorf("%s: Euler gained only %v", problem, euler[len(euler)-1])
		}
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
	f, err := new(Teacher).neighbours(neighboursInput{300})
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
