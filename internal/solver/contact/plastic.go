package contact

import (
	"math"

	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// A spring that is made stiffer while it is compressed gains energy, and swells the pile. That shoots a heavy ball off a
// light one, and in a silo it turns the walls' friction round, so that they carry nothing. So a contact then yields:
// the overlap that its load no longer needs becomes plastic, and the spring acts on the rest alone (as in Walton
// and Braun 1986). Plastic overlap goes as the balls part. Where there is too much, it recovers slowly.
const (
	// Plastic overlap recovers while the mean overlap is above plasticMean of the smaller diameter, and in
	// any contact whose overlap is above plasticMost.
	plasticMean, plasticMost = 0.02, 0.08
	// leastRecoverySteps is the shortest time constant of the recovery.
	leastRecoverySteps = 8
)

// A plasticContact is one of a block's pairs, its plastic overlap, and its kernel.Distance without that.
type plasticContact struct {
	pair              int32
	overlap, distance float32
}

// recoveryShare returns the share of its excess that plastic overlap loses in a step. That takes about as
// long as a fall through the pile's depth, so it lifts the pile without throwing it.
func recoveryShare(depth, acceleration, step float64) float64 {
	steps := float64(leastRecoverySteps)
	if acceleration > 0 {
		steps = max(steps, math.Sqrt(depth/acceleration)/step)
	}
	return 1 / steps
}

// A springLaw gives the overlap at which a contact's spring holds a load at rest.
type springLaw struct{ soft, hard, knee float32 }

// springLaw inverts that of kernel.ContactJob, where at rest the impulse is mass × bias × keep / (1 - keep).
func (t *timing) springLaw() springLaw {
	perImpulse := (1 - t.keep) / t.keep
	return springLaw{float32(perImpulse / t.rate), float32(perImpulse / t.hardRate), float32((1 - t.rate/t.hardRate) * softShare)}
}

// overlap takes the impulse over the reduced mass, and the distance at contact.
func (l springLaw) overlap(load, distance float32) float32 {
	soft := float32(load * l.soft)
	if hard := float32(load*l.hard) + float32(distance*l.knee); hard < soft {
		return hard
	}
	return soft
}

// preparePlastic shortens a block's contacts by their plastic overlaps, and lists those that have any.
func (s *Solver) preparePlastic(b *block, cached []int32) {
	b.plastic = b.plastic[:0]
	yields := s.yields && s.first == 0
	if len(s.PlasticOverlap) == 0 && !yields {
		return
	}
	b.plastic = particles.Resize(b.plastic, len(cached))[:0]
	law := s.springLaw()
	for i, m := range cached {
		overlap := float32(0)
		if uint(m) < uint(len(s.PlasticOverlap)) {
			overlap = s.PlasticOverlap[m]
		}
		if yields {
			if spare := s.spareOverlap(b, i, law); spare > overlap {
				overlap = spare
			}
		}
		if overlap > 0 {
			distance := &b.batches[b.contacts[i]+kernel.Distance]
			b.plastic = append(b.plastic, plasticContact{int32(i), overlap, *distance})
			*distance -= overlap
		}
	}
}

// spareOverlap returns by how much a pair overlaps further than its spring needs to hold its load.
func (s *Solver) spareOverlap(b *block, pair int, law springLaw) float32 {
	c := b.batches[b.contacts[pair]:]
	offset := s.listedOffset(c)
	distance := c[kernel.Distance]
	if p := b.pairs[pair]; offset.Dot(offset) >= float64(distance*distance) || (s.bodies[p.a].flags|s.bodies[p.b].flags)&(pending|elastic) != 0 {
		return 0
	}
	return distance - float32(offset.Len()) - law.overlap(c[kernel.Normal]/c[kernel.Mass], distance)
}

// storePlastic keeps as much of each plastic overlap as remains, and gives the contacts their whole distances again.
func (s *Solver) storePlastic(b *block) {
	stored := s.PlasticOverlap[b.firstCached:][:len(b.pairs)]
	clear(stored)
	recovery := float32(s.recovery * float64(s.substep-s.first) / float64(s.substeps))
	total := 0.0
	for _, contact := range b.plastic {
		p := b.pairs[contact.pair]
		c := b.batches[b.contacts[contact.pair]:]
		c[kernel.Distance] = contact.distance
		overlap := contact.distance - float32(s.listedOffset(c).Add(s.displacementOf(p.a)).Sub(s.displacementOf(p.b)).Len())
		diameter := 2 * min(s.bodies[p.a].radius, s.bodies[p.b].radius)
		plastic := min(contact.overlap, overlap)
		if excess := overlap - float32(plasticMost*diameter); excess > 0 {
			plastic -= float32(min(excess, plastic) * recovery)
		}
		if plastic > 0 {
			stored[contact.pair] = plastic
			total += float64(plastic / diameter)
		}
	}
	b.plasticTotal = total
}

// recoverPlastic shrinks all plastic overlaps, if the mean overlap is too great.
func (s *Solver) recoverPlastic() {
	if len(s.PlasticOverlap) == 0 {
		return
	}
	var contacts, overlap, plastic float64 // The last two are sums of shares of the smaller diameter.
	for _, b := range s.blocks {
		for lane := range kernel.Lanes {
			contacts += float64(b.totals.Overlapping[lane])
			overlap += float64(float64(b.totals.OverlapSum[lane]) / 2)
		}
		plastic += b.plasticTotal
	}
	excess := overlap - float64(plasticMean*contacts)
	if excess <= 0 {
		return
	}
	if plastic <= initialOverlapShare*contacts { // too little is left to be worth its cost
		s.PlasticOverlap = s.PlasticOverlap[:0]
		return
	}
	keep := float32(1 - float64(s.recovery*min(excess/plastic, 1)))
	for i := range s.PlasticOverlap {
		s.PlasticOverlap[i] *= keep
	}
}
