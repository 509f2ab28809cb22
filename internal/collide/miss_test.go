package collide

import (
	"slices"
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
)

// clutter returns many small shapes and a few large ones within about 20 of a center, without planes.
func clutter(r *fmath.Rand, dims int, center Vec) *Walls {
	var colliders []Collider
	for serial := range uint64(1 + r.Uint64()%200) {
		s := randomShape(r, dims)
		if s.Kind == Plane {
			continue
		}
		if serial%50 == 7 {
			s.Radius, s.Half = 8*s.Radius, s.Half.Scale(8)
		}
		colliders = append(colliders, Collider{Serial: serial + 1, Shape: new(s.Shifted(center.AddScaled(r.Direction(dims), r.Between(0, 20))))})
	}
	space := NewSpace(dims, fmath.Box{}, [3]Edge{})
	return NewWalls(&space, Surface{}, colliders)
}

// sweepEach is a sweep without any index.
func sweepEach(w *Walls, path *Path, radius float64) float64 {
	first := Never
	for i := range w.pieces {
		first = min(first, w.pieces[i].sweep(path, radius, 1))
	}
	return first
}

func TestShortCutsNeverHideAWall(t *testing.T) {
	const rows = 600
	var hits, missed, drifted, sifted, listed int
	for seed := range uint64(24) {
		r, dims := fmath.NewRand(seed, 1), 2+int(seed%2)
		center := r.Direction(dims).Scale(float64(seed % 3 * 500))
		walls, radius := clutter(&r, dims, center), max(0, r.Between(-0.3, 0.3))
		if walls.directory.start != nil {
			listed++
		}
		job, paths := kernel.DriftJob{Glide: kernel.Glide{Travel: 1, Keep: 1}, Rest: kernel.NoFloor}, make([]Path, rows)
		for i := range paths {
			paths[i].P = center.AddScaled(r.Direction(dims), r.Between(0, 26)).Rounded()
			paths[i].V = r.Direction(dims).Scale(fmath.Exp(r.Between(-4, 4))).Rounded()
			for axis := range dims {
				job.Pos[axis] = append(job.Pos[axis], float32(paths[i].P.Axis(axis)))
				job.Vel[axis] = append(job.Vel[axis], float32(paths[i].V.Axis(axis)))
			}
		}
		var busy fmath.Box
		job.Clearance, busy = walls.Clearance(radius)
		job.Fence = kernel.NewFence(walls.Safe, busy, fmath.Splat(radius))
		kernel.Best().Drift(&job)
		stopped := job.Stopped.Append(nil, 0)
		sifted += len(stopped)
		stopped = kernel.Best().DriftAmongBoxes(&job, stopped)
		sifted -= len(stopped)
		for i := range paths {
			path := &paths[i]
			touches := slices.ContainsFunc(walls.pieces, func(p Piece) bool {
				gap, _ := p.Gap(path.P)
				return gap < radius
			})
			if touches != walls.near(path.P, radius) {
				t.Fatalf("seed %d: %v touches a wall: %v; the index says otherwise", seed, path.P, touches)
			}
			if touches && !slices.Contains(stopped, int32(i)) {
				t.Fatalf("seed %d: %v touches a wall, and a kernel moved it", seed, path.P)
			} else if touches {
				continue
			}
			want := sweepEach(walls, path, radius)
			if got := walls.sweep(path, radius, 1).Time; got != want {
				t.Fatalf("seed %d: %v meets a wall at %v, and through the index at %v", seed, path, want, got)
			}
			misses, drifts := walls.Misses(path.P, path.At(1), fmath.Splat(radius), nil), !slices.Contains(stopped, int32(i))
			if want != Never && (misses || drifts) {
				t.Fatalf("seed %d: %v meets a wall at %v; Misses is %v, and the kernel moved it: %v", seed, path, want, misses, drifts)
			}
			hits, missed, drifted = hits+int(bit(want != Never)), missed+int(bit(misses)), drifted+int(bit(drifts))
		}
	}
	if hits < 500 || missed < 5*hits/2 || drifted < 2*hits || sifted < 50 || listed < 8 {
		t.Errorf("too easy or too timid: %d hits, %d certain misses, %d moved by kernels, %d by box grids, %d directories", hits, missed, drifted, sifted, listed)
	}
}

func TestClearanceIsTheDistanceInCells(t *testing.T) {
	for seed := range uint64(40) {
		r, dims := fmath.NewRand(seed, 2), 2+int(seed%2)
		l := newLattice(dims, fmath.Box{Max: r.InBox(fmath.Box{Max: fmath.Splat(1)})}, 500)
		cells, place := slices.Repeat([]uint8{255}, l.cells), func(cell int) Vec {
			width, height := int(l.last[0])+1, int(l.last[1])+1
			return Vec{X: float64(cell % width), Y: float64(cell / width % height), Z: float64(cell / width / height)}
		}
		var taken []Vec
		for range 1 + seed%4 {
			cell := int(r.Uint64() % uint64(l.cells))
			cells[cell], taken = 0, append(taken, place(cell))
		}
		l.spread(cells)
		for cell, got := range cells {
			want := 255.0
			for _, p := range taken {
				d := p.Sub(place(cell)).Abs()
				want = min(want, max(d.X, d.Y, d.Z))
			}
			if float64(got) != want {
				t.Fatalf("seed %d: cell %v is %v from %v, not %d", seed, place(cell), want, taken, got)
			}
		}
	}
}
