// Package roster lists a world's particles in order of id, for the writers of files.
package roster

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/mote-engine/mote"
)

// Roster is the particles of one step. It keeps its memory from one step to the next.
type Roster struct {
	batches []mote.Batch
	order   []place
	threads int
	printer printer
}

// A place is where a particle lies among the batches, which count from 1 so that the zero value is none.
type place struct{ batch, row uint32 }

// Take lists the particles of the materials in only, or all if it is empty. The list is valid until the world changes.
func (r *Roster) Take(world *mote.World, only []mote.MaterialName) {
	r.batches = slices.AppendSeq(r.batches[:0], world.Particles())
	r.threads = world.Config().Threads
	r.sort()
	if len(only) == 0 {
		return
	}
	var wanted []bool
	for _, m := range world.Materials() {
		wanted = append(wanted, slices.Contains(only, m.Name))
	}
	r.order = slices.DeleteFunc(r.order, func(at place) bool { return !wanted[r.batches[at.batch-1].Material[at.row]] })
}

// Len returns the number of particles.
func (r *Roster) Len() int { return len(r.order) }

// All yields each particle's batch and row.
func (r *Roster) All() iter.Seq2[*mote.Batch, int] {
	return func(yield func(*mote.Batch, int) bool) {
		for _, at := range r.order {
			if !yield(&r.batches[at.batch-1], int(at.row)) {
				return
			}
		}
	}
}

// At returns row i of a column; a nil column is all 0.
func At(column []float32, i int) float32 {
	if column == nil {
		return 0
	}
	return column[i]
}

func (r *Roster) sort() {
	least, greatest, count := uint64(math.MaxUint64), uint64(0), 0
	for i := range r.batches {
		ids := r.batches[i].ID
		least = min(least, slices.Min(ids))
		greatest = max(greatest, slices.Max(ids))
		count += len(ids)
	}
	// Ids usually have few gaps, and then each one's slot is known without comparing.
	const mostSlotsEach = 4
	dense := count > 0 && greatest-least < mostSlotsEach*uint64(count)
	r.order = r.order[:0]
	if dense {
		r.order = append(r.order, make([]place, greatest-least+1)...)
	}
	for i := range r.batches {
		for row, id := range r.batches[i].ID {
			if at := (place{uint32(i + 1), uint32(row)}); dense {
				r.order[id-least] = at
			} else {
				r.order = append(r.order, at)
			}
		}
	}
	if dense {
		r.order = slices.DeleteFunc(r.order, func(at place) bool { return at.batch == 0 })
		return
	}
	slices.SortFunc(r.order, func(a, b place) int {
		return cmp.Compare(r.batches[a.batch-1].ID[a.row], r.batches[b.batch-1].ID[b.row])
	})
}

// Extent returns the world's bounds, or in open space, the box round the listed particles.
func (r *Roster) Extent(world *mote.World) (low, high mote.Vec) {
	if bounds := world.Config().Bounds; bounds != nil {
		return bounds.Min, bounds.Max
	}
	first := true
	for b, i := range r.All() {
		x := float64(b.X[i])
		y := float64(b.Y[i])
		z := float64(At(b.Z, i))
		radius := float64(b.Radius[i])
		if first {
			low = mote.Vec{X: x, Y: y, Z: z}
			high = mote.Vec{X: x, Y: y, Z: z}
			first = false
		}
		low = mote.Vec{X: min(low.X, x-radius), Y: min(low.Y, y-radius), Z: min(low.Z, z-radius)}
		high = mote.Vec{X: max(high.X, x+radius), Y: max(high.Y, y+radius), Z: max(high.Z, z+radius)}
	}
	return low, high
}
