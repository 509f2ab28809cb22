package neighbor

import (
	"math"
	"math/bits"

	"github.com/mote-engine/mote/internal/kernel"
)

// Method is a way of laying out cells.
type Method uint8

// The methods.
const (
	Grid Method = iota
	Hash
	Brute
)

// Layout gives each cell of space a key: the sum of its coordinates times strides,
// modulo a power of two. Cells next to each other along the first of Axes have
// consecutive keys, so that their balls lie together after a sort.
//
// A grid's strides are its side lengths, so within the survey's extent no two cells
// share a key. A hash's strides spread rows of cells evenly over the table. Either
// way, a ball anywhere in space has a key, and sharing one costs only time.
type Layout struct {
	Cell   float64 // infinite for brute force, which has one cell
	axes   [3]int
	stride [3]uint32
	offset uint32 // the key of the cell at the origin
	mask   uint32
}

const (
	// firstKey is the first that Index.Pairs sees from every side. Those below take a slower path.
	firstKey = 2
	// leastKeys keeps the rows round a cell from sharing keys.
	leastKeys = 256
	// fewBalls is the count up to which trying every pair beats sorting.
	fewBalls = 24
)

// Layout returns cells for a share of the surveyed balls: a slice across the longest axis.
func (s *Survey) Layout(method Method, share float64) Layout {
	l := Layout{Cell: s.Cell, axes: s.Axes, offset: firstKey}
	if method == Brute || s.Count <= fewBalls {
		l.Cell = math.Inf(1)
		l.mask = 7
		return l
	}
	count := float64(float64(s.Count) * share)
	if sides, cells := s.sides(); method == Grid && cells*share <= float64(4*count)+1024 {
		l.mask = tableMask(cells * share)
		l.stride[s.Axes[1]], l.stride[s.Axes[2]] = uint32(sides[0]), uint32(sides[0]*sides[1])
	} else {
		l.mask = tableMask(2 * count)
		// Multiples of these fractions fill a circle most evenly: they come from the
		// golden ratio for one index, and from the plastic ratio for two.
		first, second := 0.3819660113, 0.0
		if s.Dims == 3 {
			first, second = 0.7548776662, 0.5698402910
		}
		l.stride[s.Axes[1]], l.stride[s.Axes[2]] = uint32(first*float64(l.mask))|1, uint32(second*float64(l.mask))|1
	}
	l.stride[s.Axes[0]] = 1
	for axis := range s.Dims {
		// Keys start one cell short of the extent, so that they rise across it.
		least := kernel.Cell(float32(s.Extent.Min.Axis(axis)), 0, 0, float32(1/s.Cell))
		l.offset += uint32(1-least) * l.stride[axis]
	}
	return l
}

// tableMask returns one less than the size of a table of at least that many entries.
func tableMask(entries float64) uint32 { return 1<<bits.Len32(uint32(max(entries, leastKeys))-1) - 1 }

func (l *Layout) grid() kernel.Grid {
	return kernel.Grid{PerCell: float32(1 / l.Cell), Stride: l.stride, Offset: l.offset, Mask: l.mask}
}

func (l *Layout) brute() bool { return math.IsInf(l.Cell, 1) }

// Coarse returns a grid for keeping balls in order. Its cells are few enough that
// no two share a key, so that the order runs once along the longest axis.
func (s *Survey) Coarse() Layout {
	c := *s
	for c.Cell *= 2; ; c.Cell *= 2 {
		if _, cells := c.sides(); cells <= float64(c.Count)+1024 {
			return c.Layout(Grid, 1)
		}
	}
}

// sides returns the cells along each of Axes, with a rim for those just outside, and their product.
func (s *Survey) sides() (sides [3]float64, cells float64) {
	cells = 1
	for k, axis := range s.Axes[:s.Dims] {
		sides[k] = math.Ceil(s.Extent.Size().Axis(axis)/s.Cell) + 3
		cells *= sides[k]
	}
	return sides, cells
}
