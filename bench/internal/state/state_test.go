package state

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func disc(x, y, vx float64) Ball { return Ball{Pos: Vec{x, y}, Vel: Vec{vx}, Radius: 0.5, Mass: 2} }

func TestJudge(t *testing.T) {
	start := &State{Space{Dimensions: 2, Size: Vec{10, 10}}, []Ball{disc(1, 1, 3), disc(5, 1, 4)}}
	for name, c := range map[string]struct {
		final []Ball
		want  Accuracy
		exact bool
	}{
		"swapped velocities": {[]Ball{disc(1, 2, 4), disc(5, 4, -3)}, Accuracy{1, 0, 0, 2}, true},
		"touching":           {[]Ball{disc(4, 1, 3), disc(5, 1, 4)}, Accuracy{1, 0, 0, 1.5}, true},
		"never moved":        {start.Balls, Accuracy{1, 0, 0, 0}, false},
		"one stopped":        {[]Ball{disc(1, 2, 3), disc(5, 1, 0)}, Accuracy{9.0 / 25, 0, 0, 0.5}, false},
		"overlapping":        {[]Ball{disc(4.25, 1, 3), disc(5, 1, 4)}, Accuracy{1, 0.25, 0, 1.625}, false},
		"through a wall":     {[]Ball{disc(-1, 1, 3), disc(5, 1, 4)}, Accuracy{1, 0, 1, 1}, false},
		"not a number":       {[]Ball{disc(1, 1, math.NaN()), disc(5, 1, 4)}, Accuracy{16.0 / 25, 0, 1, 0}, false},
		"missing":            {start.Balls[:1], Accuracy{9.0 / 25, 0, 1, 0}, false},
	} {
		if got := Judge(start, c.final); got != c.want || got.Exact() != c.exact {
			t.Errorf("%s: got %+v, exact %t; want %+v, %t", name, got, got.Exact(), c.want, c.exact)
		}
	}
}

func TestWorstOverlapAgreesWithEveryPair(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for trial := range 300 {
		s := &State{Space: Space{Dimensions: 2 + trial%2, Open: true}}
		want := 0.0
		for range 40 {
			b := Ball{Radius: 0.01 * math.Pow(100, math.Pow(random.Float64(), 4)), Mass: 1}
			for axis := range s.Dimensions {
				b.Pos[axis] = 4*random.Float64() - 2
			}
			for _, other := range s.Balls {
				want = max(want, overlap(b, other))
			}
			s.Balls = append(s.Balls, b)
		}
		if got := Judge(s, s.Balls); got.Overlap != want || got.Lost != 0 {
			t.Fatalf("trial %d: got %+v, want an overlap of %g and none lost", trial, got, want)
		}
	}
}

func TestStandardGas(t *testing.T) {
	s := Gas(5000)
	if s.Size != (Vec{18, 10}) || len(s.Balls) != 5000 || !slices.Equal(s.Balls, Gas(5000).Balls) {
		t.Fatalf("got %d balls in %v, or others the second time", len(s.Balls), s.Size)
	}
	// Two components uniform in ±2.5 have a mean energy of 2.5² / 3.
	if mean := kineticEnergy(s.Balls) / 5000; math.Abs(mean/(6.25/3)-1) > 0.03 {
		t.Errorf("the mean energy is %g", mean)
	}
}

func TestMixtureFillsItsFractionWithoutOverlap(t *testing.T) {
	for dimensions, fraction := range map[int]float64{2: 0.5, 3: 0.2} {
		s := Mixture(Box(dimensions, 1000, fraction), Standard(1000))
		filled := 1000 * math.Pi * GasRadius * GasRadius / s.Size[0] / s.Size[1]
		if dimensions == 3 {
			filled *= 4 * GasRadius / 3 / s.Size[2]
		}
		if got := Judge(s, s.Balls); got != (Accuracy{Energy: 1}) || math.Abs(filled-fraction) > 1e-6 {
			t.Errorf("%dD: filled %g, with %+v", dimensions, filled, got)
		}
	}
}

func TestStream(t *testing.T) {
	want := Mixture(Box(3, 100, 0.1), Standard(100)).Balls
	var stream bytes.Buffer
	if err := WriteBalls(&stream, want); err != nil {
		t.Fatal(err)
	}
	var got []Ball
	take := func(b Ball) error { got = append(got, b); return nil }
	if err := ReadBalls(bytes.NewReader(stream.Bytes()), take); err != nil || !slices.Equal(got, want) {
		t.Errorf("the balls changed on the way; error: %v", err)
	}
	if ReadBalls(bytes.NewReader(stream.Bytes()[:100]), take) == nil {
		t.Error("a stream cut short was accepted")
	}
}
