package liquid

import (
	"math/bits"

	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/store"
)

// A system is the pressure's equations, and coarser copies of them for multigrid. It has
// a strip of eight rows wherever a tile has liquid in a line along x. Row 0 stands for air, and stays 0.
type system struct {
	levels    [mostLevels]level
	depth     int         // how many are in use
	unknowns  int         // the cells of liquid
	solutions [2]solution // for the pressure, and for crowding
	search    search
	// The rows of plain cells:
	plain     kernel.Strip
	plainStep kernel.Lane
}

// A level is a symmetric matrix. A row's diagonal is the sum of its weights, its seams and its leak.
type level struct {
	kernel.Stencil
	leak  []float32 // each row's weight toward the air
	seams []seam
	_     [64]byte // one thread writes the rest while others read the above
	index table    // of the strips
	used  []uint8  // each strip's rows that stand for any liquid
}

// A seam is a weight between rows that are neighbours only because space wraps.
type seam struct {
	from, to int32
	weight   float32
}

const (
	mostLevels = 12
	// coarsestRows is a level so small that sweeps alone solve it.
	coarsestRows = 16
	// jacobi damps a sweep, so that it smooths.
	jacobi = 0.8
	// coarseScale makes up for a cell of a coarse level being flat, which would halve its corrections.
	coarseScale = 1 / 1.8
)

func lanesAt(rows []float32, first int32) *kernel.Lane {
	return (*kernel.Lane)(rows[first : first+kernel.Lanes])
}

// spareStrips is the room to grow that every level has, so that one that comes into use allocates nothing.
const spareStrips = 32

// resizeStrips is resize for a slice with some elements for each strip.
func resizeStrips[T any](s []T, strips, each int) []T {
	if cap(s) < strips*each {
		s = make([]T, (strips+strips/2+spareStrips)*each)
	}
	return s[:strips*each]
}

func (l *level) resize(dims, strips int) {
	l.Dims, l.Strips, l.Links, l.seams = dims, resizeStrips(l.Strips, strips, 1), resizeStrips(l.Links, strips, 1), store.Resize(l.seams, 0)
	l.Step, l.leak = resizeStrips(l.Step, strips, kernel.Lanes), resizeStrips(l.leak, strips, kernel.Lanes)
}

// reset numbers the tiles' strips, and makes room for the finest level.
func (s *system) reset(g *tiling) {
	for face := range 2 * g.dims {
		for lane := range kernel.Lanes {
			s.plain.Weight[face][lane] = g.aspect[face/2] * g.aspect[face/2]
		}
	}
	finishStrip(&s.plain, &kernel.Lane{}, &s.plainStep, g.dims)
	strips := 1
	s.unknowns = 0
	for i := range g.tiles {
		t := &g.tiles[i]
		some := t.liquid | t.liquid>>4
		some |= some >> 2
		t.firstStrip, strips = int32(strips), strips+bits.OnesCount64((some|some>>1)&0x0101010101010101)
		s.unknowns += bits.OnesCount64(t.liquid)
	}
	s.levels[0].resize(g.dims, strips)
	for i := range s.solutions {
		x := &s.solutions[i]
		x.x, x.wanted = resizeStrips(x.x, strips, kernel.Lanes), resizeStrips(x.wanted, strips, kernel.Lanes)
		*lanesAt(x.x, 0), *lanesAt(x.wanted, 0) = kernel.Lane{}, kernel.Lane{}
	}
}

// link finds the strips of the coarser levels, each by joining cells two by two, and the neighbours of all.
func (s *system) link(g *tiling) {
	top := &s.levels[0]
	top.forget(len(top.Strips))
	for i := range g.tiles {
		t := &g.tiles[i]
		for start := 0; start < kernel.TileSpots; start += kernel.Lanes {
			if lanes := uint8(t.liquid >> start); lanes != 0 {
				at := g.coordOf(t, start)
				top.add(coord{at.x / kernel.Lanes, at.y, at.z}, lanes)
			}
		}
	}
	rows := s.unknowns
	for s.depth = 1; ; s.depth++ {
		fine := &s.levels[s.depth-1]
		if fine.findNeighbours(); rows <= coarsestRows || s.depth == mostLevels {
			break
		}
		rows = s.levels[s.depth].adopt(fine)
	}
	for depth := s.depth; depth < mostLevels && s.levels[depth].Strips == nil; depth++ {
		s.levels[depth].forget(0)
		s.levels[depth].resize(g.dims, 1)
	}
}

// forget empties the level, and leaves room for some strips.
func (l *level) forget(room int) {
	l.index.reset(room)
	l.used = resize(l.used, room+1)[:1]
}

func (l *level) add(at coord, lanes uint8) int32 {
	strip, added := l.index.add(at)
	if added {
		l.used = append(l.used, 0)
	}
	l.used[strip] |= lanes
	return strip
}

func (l *level) findNeighbours() {
	clear(l.Links)
	for strip := 1; strip < len(l.Links); strip++ {
		for axis := range l.Dims {
			if next := l.index.find(l.index.coords[strip].moved(axis, 1)); next != 0 {
				l.Links[strip].Next[2*axis+1], l.Links[next].Next[2*axis] = next*kernel.Lanes, int32(strip*kernel.Lanes)
			}
		}
	}
}

// adopt makes l's strips the parents of a finer level's, and returns how many of its rows are in use.
func (l *level) adopt(fine *level) (rows int) {
	l.forget(len(fine.Strips) / 2)
	for strip := 1; strip < len(fine.Links); strip++ {
		at, pairs := fine.index.coords[strip], fine.used[strip]|fine.used[strip]>>1
		half := at.x & 1 * kernel.Lanes / 2
		lanes := pairs&1 | pairs>>1&2 | pairs>>2&4 | pairs>>3&8
		fine.Links[strip].Parent = l.add(coord{at.x >> 1, at.y >> 1, at.z >> 1}, lanes<<half)*kernel.Lanes + half
	}
	l.resize(fine.Dims, len(l.used))
	for _, lanes := range l.used {
		rows += bits.OnesCount8(lanes)
	}
	return rows
}

func (l *level) parentOf(row int32) int32 {
	return l.Links[row/kernel.Lanes].Parent + row%kernel.Lanes/2
}

// finishStrip works out a strip's diagonal and steps.
func finishStrip(strip *kernel.Strip, leak, step *kernel.Lane, dims int) {
	const margin = 1 + 0x1p-21 // rounding must not leave a row weaker than its neighbours' pull
	w := &strip.Weight
	for lane := range kernel.Lanes {
		sum := leak[lane] + (w[0][lane] + w[1][lane]) + (w[2][lane] + w[3][lane])
		if dims == 3 {
			sum += w[4][lane] + w[5][lane]
		}
		if strip.Diagonal[lane], step[lane] = sum*margin, 0; sum > 0 {
			step[lane] = jacobi / sum
		}
	}
}

// strengthen adds to a row's diagonal.
func (l *level) strengthen(row int32, weight float32) {
	diagonal := &l.Strips[row/kernel.Lanes].Diagonal[row%kernel.Lanes]
	*diagonal += weight
	l.Step[row] = jacobi / *diagonal
}

// addWeight adds to the weight at one face of a row.
func (l *level) addWeight(row int32, face uint8, weight float32) {
	l.Strips[row/kernel.Lanes].Weight[face][row%kernel.Lanes] += weight
	l.strengthen(row, weight)
}
