package neighbor

import (
	"math"

	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// Part selects the rows From up to To whose position along an axis is in [Lo, Hi).
type Part struct {
	From, To int
	Axis     int
	Lo, Hi   float32
}

// Whole returns the part that selects all of n rows.
func Whole(n int) Part { return Part{To: n, Lo: float32(math.Inf(-1)), Hi: float32(math.Inf(1))} }

// Sorter puts balls in the order of their cells, by counting.
type Sorter struct {
	// Row is the row of the ball in each slot. Balls of one cell keep their order.
	Row []int32

	start    []int32  // the first slot of each key, and the end four times
	unsorted []uint32 // the keys of the parts' rows
}

// Sort sorts the selected balls by the cell that each is in halfway through some seconds.
func (s *Sorter) Sort(kernels kernel.Set, balls *kernel.Motion, parts []Part, layout *Layout, seconds float64) {
	total := 0
	for _, part := range parts {
		total += part.To - part.From
	}
	s.unsorted = resizeWithSpare(s.unsorted, total)
	job := kernel.KeyJob{HalfTime: float32(seconds / 2), Grid: layout.grid()}
	keys := s.unsorted
	for _, part := range parts {
		job.Motion = balls.Rows(part.From, part.To)
		job.Lo = part.Lo
		job.Hi = part.Hi
		job.Along = job.Pos[part.Axis]
		job.Keys = keys[:part.To-part.From]
		keys = keys[part.To-part.From:]
		kernels.CellKeys(&job)
	}

	// Keys are counted one place up, so that handing out slots leaves each key's first.
	// Rows that no part selects have the key after the last, and the last slots.
	size := int(layout.mask) + 1
	s.start = particles.Resize(s.start, size+4+2*kernel.SpareRows)[:size+4]
	clear(s.start)
	next := s.start[1:]
	kernels.Histogram(next, s.unsorted)
	selected := int32(kernels.PrefixSum(next[:size]))
	next[size] = selected
	rows := resizeWithSpare(s.Row, total)
	keys = s.unsorted
	for _, part := range parts {
		kernels.Distribute(rows, next, keys[:part.To-part.From], part.From)
		keys = keys[part.To-part.From:]
	}
	s.Row = rows[:selected]
	next[size] = selected
	next[size+1] = selected
	next[size+2] = selected
}

// resizeWithSpare is particles.Resize with more to spare: a subdomain's parts take in more rows as their order ages.
func resizeWithSpare[T any](s []T, n int) []T {
	if cap(s) < n || s == nil {
		return particles.Resize(s, n+n/2)[:n]
	}
	return s[:n]
}
