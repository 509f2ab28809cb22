package contact

import (
	"cmp"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/geom"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/store"
)

// A pair is two slots whose bodies may touch in this round.
type pair struct{ a, b int32 }

// crowdLimit is the most contacts that a body lists with others of about its size.
// Packed balls have a dozen; only balls heaped on one spot have more.
const crowdLimit = 40

// findSpecialPairs finds the pairs that the search of neighbouring cells can miss:
// those of large or fast bodies, and those across the table's end or a wrapping edge.
func (s *Solver) findSpecialPairs() {
	x := &s.index
	s.special, s.specialPairs = store.Resize(s.special, len(s.seats)), s.specialPairs[:0]
	clear(s.special)
	for slot := range kernel.Rows(x.Strays) {
		s.special[slot] = true
		x.List(slot)
	}
	for slot := range x.Unpaired() {
		s.special[slot] = true
	}
	if s.in.Walls.Space.Wraps() {
		for slot := range kernel.Rows(x.Walled) {
			s.special[slot] = true
		}
	}
	for i, special := range s.special {
		if !special {
			continue
		}
		slot, count := int32(i), 0
		s.near = append(s.near[:0], x.Neighbours(slot)...)
		slices.Sort(s.near)
		for _, other := range slices.Compact(s.near) {
			if (!s.special[other] || other > slot) && s.admits(slot, other, &count) {
				s.specialPairs = append(s.specialPairs, pair{min(slot, other), max(slot, other)})
			}
		}
	}
	slices.SortFunc(s.specialPairs, func(p, q pair) int { return cmp.Or(cmp.Compare(p.a, q.a), cmp.Compare(p.b, q.b)) })
}

// admits reports whether a slot that has count contacts can make one with other.
func (s *Solver) admits(slot, other int32, count *int) bool {
	a, b := &s.seats[slot], &s.seats[other]
	if a.sensor || b.sensor || a.inverseMass+b.inverseMass < 4/motion.PinnedMass || !s.in.Rules.Filter.Meets(a.material, b.material) {
		return false
	}
	*count++
	return *count <= crowdLimit || 2*b.radius < a.radius
}

// linkBlock lists a block's contacts.
func (s *Solver) linkBlock(worker, piece int) {
	b, p := s.blocks[piece], &s.packers[worker]
	p.prepare(len(s.seats))
	p.pairs[0], p.pairs[1], b.rest = p.pairs[0][:0], p.pairs[1][:0], b.rest[:0]
	middle, nextMiddle := (b.from+b.to)/2, b.to
	if piece+1 < len(s.blocks) {
		nextMiddle = (b.to + s.blocks[piece+1].to) / 2
	}
	file := func(x, y int32) {
		switch {
		case y >= b.from && y < b.to:
			p.pairs[0] = append(p.pairs[0], pair{x, y})
		case x >= middle && y >= b.to && y < nextMiddle:
			p.pairs[1] = append(p.pairs[1], pair{x, y})
		default:
			b.rest = append(b.rest, pair{x, y})
		}
	}
	s.index.PairJob(&b.pairs, b.to)
	with, count := int32(-1), 0
	for next := int(b.from); next < int(b.to); {
		var found int
		found, next = s.Kernels.Pairs(&b.pairs, next)
		for i, g := range b.pairs.Found[:found] {
			if g.With != with {
				with, count = g.With, 0
			}
			for other := range kernel.Rows(b.pairs.Found[i : i+1]) {
				if !s.special[with] && !s.special[other] && s.admits(with, other, &count) {
					file(with, other)
				}
			}
		}
	}
	first, _ := slices.BinarySearchFunc(s.specialPairs, b.from, func(p pair, slot int32) int { return cmp.Compare(p.a, slot) })
	for _, special := range s.specialPairs[first:] {
		if special.a >= b.to {
			break
		}
		file(special.a, special.b)
	}
	s.link(p, &b.inner, p.pairs[0])
	p.finish(&b.inner)
	s.link(p, &b.seam, p.pairs[1])
	p.finish(&b.seam)
	s.linkWalls(b)
}

func (s *Solver) linkRest() {
	p := &s.packers[0]
	p.prepare(len(s.seats))
	for _, b := range s.blocks {
		s.link(p, &s.rest, b.rest)
	}
	p.finish(&s.rest)
}

