package particles

import (
	"github.com/mote-engine/mote/internal/parallel"
)

// Permuter reorders stores. It keeps one spare column of each type.
type Permuter struct {
	gathers []any // A *gather of each type.
	pool    *parallel.Pool
	order   []int32
}

// Permute makes row i of s what row order[i] was.
func (p *Permuter) Permute(pool *parallel.Pool, s *Store, order []int32) {
	p.pool = pool
	p.order = order
	for _, c := range columns {
		c.permute(p, s)
	}
	s.index.invalidate()
}

// permute gathers a column into the spare one of its type, and swaps the two.
func permute[T any](p *Permuter, column *[]T) {
	if *column == nil {
		return
	}
	n := len(p.order)
	g := gatherOf[T](p)
	g.from = *column
	g.spare = Resize(g.spare, n)
	g.order = p.order
	p.pool.RunRows(g, (n+gatherRows-1)/gatherRows, n)
	*column = g.spare
	g.spare = g.from
}

func gatherOf[T any](p *Permuter) *gather[T] {
	for _, each := range p.gathers {
		if g, ok := each.(*gather[T]); ok {
			return g
		}
	}
	g := new(gather[T])
	p.gathers = append(p.gathers, g)
	return g
}

// A gather is the threads' job of reordering one column.
type gather[T any] struct {
	from, spare []T
	order       []int32
}

// gatherRows is a piece small enough for threads to share a modest store evenly.
const gatherRows = 2048

func (g *gather[T]) Do(_, piece int) {
	first := piece * gatherRows
	end := min(first+gatherRows, len(g.order))
	from, to := g.from, g.spare[first:end]
	for i, row := range g.order[first:end] {
		to[i] = from[row]
	}
}
