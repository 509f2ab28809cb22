package contact

import (
	"math/bits"

	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/store"
)

// A group is contacts that one thread solves, in batches.
type group struct {
	kernel.ContactJob
	log      event.Log
	logged   uint64  // the call of Step that log is for
	blank    int32   // the first float of its body without mass
	count    int     // of contacts
	memories int32   // where its own start in State.Memories
	overlap  float64 // the deepest, as in State
	tangled  bool    // whether any has an allowance
}

func (g *group) reset(s *Solver, number int) {
	g.ContactJob = kernel.ContactJob{
		Batches: g.Batches[:0], Impacts: g.Impacts, Velocity: s.state.Velocity, Place: s.state.Place, Dims: s.dims, Rolling: s.rolling,
		PerSecond: float32(1 / s.h), Rate: float32(s.rate), Keep: float32(s.keep),
	}
	g.blank, g.count, g.overlap, g.tangled = int32(len(s.bodies)*s.floats+(number+1)*lineFloats), 0, 0, false
	if g.logged != s.calls {
		g.logged = s.calls
		g.log.Reset()
		s.Logs = append(s.Logs, &g.log)
	}
}

// A packer puts contacts into batches, each into the first of the open ones that
// holds neither of its bodies. That colours them with no limit on a body's
// contacts, and keeps neighbours in space close in the order of solving.
type packer struct {
	in    []uint16 // for each slot, the open batches that hold it
	open  [openBatches]openBatch
	pairs [2][]pair // of the block being linked: inner, and seam
}

const openBatches = 16

type openBatch struct {
	batch, lanes int32
	slots        [2 * kernel.Lanes]int32
}

// prepare readies the packer for n slots. It leaves in all zero after each group.
func (p *packer) prepare(n int) {
	if len(p.in) < n {
		p.in = make([]uint16, n+n/8+64)
	}
}

// place returns the batch and lane for a contact between two slots.
func (p *packer) place(g *group, a, b int32) (*kernel.Batch, int32) {
	colour := bits.TrailingZeros16(^(p.in[a] | p.in[b]))
	if colour == openBatches {
		colour = g.count % openBatches
		p.close(g, colour)
	}
	o := &p.open[colour]
	if o.lanes == 0 {
		o.batch = int32(len(g.Batches))
		if len(g.Batches) == cap(g.Batches) {
			g.Batches = append(make([]kernel.Batch, 0, len(g.Batches)*3/2+8), g.Batches...)
		}
		g.Batches = g.Batches[:o.batch+1]
	}
	lane := o.lanes
	o.slots[2*lane], o.slots[2*lane+1] = a, b
	p.in[a] |= 1 << colour
	p.in[b] |= 1 << colour
	g.count++
	if o.lanes++; o.lanes == kernel.Lanes {
		p.close(g, colour)
	}
	return &g.Batches[o.batch], lane
}

// close ends an open batch, blanking its unused lanes.
func (p *packer) close(g *group, colour int) {
	o := &p.open[colour]
	for _, slot := range o.slots[:2*o.lanes] {
		p.in[slot] &^= 1 << colour
	}
	for lane := o.lanes; lane < kernel.Lanes && o.lanes > 0; lane++ {
		c := &g.Batches[o.batch]
		c.A[lane], c.B[lane] = g.blank, g.blank
		c.Distance[lane], c.Mass[lane], c.Friction[lane], c.Quiet[lane] = 0, 0, 0, 0
		c.RollLimit[lane], c.RollMass[lane], c.Normal[lane] = 0, 0, 0
		for axis := range c.Axis {
			v := &c.Axis[axis]
			v.Offset[lane], v.Push[lane], v.Turn[lane], v.Roll[lane] = 1, 0, 0, 0
		}
	}
	o.lanes = 0
}

// finish closes every batch of a group.
func (p *packer) finish(g *group) {
	for colour := range p.open {
		p.close(g, colour)
	}
	g.Impacts = store.Resize(g.Impacts, len(g.Batches)+1)
}