// link makes contacts of pairs.
func (s *Solver) link(p *packer, g *group, pairs []pair) {
	space, pos, h := &s.in.Walls.Space, &s.index.Paths.Pos, float32(s.h)
	wraps, floats := space.Wraps(), int32(s.floats)
	var none Memory
	for _, pair := range pairs {
		a, b := &s.seats[pair.a], &s.seats[pair.b]
		c, lane := p.place(g, pair.a, pair.b)
		lane &= kernel.Lanes - 1
		x, y, z := &c.Axis[0], &c.Axis[1], &c.Axis[2]
		offset := [3]float32{pos[0][pair.a] - pos[0][pair.b], pos[1][pair.a] - pos[1][pair.b]}
		if s.dims == 3 {
			offset[2] = pos[2][pair.a] - pos[2][pair.b]
		}
		if wraps {
			offset = narrow(space.Nearest(s.listedAt(pair.a).Sub(s.listedAt(pair.b))))
		}
		surface := s.in.Surfaces[a.material]
		if a.material != b.material {
			surface = surface.Meet(s.in.Surfaces[b.material])
		}
		m, side := s.recall(a.memory, b.id), h
		if m == nil {
			m, side = s.recall(b.memory, a.id), -h
		}
		contact := a.radius + b.radius
		if m == nil {
			m = &none
			none.Allowance = 0
			if tangled := contact * (1 - tangledShare); float32(offset[0]*offset[0])+float32(offset[1]*offset[1])+float32(offset[2]*offset[2]) < tangled*tangled {
				none.Allowance = s.allowance(pair, widen(offset))
			}
		}
		g.tangled = g.tangled || m.Allowance > 0

		c.A[lane], c.B[lane], c.Distance[lane] = pair.a*floats, pair.b*floats, contact-m.Allowance
		c.Mass[lane], c.Friction[lane] = 1/(a.inverseMass+b.inverseMass), float32(surface.Friction)
		if c.Quiet[lane] = b.quiet; a.quiet > b.quiet {
			c.Quiet[lane] = a.quiet
		}
		c.Quiet[lane] *= quietShare(surface.Restitution)
		if a.packed && b.packed && surface.Restitution < 1 {
			c.Quiet[lane] = math.MaxFloat32 // within a pile, nothing bounces
		}
		c.Normal[lane] = m.Normal * h
		x.Offset[lane], y.Offset[lane], x.Push[lane], y.Push[lane] = offset[0], offset[1], 0, 0
		if s.dims == 2 {
			x.Turn[lane], x.Roll[lane] = m.Turn[2]*h, m.Roll[2]*side
		} else {
			z.Offset[lane], z.Push[lane] = offset[2], 0
			x.Turn[lane], y.Turn[lane], z.Turn[lane] = m.Turn[0]*h, m.Turn[1]*h, m.Turn[2]*h
			x.Roll[lane], y.Roll[lane], z.Roll[lane] = m.Roll[0]*side, m.Roll[1]*side, m.Roll[2]*side
		}
		if s.rolling {
			c.RollLimit[lane] = float32(surface.Rolling) * (a.radius / contact * b.radius)
			c.RollMass[lane] = float32(1 / (s.inverseInertia(a) + s.inverseInertia(b)))
		}
	}
}

func (s *Solver) inverseInertia(b *seat) float64 {
	return geom.SpinGain(s.dims) * float64(b.inverseMass) / (float64(b.radius) * float64(b.radius))
}

// quietShare returns the share of the speed that a resting ball gathers in a step
// below which meeting another is no impact. Elastic balls must bounce at far less.
func quietShare(restitution float64) float32 {
	if restitution == 1 {
		return 1.0 / 64
	}
	return 0.75
}

// tangledShare of the distance at contact is the overlap past which a new contact gets an allowance.
const tangledShare = 0x1p-11

// allowance returns the overlap of a new contact, unless the balls' own motion
// can have made it: then the spring should answer.
func (s *Solver) allowance(p pair, offset Vec) float32 {
	a, b := &s.bodies[s.seats[p.a].body], &s.bodies[s.seats[p.b].body]
	overlap := float64(a.radius+b.radius) - offset.Len()
	if s.first > 0 || a.arrival+b.arrival > 0 || a.packed && b.packed || overlap <= a.v.Sub(b.v).Len()*s.in.Rules.Step && s.forced {
		return 0
	}
	return float32(overlap)
}
