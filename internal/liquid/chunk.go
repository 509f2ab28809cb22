package liquid

import (
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/store"
)

// A chunk is consecutive drops of one liquid.
type chunk struct {
	kernel.Drops
	// Their rows of the store's columns:
	kernel.Motion
	pressure, mass, radius []float32
	id                     []uint64

	liquid *Liquid
	census
	visits   []visit    // the first stands for none
	gain     [3]float32 // of velocity in this substep, in grid units, if it is the same for all
	uniform  bool
	hits     [kernel.DropRows]uint8 // how many of each drop's are logged
	log      event.Log
	diverged []uint64
}

// A band is consecutive tiles. There are as many bands as chunks.
type band struct {
	tiles    []tile
	seams    []seam
	ceilings []int32 // cells; see pinSealed
	log      event.Log
}

// A worker is one thread's scratch memory.
type worker struct {
	tiles  [3][kernel.DropRows + 16]int32 // the coords of each drop's
	floats [kernel.DropRows]float32
	rows   [kernel.DropRows]uint16
	carry  kernel.CarryJob
}

// cutChunks divides the drops into chunks.
func (s *Solver) cutChunks() {
	s.chunks, s.bands, s.drops = s.chunks[:0], s.bands[:0], 0
	for i := range s.in.Liquids {
		l := &s.in.Liquids[i]
		columns, n := l.Store, l.Store.Len()
		if columns.Pressure == nil {
			columns.Pressure = make([]float32, n, cap(columns.ID))
		}
		all := kernel.Motion{Pos: columns.Pos, Vel: columns.Vel}
		for from := 0; from < n; from += kernel.DropRows {
			c, to := reuse(&s.chunks), min(from+kernel.DropRows, n)
			c.liquid, c.Motion, c.id = l, all.Rows(from, to), columns.ID[from:to]
			c.pressure, c.mass, c.radius = columns.Pressure[from:to], columns.Mass[from:to], columns.Radius[from:to]
			c.log.Reset()
			c.log.Hits, c.diverged = resize(c.log.Hits, 0), store.Resize(c.diverged, 0)
			reuse(&s.bands).log.Reset()
		}
		s.drops += n
	}
}

func (c *chunk) position(i int) Vec { return (*store.Vectors)(&c.Pos).At(i) }
func (c *chunk) velocity(i int) Vec { return (*store.Vectors)(&c.Vel).At(i) }
