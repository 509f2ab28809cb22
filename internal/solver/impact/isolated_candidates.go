package impact

import (
	"math/bits"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// addCandidates takes pairs that may meet as candidates for isolated pairs. Those that are not simple enough are predicted at once.
func (w *worker) addCandidates(groups []kernel.Group) {
	s, d, rows := w.in.Balls, &w.isolated, w.index.Row
	ids := s.ID
	materials := s.Material[:len(ids)]
	flags := s.Flags[:len(ids)]
	// Most pairs are of the same materials as the last.
	var smooth bool
	var restitution float64
	known := -1
	for _, g := range groups {
		for mask := g.Mask; mask != 0; mask &= mask - 1 {
			first, second := g.With, g.Base+int32(bits.TrailingZeros32(mask))
			a, b := rows[first], rows[second]
			if both := int(materials[a]) ^ int(materials[b])<<16; both != known {
				known = both
				restitution, smooth = w.smoothRestitution(materials[a], materials[b])
			}
			if flags[a]|flags[b] != 0 || !smooth || a == b {
				w.predictSlots(first, second)
				continue
			}
			block, lane := d.add()
			_, side := bits.Sub64(ids[b], ids[a], 0) // 1 if b has the lower id, which no branch could predict
			one, other := &block.Balls[side&1], &block.Balls[^side&1]
			one.Slot[lane], other.Slot[lane] = first, second
			one.Row[lane], other.Row[lane] = a, b
			one.ID[lane], other.ID[lane] = ids[a], ids[b]
			one.Material[lane], other.Material[lane] = materials[a], materials[b]
			block.Restitution[lane] = restitution
		}
	}
}

// smoothRestitution returns the restitution between two materials, and whether they collide without friction.
func (w *worker) smoothRestitution(a, b uint16) (restitution float64, smooth bool) {
	first, second := &w.in.Surfaces[a], &w.in.Surfaces[b]
	return collide.Mix(first.Restitution, second.Restitution), !(first.Friction > 0 && second.Friction > 0) && w.in.Rules.Filter.Collides(a, b)
}

// add makes room for one more candidate.
func (d *isolatedPairs) add() (block *kernel.IsolatedPairs, lane int) {
	if d.pairs%kernel.Lanes == 0 {
		particles.Grow(&d.collide.Pairs)
	}
	d.pairs++
	return d.at(d.pairs - 1)
}

// rankMeetings gives each slot the priority of its first meeting. A priority is higher for an earlier time, and is even. An odd one stands for a tie.
func (w *worker) rankMeetings() {
	d, step := &w.isolated, w.in.Rules.Step
	perSecond := (1 << 30) / step
	clear(d.priority)
	d.ranks = particles.Resize(d.ranks, int(d.pairs))
	for pair := range d.ranks {
		block, lane := d.at(int32(pair))
		first, second := block.Balls[0].Slot[lane], block.Balls[1].Slot[lane]
		d.ranks[pair] = 1 // No slot has this, so the pair is not chosen.
		switch t := block.Time[lane]; {
		case t == 0:
			w.predictSlots(first, second)
		case t <= step:
			priority := 2 + 2*uint32(int32((step-t)*perSecond))
			d.ranks[pair] = priority | block.FullSearch[lane]
			raisePriority(&d.priority[first], priority)
			raisePriority(&d.priority[second], priority)
		}
	}
}

func raisePriority(first *uint32, priority uint32) {
	if priority == *first {
		priority++
	}
	*first = max(*first, priority)
}

// chooseFirstMeetings parts the candidates that are the first meeting of both their balls, with no tie, from the others.
func (w *worker) chooseFirstMeetings() {
	d, refs := &w.isolated, w.table.bySlot
	chosen, others := particles.Resize(d.chosen, len(d.ranks)), particles.Resize(d.others, len(d.ranks))
	count := 0
	for pair, rank := range d.ranks {
		block, lane := d.at(int32(pair))
		first, second := block.Balls[0].Slot[lane], block.Balls[1].Slot[lane]
		chosen[count], others[pair-count] = int32(pair), int32(pair)
		count += isZero(d.priority[first] ^ rank | (d.priority[second] ^ rank) | uint32(refs[first]|refs[second]))
	}
	d.chosen, d.others = chosen[:count], others[:len(others)-count]
}

// isZero returns 1 for 0, and 0 for any other number. It spares a branch that could not be predicted.
func isZero(x uint32) int { return int((uint64(x) - 1) >> 63) }
