package collide

import (
	"math"
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
)

// lumpy returns a closed surface about the origin whose radius varies smoothly, and by noise.
func lumpy(n int, noise float64, random *fmath.Rand) Shape {
	var vertices []Vec
	var indices []int
	for i := range n + 1 {
		for j := range n {
			across, height := fmath.SinCosDegrees(180 * float64(i) / float64(n))
			sin, cos := fmath.SinCosDegrees(360 * float64(j) / float64(n))
			vertices = append(vertices, Vec{X: across * cos, Y: height, Z: across * sin}.Scale(1+across*(0.2*sin*height+noise*random.Float())))
			if a, b := i*n+j, i*n+(j+1)%n; i < n {
				indices = append(indices, a, b, a+n, b, a+n, b+n)
			}
		}
	}
	return MeshShape(vertices, indices, 1, Rotation(Vec{X: 20, Y: 30}), Vec{X: 3})
}

func TestMeshQueriesAgreeWithTryingEveryTriangle(t *testing.T) {
	random := fmath.NewRand(1, 0)
	for _, shape := range []Shape{lumpy(5, 0, &random), lumpy(90, 0, &random), lumpy(40, 0.05, &random)} {
		shape.Hollow = true
		space := NewSpace(3, fmath.Box{}, [3]Edge{})
		walls := NewWalls(&space, Surface{}, []Collider{{Serial: 1, Shape: &shape}}).At(0, 0)
		skin := walls.pieces[0].skin
		for range 150 {
			local, radius := random.Direction(3).Scale(random.Between(0.5, 1.5)), max(random.Between(-0.05, 0.2), 0)
			p, path := shape.Center.Add(local), Path{P: local, V: random.Direction(3), A: random.Direction(3).Scale(3)}
			gap, time := Never, Never
			for i := range shape.Mesh.All {
				distance, _ := shape.Mesh.All[i].Distance(local)
				gap = min(gap, distance-skin)
				time = min(time, shape.Mesh.All[i].sweep(&path, radius+skin, 1e-12, 0.5))
			}
			found := Never
			walls.Within(p, 0.25, func(piece *Piece, reported float64, _ Vec) bool {
				if again, _ := piece.Gap(p); again != reported {
					t.Errorf("a piece gives %v, and then %v", reported, again)
				}
				found = min(found, reported)
				return true
			})
			if gap < 0.25 && math.Abs(found-gap) > 1e-12 || (found < Never) != (gap < 0.25) || walls.Near(p, 0.25, 0) != (gap < 0.25) {
				t.Fatalf("at %v the gap is %v, and Within finds %v", local, gap, found)
			}
			if path.P = p; gap > radius && math.Abs(walls.Sweep(&path, radius, 0.5).Time-time) > 1e-6 {
				t.Fatalf("%+v meets the mesh at %v, and Sweep says %v", path, time, walls.Sweep(&path, radius, 0.5).Time)
			}
			if length := local.Len(); (length < 0.6 || length > 1.3) && shape.Contains(p) != (length < 1) {
				t.Fatalf("Contains is wrong at %v", local)
			}
		}
	}
}

func TestTriangleDistances(t *testing.T) {
	triangle := Triangle{[3]Vec{{}, {X: 4}, {Y: 4}}, Vec{Z: 1}}
	for p, want := range map[Vec]Vec{
		{X: 1, Y: 1, Z: -2}: {Z: -2}, {X: 2, Y: -3, Z: 4}: {Y: -3, Z: 4}, {X: 7, Y: -4}: {X: 3, Y: -4}, {X: 3, Y: 3, Z: 1}: {X: 1, Y: 1, Z: 1}, {X: -1, Y: -1}: {X: -1, Y: -1},
	} {
		if distance, normal := triangle.Distance(p); normal.Scale(distance).Sub(want).Len() > 1e-12 {
			t.Errorf("%v is %v along %v; want %v", p, distance, normal, want)
		}
	}
}

func TestWhichMeshesAreClosed(t *testing.T) {
	corners := []Vec{{}, {X: 2}, {Y: 2}, {Z: 2}, {X: 1}, {X: 2 + 1e-7}, {Z: -2}}
	for name, c := range map[string]struct {
		indices []int
		closed  bool
	}{
		"a tetrahedron":             {[]int{0, 1, 2, 0, 1, 3, 0, 2, 3, 1, 2, 3}, true},
		"with a hole":               {[]int{0, 1, 2, 0, 1, 3, 0, 2, 3}, false},
		"with repeated faces":       {[]int{0, 1, 2, 2, 1, 0, 0, 1, 3, 0, 2, 3, 1, 2, 3, 1, 1, 2}, true},
		"with a rounded vertex":     {[]int{0, 5, 2, 0, 1, 3, 0, 2, 3, 1, 2, 3}, true},
		"with a vertex on an edge":  {[]int{0, 4, 2, 4, 1, 2, 0, 1, 3, 0, 2, 3, 1, 2, 3}, true},
		"with a face of no area":    {[]int{0, 4, 2, 4, 1, 2, 0, 4, 1, 0, 1, 3, 0, 2, 3, 1, 2, 3}, true},
		"two with a face in common": {[]int{0, 1, 2, 0, 1, 3, 0, 2, 3, 1, 2, 3, 0, 1, 2, 0, 1, 6, 0, 2, 6, 1, 2, 6}, true},
		"a sheet with both sides":   {[]int{0, 1, 2, 2, 1, 0}, false},
	} {
		for _, turn := range []Vec{{}, {Y: 90}, {Y: -90}} {
			axes := Rotation(turn)
			s, frame := MeshShape(corners, c.indices, 1, axes, Vec{}), Shape{Axes: axes}
			inside, outside := s.Contains(frame.Direction(fmath.Splat(0.25))), s.Contains(frame.Direction(Vec{X: 0.25, Y: 0.25, Z: 3}))
			if s.Mesh.Closed != c.closed || inside != c.closed || outside {
				t.Errorf("%s, turned by %v: closed %t, with a point inside %t and one outside %t", name, turn, s.Mesh.Closed, inside, outside)
			}
		}
	}
}
