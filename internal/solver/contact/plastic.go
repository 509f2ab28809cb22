package contact

import (
	"math"
	"slices"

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

// plasticTotals are sums over contacts that overlap, in shares of the smaller diameter.
type plasticTotals struct{ contacts, overlap, plastic float64 }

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

// preparePlastic shortens a block's contacts by their plastic overlaps.
func (s *Solver) preparePlastic(b *block, cached []int32) {
	yields := s.yields && s.first == 0
	b.plastic = b.plastic[:0]
	if len(s.PlasticOverlap) == 0 && !yields {
		return
	}
	b.plastic = particles.Resize(b.plastic, len(b.pairs))
	clear(b.plastic)
	for i, m := range cached {
		if uint(m) < uint(len(s.PlasticOverlap)) {
			b.plastic[i] = s.PlasticOverlap[m]
			b.batches[b.contacts[i]+kernel.Distance] -= s.PlasticOverlap[m]
		}
	}
	if yields {
		s.yield(b)
	}
	if !slices.ContainsFunc(b.plastic, func(overlap float32) bool { return overlap > 0 }) {
		b.plastic = b.plastic[:0]
	}
}

// yield makes plastic as much of each overlap as leaves the spring no stronger than the load.
func (s *Solver) yield(b *block) {
	law := s.springLaw()
	for i, p := range b.pairs {
		if (s.bodies[p.a].flags|s.bodies[p.b].flags)&(pending|elastic) != 0 {
			continue
		}
		c := b.batches[b.contacts[i]:]
		overlap := c[kernel.Distance] - float32(s.listedOffset(c).Len())
		if excess := overlap - law.overlap(c[kernel.Normal]/c[kernel.Mass], c[kernel.Distance]); excess > 0 {
			b.plastic[i] += excess
			c[kernel.Distance] -= excess
		}
	}
}

// storePlastic keeps as much of each plastic overlap as remains, and adds up the block's overlaps.
func (s *Solver) storePlastic(b *block) {
	stored := s.PlasticOverlap[b.firstCached:][:len(b.pairs)]
	clear(stored)
	copy(stored, b.plastic)
	law := s.springLaw()
	recovery := float32(s.recovery * float64(s.substep-s.first) / float64(s.substeps))
	var totals plasticTotals
	for i, impulse := range s.Normal[b.firstCached:][:len(b.pairs)] {
		plastic := stored[i]
		if impulse == 0 && plastic == 0 {
			continue
		}
		p := b.pairs[i]
		x, y := &s.bodies[p.a], &s.bodies[p.b]
		if impulse == 0 {
			c := b.batches[b.contacts[i]:]
			gap := float32(s.listedOffset(c).Add(s.displacementOf(p.a)).Sub(s.displacementOf(p.b)).Len()) - c[kernel.Distance]
			plastic -= max(gap, 0)
		}
		diameter := 2 * min(x.radius, y.radius)
		overlap := plastic + law.overlap(impulse*(x.inverseMass+y.inverseMass), x.radius+y.radius)
		if excess := overlap - float32(plasticMost*diameter); excess > 0 {
			plastic -= float32(min(excess, plastic) * recovery)
		}
		if !(plastic > 0) {
			plastic = 0
		}
		stored[i] = plastic
		if overlap > 0 {
			perDiameter := 1 / diameter
			totals.contacts++
			totals.overlap += float64(overlap * perDiameter)
			totals.plastic += float64(plastic * perDiameter)
		}
	}
	b.plasticTotals = totals
}

// recoverPlastic shrinks all plastic overlaps, if the mean overlap is too great.
func (s *Solver) recoverPlastic() {
	if len(s.PlasticOverlap) == 0 {
		return
	}
	var all plasticTotals
	for _, b := range s.blocks {
		all.contacts += b.plasticTotals.contacts
		all.overlap += b.plasticTotals.overlap
		all.plastic += b.plasticTotals.plastic
	}
	excess := all.overlap - float64(plasticMean*all.contacts)
	if excess <= 0 || all.plastic == 0 {
		return
	}
	if all.plastic < initialOverlapShare*all.contacts { // too little is left to be worth its cost
		s.PlasticOverlap = s.PlasticOverlap[:0]
		return
	}
	keep := float32(1 - float64(s.recovery*min(excess/all.plastic, 1)))
	for i := range s.PlasticOverlap {
		s.PlasticOverlap[i] *= keep
	}
}
