package convex

import (
	"math"
	"testing"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

// randomHull returns a hull near the origin: of a body, or of a wall too.
func randomHull(r *fmath.Rand, dims int, wall bool) *Hull {
	point := func(reach float64) Vec { return r.Direction(dims).Scale(r.Between(0, reach)) }
	turn := Vec{Z: r.Between(0, 360)}
	half := Vec{X: r.Between(0.1, 1), Y: r.Between(0.1, 1)}
	if dims == 3 {
		turn.X, turn.Y, half.Z = r.Between(0, 360), r.Between(0, 360), r.Between(0.1, 1)
	}
	shape := collide.Shape{Dims: dims, Center: point(1.5), Half: half, Axes: collide.Rotation(turn), Radius: r.Between(0.1, 0.6)}
	h := new(Hull)
	switch kind := r.Uint64() % 5; {
	case kind == 3 && wall:
		h.SetCorners(dims, 0, []Vec{point(2), point(2), point(2)}[:dims]...)
		return h
	case kind == 4 && wall && dims == 3:
		shape.Kind = collide.Cylinder
	default:
		shape.Kind = []collide.Kind{collide.Box, collide.Sphere, collide.Capsule}[kind%3]
	}
	h.SetSolid(&shape)
	return h
}

// distanceBetween projects a point on each hull in turn, which converges on their nearest points (Cheney and Goldstein 1959).
func distanceBetween(a, b *Hull) (distance float64) {
	p := a.Center()
	for range 3000 {
		for _, h := range [...]*Hull{b, a} {
			var outward Vec
			distance, outward = h.Distance(p)
			p = p.AddScaled(outward, -max(distance, 0))
		}
	}
	return distance
}

func TestManifoldsLieOnTheHullsAndMissNoOverlap(t *testing.T) {
	for seed := range uint64(1200) {
		r, dims := fmath.NewRand(seed, 0), 2+int(seed%2)
		a, b := randomHull(&r, dims, false), randomHull(&r, dims, true)
		var m Manifold
		m.Collide(a, b, 10, 1e-9)
		deepest, _ := m.Deepest(0)
		switch distance := distanceBetween(a, b); {
		case distance < 1e-9 && !(deepest < 1e-3):
			t.Errorf("seed %d: they overlap, but the least gap is %g", seed, deepest)
		case distance > 0.02 && deepest < distance-0.02:
			t.Errorf("seed %d: they are %g apart, but the least gap is %g", seed, distance, deepest)
		}
		for _, p := range m.Points[:m.Count] {
			offA, _ := a.Distance(p.P.AddScaled(m.Normal, p.Gap))
			offB, _ := b.Distance(p.P)
			if max(offA, offB) > 1e-6 {
				t.Errorf("seed %d: a point is %g outside one hull and %g outside the other", seed, offA, offB)
			}
		}
	}
}

// The tolerance lets an axis win that is not quite the best. Seen along that one, the faces that meet may not overlap at all.
func TestNoToleranceHidesAnOverlap(t *testing.T) {
	const tolerance = 1e-3
	overlaps := 0
	for seed := range uint64(60_000) {
		r, dims := fmath.NewRand(seed, 3), 2+int(seed%2)
		a, b := randomHull(&r, dims, false), randomHull(&r, dims, true)
		if len(a.Corners) == 1 || len(b.Corners) == 1 {
			continue
		}
		if _, separation := separatingAxis(a, b, 0, 0); separation < -10*tolerance && separation > -0.1 {
			overlaps++
			var m Manifold
			m.Collide(a, b, 0.05, tolerance)
			most := separation / 2
			if b.isCylinder() { // Its axes are too few to give the depth of an overlap.
				most = 0
			}
			if deepest, _ := m.Deepest(0); !(deepest < most) {
				t.Errorf("seed %d: they overlap by %g, but the least gap is %g", seed, -separation, deepest)
			}
		}
	}
	if overlaps < 1000 {
		t.Errorf("only %d pairs overlapped", overlaps)
	}
}

func TestMomentsAgreeWithSampling(t *testing.T) {
	const samples, half = 40_000, 3.4
	for seed := range uint64(12) {
		r, dims := fmath.NewRand(seed, 1), 2+int(seed%2)
		var hulls []Hull
		box := fmath.EmptyBox()
		for range 1 + seed/2%3 {
			hulls = append(hulls, *randomHull(&r, dims, false))
			box = box.Union(hulls[len(hulls)-1].Bounds())
		}
		size := box.Size()
		if dims == 2 {
			box.Min.Z, box.Max.Z, size.Z = 0, 0, 1
		}
		var want Moments
		for range samples {
			p := r.InBox(box)
			for i := range hulls {
				if distance, _ := hulls[i].Distance(p); distance < 0 {
					want.addPoint(p, size.X*size.Y*size.Z/samples)
					break
				}
			}
		}
		got := MomentsOf(hulls)
		if math.Abs(got.Volume/want.Volume-1) > 0.04 || got.First.Sub(want.First).Len() > 0.02*half*want.Volume {
			t.Errorf("seed %d: got %v, want %v", seed, got, want)
		}
		for axis := range 3 {
			if got.Inertia[axis].Sub(want.Inertia[axis]).Len() > 0.025*(want.Inertia[0].X+want.Inertia[1].Y+want.Inertia[2].Z) {
				t.Errorf("seed %d: the inertia is %v, want %v", seed, got.Inertia, want.Inertia)
			}
		}
	}
}

func TestACapsuleHasTheInertiaOfTheTables(t *testing.T) {
	const r, h = 0.3, 1.4
	var capsule Hull
	capsule.SetCorners(3, r, Vec{X: -h / 2}, Vec{X: h / 2})
	rod, ball := math.Pi*r*r*h, 4*math.Pi/3*r*r*r
	along := rod*r*r/2 + ball*2*r*r/5
	across := rod*(h*h/12+r*r/4) + ball*(2*r*r/5+h*h/4+3*h*r/8)
	if got := MomentsOf([]Hull{capsule}).Inertia; math.Abs(got[0].X-along) > 1e-12 || math.Abs(got[2].Z-across) > 1e-12 {
		t.Errorf("got %v, want %g and %g", got, along, across)
	}
}

func TestConvexPartsFillAPolygonExactly(t *testing.T) {
	area := func(corners []Vec) (sum float64) {
		for i := 2; i < len(corners); i++ {
			sum += turning(corners[0], corners[i-1], corners[i]) / 2
		}
		return sum
	}
	for seed := range uint64(300) {
		r := fmath.NewRand(seed, 2)
		star := make([]Vec, 4+seed%30)
		for i := range star {
			sin, cos := fmath.SinCosTurns(float64(i) / float64(len(star)) * float64(1-2*int(seed%2)))
			star[i] = Vec{X: cos, Y: sin}.Scale(r.Between(20, 100))
			if seed%3 == 0 { // Whole numbers bring corners into line.
				star[i] = Vec{X: math.Round(star[i].X), Y: math.Round(star[i].Y)}
			}
		}
		sum := 0.0
		for _, part := range Decompose(star) {
			sum += area(part)
			for i := range part {
				if turning(around(part, i)) <= 0 {
					t.Fatalf("seed %d: %v is not convex", seed, part)
				}
			}
		}
		if want := math.Abs(area(star)); math.Abs(sum-want) > 1e-9*want {
			t.Errorf("seed %d: the parts have an area of %g, not %g", seed, sum, want)
		}
	}
	comb := []Vec{{}, {X: 5}, {X: 5, Y: 2}, {X: 4, Y: 2}, {X: 4, Y: 1}, {X: 3, Y: 1}, {X: 3, Y: 2}, {X: 2, Y: 2}, {X: 2, Y: 1}, {X: 1, Y: 1}, {X: 1, Y: 2}, {Y: 2}}
	if parts := Decompose(comb); len(parts) == 0 || len(parts) > 6 {
		t.Errorf("a comb has the parts %v", parts)
	}
	for _, bad := range [][]Vec{{{}, {X: 1}, {X: 2}}, {{}, {X: 1, Y: 1}, {X: 1}, {Y: 1}}} {
		if parts := Decompose(bad); parts != nil {
			t.Errorf("%v has the parts %v", bad, parts)
		}
	}
}
