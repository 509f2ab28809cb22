package multigrid

import (
	"math/bits"

	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/liquid/lattice"
)

// A System is a matrix, and coarser copies of it.
//
// To build one, call Begin, then AddStrip for each strip and Link. Meanwhile or afterwards, write the strips of Top.
// Then add any couplings, and call Coarsen. Arrange does all but the last two for a plain list of cells.
type System struct {
	levels [mostLevels]level
	depth  int
	// firstLoose is the first loose row.
	firstLoose int32
	// looseParents holds the row of the second level that stands for each loose row.
	looseParents []int32
	strongest    []float32
	search       search
}

type level struct {
	Matrix
	_     [64]byte      // One thread writes the rest while others write the matrix.
	index lattice.Index // of the strips
	used  []uint8       // each strip's rows that are in use
}

const (
	mostLevels = 12
	// coarsestRows is a level so small that sweeps alone solve it.
	coarsestRows = 16
)

// Top returns the matrix itself.
func (s *System) Top() *Matrix { return &s.levels[0].Matrix }

// Begin makes room for some strips, which are numbered from 1, and some loose rows. It returns the first of those.
func (s *System) Begin(dims, strips, loose int) (firstLoose int32) {
	top := &s.levels[0]
	top.forget(strips)
	s.size(dims, strips, loose)
	return s.firstLoose
}

func (s *System) size(dims, strips, loose int) {
	top := &s.levels[0]
	top.resize(dims, 1+strips+(loose+kernel.Lanes-1)/kernel.Lanes)
	top.clearStrips(1+strips, len(top.Strips))
	s.firstLoose = int32(1+strips) * kernel.Lanes
	s.looseParents = lattice.Resize(s.looseParents, loose)
}

// AddStrip places the next strip, whose first row is at a multiple of eight along x. Lanes has a bit for each row in use.
func (s *System) AddStrip(first lattice.Coord, lanes uint8) {
	first.X >>= laneBits
	s.levels[0].add(first, lanes)
}

// laneBits is the logarithm of the rows in a strip.
const laneBits = 3

// Arrange starts a matrix of zeros with a row for each of some cells, and writes those into rows.
// Where a cell comes more than once, its later rows are loose.
func (s *System) Arrange(dims int, cells []lattice.Coord, rows []int32) {
	top := &s.levels[0]
	top.forget(len(cells) / 4)
	loose := 0
	for i, at := range cells {
		lane := at.X & (kernel.Lanes - 1)
		at.X >>= laneBits
		strip := top.add(at, 0)
		rows[i] = strip*kernel.Lanes + lane
		if top.used[strip]>>lane&1 != 0 {
			loose++
			rows[i] = int32(-loose)
		}
		top.used[strip] |= 1 << lane
	}
	s.size(dims, len(top.used)-1, loose)
	for i, row := range rows {
		if row < 0 {
			rows[i] = s.firstLoose - 1 - row
		}
	}
	top.clearStrips(0, len(top.Strips))
	s.Link()
}

// Link finds the strips of the coarser levels, each by joining cells two by two, and the neighbours of all.
func (s *System) Link() {
	s.levels[0].findNeighbours()
	for s.depth = 1; s.depth < mostLevels; s.depth++ {
		fine := &s.levels[s.depth-1]
		if fine.rowsInUse() <= coarsestRows {
			break
		}
		s.levels[s.depth].adopt(fine)
		s.levels[s.depth].findNeighbours()
	}
	for depth := s.depth; depth < mostLevels && s.levels[depth].Strips == nil; depth++ {
		s.levels[depth].forget(0)
		s.levels[depth].resize(s.Top().Dims, 1)
	}
}

// forget empties the level, and leaves room for some strips.
func (l *level) forget(room int) {
	l.index.Reset(room)
	l.used = lattice.Resize(l.used, room+1)[:1]
}

func (l *level) add(at lattice.Coord, lanes uint8) int32 {
	strip, added := l.index.Add(at)
	if added {
		l.used = append(l.used, 0)
	}
	l.used[strip] |= lanes
	return strip
}

func (l *level) rowsInUse() (rows int) {
	for _, lanes := range l.used {
		rows += bits.OnesCount8(lanes)
	}
	return rows
}

func (l *level) findNeighbours() {
	clear(l.Links)
	for strip := 1; strip < len(l.used); strip++ {
		for axis := range l.Dims {
			if next := l.index.Find(l.index.Coords[strip].Moved(axis, 1)); next != 0 {
				l.Links[strip].Next[2*axis+1] = next * kernel.Lanes
				l.Links[next].Next[2*axis] = int32(strip * kernel.Lanes)
			}
		}
	}
}

// adopt makes l's strips the parents of a finer level's.
func (l *level) adopt(fine *level) {
	l.forget(len(fine.used) / 2)
	for strip := 1; strip < len(fine.used); strip++ {
		at := fine.index.Coords[strip]
		pairs := fine.used[strip] | fine.used[strip]>>1
		lanes := pairs&1 | pairs>>1&2 | pairs>>2&4 | pairs>>3&8
		half := at.X & 1 * kernel.Lanes / 2
		parent := l.add(lattice.Coord{X: at.X >> 1, Y: at.Y >> 1, Z: at.Z >> 1}, lanes<<half)
		fine.Links[strip].Parent = parent*kernel.Lanes + half
	}
	l.resize(fine.Dims, len(l.used))
}

// parentOf returns the row of the next level that stands for a row. It is 0 for a loose row that has none.
func (s *System) parentOf(depth int, row int32) int32 {
	if depth == 0 && row >= s.firstLoose {
		return s.looseParents[row-s.firstLoose]
	}
	return s.levels[depth].Links[row/kernel.Lanes].Parent + row%kernel.Lanes/2
}
