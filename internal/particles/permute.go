package particles

import (
	"image/color"

	"github.com/mote-engine/mote/internal/parallel"
)

// Permuter reorders stores. It keeps one spare column of each type.
type Permuter struct {
	floats    shuffle[float32]
	ids       shuffle[uint64]
	materials shuffle[uint16]
	flags     shuffle[Flags]
	stamps    shuffle[uint32]
	colors    shuffle[color.NRGBA]
}

// Permute makes row i of s what row order[i] was.
func (p *Permuter) Permute(pool *parallel.Pool, s *Store, order []int32) {
	for _, column := range s.floats() {
		p.floats.run(pool, column, order)
	}
	p.ids.run(pool, &s.ID, order)
	p.materials.run(pool, &s.Material, order)
	p.flags.run(pool, &s.Flags, order)
	p.stamps.run(pool, &s.Touched, order)
	p.colors.run(pool, &s.Color, order)
	p.ids.run(pool, &s.Tag, order)
}

// A shuffle gathers a column into its spare one, and swaps the two.
type shuffle[T any] struct {
	from, spare []T
	order       []int32
}

// shuffleRows is a piece small enough for threads to share a modest store evenly.
const shuffleRows = 2048

func (s *shuffle[T]) run(pool *parallel.Pool, column *[]T, order []int32) {
	if *column == nil {
		return
	}
	s.from, s.spare, s.order = *column, Resize(s.spare, len(order)), order
	pool.RunRows(s, (len(order)+shuffleRows-1)/shuffleRows, len(order))
	*column, s.spare = s.spare, s.from
}

func (s *shuffle[T]) Do(_, piece int) {
	first, end := piece*shuffleRows, min((piece+1)*shuffleRows, len(s.order))
	from, to := s.from, s.spare[first:end]
	for i, row := range s.order[first:end] {
		to[i] = from[row]
	}
}
