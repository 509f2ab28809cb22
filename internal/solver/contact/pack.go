package contact

import (
	"math"
	"math/bits"

	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// A packer puts contacts into batches by greedy graph colouring. Each takes the first colour that neither of its bodies
// has yet, and goes into that colour's open batch. Batches are solved in the order
// that they were opened, which keeps neighbours in space close in time.
type packer struct {
	// For each slot: a bit for each of its colours, and how many more a large body has had.
	// Both are all zero between groups.
	colours, more []uint32
	next          []int32 // of each colour: its next free lane, or a multiple of BatchLanes if it has none
	end, size     int32   // the floats of all batches so far, and of one
	blanks        []int32 // the first unused lane of each batch that has any

	outer  []int32 // the block's pairs that are not inner
	pairs  []pair
	places []int32
}

const bitColours = 32

// pack gives each of a block's pairs a lane, and sets up its groups.
func (s *Solver) pack(piece int, p *packer) {
	b, n := s.blocks[piece], len(s.bodies)
	if len(p.colours) < n {
		p.colours = make([]uint32, n+n/8+64)
		p.more = make([]uint32, n+n/8+64)
	}
	b.contacts = particles.Resize(b.contacts, len(b.pairs))
	p.end = 0
	p.size = int32(kernel.BatchFloats(s.dims, s.rolling))
	p.blanks = p.blanks[:0]
	p.outer = p.outer[:0]
	p.colour(b.pairs, b.contacts, b.from, b.to)
	clear(p.colours[b.from:b.to])
	inner, seamTo := p.end, b.to
	if piece+1 < len(s.blocks) {
		seamTo = s.blocks[piece+1].middle()
	}
	inSeam := func(c pair) bool { return c.a >= b.middle() && c.b >= b.to && c.b < seamTo }
	p.colourOuter(b, inSeam, true)
	seam := p.end
	p.colourOuter(b, inSeam, false)

	b.batches = particles.Resize(b.batches, int(p.end))
	s.prepareGroup(&b.jobs[innerGroup], b.batches[:inner])
	s.prepareGroup(&b.jobs[seamGroup], b.batches[inner:seam])
	s.prepareGroup(&b.jobs[farGroup], b.batches[seam:])
	blank := math.Float32frombits(uint32(s.blank(piece)))
	for _, first := range p.blanks {
		end := (first | (kernel.BatchLanes - 1)) + 1
		for at := first; at < end; at++ {
			for field := int32(0); field < p.size; field += kernel.BatchLanes {
				b.batches[at+field] = 0
			}
			b.batches[at+kernel.BodyA] = blank
			b.batches[at+kernel.BodyB] = blank
			b.batches[at+kernel.OffsetX] = blankOffset
		}
	}
}

// blankOffset parts the two sides of an unused lane, whose body has a radius of 1.
const blankOffset = 4

func (s *Solver) prepareGroup(g *kernel.ContactJob, batches []float32) {
	size := kernel.BatchFloats(s.dims, s.rolling)
	*g = kernel.ContactJob{
		Batches: batches, BatchFloats: size, Velocity: s.velocity, Place: s.displacement, Dims: s.dims, Rolling: s.rolling,
		PerSecond: float32(1 / s.h), Rate: float32(s.rate), Keep: float32(s.keep),
		HardRate: float32(s.hardRate), Relief: float32((s.hardRate - s.rate) * softShare),
		ImpactLoads: float32(s.in.Rules.ImpactThreshold(-1) / s.h),
		Impacts:     particles.Resize(g.Impacts, len(batches)/size*(kernel.BatchLanes/kernel.Lanes)),
	}
}

// colourOuter makes a group of the outer pairs that are in the seam, or of those that are not.
func (p *packer) colourOuter(b *block, inSeam func(pair) bool, seam bool) {
	p.pairs = p.pairs[:0]
	for _, i := range p.outer {
		if inSeam(b.pairs[i]) == seam {
			p.pairs = append(p.pairs, b.pairs[i])
		}
	}
	p.places = particles.Resize(p.places, len(p.pairs))
	p.colour(p.pairs, p.places, 0, math.MaxInt32)
	places := p.places
	for _, i := range p.outer {
		if c := b.pairs[i]; inSeam(c) == seam {
			b.contacts[i] = places[0]
			places = places[1:]
			p.colours[c.a] = 0
			p.colours[c.b] = 0
		}
	}
}

// colour makes a group of the pairs whose second slot is in a range, and lists the others as outer.
func (p *packer) colour(pairs []pair, places []int32, from, to int32) {
	p.next = particles.Resize(p.next, bitColours)
	clear(p.next)
	colours := p.colours
	next := p.next
	places = places[:len(pairs)]
	for i, c := range pairs {
		if uint32(c.b-from) >= uint32(to-from) {
			p.outer = append(p.outer, int32(i))
			continue
		}
		a, b := colours[c.a], colours[c.b]
		bit := ^(a | b) & ((a | b) + 1)
		colours[c.a], colours[c.b] = a|bit, b|bit
		colour := bits.TrailingZeros32(bit)
		if bit == 0 {
			colour = p.furtherColour(c)
			next = p.next
		}
		lane := next[colour]
		if lane&(kernel.BatchLanes-1) == 0 {
			lane, p.end = p.end, p.end+p.size
		}
		places[i], next[colour] = lane, lane+1
	}
	for _, lane := range next {
		if lane&(kernel.BatchLanes-1) != 0 {
			p.blanks = append(p.blanks, lane)
		}
	}
	for i := 0; i < len(pairs) && len(next) > bitColours; i++ {
		p.more[pairs[i].a], p.more[pairs[i].b] = 0, 0
	}
}

// furtherColour returns a colour for bodies that have all those with a bit between them.
func (p *packer) furtherColour(c pair) int {
	more := max(p.more[c.a], p.more[c.b])
	p.more[c.a], p.more[c.b] = more+1, more+1
	if len(p.next) == bitColours+int(more) {
		p.next = append(p.next, 0)
	}
	return bitColours + int(more)
}
