package liquid

import "slices"

// A nook between walls holds so few drops that it may be under half full by chance, or because none fits. As air, it would be
// a hole that the liquid rushed at for ever, with all the pressure of its depth. So a small pocket under liquid counts as full.

const (
	// A pocket has at most this many cells, and this much room.
	mostPocketCells, mostPocketRoom = 8, 1.5
	// pocketHead is the least pressure round a pocket, in multiples of pressureScale.
	pocketHead = 0.3
)

// fillPockets makes the pockets full.
func (s *Solver) fillPockets() {
	g := &s.grid
	var buffer [mostPocketCells]int32
	for k := 1; k < len(g.openings); k++ {
		i := g.openings[k].cell
		if c := &g.cells[i]; c.is(ghost) || c.fill > surfaceFill {
			continue
		}
		for _, j := range s.pocketAt(append(buffer[:0], i)) {
			g.cells[j].fill = 1
		}
	}
}

// pocketAt extends a list of one cell of air to all of its pocket. It returns nil if the cell is in none.
func (s *Solver) pocketAt(pocket []int32) []int32 {
	g := &s.grid
	var room, head, sides float32
	for k := 0; k < len(pocket); k++ {
		c := &g.cells[pocket[k]]
		room += g.openings[c.opening].room
		for axis := range s.dims {
			for side, j := range c.next[axis] {
				next := &g.cells[j]
				switch {
				case c.isClosed(axis, side):
				case next.is(ghost) && g.openings[next.opening].coveredRoom == 0:
				case next.fill > surfaceFill && !next.is(ghost):
					// This is the pressure that the neighbour would give the pocket at rest.
					weight := float32(s.gainAt(j)[axis] * s.densityBetween(j, j))
					head += (next.pressure - float32(outward(side)*weight)) / s.pressureScale(j)
					sides++
				case slices.Contains(pocket, j):
				case next.opening == 0 || len(pocket) == mostPocketCells || room > mostPocketRoom:
					return nil
				default:
					pocket = append(pocket, j)
				}
			}
		}
	}
	if room > mostPocketRoom || head <= pocketHead*sides {
		return nil
	}
	return pocket
}
