package contact

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// A pair is two slots whose bodies may touch in this round.
type pair struct{ a, b int32 }

// crowdLimit is the most contacts that a body lists with others of about its size.
// Packed balls have a dozen; only balls heaped on one spot have more.
const crowdLimit = 40

// extraPairs is the pairs that the search of neighbouring cells can miss: those of
// large or fast bodies, and those across the table's end or a wrapping edge.
type extraPairs struct {
	pairs       []pair // in order
	slots, near []int32
}

func (s *Solver) findExtraPairs() {
	x, extra := &s.index, &s.extra
	extra.pairs = extra.pairs[:0]
	extra.slots = extra.slots[:0]
	add := func(slot int32) {
		if body := &s.bodies[slot]; !body.is(searchedAlone) {
			body.flags |= searchedAlone
			extra.slots = append(extra.slots, slot)
		}
	}
	for slot := range kernel.Rows(x.Oversized) {
		add(slot)
		x.List(slot)
	}
	for slot := range x.Unpaired() {
		add(slot)
	}
	if s.in.Walls.Space.Wraps() {
		for slot := range kernel.Rows(x.NearWall) {
			add(slot)
			s.bodies[slot].flags |= nearWall
		}
	}
	for _, slot := range extra.slots {
		extra.near = append(extra.near[:0], x.Neighbours(slot)...)
		slices.Sort(extra.near)
		first := len(extra.pairs)
		for _, other := range slices.Compact(extra.near) {
			if (!s.bodies[other].is(searchedAlone) || other > slot) && s.admits(slot, other, len(extra.pairs)-first) {
				extra.pairs = append(extra.pairs, pair{min(slot, other), max(slot, other)})
			}
		}
	}
	slices.SortFunc(extra.pairs, func(p, q pair) int { return cmp.Or(cmp.Compare(p.a, q.a), cmp.Compare(p.b, q.b)) })
}

// admits reports whether a slot that has count contacts can make one with other.
func (s *Solver) admits(slot, other int32, count int) bool {
	a, b := &s.bodies[slot], &s.bodies[other]
	if (a.flags|b.flags)&filtered != 0 {
		flags := s.in.Balls.Flags[s.rowOf(slot)] | s.in.Balls.Flags[s.rowOf(other)]
		if flags&particles.Sensor != 0 || a.flags&b.flags&stuck != 0 || !s.in.Rules.Filter.Collides(a.material, b.material) {
			return false
		}
	}
	return count < crowdLimit || 2*b.radius < a.radius
}

// A finder is what one thread needs to find pairs.
type finder struct {
	search kernel.PairJob
	next   []int32 // where the next pair of each slot goes
}

// findPairs lists a block's pairs.
func (s *Solver) findPairs(b *block, f *finder) {
	s.index.PairJob(&f.search, b.to)
	b.pairs = b.pairs[:0]
	mustFilter := len(s.extra.slots) > 0 || s.anyFiltered
	for first := int(b.from); first < int(b.to); {
		found, next := s.Kernels.Pairs(&f.search, first)
		most := f.list(&b.pairs, f.search.Found[:found], int32(first), int32(next))
		first = next
		mustFilter = mustFilter || most > crowdLimit
	}
	if mustFilter {
		b.pairs = s.admitted(b.pairs)
	}
	from := func(slot int32) int {
		at, _ := slices.BinarySearchFunc(s.extra.pairs, slot, func(p pair, slot int32) int { return cmp.Compare(p.a, slot) })
		return at
	}
	b.pairs = merge(b.pairs, s.extra.pairs[from(b.from):from(b.to)])
}

// list appends the pairs that some slots have found, slot by slot, since kernels
// differ in that order. It returns the most that any has.
func (f *finder) list(to *[]pair, groups []kernel.Group, first, end int32) (most int32) {
	f.next = particles.Resize(f.next, int(end-first))
	next, n := f.next, int32(len(*to))
	clear(next)
	for i := range groups {
		g := &groups[i]
		g.Mask &^= 1 << uint32(g.With-g.Base) // where cells share a key, a ball may find itself
		next[g.With-first] += int32(bits.OnesCount32(g.Mask))
	}
	for i, count := range next {
		next[i] = n
		n += count
		most = max(most, count)
	}
	pairs := slices.Grow(*to, int(n)-len(*to))[:n]
	for _, g := range groups {
		at := next[g.With-first]
		for mask := g.Mask; mask != 0; mask &= mask - 1 {
			pairs[at] = pair{g.With, g.Base + int32(bits.TrailingZeros32(mask))}
			at++
		}
		next[g.With-first] = at
	}
	*to = pairs
	return most
}

// admitted keeps the pairs that can make contact, but for the special ones.
func (s *Solver) admitted(pairs []pair) []pair {
	bodies, n := s.bodies, 0
	for _, p := range pairs {
		count := 0
		if n >= crowdLimit && pairs[n-crowdLimit].a == p.a {
			count = crowdLimit
		}
		if either := bodies[p.a].flags | bodies[p.b].flags; either&searchedAlone == 0 && (either&filtered == 0 && count == 0 || s.admits(p.a, p.b, count)) {
			pairs[n] = p
			n++
		}
	}
	return pairs[:n]
}

// merge adds more to pairs. Both are in order of their first slots.
func merge(pairs, more []pair) []pair {
	n := len(pairs)
	pairs = append(pairs, more...)
	for left := len(more); left > 0; {
		if n > 0 && pairs[n-1].a > more[left-1].a {
			pairs[n+left-1] = pairs[n-1]
			n--
		} else {
			pairs[n+left-1] = more[left-1]
			left--
		}
	}
	return pairs
}
