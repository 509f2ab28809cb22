package collide

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
)

// randomOutline returns a wavy polygon or polyline that has a corner at a point, and from 3 to about 200 others.
func randomOutline(r *fmath.Rand, corner Vec) *Shape {
	s := &Shape{Kind: Kind(r.Uint64() % 2), Dims: 2, Points: []Vec{corner}}
	count, radius := 4+int(fmath.Exp(r.Between(0, 5.3))), r.Between(0.5, 6)
	for i := 1; i < count; i++ {
		sin, cos := fmath.SinCos(2 * math.Pi * float64(i) / float64(count))
		s.Points = append(s.Points, corner.Add(Vec{X: -radius}).AddScaled(Vec{X: cos, Y: sin}, radius*r.Between(0.8, 1)))
	}
	return s
}

// edit adds, replaces or removes a collider, or changes its friction. Half of the new shapes touch an old one or the floor.
func edit(r *fmath.Rand, colliders []Collider, serial uint64) []Collider {
	corner := Vec{X: r.Between(-60, 60), Y: float64(r.Uint64()%4) * r.Between(0, 10)}
	if len(colliders) < 5 {
		return append(colliders, Collider{Serial: serial, Shape: randomOutline(r, corner)})
	}
	i := int(r.Uint64() % uint64(len(colliders)))
	if r.Float() < 0.5 {
		corner = colliders[i].Shape.Points[1]
	}
	switch r.Uint64() % 6 {
	case 0:
		return slices.Delete(colliders, i, i+1)
	case 1:
		colliders[i].Shape = randomOutline(r, corner)
	case 2:
		colliders[i].Friction = r.Float()
	default:
		return append(colliders, Collider{Serial: serial, Shape: randomOutline(r, corner)})
	}
	return colliders
}

var overAFloor = NewSpace(2, fmath.Box{Min: Vec{X: -100}, Max: Vec{X: 100, Y: 100}}, [3]Edge{Open, Wall})

func TestWallsDoNotDependOnTheirEdits(t *testing.T) {
	r := fmath.NewRand(1, 1)
	var colliders []Collider
	var walls *Walls
	for serial := range uint64(120) {
		colliders = edit(&r, colliders, serial+1)
		walls = NewBuilder(walls).Walls(&overAFloor, Surface{}, colliders)
		if fresh := NewWalls(&overAFloor, Surface{}, colliders); !reflect.DeepEqual(walls, fresh) {
			t.Fatalf("after edit %d the walls differ from those made from scratch", serial)
		}
	}
}

func TestCompoundsAnswerAsOneFlatTreeDoes(t *testing.T) {
	type found struct {
		key       uint64
		gap, skin float64
	}
	within := func(w *Walls, p Vec) map[found]bool {
		all := map[found]bool{}
		w.within(p, 1, func(piece *Piece, gap float64, _ Vec) bool {
			all[found{piece.Key, gap, piece.skin}] = true
			return true
		})
		return all
	}
	var hits, misses, thickened int
	for seed := range uint64(20) {
		r := fmath.NewRand(seed, 2)
		var colliders []Collider
		for serial := range 5 + 8*seed {
			colliders = edit(&r, colliders, serial+1)
		}
		nested, flat := NewWalls(&overAFloor, Surface{}, colliders), index(&overAFloor, Surface{}, colliders, nil)
		for _, c := range nested.compounds {
			if c.pieces[0].skin > c.ownSkin {
				thickened++
			}
		}
		for range 300 {
			path := Path{P: Vec{X: r.Between(-70, 60), Y: r.Between(1, 20)}, V: r.Direction(2).Scale(fmath.Exp(r.Between(-2, 4)))}
			if got, want := within(nested, path.P), within(flat, path.P); !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d: near %v are %v, not %v", seed, path.P, got, want)
			}
			got, want := nested.sweep(&path, 0.05, 1).Time, flat.sweep(&path, 0.05, 1).Time
			if got != want {
				t.Fatalf("seed %d: %+v meets a wall at %v, not %v", seed, path, got, want)
			}
			missed := nested.Misses(path.P, path.At(1), fmath.Splat(0.05), nil)
			if missed && want != Never {
				t.Fatalf("seed %d: %+v is said to miss a wall that it meets", seed, path)
			}
			if want != Never {
				hits++
			} else if missed {
				misses++
			}
		}
	}
	if hits < 500 || misses < 500 || thickened < 5 {
		t.Errorf("too few cases: %d hits, %d misses, %d thickened skins", hits, misses, thickened)
	}
}

func TestAnEditRebuildsOnlyItsOwnTree(t *testing.T) {
	line := func(serial uint64, y float64) Collider {
		s := &Shape{Kind: Polyline, Dims: 2}
		for i := range 500 {
			s.Points = append(s.Points, Vec{X: float64(i) / 10, Y: y + float64(i%2)/2})
		}
		return Collider{Serial: serial, Shape: s}
	}
	colliders, moving := []Collider{line(1, 0), line(2, 5), line(3, 10)}, []Collider{line(4, 20)}
	before := NewWalls(&overAFloor, Surface{}, colliders, NewKinematic(2, moving))
	colliders[1] = line(2, 6)
	b := NewBuilder(before)
	after := b.Walls(&overAFloor, Surface{}, colliders, b.Kinematic(2, moving))
	for i, want := range []bool{true, false, true} {
		if shared := after.compounds[i] == before.compounds[i]; shared != want {
			t.Errorf("collider %d keeps its tree: %t", i+1, shared)
		}
	}
	if after.kinematics[0] != before.kinematics[0] {
		t.Error("the moving collider was indexed again")
	}
}
