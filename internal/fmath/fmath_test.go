package fmath

import (
	"math"
	"math/big"
	"testing"
)

func TestFunctionsAgreeWithPackageMath(t *testing.T) {
	r := NewRand(1, 0)
	check := func(name string, x, got, want, scale float64) {
		t.Helper()
		if got != want && !(math.Abs(got-want) <= 1e-15*scale) {
			t.Fatalf("%s(%v) is %v, want %v", name, x, got, want)
		}
	}
	for range 20_000 {
		x := r.Between(-1, 1) * math.Pow(700, r.Between(-3, 1))
		check("Exp", x, Exp(x), math.Exp(x), math.Exp(x))
		check("Log", math.Exp(x), Log(math.Exp(x)), math.Log(math.Exp(x)), math.Abs(x)+1e-16)
		sin, cos := SinCos(1000 * x)
		check("sin", 1000*x, sin, math.Sin(1000*x), 1)
		check("cos", 1000*x, cos, math.Cos(1000*x), 1)
		sin, cos = SinCosDegrees(x)
		check("sin of degrees", x, sin, math.Sin(x*math.Pi/180), 4)
		check("cos of degrees", x, cos, math.Cos(x*math.Pi/180), 4)
	}
}

func TestFunctionsAtTheirLimits(t *testing.T) {
	if Exp(0) != 1 || Exp(math.Inf(-1)) != 0 || !math.IsInf(Exp(1e9), 1) || !math.IsNaN(Exp(math.NaN())) || Log(1) != 0 {
		t.Error("Exp or Log is wrong at a limit")
	}
	for quarter := -8; quarter <= 8; quarter++ {
		wantSin, wantCos := math.Sincos(float64(quarter) * math.Pi / 2)
		if sin, cos := SinCosDegrees(float64(90 * quarter)); sin != math.Round(wantSin) || cos != math.Round(wantCos) {
			t.Errorf("%d° gives %v, %v", 90*quarter, sin, cos)
		}
	}
	if sin, cos := SinCos(1e300); !(math.Abs(math.Hypot(sin, cos)-1) < 1e-15) {
		t.Errorf("a huge angle gives %v, %v", sin, cos)
	}
}

func TestSumIsExactInAnyOrder(t *testing.T) {
	r := NewRand(2, 0)
	terms, exact := make([]float64, 5000), new(big.Float).SetPrec(400)
	var forward Sum
	for i := range terms {
		terms[i] = float64(float32(r.Between(-1, 1) * math.Pow(10, r.Between(-20, 20))))
		forward.Add(terms[i])
		exact.Add(exact, big.NewFloat(terms[i]))
	}
	var parts [2]Sum
	for i := range terms {
		parts[r.Uint64()%2].Add(terms[len(terms)-1-i])
	}
	parts[0].Merge(&parts[1])
	if want, _ := exact.Float64(); forward.Value() != parts[0].Value() || math.Abs(forward.Value()/want-1) > 1e-14 {
		t.Errorf("got %v and, in another order, %v; want %v", forward.Value(), parts[0].Value(), want)
	}
}

func TestStreamsAreUniformAndUnrelated(t *testing.T) {
	const draws, side = 64_000, 8
	for _, pair := range [][2]Rand{{NewRand(1, 0), NewRand(1, 1)}, {NewRand(0, 0), NewRand(1, 0)}, {NewRand(1, 2), NewRand(2, 1)}} {
		var counts [side][side]float64
		for range draws {
			counts[int(pair[0].Float()*side)][int(pair[1].Float()*side)]++
		}
		chiSquare := 0.0
		for _, row := range counts {
			for _, count := range row {
				chiSquare += (count - 1000) * (count - 1000) / 1000
			}
		}
		if chiSquare < 30 || chiSquare > 110 { // of 63 degrees of freedom
			t.Errorf("chi squared is %.0f", chiSquare)
		}
	}
}

func TestDirectionsAreUniform(t *testing.T) {
	const draws = 50_000
	for dims, want := range map[int]float64{2: 3.0 / 8, 3: 1.0 / 5} { // the mean of x⁴
		r, mean := NewRand(3, 0), 0.0
		for range draws {
			v := r.Direction(dims)
			p := v.Perpendicular()
			if math.Abs(v.Len()-1)+math.Abs(p.Dot(v))+math.Abs(p.Cross(v).Len()-1) > 1e-14 || dims == 2 && (v.Z != 0 || p.Z != 0) {
				t.Fatalf("%v has the perpendicular %v", v, p)
			}
			mean += math.Pow(v.X, 4) / draws
		}
		if math.Abs(mean-want) > 0.005 {
			t.Errorf("in %dD the mean of x⁴ is %g, want %g", dims, mean, want)
		}
	}
}

func TestSinCosTurns(t *testing.T) {
	for i := -100_000; i <= 100_000; i++ {
		turns := float64(i) / 100_000
		sin, cos := SinCosTurns(turns)
		if wantSin, wantCos := math.Sincos(2 * math.Pi * turns); math.Abs(sin-wantSin) > 1e-14 || math.Abs(cos-wantCos) > 1e-14 {
			t.Fatalf("at %v turns: got %v and %v, want %v and %v", turns, sin, cos, wantSin, wantCos)
		}
	}
}
