package place

import (
	"errors"
	"math"
	"testing"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

func xy(coordinates ...float64) []Vec {
	var points []Vec
	for i := 0; i < len(coordinates); i += 2 {
		points = append(points, Vec{X: coordinates[i], Y: coordinates[i+1]})
	}
	return points
}

func cube(half float64) fmath.Box { return fmath.Box{Min: fmath.Splat(-half), Max: fmath.Splat(half)} }

// checkShare fails unless the part of a region's points that pass test is want, within four standard errors.
func checkShare(t *testing.T, r *Region, want float64, test func(Vec) bool) {
	t.Helper()
	const n = 20_000
	random, passed, tries := fmath.NewRand(1, 2), 0.0, 0
	for kept := 0; kept < n; tries++ {
		if tries > 8*n {
			t.Fatalf("only %d of %d tries hit the region", kept, tries)
		}
		if p, ok := r.Try(&random); ok {
			if kept++; test(p) {
				passed++
			}
		}
	}
	if got := passed / n; math.Abs(got-want) > 4*math.Sqrt(want*(1-want)/n) {
		t.Errorf("share = %.4f, want %.4f", got, want)
	}
}

func TestRegionsAreUniform(t *testing.T) {
	upright, turned, open := collide.Rotation(Vec{}), collide.Rotation(Vec{X: 20, Y: 30, Z: 45}), fmath.Everywhere()
	diagonal, _ := Vec{X: 1, Y: 1}.Unit()
	for name, c := range map[string]struct {
		shape collide.Shape
		clip  fmath.Box
		share float64
		test  func(Vec) bool
	}{
		"disc": {collide.Shape{Kind: collide.Sphere, Dims: 2, Radius: 2}, open, 1.0 / 4, func(p Vec) bool { return p.Len() < 1 }},
		"ball": {collide.Shape{Kind: collide.Sphere, Dims: 3, Radius: 2}, open, 1.0 / 8, func(p Vec) bool { return p.Len() < 1 }},
		"sphere's cap": {collide.Shape{Kind: collide.Sphere, Dims: 3, Radius: 2, Hollow: true}, open, 1.0 / 4,
			func(p Vec) bool { return p.Z > 1 && math.Abs(p.Len()-2) < 1e-12 }},
		"arc of a vast circle": {collide.Shape{Kind: collide.Sphere, Dims: 2, Center: Vec{Y: -1e6}, Radius: 1e6, Hollow: true}, cube(1), 1.0 / 4,
			func(p Vec) bool { return p.X > 0.5 }},
		"rod": {collide.Shape{Kind: collide.Cylinder, Dims: 3, Axes: turned, Half: Vec{X: 1000}, Radius: 0.02}, open, 1.0 / 4,
			func(p Vec) bool { return p.Cross(turned[0]).Len() < 0.01 }},
		"middle of a can's ends": {collide.Shape{Kind: collide.Cylinder, Dims: 3, Axes: upright, Half: Vec{X: 1}, Radius: 2, Hollow: true}, open, 1.0 / 8,
			func(p Vec) bool { return math.Abs(p.X) == 1 && math.Hypot(p.Y, p.Z) < 1 }},
		"vast turned sheet": {collide.Shape{Kind: collide.Box, Dims: 3, Axes: turned, Half: Vec{X: 1e6, Y: 1e6}}, cube(1), 1.0 / 2,
			func(p Vec) bool { return math.Abs(p.Dot(turned[2])) < 1e-9 && p.X > 0 }},
		"faces of a box": {collide.Shape{Kind: collide.Box, Dims: 3, Axes: turned, Half: Vec{X: 1, Y: 2, Z: 3}, Hollow: true}, open, 6.0 / 11,
			func(p Vec) bool { return math.Abs(p.Dot(turned[0])) > 1-1e-9 }},
		"outline of a box": {collide.Shape{Kind: collide.Box, Dims: 2, Axes: upright, Half: Vec{X: 1, Y: 3}, Hollow: true}, open, 3.0 / 4,
			func(p Vec) bool { return math.Abs(p.X) == 1 }},
		"plane": {collide.Shape{Kind: collide.Plane, Dims: 2, Axes: collide.Frame(diagonal)}, cube(1), 1.0 / 4, func(p Vec) bool { return p.X > 0 }},
		"clipped polyline": {collide.Shape{Kind: collide.Polyline, Dims: 2, Points: xy(0, 1, 0, 0, 0, 0, 99, 0)}, cube(3), 1.0 / 4,
			func(p Vec) bool { return p.Y > 0 }},
		"thin chevron": {collide.Shape{Kind: collide.Polygon, Dims: 2, Points: xy(-1, 1, 0, 0, 3, 3, 3, 3.000001, 0, 1e-6, -1, 1.000001)}, open, 1.0 / 4,
			func(p Vec) bool { return p.X < 0 }},
	} {
		t.Run(name, func(t *testing.T) {
			r, err := NewRegion(&c.shape, c.clip)
			if err != nil {
				t.Fatal(err)
			}
			checkShare(t, r, c.share, c.test)
			random := fmath.NewRand(1, 1)
			if n := testing.AllocsPerRun(10, func() { r.Try(&random) }); n != 0 {
				t.Errorf("Try allocates %v times", n)
			}
		})
	}
}

// Corners on a coarse grid give level, doubled and crossing edges.
func TestTangledPolygonsMatchTheirInsides(t *testing.T) {
	random, clip := fmath.NewRand(3, 0), cube(3.5)
	for trial := range 200 {
		shape := collide.Shape{Kind: collide.Polygon, Dims: 2}
		for range 5 + trial%20 {
			shape.Points = append(shape.Points, Vec{X: math.Round(random.Between(-4, 4)), Y: math.Round(random.Between(-4, 4))})
		}
		r, err := NewRegion(&shape, clip)
		if err != nil {
			t.Fatal(shape.Points, err)
		}
		const n = 2000
		inside := 0.0
		for range n {
			if p, _ := r.Try(&random); !shape.Contains(p) || !clip.Contains(p) {
				t.Fatalf("%v is outside %v", p, shape.Points)
			}
			if shape.Contains(Vec{X: random.Between(-3.5, 3.5), Y: random.Between(-3.5, 3.5)}) {
				inside++
			}
		}
		if area := r.mesh.totals[len(r.mesh.totals)-1] / 2; math.Abs(area/49-inside/n) > 0.045 {
			t.Errorf("%v: area = %v, want about %v", shape.Points, area, 49*inside/n)
		}
	}
}

func TestRegionsRefused(t *testing.T) {
	for want, c := range map[error]struct {
		shape collide.Shape
		clip  fmath.Box
	}{
		ErrEndless: {collide.Shape{Kind: collide.Plane, Dims: 2, Axes: collide.Frame(Vec{Y: 1})}, fmath.Everywhere()},
		ErrOutside: {collide.Shape{Kind: collide.Polyline, Dims: 2, Points: xy(0, 3, 3, 0)}, cube(1)},
		ErrNoArea:  {collide.Shape{Kind: collide.Polygon, Dims: 2, Points: xy(0, 0, 1, 1, 2, 2)}, cube(9)},
	} {
		if _, err := NewRegion(&c.shape, c.clip); !errors.Is(err, want) {
			t.Errorf("error = %v, want %v", err, want)
		}
	}
}
