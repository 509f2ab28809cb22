package liquid

import (
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/liquid/multigrid"
	"github.com/mote-engine/mote/internal/particles"
)

// A chunk is consecutive drops of one liquid.
type chunk struct {
	kernel.Drops
	// These are their rows of the store's columns.
	kernel.Motion
	pressure, mass, radius []float32
	id                     []uint64

	liquid   *Liquid
	firstRow int
	census
	// visits groups the drops by tile. The first stands for none.
	visits []visit
	// uniform is whether forces act alike on all the drops. Gain is then what they add to a velocity in this substep, in grid units.
	uniform bool
	gain    [3]float32
	// hits counts each drop's logged hits.
	hits     [kernel.DropRows]uint8
	log      event.Log
	diverged []uint64
	// touches lists the drops that met a body in this substep, and slides has the home cells of those that met a wall.
	touches []touch
	slides  []int32
	// neighbours lists those that add their mass to a body's.
	neighbours []neighbour
	// near lists the bodies that cut cells near its drops.
	near []*body
}

// A band is consecutive tiles. There are as many bands as chunks.
type band struct {
	tiles []tile
	// couplings are the weights in its rows that the strips have no place for. Each leads to a cell, not yet to a row.
	couplings []multigrid.Coupling
	// ceilings are its rows that have neither air beside them nor liquid above.
	ceilings []int32
}

// A worker is one thread's scratch memory.
type worker struct {
	// tiles holds the coordinates of each drop's tile.
	tiles  [3][kernel.DropRows + 16]int32
	floats [kernel.DropRows]float32
	rows   [kernel.DropRows]uint16
	carry  kernel.CarryJob
}

// cutChunks divides the drops into chunks.
func (s *Solver) cutChunks() {
	s.chunks = s.chunks[:0]
	s.bands = s.bands[:0]
	s.drops = 0
	for i := range s.in.Liquids {
		l := &s.in.Liquids[i]
		n := l.Store.Len()
		if l.Store.Pressure == nil {
			l.Store.Pressure = make([]float32, n, cap(l.Store.ID))
		}
		for from := 0; from < n; from += kernel.DropRows {
			reuse(&s.chunks).take(l, from, min(from+kernel.DropRows, n))
			reuse(&s.bands)
		}
		s.drops += n
	}
}

// take makes c some rows of a liquid.
func (c *chunk) take(l *Liquid, from, to int) {
	columns := l.Store
	all := kernel.Motion{Pos: columns.Pos, Vel: columns.Vel}
	c.liquid = l
	c.firstRow = from
	c.Motion = all.Rows(from, to)
	c.id = columns.ID[from:to]
	c.pressure = columns.Pressure[from:to]
	c.mass = columns.Mass[from:to]
	c.radius = columns.Radius[from:to]
	c.log.Reset()
	c.log.Hits = resize(c.log.Hits, 0)
	c.diverged = particles.Resize(c.diverged, 0)
}

func (c *chunk) positions() *particles.Vectors  { return (*particles.Vectors)(&c.Pos) }
func (c *chunk) velocities() *particles.Vectors { return (*particles.Vectors)(&c.Vel) }

// forcedVelocity returns a drop's velocity with what forces have added in this substep.
func (c *chunk) forcedVelocity(i int) Vec {
	v := Vec{X: float64(c.Velocity[0][i]), Y: float64(c.Velocity[1][i])}
	if c.Pos[2] != nil {
		v.Z = float64(c.Velocity[2][i])
	}
	return v
}

// weights returns a drop's shares of its home cell, and of the cells at each step from that.
func (c *chunk) weights(i, dims int) (w [8]float32) {
	w[0] = 1
	for axis := range dims {
		far := abs(c.Through[axis][i] - 0.5)
		for steps := range 1 << axis {
			w[steps|1<<axis] = w[steps] * far
			w[steps] *= 1 - far
		}
	}
	return w
}
