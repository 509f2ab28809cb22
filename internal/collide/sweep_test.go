package collide

import (
	"math"
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
)

func randomShape(r *fmath.Rand, dims int) *Shape {
	point := func() Vec { return r.Direction(dims).Scale(r.Between(0, 2)) }
	s := &Shape{Dims: dims, Center: point(), Radius: r.Between(0.1, 2), Hollow: r.Float() < 0.5, Axes: Frame(r.Direction(dims))}
	switch kind := r.Uint64() % 7; {
	case kind < 2:
		s.Kind = Sphere
	case kind < 4:
		s.Kind, s.Half = Box, point().Abs()
	case kind == 4:
		s.Kind, s.Hollow = Plane, false
	case dims == 3:
		if s.Kind, s.Half.X = Cylinder, r.Between(0.01, 2); kind == 6 {
			s.Kind, s.Hollow, s.Radii = Cone, true, [2]float64{s.Radius, max(0, r.Between(-0.2, 1)*s.Radius)}
		}
	default:
		s.Kind, s.Hollow, s.Points = []Kind{Polyline, Polygon}[kind-5], false, []Vec{point(), point(), point(), point()}
	}
	return s
}

// surfaceDistance is the distance from p to a shape's surface, without the use of pieces.
func surfaceDistance(s *Shape, p Vec) float64 {
	fromFaces := func(beyond Vec) float64 {
		return math.Abs(beyond.Max(Vec{}).Len() + min(0, max(beyond.X, beyond.Y, beyond.Z)))
	}
	switch local := s.Local(p); s.Kind {
	case Sphere:
		return math.Abs(local.Len() - s.Radius)
	case Plane:
		return math.Abs(local.X)
	case Cylinder:
		return fromFaces(Vec{X: math.Abs(local.X) - s.Half.X, Y: math.Hypot(local.Y, local.Z) - s.Radius, Z: -Never})
	case Cone:
		side := Shape{Kind: Polyline, Points: []Vec{{X: -s.Half.X, Y: s.Radii[0]}, {X: s.Half.X, Y: s.Radii[1]}}}
		return surfaceDistance(&side, Vec{X: local.X, Y: math.Hypot(local.Y, local.Z)})
	case Box:
		beyond := local.Abs().Sub(s.Half)
		if s.Dims == 2 {
			beyond.Z = -Never
		}
		return fromFaces(beyond)
	}
	least := Never
	for i, a := range s.Points {
		if i+1 < len(s.Points) || s.Kind == Polygon {
			along := s.Points[(i+1)%len(s.Points)].Sub(a)
			least = min(least, a.AddScaled(along, fmath.Clamp(p.Sub(a).Dot(along)/along.Dot(along), 0, 1)).Sub(p).Len())
		}
	}
	return least
}

func TestSweepMatchesDenseSampling(t *testing.T) {
	const samples, skin = 200, 1e-4
	hits := 0
	for seed := range uint64(4000) {
		r, dims := fmath.NewRand(seed, 0), 2+int(seed%2)
		var colliders []Collider
		for serial := range 1 + seed%3 {
			colliders = append(colliders, Collider{Serial: serial + 1, Shape: randomShape(&r, dims)})
		}
		space := NewSpace(dims, fmath.Box{}, [3]Edge{})
		walls, radius := NewWalls(&space, Surface{Restitution: -1}, colliders), max(0, r.Between(-0.3, 0.3))
		path := Path{P: r.Direction(dims).Scale(r.Between(0, 3)), V: r.Direction(dims).Scale(r.Between(0, 6)), A: r.Direction(dims).Scale(max(0, r.Between(-10, 20)))}
		gap := func(p Vec) float64 {
			least := Never
			for _, c := range colliders {
				least = min(least, surfaceDistance(c.Shape, p)-radius)
			}
			return least
		}
		blocked := gap(path.P) < 0
		for _, c := range colliders {
			blocked = blocked || c.Shape.Solid() && c.Shape.Contains(path.P)
		}
		if math.Abs(gap(path.P)) < skin {
			continue
		}
		if walls.blocked(path.P, radius) != blocked {
			t.Fatalf("seed %d: Blocked is not %t", seed, blocked)
		}
		if blocked {
			continue
		}
		contact := walls.sweep(&path, radius, 1)
		for k := range samples {
			p := path.At(min(contact.Time, 1) * float64(k) / samples)
			for _, c := range colliders {
				if gap(p) < 0 || c.Shape.Kind != Cone && c.Shape.Contains(p) != c.Shape.Contains(path.P) {
					t.Fatalf("seed %d: it is through a wall at sample %d, before its contact at %g", seed, k, contact.Time)
				}
			}
		}
		if contact.Time != Never {
			hits++
			path.Advance(contact.Time)
			_, normal := contact.Piece.Gap(path.P)
			if g := gap(path.P); contact.Time > 1 || g < -1e-12 || g > skin || normal.Dot(path.V) > 0 {
				t.Fatalf("seed %d: the contact at %g has a gap of %g, opening at %g", seed, contact.Time, g, normal.Dot(path.V))
			}
		}
	}
	if hits < 800 {
		t.Errorf("only %d paths met a wall", hits)
	}
}

func TestTreeFindsWhatAScanFinds(t *testing.T) {
	r := fmath.NewRand(1, 0)
	box := func() fmath.Box {
		p := r.InBox(fmath.Box{Max: fmath.Splat(10)})
		return fmath.Box{Min: p, Max: p}.Grow(r.Float())
	}
	for _, n := range []int{0, 1, 2, 3, 100, 1000} {
		boxes, leaves := make([]fmath.Box, n), make([]node, n)
		for i := range boxes {
			boxes[i] = box()
			leaves[i] = node{box: boxes[i].Grow(-0.3), item: int32(i)}
		}
		index := newTree(leaves)
		index.refit(func(item int32) fmath.Box { return boxes[item] })
		for range 50 {
			query, visited := box(), make([]bool, n)
			index.overlapping(0, &query, func(item int32) bool {
				visited[item] = true
				return true
			})
			for i := range boxes {
				if visited[i] != boxes[i].Overlaps(&query) {
					t.Fatalf("of %d boxes, %v was visited for %v: %t", n, boxes[i], query, visited[i])
				}
			}
		}
	}
}
