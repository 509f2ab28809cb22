package cutcell

import (
	"math"
	"testing"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/liquid/lattice"
)

// cutAround cuts the unit cells within some reach of the origin, and returns those that the shape cuts.
func cutAround(shape collide.Shape, reach int32) map[lattice.Coord]*Cell {
	space := collide.NewSpace(shape.Dims, fmath.Box{}, [3]collide.Edge{})
	var c Cutter
	c.Reset(&Setting{Lattice: lattice.Fit(&space, 1), Walls: collide.NewWalls(&space, collide.Surface{}, []collide.Collider{{Serial: 1, Shape: &shape}})}, 0)
	cells, depth := map[lattice.Coord]*Cell{}, reach*int32(shape.Dims-2)
	var at lattice.Coord
	for at.Z = -depth; at.Z <= depth; at.Z++ {
		for at.Y = -reach; at.Y <= reach; at.Y++ {
			for at.X = -reach; at.X <= reach; at.X++ {
				if cell := c.Cut(at); cell != nil {
					cells[at] = cell
				}
			}
		}
	}
	return cells
}

func someBall(seed uint64, hollow bool) (shape collide.Shape, volume float64) {
	random, dims := fmath.NewRand(seed, 0), 2+int(seed%2)
	shape = collide.Shape{Kind: collide.Sphere, Dims: dims, Radius: random.Between(0.75, 3), Hollow: hollow}
	volume = math.Pi * math.Pow(shape.Radius, float64(dims))
	if dims == 3 {
		volume *= 4.0 / 3
	}
	return shape.Shifted(random.Direction(dims).Scale(random.Float())), volume
}

func TestRoomsLackTheVolumeOfASolid(t *testing.T) {
	for seed := range uint64(60) {
		shape, want := someBall(seed, false)
		lacking := 0.0
		for _, cell := range cutAround(shape, 6) {
			lacking++
			for _, r := range cell.Regions {
				lacking -= float64(r.Room)
			}
		}
		if math.Abs(lacking/want-1) > 0.04 {
			t.Errorf("seed %d: the rooms lack %.4g, want %.4g", seed, lacking, want)
		}
	}
}

func TestNoFaceLeadsThroughAThinWall(t *testing.T) {
	type place struct {
		at     lattice.Coord
		region int
	}
	for seed := range uint64(60) {
		shape, want := someBall(seed, true)
		const reach = 6
		cells := cutAround(shape, reach)
		// A flood from outside must leave the whole of the inside dry.
		start := place{at: lattice.Coord{X: reach}}
		wet, pending, dry := map[place]bool{start: true}, []place{start}, math.Pow(2*reach+1, float64(shape.Dims))
		for ; len(pending) > 0; pending = pending[1:] {
			from := pending[0]
			region := Region{Room: 1, Faces: [3][2]Face{{{Open: 1}, {Open: 1}}, {{Open: 1}, {Open: 1}}, {{Open: 1}, {Open: 1}}}}
			if cell := cells[from.at]; cell != nil {
				region = cell.Regions[from.region]
			}
			dry -= float64(region.Room)
			for face := range 2 * shape.Dims {
				axis, f := face/2, region.Faces[face/2][face%2]
				to := place{at: from.at.Moved(axis, int32(face%2*2-1))}
				if cell := cells[to.at]; cell != nil && cells[from.at] != nil {
					to.region = cell.RegionBehind(f, axis)
				}
				if along := to.at.Along(axis); f.Open > 0 && !wet[to] && along >= -reach && along <= reach {
					wet[to] = true
					pending = append(pending, to)
				}
			}
		}
		if math.Abs(dry/want-1) > 0.1 {
			t.Errorf("seed %d: a volume of %.4g stays dry, want %.4g", seed, dry, want)
		}
	}
}
