package impact

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/neighbor"
	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/particles"
)

// extents is the range of a column over each block of its rows. Rows are kept
// nearly in order along the axis, so a subdomain need look at few blocks besides its own.
type extents struct {
	kernels kernel.Set
	column  []float32
	lo, hi  []float32
}

const blockRows = 512

func (e *extents) measure(pool *parallel.Pool, kernels kernel.Set, column []float32) {
	blocks := (len(column) + blockRows - 1) / blockRows
	e.kernels = kernels
	e.column = column
	e.lo = particles.Resize(e.lo, blocks)
	e.hi = particles.Resize(e.hi, blocks)
	// It is so quick that only a long column repays waking threads.
	pool.Run(e, (blocks+pieceBlocks-1)/pieceBlocks)
}

const pieceBlocks = 512

func (e *extents) Do(_, piece int) {
	for block := piece * pieceBlocks; block < min((piece+1)*pieceBlocks, len(e.lo)); block++ {
		e.lo[block], e.hi[block] = e.kernels.Extent(e.column[block*blockRows : min((block+1)*blockRows, len(e.column))])
	}
}

// selectParts appends parts that select the rows from lo up to hi.
func (e *extents) selectParts(parts []neighbor.Part, axis int, lo, hi float64) []neighbor.Part {
	part := neighbor.Part{Axis: axis, Lo: float32(lo), Hi: float32(hi)}
	first := len(parts)
	for block := range e.lo {
		if e.hi[block] < part.Lo || e.lo[block] >= part.Hi {
			continue
		}
		part.From = block * blockRows
		part.To = min((block+1)*blockRows, len(e.column))
		if last := len(parts) - 1; last >= first && parts[last].To == part.From {
			parts[last].To = part.To
		} else {
			parts = append(parts, part)
		}
	}
	return parts
}
