package liquid

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/store"
)

// A system is the pressure's equations, and coarser copies of them for multigrid.
// Row 0 of every array stands for air, and stays 0.
type system struct {
	cells     []int32 // of each row
	open      []bool  // whether a row borders on air
	levels    []*level
	depth     int         // how many are in use
	solutions [2]solution // for the pressure, and for crowding
	seen      []bool
	stack     []int32
}

// A level is a symmetric matrix with a row for each of some cells.
type level struct {
	kernel.Stencil
	coords []coord
	step   []float32 // Jacobi's, over the diagonal
	parent []int32   // in the next level
	rows   table
}

const (
	// coarsestRows is a level so small that sweeps alone solve it.
	coarsestRows = 16
	// jacobi damps a sweep, so that it smooths.
	jacobi = 0.8
	// coarseScale makes up for a cell of a coarse level being flat, which would halve its corrections.
	coarseScale = 1 / 1.8
)

func (l *level) resize(dims, rows int) {
	l.Faces = 2 * dims
	l.Diagonal, l.coords, l.step = store.Resize(l.Diagonal, rows), store.Resize(l.coords, rows), store.Resize(l.step, rows)
	for face := range l.Faces {
		l.Next[face], l.Weight[face] = store.Resize(l.Next[face], rows), store.Resize(l.Weight[face], rows)
		clear(l.Next[face])
		clear(l.Weight[face])
	}
	clear(l.Diagonal)
}

func (s *system) level(depth int) *level {
	if depth == len(s.levels) {
		s.levels = append(s.levels, new(level))
	}
	return s.levels[depth]
}

// reset returns the finest level, with room for the cells.
func (s *system) reset(dims int) *level {
	rows := len(s.cells)
	s.open = store.Resize(s.open, rows)
	for i := range s.solutions {
		x := &s.solutions[i]
		x.x, x.wanted = store.Resize(x.x, rows), store.Resize(x.wanted, rows)
		x.x[0], x.wanted[0] = 0, 0
	}
	s.level(0).resize(dims, rows)
	return s.levels[0]
}

// pinSealed deals with bodies of liquid that no air touches. Their pressure has no
// zero, so one cell gets one; and they cannot gain or lose, so they share what they must.
func (s *system) pinSealed() {
	top := s.levels[0]
	s.seen = store.Resize(s.seen, len(s.cells))
	clear(s.seen)
	for first := int32(1); first < int32(len(s.cells)); first++ {
		if s.seen[first] {
			continue
		}
		body, open := store.Resize(s.stack, len(s.cells))[:1], false
		body[0], s.seen[first] = first, true
		for k := 0; k < len(body); k++ {
			row := body[k]
			open = open || s.open[row]
			for face := range top.Faces {
				if next := top.Next[face][row]; top.Weight[face][row] > 0 && !s.seen[next] {
					s.seen[next], body = true, append(body, next)
				}
			}
		}
		if s.stack = body; !open {
			s.pin(body)
		}
	}
}

func (s *system) pin(body []int32) {
	s.levels[0].Diagonal[body[0]]++
	for i := range s.solutions {
		x, mean := &s.solutions[i], 0.0
		for _, row := range body {
			mean += float64(x.wanted[row])
		}
		zero := x.x[body[0]]
		for _, row := range body {
			x.wanted[row], x.x[row] = x.wanted[row]-float32(mean/float64(len(body))), x.x[row]-zero
		}
	}
}

// coarsen makes the coarser levels, each by joining cells two by two.
func (s *system) coarsen() {
	const mostLevels = 12
	for s.depth = 1; ; s.depth++ {
		fine := s.levels[s.depth-1]
		for row, diagonal := range fine.Diagonal {
			if fine.step[row] = 0; diagonal > 0 {
				fine.step[row] = jacobi / diagonal
			}
		}
		if len(fine.Diagonal) <= coarsestRows || s.depth == mostLevels {
			return
		}
		s.level(s.depth).join(fine)
	}
}

func (l *level) join(fine *level) {
	l.rows.reset()
	fine.parent = store.Resize(fine.parent, len(fine.coords))
	fine.parent[0] = 0
	for row := 1; row < len(fine.coords); row++ {
		c := fine.coords[row]
		fine.parent[row], _ = l.rows.add(coord{c.x >> 1, c.y >> 1, c.z >> 1})
	}
	l.resize(fine.Faces/2, int(l.rows.count)+1)
	for row := 1; row < len(fine.coords); row++ {
		c, parent, diagonal := fine.coords[row], fine.parent[row], fine.Diagonal[row]
		l.coords[parent] = coord{c.x >> 1, c.y >> 1, c.z >> 1}
		for face := range fine.Faces {
			weight, next := fine.Weight[face][row], fine.parent[fine.Next[face][row]]
			if next == parent {
				diagonal -= weight
			} else if weight > 0 {
				l.Next[face][parent] = next
				l.Weight[face][parent] += float32(weight * coarseScale)
			}
		}
		// Rounding must not leave the row weaker than its neighbours' pull.
		l.Diagonal[parent] += float32(max(diagonal, 0)*coarseScale) + float32(fine.Diagonal[row]*0x1p-22)
	}
}
