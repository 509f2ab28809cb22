package liquid

// A search is the memory of pinSealed.
type search struct {
	found []int32 // for each cell, the one that the search which reached it began at
	body  []int32
}

// pinSealed deals with bodies of liquid that no air touches. Their pressure has no
// zero, so one cell gets one; and they cannot gain or lose, so they share what they must.
//
// The highest cell of such a body has neither air beside it nor liquid above, so the searches begin only at those ceilings.
func (s *Solver) pinSealed() {
	search := &s.system.search
	search.found, search.body = resize(search.found, len(s.grid.cells)), resize(search.body, len(s.grid.cells))
	clear(search.found)
	for _, b := range s.bands {
		for _, first := range b.ceilings {
			if search.found[first] == 0 && !s.reachesAir(first) {
				s.pin(search.body)
			}
		}
	}
}

// reachesAir searches the liquid that is joined to a cell. If it finds no air, it leaves all of that in the search's body.
func (s *Solver) reachesAir(first int32) bool {
	search, cells := &s.system.search, s.grid.cells
	search.body, search.found[first] = append(search.body[:0], first), first
	for k := 0; k < len(search.body); k++ {
		i := search.body[k]
		if s.system.levels[0].leak[cells[i].row] > 0 {
			return true
		}
		for axis := range s.dims {
			for side, j := range cells[i].next[axis] {
				switch {
				case !cells[j].liquid || search.found[j] == first || s.coverOf(i, axis, side) >= 1:
				case search.found[j] != 0:
					return true // an earlier search stopped short, so it found air
				default:
					search.found[j], search.body = first, append(search.body, j)
				}
			}
		}
	}
	return false
}

func (s *Solver) pin(body []int32) {
	top, cells := &s.system.levels[0], s.grid.cells
	pinned := cells[body[0]].row
	top.leak[pinned]++
	top.strengthen(pinned, 1)
	for k := range s.system.solutions {
		wanted, mean := s.system.solutions[k].wanted, 0.0
		for _, i := range body {
			mean += float64(wanted[cells[i].row])
		}
		for _, i := range body {
			wanted[cells[i].row] -= float32(mean / float64(len(body)))
		}
	}
	guess := s.system.solutions[0].x
	zero := guess[pinned]
	for _, i := range body {
		guess[cells[i].row] -= zero
	}
}
