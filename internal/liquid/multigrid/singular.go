package multigrid

import (
	"cmp"
	"slices"

	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/liquid/lattice"
)

// A search is the memory of FindSingular.
type search struct {
	// origin holds, for each row, the one that the search which reached it began at.
	origin []int32
	// couplings are the matrix's, in order of row.
	couplings []Coupling
	rows      []int32
	blocks    [][]int32
}

// FindSingular returns the connected sets of rows that have no leak, among those that hold any of some rows.
// The matrix fixes the values in such a set only up to a constant. The result lasts until the next call.
func (s *System) FindSingular(candidates []int32) [][]int32 {
	top, f := s.Top(), &s.search
	f.origin = lattice.Resize(f.origin, len(top.Leak))
	clear(f.origin)
	f.rows = lattice.Resize(f.rows, len(top.Leak))[:0]
	f.blocks = f.blocks[:0]
	f.couplings = append(lattice.Resize(f.couplings, 0), top.couplings...)
	slices.SortStableFunc(f.couplings, func(a, b Coupling) int { return cmp.Compare(a.From, b.From) })
	for _, first := range candidates {
		if f.origin[first] != 0 {
			continue
		}
		start := len(f.rows)
		if f.reachesLeak(top, first) {
			f.rows = f.rows[:start]
		} else {
			f.blocks = append(f.blocks, f.rows[start:])
		}
	}
	return f.blocks
}

// reachesLeak searches breadth first from a row, and appends the rows that it meets.
func (f *search) reachesLeak(m *Matrix, first int32) bool {
	// visit reports whether a row is known to reach a leak: an earlier search that met it stopped short.
	visit := func(row int32) bool {
		if f.origin[row] == 0 {
			f.origin[row] = first
			f.rows = append(f.rows, row)
		}
		return f.origin[row] != first
	}
	next := len(f.rows)
	visit(first)
	for ; next < len(f.rows); next++ {
		row := f.rows[next]
		if m.Leak[row] > 0 {
			return true
		}
		for face := range 2 * m.Dims {
			if m.Strips[row/kernel.Lanes].Weight[face][row%kernel.Lanes] > 0 && visit(m.neighbour(row, face)) {
				return true
			}
		}
		i, _ := slices.BinarySearchFunc(f.couplings, row, func(c Coupling, row int32) int { return cmp.Compare(c.From, row) })
		for ; i < len(f.couplings) && f.couplings[i].From == row; i++ {
			if visit(f.couplings[i].To) {
				return true
			}
		}
	}
	return false
}
